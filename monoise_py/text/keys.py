"""Keys under which different spellings of a word meet.

The keys work line by line, so that one call can key a whole word list.
"""

import re
import unicodedata
from functools import lru_cache
from typing import cast

from rapidfuzz.distance import Levenshtein

_MARKS = re.compile("[\u0300-\u036f\u0e47-\u0e4c'-]")  # Latin accents, Thai tones, ' and -
_BARE_LETTERS = {"đ": "d", "ı": "i", "ß": "s", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l"}
_SPECIAL_LETTER = re.compile(f"[{''.join(_BARE_LETTERS)}]")
_DOUBLED = re.compile(r"(.)(?=\1)")
_DOUBLED_PAIR = re.compile(r"(..)(?=\1)")
_TRIPLED = re.compile(r"(.)(?=\1\1)")
_INNER_VOWELS = re.compile(r"(?<=.)[aeiouy]+")


def fold(text: str) -> str:
    """The form in which words are compared: composed, lower case, with straight apostrophes.

    >>> fold("İt’S")
    "it's"
    """
    if not text.isascii():
        text = (
            unicodedata.normalize("NFC", text).replace("İ", "i").replace("’", "'").replace("´", "'")
        )
    return text.lower().replace("`", "'")


def unaccent(text: str) -> str:
    """Without accents, apostrophes and hyphens."""
    if not text.isascii():
        text = _SPECIAL_LETTER.sub(lambda letter: _BARE_LETTERS[letter[0]], text)
        text = unicodedata.normalize("NFD", text)
    return _MARKS.sub("", text)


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


@lru_cache(64)  # several generators and features ask about one word in turn
def loose_keys(word: str) -> tuple[str, str, str]:
    """A word unaccented, squeezed, and as its skeleton."""
    bare = unaccent(word)
    squeezed = _without_repeats(bare)
    return bare, squeezed, skeleton(squeezed)


def edit_operations(word: str, other: str) -> list[tuple[str, int, int]]:
    """Each ``insert``, ``delete`` or ``replace``, with its place in either string."""
    return cast(list[tuple[str, int, int]], Levenshtein.editops(word, other).as_list())


def is_subsequence(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)
