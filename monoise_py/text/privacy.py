"""What no model stores: protected tokens, glued words, keys and long numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, filterfalse

import regex

from monoise_py.text.tokenizer import EDITABLE, Kind, Tokenizer

# Scripts without spaces are left out, or one dot would glue two whole sentences.
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}]]"
_GLUE = r"(?:[/\\_@＠=:+|]++\.?|\.(?!\.))"  # several dots are an ellipsis
_RUN = regex.compile(rf"[@＠]?{_LETTER}++(?:(?:{_GLUE}|-){_LETTER}++)*+", regex.V1)
_IS_GLUED = regex.compile(rf"(?!\p{{L}}/\p{{L}}$)(?=.*\p{{L}}).*?{_GLUE}")  # b/c is one word
_ABBREVIATION = regex.compile(r"(?:\p{L}\.)+\p{L}{1,3}\.")  # z.B. and f.eks. name nobody
_SHORTHAND = regex.compile(r"(?![ur]/\w{4})\p{L}{1,3}(?:[/&]\p{L}{1,7}){1,2}(?:-\p{L}{1,10})?")
# Five digits or more, in groups or not, as in a card or phone number.
_LONG_NUMBER = regex.compile(r"\d(?:(?:[\s()./,:+\p{Pd}]{1,5}|\D)?\d){4,}")
# A key is at least this long, with two digits or with four capitals that follow small letters.
# A number before a word, as in 20-jährig, is none.
_KEY_LENGTH = 10
_KEY = regex.compile(r"(?!\d++\D*+$)(?=.*\p{L})\D*+\d\D*+\d|(?>.*?\p{Ll}\p{Lu}){4}")
_PICTURES = frozenset({Kind.EMOJI, Kind.EMOTICON})
_TOKENIZER = Tokenizer()


def private_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where a text has glued words, keys and long numbers. They may overlap."""
    for match in _RUN.finditer(text):
        run = match[0]
        if _ABBREVIATION.fullmatch(text, match.start(), match.end() + 1):
            continue
        if (len(run) >= _KEY_LENGTH and _KEY.match(run)) or (
            not run.isalpha() and _IS_GLUED.match(run)
        ):
            yield match.span()
    yield from (match.span() for match in _LONG_NUMBER.finditer(text))


def private_places(chunks: Sequence[str], tokenizer: Tokenizer) -> set[int]:
    """Which of a post's chunks hold part of some glued words, a key or a long number.

    >>> sorted(private_places("ring 555 0142 or see ann.example b4 9".split(), Tokenizer()))
    [1, 2, 5]
    """
    joint = tokenizer.joint
    spans = list(private_spans(joint.join(chunks)))
    if not spans:
        return set()
    starts = list(accumulate((len(chunk) + len(joint) for chunk in chunks), initial=0))
    return {
        place
        for start, end in spans
        for place in range(bisect_right(starts, start) - 1, bisect_left(starts, end))
    }


@lru_cache(1 << 16)
def _kinds(text: str) -> frozenset[Kind]:
    if any(private_spans(text)):
        return frozenset({Kind.OTHER})
    chunks = filterfalse(_ABBREVIATION.fullmatch, text.split())
    return frozenset(kind for chunk in chunks for _, kind in _TOKENIZER.tokens(chunk))


def is_private(text: str) -> bool:
    """Whether some words hold anything that no model stores."""
    return not _kinds(text) <= EDITABLE


def is_glued_shorthand(text: str) -> bool:
    """Whether a chunk is a few letters and marks, as ``p/brake`` and ``R&M`` are.

    If a user has spelled it out, it is stored although its words are glued.
    """
    return _SHORTHAND.fullmatch(text) is not None


def may_identify(text: str) -> bool:
    """Whether they are private for more than an emoji or emoticon, so that a hash is unsafe too."""
    return not _kinds(text) <= EDITABLE | _PICTURES
