"""What every format's reader yields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from monoise_py.errors import InputError
from monoise_py.routing import language_tag
from monoise_py.storage.lines import Lines


class Record(NamedTuple):
    """A post, as text or as tokens, and how to write it out given its normalization.

    What holds no post, such as a header, has None.
    """

    post: str | list[str] | None
    render: Callable[[Any], Iterable[str]]  # one string, or the pieces of an analysis
    model: str = ""  # from the file's own column


def verbatim(text: str) -> Record:
    return Record(None, lambda _: text)


def of_one_row(
    posts: Sequence[str | None], render: Callable[[list[Any]], Iterable[str]], model: str
) -> Iterator[Record]:
    """A record for each post of a row. The row is written once the last has its result."""
    results: list[Any] = []

    def add(result: Any) -> Iterable[str]:
        results.append(result)
        return render(results) if len(results) == len(posts) else ""

    return (Record(post, add, model) for post in posts)


def model_named(value: object, lines: Lines) -> str:
    try:
        return language_tag("" if value is None else str(value))
    except InputError as error:
        raise lines.error(str(error)) from None


@dataclass
class Settings:
    """What the readers need to know. It is shared by all the input files of a run."""

    columns: Sequence[str] = ("text",)
    new_columns: Sequence[str] = ()  # one for each, or none
    model_column: str | None = None
    analyze: bool = False  # JSON gets each post's tokens
    names_model: bool = False  # and the model that was chosen for it
    writes: bool = True
    spaced: bool = True  # whether the language puts spaces between words
    header: tuple[str, list[str]] | None = None  # the first table's delimiter and column names
