"""Finding kaomoji. No list holds them all, so a small network tags the characters of one."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import regex

from monoise_py.text.tokenizer import PROTECTED, Kind

WEIGHTS = Path(__file__).with_name("kaomoji.npz")  # from scripts/build_kaomoji.py

# Laughter, a feeling named in brackets, and faces that are letters or lie on their side.
_CONVENTIONAL = regex.compile(
    r"[(（](?:[苦爆微]?笑|号?泣き?|怒り?|冷?汗|[涙悲驚呆怖焦喜照嬉爆])[)）]"
    r"|(?<![\p{Latin}\d.])(?:[wｗ]+|[WＷ]{2,})(?![\p{Latin}\d]|\.\w)"
    r"|(?<![A-Za-z])(?:orz|OTL|ｏｒｚ)(?![A-Za-z])|(?<![\w:(（])[:;]-?[)(|DPO](?![A-Za-z])"
    r"|(?<=[ぁ-んァ-ー一-龥])[:;]-?[)(|DPO](?![A-Za-z])"
)
_MAY_BE_CONVENTIONAL = regex.compile(r"[(（wｗWＷ:;]|orz|OTL|ｏｒｚ")
# Every face has a character that prose seldom has. Text without one is not tagged.
_SIGN = regex.compile(
    r"・[^\s\d・ぁ-んァ-ー一-龥]・"
    r"|[^\s0-9A-Za-zぁ-んァ-ー一-龥々０-９Ａ-Ｚａ-ｚ｡-ﾟ。、，！？!?「」『』【】…〜～・･,%％\U0001F000-\U0001FAFF]"
)
# The first that matches is a character's class.
_CLASSES = [
    *(
        "\0",
        "\ufffd",
        r"\s",
        "[(（]",
        "[)）]",
        "[。、，]",
        "[！？!?]",
        "[「『【]",
        "[」』】]",
        "[ー〜～~]",
    ),
    *("[・･.．…]", r"\d", "[a-zａ-ｚ]", "[A-ZＡ-Ｚ]", "[ぁ-ん]", "[ァ-ヺ]", r"\p{Han}", "[ｦ-ﾝ]"),
    *(r"[\U0001F000-\U0001FAFF]", r"\p{Ps}", r"\p{Pe}", r"[\u2500-\u259f]", r"\p{M}|\p{Lm}|\p{Sk}"),
    *(r"\p{Greek}|\p{Cyrillic}", r"\p{L}", r"\p{Sm}", r"\p{S}", "[!-~]", "(?s:.)"),
]
REACH = 10
_OFFSETS = np.arange(-REACH, REACH + 1)
# Further away, only the side matters, and roughly how far.
_CHARACTER_PLACES = np.digitize(_OFFSETS, [-4, -1, 0, 1, 2, 5])
_CLASS_PLACES = np.digitize(_OFFSETS, [-7, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8])
_BRACKETED = regex.compile(r"[(（][^()（）]{2,14}[)）]")
_ASIDE = regex.compile(
    r".(?:[ぁ-んァ-ヺｦ-ﾝ一-龥][ぁ-んァ-ーｦ-ﾟ一-龥]+|\d+(?:[-/:.,／：〜~]\d+)*[%％]?)[!?！？]*."
)
_NO_FACE = regex.compile(r"[\t-\r]|^[-_.=\s]+$|^.?[A-Za-z\d].?$(?<![\^＾°'])")
# A sign such as ♥ is an emoji only if what follows it says so.
_EMOJI = regex.compile(
    rf"(?:(?=\p{{Emoji_Presentation}}|.[\ufe0f\p{{Emoji_Modifier}}])(?:{PROTECTED[Kind.EMOJI]}))++"
)
_TRIMMED = regex.compile(r"(?s)\S.*\S")
_HELD = regex.compile(r"\p{Emoji_Presentation}(?!\p{Emoji_Modifier}|[\u200d\ufe0f])")
# After a face, a kana that opens no word is an arm, and so is one that the face has already.
_ARM = regex.compile(r"[っつづ](?![ぁ-ん])")
_SHORTEST = 2
_AT_ONCE = 2000


class Alphabet:
    """Numbers the features of each character of a text: the characters and classes around it."""

    def __init__(self, characters: str) -> None:
        self._numbers = {character: number for number, character in enumerate(characters, 1)}
        sizes = [
            (_CHARACTER_PLACES, len(characters) + 1),
            (_CLASS_PLACES, len(_CLASSES)),
            (_CLASS_PLACES, 3),  # eyes, cheeks and arms come in pairs
        ]
        starts, self.size = [], 0
        for places, size in sizes:
            starts.append(self.size + places * size)
            self.size += (places[-1] + 1) * size
        self._starts = np.column_stack(starts)
        self._describe = lru_cache(10_000)(self._number_and_class)

    def _number_and_class(self, character: str) -> tuple[int, int, int]:
        own = next(n for n, pattern in enumerate(_CLASSES) if regex.match(pattern, character))
        return self._numbers.get(plain(character), 0), own, ord(character)

    def features(self, text: str, start: int, end: int) -> np.ndarray:
        before, after = text[max(0, start - REACH) : start], text[end : end + REACH]
        padded = before.rjust(REACH, "\0") + text[start:end] + after.ljust(REACH, "\0")
        table = np.array(list(map(self._describe, padded)))
        codes = table[:, 2].copy()
        table[:, 2] = 0
        for gap in (2, 3, 4):
            paired = (codes[gap:] == codes[:-gap]) & (codes[gap:] != codes[gap - 1 : -1])
            table[gap:, 2][paired], table[:-gap, 2][paired] = 1, 2
        around = table[np.arange(end - start)[:, None] + REACH + _OFFSETS]
        return (around + self._starts).reshape(end - start, -1)


def plain(character: str) -> str:
    """Wide and narrow forms of ASCII are drawn with alike."""
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "～" else character


@cache
def _tagger() -> tuple[Alphabet, dict[str, np.ndarray]]:
    arrays = dict(np.load(WEIGHTS))
    alphabet = Alphabet("".join(map(chr, arrays.pop("characters"))))
    return alphabet, {name: weights.astype(np.float32) for name, weights in arrays.items()}


def _inside_faces(text: str) -> np.ndarray:
    alphabet, weights = _tagger()
    scores = []
    for start in range(0, len(text), _AT_ONCE):
        features = alphabet.features(text, start, min(len(text), start + _AT_ONCE))
        units = np.maximum(weights["hidden"][features].sum(axis=1) + weights["bias"], 0)
        scores.append(units @ weights["output"] + weights["threshold"])
    own = np.concatenate([[0], *scores, [0]]).clip(-3, 3)
    return own[1:-1] + 0.4 * (own[:-2] + own[2:]) > 0  # no face has a hole in it


def _faces(text: str) -> Iterator[tuple[int, int]]:
    if len(text) < _SHORTEST or not _SIGN.search(text):
        return
    inside = _inside_faces(text)
    for match in _BRACKETED.finditer(text):  # what is in brackets is a face as a whole, or none
        whole = inside[match.start() : match.end()]
        whole[:] = whole.mean() > 0.5 and not _ASIDE.fullmatch(match[0])
    for match in _EMOJI.finditer(text):  # emoji are whole, and part of a face only inside it
        start, end = match.span()
        inside[start:end] = start > 0 and end < len(text) and inside[start - 1] and inside[end]
    for run in regex.finditer(rb"\x01+", inside.tobytes()):
        core = _TRIMMED.search(text, run.start(), run.end())
        start, face = (core.start(), core[0]) if core else (0, "")
        if len(_SIGN.findall(face)) > (len(face) <= _SHORTEST) and not _NO_FACE.search(face):
            end = start + len(face)
            if face[-1] in ")）" and (arm := _ARM.match(text, end)):
                end += arm[0] == "っ" or arm[0] in face
            # An emoji belongs to a face if it stands on both sides, as a thing held in each hand.
            is_held = start and text[start - 1] == text[end : end + 1] and _HELD.match(text, end)
            yield (start - 1, end + 1) if is_held else (start, end)


def find_expressions(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each kaomoji and each mark such as ``(笑)``, in order."""
    marks = _CONVENTIONAL.finditer(text) if _MAY_BE_CONVENTIONAL.search(text) else ()
    position = 0
    for start, end in sorted([*(mark.span() for mark in marks), *_faces(text)], key=_longest_first):
        if start >= position:
            yield start, (position := end)


def is_expression(token: str) -> bool:
    return next(find_expressions(token), None) == (0, len(token))


def _longest_first(span: tuple[int, int]) -> tuple[int, int]:
    return span[0], -span[1]
