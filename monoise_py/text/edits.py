"""Stretches of a text, and putting replacements in their place."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

Span = tuple[int, int]  # the start and end of some text
# The start and end of some text, and what takes its place.
Edit = tuple[int, int, str]
_PIECES_AT_ONCE = 10_000  # many small strings take far more memory than their text


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """All that no edit covers stays as it is."""
    blocks, pieces, position = [], list[str](), 0
    for start, end, replacement in edits:
        pieces += text[position:start], replacement
        position = end
        if len(pieces) > _PIECES_AT_ONCE:
            blocks.append("".join(pieces))
            pieces.clear()
    return "".join([*blocks, *pieces, text[position:]])


def share_edits(tokens: Sequence[str], edits: Sequence[Edit]) -> list[str]:
    """Each token's new form, from edits to the tokens joined by spaces. A merge's tail is empty."""
    norms = list(tokens)
    text = " ".join(tokens)
    index = start = done = 0
    while done < len(edits):
        end, first, own = start + len(tokens[index]), index, []
        while done < len(edits) and edits[done][0] < end:
            edit = edits[done]
            own.append((edit[0] - start, edit[1] - start, edit[2]))
            done += 1
            while edit[1] > end:
                index += 1
                end += 1 + len(tokens[index])
                norms[index] = ""
        if own:
            norms[first] = apply_edits(text[start:end], own)
        index, start = index + 1, end + 1
    return norms


class Cover:
    """Stretches of a text, which may overlap."""

    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self._starts, self._reaches = [], [0]
        for start, end in sorted(spans):
            if start < end:
                self._starts.append(start)
                self._reaches.append(max(end, self._reaches[-1]))

    def touches(self, start: int, end: int) -> bool:
        return self._reaches[bisect_left(self._starts, end)] > start
