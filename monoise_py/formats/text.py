"""``text`` and ``tokens``: a post a line."""

import re
from collections.abc import Iterator
from functools import partial

from monoise_py.formats.record import Record, Settings
from monoise_py.text.files import Lines, split_ending

_GAP = re.compile(r"([ \t]+)")


def _render_text(ending: str, norm: str) -> str:
    return norm + ending


def read_text(lines: Lines, settings: Settings) -> Iterator[Record]:
    for text, ending in map(split_ending, lines):
        yield Record(text, partial(_render_text, ending))


def _render_tokens(pieces: list[str], ending: str, norms: list[str]) -> str:
    remaining = iter(norms)
    for place in range(0, len(pieces), 2):
        if pieces[place]:
            pieces[place] = next(remaining)
            if place and not pieces[place]:  # a merge's tail takes the gap before it along
                pieces[place - 1] = ""
    return "".join(pieces) + ending


def read_tokens(lines: Lines, settings: Settings) -> Iterator[Record]:
    for text, ending in map(split_ending, lines):
        pieces = _GAP.split(text)
        yield Record(list(filter(None, pieces[::2])), partial(_render_tokens, pieces, ending))
