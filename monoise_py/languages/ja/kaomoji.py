"""Finding kaomoji by their build, since no list holds them all: a face, and arms on either side."""

import regex

_PROSE = r"\p{Hiragana}\p{Han}ァ-ヺー"
# Letters that are drawn with, rather than read.
_DRAWN = "ーノへヘつっヽヾゞゝ皿益艸口ロ人一三彡ミシメエェ目灬罒ぅく乂之工个亠厂凸癶甘臼丿"
_OPEN, _CLOSE = "(（ʕ꒰༼₍⁽ᶘ", ")）ʔ꒱༽₎⁾ᶅ"
_MARKS = "。、，！？!?「」『』【】…※"
_MOUTHS = "ωдД▽∀∇ε_＿‿ᴗ﹏ｪ◡▼"

_PART = rf"[^\s{_PROSE}A-Za-z0-9０-９Ａ-Ｚａ-ｚ{_MARKS}{_OPEN}{_CLOSE}#＃\U0001F000-\U0001FAFF]"
_LONE_LETTER = r"(?<![A-Za-z])(?:[zZ]{2,}|[oO]{2}|[il]{2}|[A-Za-zｍｖｂｄｏ])(?![A-Za-z0-9])"
_INSIDE = rf"[^{_CLOSE}\t\n\r]"
# Brackets with these in them hold text.
_WORDS = (
    rf"[[{_PROSE}]--[{_DRAWN}]]{{2}}|[[ァ-ヺ]--[{_DRAWN}]][ァ-ヺー]{{2}}|[A-Za-zＡ-Ｚａ-ｚ]{{4}}|\d\d|※"
    rf"|[ｦ-ﾝ]{{4}}|(?<=[{_OPEN}])[-+＋$¥￥#]?\d[.,/:／〜~-]?\d?[%％℃+]?[{_CLOSE}]"
)
_SIGN = rf"[^\s\d{_PROSE}A-Za-zＡ-Ｚａ-ｚ{_MARKS}{_CLOSE}.,:/&%〜～：／．％＆・-]"
_TWO_EYES = (
    rf"(?P<eye>[^\s\d{_CLOSE}]){_INSIDE}{{0,3}}?(?P=eye)"
    r"(?<![A-Za-z]{2}[[A-Za-z]--[ToOxXuUpPQ]]|\.\w\.)"
)
_CLOSED_FACE = (
    rf"[{_OPEN}]{{1,4}}+(?!{_INSIDE}{{0,60}}?(?:{_WORDS}))"
    rf"(?={_INSIDE}{{0,60}}?{_SIGN}|{_INSIDE}{{0,4}}?{_TWO_EYES}|[^\w{_CLOSE}]{{3}})"
    rf"{_INSIDE}{{2,60}}+[{_CLOSE}]{{1,4}}+"
)
_OPEN_FACE = (
    rf"[{_OPEN}]{{1,3}}+ ?(?:{_PART}|[oO。ー3](?={_PART})){{3,12}}+(?<![{_OPEN}]\p{{L}}+)[ゞヾヽ]?"
    rf"(?![{_PROSE}]{{0,12}}[{_CLOSE}])|[{_OPEN}]\^\^[ゞヾ]?"
)
# Without an opening bracket, the arm before it has already taken in the eyes and the mouth.
_BARE_FACE = rf"(?<=(?![{_MOUTHS}]){_PART}[{_MOUTHS}ζ](?![{_MOUTHS}]){_PART}{{1,6}})"
_LEFT = (
    rf"(?:{_PART}|{_LONE_LETTER}|[ヽヾ凸乁]|(?<![{_PROSE}])[!工く]|[へヘ](?=[{_OPEN}])"
    rf"|。(?<={_PART}。)){{0,16}}+"
)
_RIGHT = (
    rf"(?:[ノヘ]シ?(?![ァ-ヺー])|[っつ](?![ぁ-ん])|[ゞ凸丿彡尸厂!?]|[旦工](?![{_PROSE}]{{2}})"
    rf"|{_PART}|{_LONE_LETTER}|(?<=[=＝])[3３]|。(?={_PART}|[oO])|(?<=[*+ﾟ゜・.])。"
    rf"|[人 ](?=[{_OPEN}])|(?<={_PART}|[a-z])[{_CLOSE}]++){{0,24}}+"
)
_OTHER_FACE = (
    r"[\^＾][o._m-]?[\^＾]|(?P<dot>[・−])[ｖ３ω](?P=dot)|[>＞][._]?[<＜]|T[_.]T"
    r"|[_＿][|｜]￣[|｜][○●]|[○●][|｜]￣[|｜][_＿]"
)
_FACES = (
    rf"(?:{_LEFT}(?:(?:(?:{_CLOSED_FACE}|{_OPEN_FACE}){_RIGHT}){{1,4}}(?<! )"
    rf"|{_BARE_FACE}[{_CLOSE}]?{_RIGHT})|(?:{_OTHER_FACE}){_RIGHT})"
)
_UNARMED = r"(?<![A-Za-z])(?:orz|OTL|ｏｒｚ)(?![A-Za-z])|[:;]-?[)(|DPO](?![A-Za-z])"
# An emoji belongs to a face only if it stands on both sides, as a thing held in each hand.
_HELD = r"(?P<held>\p{Extended_Pictographic}\ufe0f?)"
# Laughter, and a feeling named in brackets.
_FEELING = (
    r"[(（](?:[苦爆微]?笑|号?泣き?|怒り?|冷?汗|[涙悲驚呆怖焦喜照嬉爆])[)）]"
    r"|(?<![\p{Latin}\d.])(?:[wｗ]+|[WＷ]{2,})(?![\p{Latin}\d]|\.\w)"
)

EXPRESSION = regex.compile(rf"{_FEELING}|{_HELD}{_FACES}(?P=held)|{_FACES}|{_UNARMED}", regex.V1)
# A quick test for whether a text can hold one at all.
CLUE = regex.compile(rf"[{_OPEN}{_MOUTHS}wｗWＷ\^＾<＜:;ζｖ−]|orz|OTL|ｏｒｚ|T\.T")
