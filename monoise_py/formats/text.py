"""``text`` and ``tokens``: a post a line."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice

from monoise_py.formats.record import Record, Settings
from monoise_py.storage.lines import Lines, split_ending
from monoise_py.text.code import Fenced

# A fence that is still open after this many lines was a post like any other.
MAX_FENCED_LINES = 1000
_FENCE = re.compile(r"\s*+(`{3,}+|~{3}) ?[\w+#.-]*+\s*+")
_GAP = re.compile(r"([ \t]+)")


def _render_text(ending: str, norm: str) -> str:
    return norm + ending


def read_text(lines: Lines, settings: Settings) -> Iterator[Record]:
    source, unread = iter(lines), deque[str]()
    while line := unread.popleft() if unread else next(source, ""):
        text, ending = split_ending(line)
        yield Record(text, partial(_render_text, ending))
        if fence := _FENCE.fullmatch(text):
            for count in range(MAX_FENCED_LINES):
                if count == len(unread):
                    unread.extend(islice(source, 1))
                if count == len(unread):
                    break
                if unread[count].strip().startswith(fence[1]):
                    block = [split_ending(unread.popleft()) for _ in range(count + 1)]
                    for text, ending in block:
                        yield Record(Fenced(text), partial(_render_text, ending))
                    break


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
