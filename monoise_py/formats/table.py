"""``csv`` and ``tsv``. The new cell is appended to each row's own text, which stays as it was."""

import csv
import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from monoise_py.errors import InputError
from monoise_py.formats.jsonl import added_fields, post_fields
from monoise_py.formats.record import Record, Settings, model_named, of_one_row, verbatim
from monoise_py.storage.lines import MAX_LINE_LENGTH, Lines, split_ending
from monoise_py.text.keys import fold
from monoise_py.text.token import Analysis

MAX_TITLE_LINES = 100
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Table:
    """The rows under the header that names ``column``. ``delimiters`` are those to try."""

    def __init__(self, lines: Lines, column: str, delimiters: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
        self._lines, self._source = lines, iter(lines)
        self._unread: deque[str] = deque()
        self.above: list[str] = []
        self.header, self._column = "", column
        self.names: list[str] = []
        self._quotes_are_text = False
        self._searched = 0  # the last line that an open quote ran over in vain
        while len(self.above) < MAX_TITLE_LINES and (line := self._next()):
            lines.refuse_carriage_returns(line)
            self.delimiter, self._skips_spaces, names = max(
                ((d, skip, self._peek(line, d, skip)) for d in delimiters for skip in _skips(d)),
                key=self._fit,
            )
            if find_column(names, column):
                self.header, self.names = self._row(line)
                places = find_column(self.names, column)
                if len(places) != 1:
                    raise self._error(f"{len(places)} columns are called {column!r}: rename one")
                self.place = places[0]
                return
            self.above.append(line)
        if any(map(str.strip, self.above)):
            first = next(filter(str.strip, self.above)).strip()[:80]
            raise InputError(
                f"{lines.name} has no column {column!r}: it starts {first!r}; name one "
                "with --column"
            )

    def _fit(self, reading: tuple[str, bool, list[str]]) -> tuple[bool, int, int]:
        """The best reading of a header names the column, in many names with no stray spaces."""
        names = reading[2]
        spaced = sum(name.startswith(" ") for name in names[1:])
        return bool(find_column(names, self._column)), len(names), -spaced

    @property
    def _number(self) -> int:
        return self._lines.number - len(self._unread)

    def _error(self, problem: str) -> InputError:
        return self._lines.error(problem, self._number)

    def _next(self) -> str:
        return self._unread.popleft() if self._unread else next(self._source, "")

    def _ahead(self, taken: list[str]) -> Iterator[str]:
        """The line in ``taken``, and the following ones, which are added to it."""
        yield taken[0]
        while line := self._next():
            taken.append(line)
            yield line

    def _peek(self, line: str, delimiter: str, skip: bool) -> list[str]:
        """The cells of the row that starts with this line, were it the header."""
        taken = [line]
        reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=skip)
        try:
            return next(reader(islice(self._ahead(taken), MAX_TITLE_LINES), strict=True))
        except csv.Error:
            return next(reader([line.rstrip()]))
        finally:
            self._unread.extendleft(reversed(taken[1:]))

    def _row(self, line: str) -> tuple[str, list[str]]:
        """The whole text of the row that starts with this line, and its cells."""
        taken, is_tsv = [line], self.delimiter == "\t"
        # Lines that one open quote has run over in vain are not searched again, to stay linear.
        is_again = self._number < self._searched
        source = [line] if is_again else self._ahead(taken)
        reader = csv.reader(
            source, delimiter=self.delimiter, skipinitialspace=self._skips_spaces, strict=True
        )
        try:
            cells = next(reader)
            if not (is_tsv and self._is_unquoted(taken, cells)):
                return "".join(taken), cells
        except csv.Error as error:
            if not is_tsv:
                cause = str(error).partition(" - ")[0]
                raise self._lines.error(
                    f"not valid CSV ({cause}): check this row's quotes",
                    self._number - len(taken) + 1,
                ) from None
        # Many TSV files have no quoting at all, and their posts may start with a quote.
        self._quotes_are_text, self._searched = True, max(self._searched, self._number)
        self._unread.extendleft(reversed(taken[1:]))
        return line, split_ending(line)[0].split("\t")

    def _is_unquoted(self, taken: list[str], cells: list[str]) -> bool:
        """Whether TSV lines that are valid as one row with quotes are rather whole rows without."""
        width = len(self.names)
        if len(cells) == width and not (self._quotes_are_text and len(taken) > 1):
            return False
        return bool(cells) and all(line.count("\t") + 1 == width for line in taken)

    def _is_header(self, cells: list[str], after_gap: bool) -> bool:
        """Whether a row suggests that a title was taken for the header."""
        places = find_column(cells, self._column)
        is_wider = _width(cells) > _width(self.names)
        is_apart = after_gap and any(map(str.strip, self.above)) and self.place not in places
        return bool(places) and (is_wider or is_apart)

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        after_gap = False
        while line := self._next():
            raw, cells = self._row(line)
            if self._number <= MAX_TITLE_LINES and self._is_header(cells, after_gap):
                raise self._error(
                    f"both this line and line {len(self.above) + 1} could be the header that names "
                    f"{self._column!r}: remove the lines above the header"
                )
            if any(cells[len(self.names) :]):
                raise self._error(
                    f"{len(cells)} cells under {len(self.names)} column names: quote the "
                    f"cells that hold {self.delimiter!r}"
                )
            after_gap = not any(cells)
            yield raw, cells


def _skips(delimiter: str) -> tuple[bool, ...]:
    """Whether spaces after a delimiter may belong to it, as in ``id, text``."""
    return (False,) if delimiter == "\t" else (False, True)


def _width(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def find_column(names: list[str], column: str) -> list[int]:
    """The places of a name: those that match exactly, or else those that match in any case."""
    exact = [place for place, name in enumerate(names) if name == column]
    return exact or [
        place for place, name in enumerate(names) if fold(name.strip()) == fold(column.strip())
    ]


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _cell(raw: str, delimiter: str, original: str, cell: str) -> str:
    first = cell.lstrip()[:1]
    if first in _FORMULA_STARTS and first != original.lstrip()[:1]:
        cell = f"'{cell}"
    # In TSV a quote is an ordinary character, unless the source cell shows that the file quotes.
    quote = _quoted(original) in raw if delimiter == "\t" else '"' in cell
    return _quoted(cell) if quote or delimiter in cell or "\n" in cell or "\r" in cell else cell


def _render(raw: str, delimiter: str, missing: int, originals: list[str], cells: list[str]) -> str:
    text, ending = split_ending(raw)
    if missing < 0:  # empty cells past the last column
        text = text.removesuffix(delimiter * -missing)
    added = delimiter.join(map(partial(_cell, raw, delimiter), originals, cells))
    return f"{text}{delimiter * (max(missing, 0) + 1)}{added}{ending}"


def _json_names(names: list[str], taken: Iterable[str]) -> list[str]:
    """The columns' names as fields. One that is taken gets an underscore."""
    used, found = set(taken), []
    for name in map(str.strip, names):
        while name in used:
            name += "_"
        used.add(name)
        found.append(name)
    return found


def _render_json(
    row: dict[str, str], new: list[str], settings: Settings, results: list[Analysis]
) -> Iterator[str]:
    escapes = not "".join(row.values()).isprintable()
    yield json.dumps(row, ensure_ascii=escapes)[:-1]
    if len(results) == 1:
        yield ", "
        yield from post_fields(results[0], settings.names_model, escapes)
    else:
        yield from added_fields(new, results, settings, escapes)
    yield "}\n"


def _place(table: Table, lines: Lines, column: str) -> int:
    if len(places := find_column(table.names, column)) != 1:
        problem = f"{len(places)} columns are" if places else "no column is"
        raise lines.error(f"{problem} called {column!r}: the header has {table.names[:20]}")
    return places[0]


def read(delimiters: str, lines: Lines, settings: Settings) -> Iterator[Record]:
    """With ``settings.analyze``, each row is written as JSON."""
    table, as_json = Table(lines, settings.columns[0], delimiters), settings.analyze
    if not table.header:
        yield verbatim("".join(table.above) * (not as_json))
        return
    names, delimiter = table.names, table.delimiter
    places = [_place(table, lines, column) for column in settings.columns]
    models = _place(table, lines, settings.model_column) if settings.model_column else None
    new = list(settings.new_columns) or [f"{names[place].strip()}_norm" for place in places]
    writes_table = settings.writes and not as_json
    for name in new if writes_table else ():
        if find_column(names, name):
            raise lines.error(f"there is already a column {name!r}: name another with --new-column")
    if settings.header is None and not as_json:
        settings.header, own = (delimiter, names), [names[place] for place in places]
        yield verbatim("".join(table.above) + _render(table.header, delimiter, 0, own, new))
    elif writes_table and (settings.header != (delimiter, names) or "".join(table.above).strip()):
        raise lines.error(
            "its header or title differs from the first file's: normalize it on its own"
        )
    if len(places) == 1:
        fields = _json_names(names, {"text", "norm", "tokens", *["model"] * settings.names_model})
        fields[places[0]] = "text"
    else:
        fields = _json_names(names, (n + end for n in new for end in ("", "_tokens", "_model")))
    for raw, cells in table:
        if not raw.strip(" \r\n"):
            yield verbatim(raw * (not as_json))
            continue
        missing = len(names) - len(cells)
        cells += [""] * missing
        texts = [cells[place] for place in places]
        render: Callable[[list[Any]], Iterable[str]] = (
            partial(_render_json, dict(zip(fields, cells, strict=False)), new, settings)
            if as_json
            else partial(_render, raw, delimiter, missing, texts)
        )
        yield from of_one_row(
            texts, render, "" if models is None else model_named(cells[models], lines)
        )
