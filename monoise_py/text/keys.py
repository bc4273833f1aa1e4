"""Keys under which different spellings of a word meet.

The keys work line by line, so that one call can key a whole word list.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from zlib import crc32

import numpy as np
from rapidfuzz.distance import Indel

_MARKS = re.compile("[\u0300-\u036f\u0e47-\u0e4c'-]")  # Latin accents, Thai tones, ' and -
_BARE_LETTERS = {"đ": "d", "ı": "i", "ß": "s", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l"}
_SPECIAL_LETTER = re.compile(f"[{''.join(_BARE_LETTERS)}]")
_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
_WITHOUT_STROKES = str.maketrans("đĐıłŁøØ", "dDilLoO")
# Where a keyboard lacks these letters, two others are often written.
DIGRAPHS = {"ä": "ae", "ö": "oe", "ü": "ue", "æ": "ae", "ø": "oe", "å": "aa"}
_DOUBLED = re.compile(r"(.)(?=\1)")
_DOUBLED_PAIR = re.compile(r"(..)(?=\1)")
_TRIPLED = re.compile(r"(.)(?=\1\1)")
_INNER_VOWELS = re.compile(r"(?<=.)[aeiouy]+")


def fold(text: str) -> str:
    """The form in which words are compared: composed, lower case, with straight apostrophes.

    >>> fold("İt’S")
    "it's"
    """
    return fold_marks(text).replace("İ", "i").lower()


def fold_marks(text: str) -> str:
    """As ``fold``, but with its capitals."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("´", "'")
    return text.replace("`", "'")


def by_line(key: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """A key for each of some words, none of which holds a line break."""
    return key("\n".join(words)).split("\n") if words else []


def hashed(text: str) -> int:
    """A number for a string, the same in every process."""
    return crc32(text.encode("utf-8", "surrogatepass"))


def hashes(texts: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(hashed, texts), np.uint32)


def has_digit(word: str) -> bool:
    return not word.isalpha() and any(map(str.isdigit, word))


def unaccent(text: str) -> str:
    """Without accents, apostrophes and hyphens."""
    if not text.isascii():
        text = _SPECIAL_LETTER.sub(lambda letter: _BARE_LETTERS[letter[0]], text)
        text = unicodedata.normalize("NFD", text)
    return _MARKS.sub("", text)


def drop_accents(text: str) -> str:
    """As it is typed on a keyboard without accents.

    >>> drop_accents("Đà Nẵng, l'été")
    "Da Nang, l'ete"
    """
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_WITHOUT_STROKES)


def shorten_runs(text: str) -> str:
    """With runs of a character cut to two: ``goooood`` -> ``good``."""
    return _TRIPLED.sub("", text)


def _without_repeats(text: str) -> str:
    return _DOUBLED_PAIR.sub("", _DOUBLED.sub("", text))


def squeeze(text: str) -> str:
    """Without repeats, accents and apostrophes: ``caaafé's`` -> ``cafes``."""
    return _without_repeats(unaccent(text))


def skeleton(squeezed: str) -> str:
    """The first letter and the consonants of a squeezed word: ``people`` -> ``pl``."""
    return _DOUBLED.sub("", _INNER_VOWELS.sub("", squeezed))


def loose_keys(words: Sequence[str]) -> list[list[str]]:
    """Some words unaccented, squeezed, and as their skeletons."""
    bare = unaccent("\n".join(words))
    squeezed = _without_repeats(bare)
    return [keys.split("\n") for keys in (bare, squeezed, skeleton(squeezed))]


def likeness(word: str, other: str) -> float:
    """From 0 to 1: the share of their letters that two words have in common, repeats aside."""
    return Indel.normalized_similarity(*squeeze(f"{word}\n{other}").split("\n"))


def is_subsequence(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)
