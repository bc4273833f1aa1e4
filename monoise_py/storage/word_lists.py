"""The files behind ``--keep``, ``--replace`` and ``--glossary``."""

import csv
import re
from collections.abc import Iterable, Iterator

from monoise_py.storage.lines import Lines, PathLike
from monoise_py.text.keys import fold_marks

# A longer line is a list that was pasted in, or running text.
MAX_PHRASE_WORDS = 20
_GAP = re.compile(r"[\s,;|、，]+")
# A count before or after a word, a separator between words, or five words. Each is also found in
# some real phrases ("area 51"), so only a file that is mostly such lines is refused.
_SEVERAL_ENTRIES = re.compile(r"^\d+\s|\s[\d.]+$|[^\W\d]\W{0,2}[,;|、，]|^(?:\S+\s+){4}")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")

TABLE_COLUMNS = ("word", "reading", "count", "probability", "example", "alternatives")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NO_TEXT = re.compile(
    rf"(?i)'*\s*(?:[-=+@＝＋－＠#]|(?:true|false|(?=.*\d)(?:[\W\d]|{_MONTH}+|[ap]m?\b|e(?=[-+\d]))++)$)"
)
_MAX_TITLE_LINES = 20
_SPOILED = {"#NAME?", "#VALUE!", "#REF!", "Err:509", "Err:510"}


def _rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The cells of each line that has any, without the quotes that a spreadsheet adds."""
    for line in lines:
        for text in filter(str.strip, line.rstrip("\n").split("\r")):
            try:
                cells = next(csv.reader([text.lstrip()], delimiter="\t", strict=True))
            except csv.Error:  # the quote is part of the word
                cells = text.lstrip().split("\t")
            yield [cell.strip() for cell in cells]


def read_keep(path: PathLike, encoding: str = "utf-8") -> list[str]:
    """A word or phrase a line. What follows a tab, such as a count, is ignored."""
    lines = Lines(path, encoding)
    words, doubts = [], []
    for word, *rest in _rows(lines):
        if max(len(_GAP.findall(word)), sum(map(str.isalpha, rest))) >= MAX_PHRASE_WORDS:
            raise lines.error(f"over {MAX_PHRASE_WORDS} words: write one word or phrase a line")
        if (word.isdigit() and any(rest)) if rest else _SEVERAL_ENTRIES.search(word):
            doubts.append((lines.number, " ".join([word, *rest])[:40]))
        if word:
            words.append(word)
    if 2 * len(doubts) > len(words):
        number, text = doubts[0]
        raise lines.error(
            f"{text!r} looks like several words or a count: write one word a line, and a tab "
            "before any count. If it is one phrase, put a tab after it",
            number,
        )
    return words


def as_text(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would take for a formula, number or date."""
    return f"'{cell}" if _NO_TEXT.match(cell) else cell


def _from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NO_TEXT.match(cell[1:]) else cell


def _is_header(line: str) -> bool:
    names = {name.strip(' "\r\n') for name in re.split("[\t,;]", line.lower())}
    return names.issuperset(TABLE_COLUMNS[:2])


def _table_rows(lines: Lines, header: str, rest: Iterator[str]) -> Iterator[list[str]]:
    """The words and readings of a table that ``monoise suggest`` wrote, however it was saved."""
    delimiter = max("\t,;", key=header.count)
    names = [name.strip().lower() for name in next(csv.reader([header], delimiter=delimiter))]
    places = list(map(names.index, TABLE_COLUMNS[:2]))
    try:
        for cells in csv.reader(rest, delimiter=delimiter, strict=True):
            word, reading = (_from_text("".join(cells[n : n + 1]).strip()) for n in places)
            if {word, reading} & _SPOILED:
                raise lines.error("a spreadsheet has turned this row's text into an error: type it")
            yield [word, reading or word]
    except csv.Error as error:
        raise lines.error(f"not a valid table ({error}): check this row's quotes") from None


def read_replace(path: PathLike, encoding: str = "utf-8") -> dict[str, str]:
    """``word TAB replacement`` a line, or a table whose header names a word and a reading."""
    lines = Lines(path, encoding)
    texts = [text for line in lines for text in _LINE.findall(line)]
    header = next((n for n, text in enumerate(texts[:_MAX_TITLE_LINES]) if _is_header(text)), None)

    def source(first: int) -> Iterator[str]:
        for number, text in enumerate(texts[first:], first + 1):
            lines.number = number  # for the errors
            yield text

    rows = (
        _rows(source(0))
        if header is None
        else _table_rows(lines, texts[header], source(header + 1))
    )
    pairs: dict[str, str] = {}
    for cells in filter(any, rows):
        if len(cells) < 2 or not all(cells[:2]) or any(cells[2:]):
            raise lines.error("expected a word, one tab and its replacement")
        word, replacement = cells[:2]
        if pairs.setdefault(fold_marks(word), replacement) != replacement:
            raise lines.error(f"{word!r} already has another replacement: keep one")
    return pairs
