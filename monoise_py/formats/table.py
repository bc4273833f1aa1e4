"""``csv`` and ``tsv``. The new cell is appended to each row's own text, which stays as it was."""

import csv
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from monoise_py.errors import InputError
from monoise_py.formats.record import Record, Settings, verbatim
from monoise_py.text.files import MAX_LINE_LENGTH, Lines, split_ending
from monoise_py.text.spelling import fold

MAX_TITLE_LINES = 100
# In TSV a quote that is still open after this many lines was an ordinary character.
_MAX_TSV_CELL_LINES = 200
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Table:
    """The rows under the header that names ``column``. ``delimiters`` are those to try."""

    def __init__(self, lines: Lines, column: str, delimiters: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
        self._lines, self._source = lines, iter(lines)
        self._unread: deque[str] = deque()
        self.above: list[str] = []
        self.header = ""
        for line in islice(self._source, MAX_TITLE_LINES):
            if "\r" in split_ending(line)[0]:
                raise lines.error("lines end in carriage returns alone: save with line feeds")
            readings = [(next(csv.reader([line.rstrip()], delimiter=d), []), d) for d in delimiters]
            self.names, self.delimiter = max(
                readings,
                key=lambda reading: (bool(find_column(reading[0], column)), len(reading[0])),
            )
            if places := find_column(self.names, column):
                if len(places) > 1:
                    raise lines.error(f"{len(places)} columns are called {column!r}: rename one")
                self.header, self.names = self._row(line)
                self.place = min(places[0], len(self.names) - 1)
                return
            self.above.append(line)
        if any(map(str.strip, self.above)):
            first = next(filter(str.strip, self.above)).strip()[:80]
            raise InputError(
                f"{lines.name} has no column {column!r}: it starts {first!r}; name one "
                "with --column"
            )

    def _next(self) -> str:
        return self._unread.popleft() if self._unread else next(self._source, "")

    def _row(self, line: str) -> tuple[str, list[str]]:
        """The whole text of the row that starts with this line, and its cells."""
        taken = [line]

        def more() -> Iterator[str]:
            while (self.delimiter != "\t" or len(taken) < _MAX_TSV_CELL_LINES) and (
                extra := self._next()
            ):
                taken.append(extra)
                yield extra

        try:
            cells = next(csv.reader(chain([line], more()), delimiter=self.delimiter, strict=True))
            if self.delimiter != "\t" or len(taken) == 1 or not any("\t" in cell for cell in cells):
                return "".join(taken), cells
        except csv.Error as error:
            if self.delimiter != "\t":
                number = self._lines.number - len(taken) + 1
                cause = str(error).partition(" - ")[0]
                raise self._lines.error(
                    f"not valid CSV ({cause}): check this row's quotes", number
                ) from None
        # Many TSV files have no quoting at all, and their posts may start with a quote.
        self._unread.extendleft(reversed(taken[1:]))
        return line, split_ending(line)[0].split("\t")

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        while line := self._next():
            raw, cells = self._row(line)
            if any(cells[len(self.names) :]):
                raise self._lines.error(
                    f"{len(cells)} cells under {len(self.names)} column names: quote the "
                    "cells that "
                    f"hold {self.delimiter!r}",
                    self._lines.number - len(self._unread),
                )
            yield raw, cells


def find_column(names: list[str], column: str) -> list[int]:
    """The places of a name: those that match exactly, or else those that match in any case."""
    exact = [place for place, name in enumerate(names) if name == column]
    return exact or [
        place for place, name in enumerate(names) if fold(name.strip()) == fold(column.strip())
    ]


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _render(raw: str, delimiter: str, missing: int, original: str, cell: str) -> str:
    first = cell.lstrip()[:1]
    if first in _FORMULA_STARTS and first != original.lstrip()[:1]:
        cell = f"'{cell}"
    # In TSV a quote is an ordinary character, unless the source cell shows that the file quotes.
    quote = _quoted(original) in raw if delimiter == "\t" else '"' in cell
    if quote or delimiter in cell or "\n" in cell or "\r" in cell:
        cell = _quoted(cell)
    text, ending = split_ending(raw)
    if missing < 0:  # empty cells past the last column
        text = text.removesuffix(delimiter * -missing)
    return f"{text}{delimiter * (max(missing, 0) + 1)}{cell}{ending}"


def read(delimiters: str, lines: Lines, settings: Settings) -> Iterator[Record]:
    table = Table(lines, settings.column, delimiters)
    if not table.header:
        yield verbatim("".join(table.above))
        return
    names, place, delimiter = table.names, table.place, table.delimiter
    name = settings.new_column or f"{names[place].strip()}_norm"
    if find_column(names, name):
        raise lines.error(f"there is already a column {name!r}: name another with --new-column")
    if settings.header is None:
        settings.header = delimiter, names
        yield verbatim(
            "".join(table.above) + _render(table.header, delimiter, 0, names[place], name)
        )
    elif settings.header != (delimiter, names) or any(map(str.strip, table.above)):
        raise lines.error(
            "its header or title differs from the first file's: normalize it on its own"
        )
    for raw, cells in table:
        if cells:
            text = cells[place] if place < len(cells) else ""
            yield Record(text, partial(_render, raw, delimiter, len(names) - len(cells), text))
        else:
            yield verbatim(raw)
