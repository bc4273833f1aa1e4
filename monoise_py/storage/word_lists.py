"""The files behind ``--keep`` and ``--replace``."""

import csv
import re
from collections.abc import Iterator

from monoise_py.storage.lines import Lines, PathLike
from monoise_py.text.keys import fold

# A longer line is a list that was pasted in, or running text.
MAX_PHRASE_WORDS = 20
_GAP = re.compile(r"[\s,;|、，]+")
# A count before or after a word, a separator between words, or five words. Each is also found in
# some real phrases ("area 51"), so only a file that is mostly such lines is refused.
_SEVERAL_ENTRIES = re.compile(r"^\d+\s|\s[\d.]+$|[^\W\d]\W{0,2}[,;|、，]|^(?:\S+\s+){4}")


def _rows(lines: Lines) -> Iterator[list[str]]:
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


def read_replace(path: PathLike, encoding: str = "utf-8") -> dict[str, str]:
    """``word TAB replacement`` a line."""
    lines = Lines(path, encoding)
    pairs: dict[str, str] = {}
    for cells in filter(any, _rows(lines)):
        if len(cells) < 2 or not all(cells[:2]) or any(cells[2:]):
            raise lines.error("expected a word, one tab and its replacement")
        word, replacement = cells[:2]
        if pairs.setdefault(fold(word), replacement) != replacement:
            raise lines.error(f"{word!r} already has another replacement: keep one")
    return pairs
