"""Short-unit words, with the TWEEBANK-JA rules: a hashtag, handle, link or kaomoji is one token."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from monoise_py.languages.ja.kana import enlarge, spell_long_vowels
from monoise_py.languages.ja.kaomoji import find_expressions, is_expression
from monoise_py.languages.ja.morphology import MAX_LENGTH, UNREADABLE, segment
from monoise_py.languages.ja.numerals import find_numbers
from monoise_py.text.tokenizer import MAX_WORD_LENGTH, PROTECTED, Kind, Segmenter, Tags

# Japanese runs on after a link or handle without a space, so these end with their ASCII.
_WHOLE = regex.compile(
    r"(?i:[a-z]{2,8}://|www\.)[!#-;=?-~]*[A-Za-z0-9/=#_-]"
    r"|[A-Za-z0-9._+-]{1,64}+@[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z0-9-]+)+"
    r"|(?:[A-Za-z0-9-]{1,63}+\.){1,5}(?:com|org|net|jp|io|ly|co|me|be)(?![A-Za-z])(?:/[!-~]*)?"
    r"|(?<![(（^*])[@＠][A-Za-z0-9_]*[A-Za-z0-9][A-Za-z0-9_]*"
    r"|(?<![(（])[#＃](?![0-9A-Fa-f]{6}(?![A-Za-z])|\d+(?!\w))[\p{L}\p{N}][\p{L}\p{N}_]*|&#?[a-z0-9]{1,8};"
    r"|(?<![A-Za-z0-9])[A-Z]\d[A-Z](?![A-Za-z0-9])"  # B2B
    rf"|[A-Za-z0-9]{{{MAX_WORD_LENGTH + 1},}}"
)
_MAY_BE_WHOLE = re.compile(r"[@＠#＃&]|[A-Za-z0-9][.:]|\d[A-Z]|[A-Za-z0-9]{20}")
_PIECES = regex.compile(
    rf"(?P<whole>{PROTECTED[Kind.EMOJI]}|(?P<same>\S)(?P=same){{{MAX_WORD_LENGTH},}}+"
    rf"|(?P<mark>[!！?？。、・.])(?P=mark){{2,}}+|[[{UNREADABLE}]--\s])|[\s\x1c-\x1f]+",
    regex.V1,
)
_SENTENCES = re.compile(rf".{{1,{MAX_LENGTH}}}(?:$|(?<=[。！？]))|.{{1,{MAX_LENGTH}}}")
_DRAWN_OUT = re.compile(r"([ー〜～っッ])(\1+)|([ぁ-んァ-ン])\3(\3+)")
_LONG_VOWEL, _HIRAGANA = re.compile("(?<=[あ-ん])[ー〜～ぁぃぅぇぉ]"), re.compile("[ぁ-ん]")
_AS_LONG_MARK = str.maketrans("ぉ", "ー")  # おはよぉ is おはよう
_WINDOW = 8  # characters on each side of a long vowel, to see what word it is in
_SPACE_IN_JAPANESE = re.compile(r"(?<![!-~]) | (?![!-~])")
_ENDS_NOUN = regex.compile(r"[\p{Han}\p{Katakana}\p{Latin}\p{N}ー%％]$")
_AMOUNT = regex.compile(r"[\p{N}一二三四五六七八九十百千万億].{0,3}$")
_SYMBOL = "補助記号"
_UNIVERSAL = {
    "名詞-固有": "PROPN",
    "名詞-数詞": "NUM",
    "名詞-助動詞": "AUX",
    "名詞": "NOUN",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞-助動詞": "AUX",
    "形状詞": "ADJ",
    "連体詞": "DET",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX",
    "助詞-接続": "SCONJ",
    "助詞-準体": "SCONJ",
    "助詞-終助詞": "PART",
    "助詞": "ADP",
    "接頭辞": "NOUN",
    "接尾辞-名詞": "NOUN",
    "接尾辞": "PART",
    "補助記号-句点": "PUNCT",
    "補助記号-読点": "PUNCT",
    "補助記号-括弧": "PUNCT",
    "": "SYM",
}


def _cut(spans: Iterable[tuple[int, int]], text: str) -> Iterator[tuple[str, str]]:
    """Each span, after the text before it. The last is empty."""
    position = 0
    for start, end in spans:
        yield text[position:start], text[start:end]
        position = end
    yield text[position:], ""


def _spans(pattern: regex.Pattern, text: str) -> Iterator[tuple[int, int]]:
    return (match.span() for match in pattern.finditer(text))


def _plainest(before: str, mark: str, after: str) -> str:
    """A long vowel's mark, the vowel itself or nothing: whichever gives MeCab the fewest words."""
    vowel = enlarge(spell_long_vowels(before[-1] + mark.translate(_AS_LONG_MARK)))[-1]
    words = segment(before + mark + after)[0]
    counts = {mark: len(words), vowel: len(segment(before + vowel + after)[0])}
    if _HIRAGANA.match(after):  # to lose the mark's own token is no gain
        counts[""] = len(segment(before + after)[0]) + (mark in words)
    return min(counts, key=counts.__getitem__)


def _words(text: str, reads_long_vowels: bool) -> tuple[list[str], list[str]]:
    """A drawn-out word stays in one piece, because MeCab is shown it as it is usually spelled."""
    marks = [match.start() for match in _LONG_VOWEL.finditer(text)] if reads_long_vowels else []
    if not (marks or _DRAWN_OUT.search(text)):
        return segment(text)
    letters = list(text)
    for match in _DRAWN_OUT.finditer(text):
        start, end = match.span(match.lastindex or 0)
        letters[start:end] = [""] * (end - start)
    for place in marks:
        before = "".join(letters[max(0, place - _WINDOW) : place])
        after = "".join(letters[place + 1 : place + _WINDOW])
        letters[place] = before and letters[place] and _plainest(before, text[place], after)
    shown = [place for place, letter in enumerate(letters) if letter]
    words, tags = segment("".join(letters))
    starts = [shown[start] for start in accumulate(map(len, words[:-1]), initial=0)]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])], tags


class JapaneseTokenizer(Segmenter):
    resegments = True
    _reads_long_vowels = False

    def __init__(self) -> None:
        super().__init__()
        segment("")  # a missing extra is reported when the model is opened

    def chunks(self, text: str) -> tuple[list[str], Tags]:
        chunks: list[str] = []
        tags: list[str] = []

        def keep_whole(chunk: str) -> None:
            if chunk.strip():
                chunks.append(chunk)
                tags.append(_SYMBOL)

        for plain, link in _cut(_spans(_WHOLE, text) if _MAY_BE_WHOLE.search(text) else (), text):
            for rest, face in _cut(find_expressions(plain), plain):
                for prose, symbol in _cut(_spans(_PIECES, rest), rest):
                    for sentence in _SENTENCES.findall(prose):
                        words, own = _words(sentence, self._reads_long_vowels)
                        chunks += words
                        tags += own
                    keep_whole(symbol)
                keep_whole(face)
            keep_whole(link)
        return chunks, tags

    def tags(self, chunks: Sequence[str]) -> Tags:
        """Each token takes the tag of the word in which it ends."""
        text = "".join(chunks)
        words, tags = self.chunks(text)
        ends, place, result = [], 0, []
        for word in words:
            place = text.index(word, place) + len(word)
            ends.append(place)
        for end in accumulate(map(len, chunks)):
            index = bisect_left(ends, end)
            result.append(tags[index] if tags and index < len(tags) else "")
        return result

    def tokens(self, chunk: str) -> list[tuple[str, Kind]]:
        if is_expression(chunk):
            return [(chunk, Kind.EMOTICON)]
        return super().tokens(chunk)

    def is_range_mark(self, before: str, mark: str, after: str) -> bool:
        """A wave draws out a kana. After a noun or an amount, it reads "from" or "to"."""
        is_wave = mark in ("〜", "～", "~") and bool(_ENDS_NOUN.search(before))
        opens_range = is_wave and (after[:1].isalnum() or bool(_AMOUNT.search(before)))
        return opens_range or super().is_range_mark(before, mark, after)

    def universal_tag(self, tag: str, kind: Kind) -> str:
        if kind is Kind.PUNCTUATION and tag == _SYMBOL:
            return "PUNCT"
        return next(name for prefix, name in _UNIVERSAL.items() if tag.startswith(prefix))

    def written(self, replacement: str) -> str:
        return _SPACE_IN_JAPANESE.sub("", replacement)

    def numbers(
        self, tokens: Sequence[tuple[str, Kind]], tags: Tags
    ) -> Iterator[tuple[int, int, str]]:
        return find_numbers(tokens, tags or [])


class LongVowelTokenizer(JapaneseTokenizer):
    """It also keeps ``おはよー`` whole. A model of format 1 gets the pieces that it knows."""

    _reads_long_vowels = True
