"""Letter case."""

from enum import IntEnum


class Case(IntEnum):
    WRITTEN = 0  # as the writer had it
    LOWER = 1
    TITLE = 2
    UPPER = 3


def upper(text: str, dotted_i: bool = False) -> str:
    """In capitals. In Turkish the capital of ``i`` keeps its dot."""
    return (text.replace("i", "İ") if dotted_i else text).upper()


def in_case(folded: str, case: Case, dotted_i: bool = False) -> str:
    if case is Case.UPPER:
        return upper(folded, dotted_i)
    if case is Case.TITLE:
        first = 1 if folded.startswith("'") else 0
        return upper(folded[: first + 1], dotted_i) + folded[first + 1 :]
    return folded


def case_of(text: str) -> Case:
    """The case that a token shows. One capital letter alone counts as a title."""
    letters = text.lstrip("'’0123456789")
    if not letters[:1].isupper():
        return Case.LOWER
    return Case.UPPER if text.isupper() and sum(map(str.isalpha, text)) > 1 else Case.TITLE


def is_mixed(text: str) -> bool:
    """Whether a capital follows a small letter, or two open the word: ``iPad``, ``THe``."""
    stem = text.partition("'")[0].partition("’")[0]
    return not (stem.islower() or stem.istitle() or stem.isupper()) and stem != stem.lower()
