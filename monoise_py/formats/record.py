"""What every format's reader yields."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple


class Record(NamedTuple):
    """A post, as text or as tokens, and how to write it out given its normalization.

    What holds no post, such as a header, has None.
    """

    post: str | list[str] | None
    render: Callable[[Any], Iterable[str]]  # one string, or the pieces of an analysis


def verbatim(text: str) -> Record:
    return Record(None, lambda _: text)


@dataclass
class Settings:
    """What the readers need to know. It is shared by all the input files of a run."""

    column: str = "text"
    new_column: str | None = None
    analyze: bool = False
    spaced: bool = True  # whether the language puts spaces between words
    header: tuple[str, list[str]] | None = None  # the first table's delimiter and column names
