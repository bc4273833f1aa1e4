"""Keys under which different spellings of a word meet.

The keys work line by line, so that one call can key a whole word list.
"""

import re
import unicodedata
from typing import cast

from jellyfish import metaphone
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


def squeeze(text: str) -> str:
    """Without repeats, accents and apostrophes: ``caaafé's`` -> ``cafes``."""
    return _DOUBLED_PAIR.sub("", _DOUBLED.sub("", unaccent(text)))


def skeleton(squeezed: str) -> str:
    """The first letter and the consonants of a squeezed word: ``people`` -> ``pl``."""
    return _DOUBLED.sub("", _INNER_VOWELS.sub("", squeezed))


def sound(text: str) -> str:
    """The Metaphone code: ``fone`` and ``phone`` -> ``FN``."""
    return "\n".join(map(metaphone, squeeze(text).split("\n")))


def edit_operations(word: str, other: str) -> list[tuple[str, int, int]]:
    """Each ``insert``, ``delete`` or ``replace``, with its place in either string."""
    return cast(list[tuple[str, int, int]], Levenshtein.editops(word, other).as_list())


def is_subsequence(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)
