"""A post's candidates, shared out among the words that another tokenizer has cut it into."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from monoise_py.text.clitics import cut_like
from monoise_py.text.edits import Edit, Span, apply_edits
from monoise_py.text.token import Token, edits_of

# A word that holds several tokens has every combination of their candidates, up to this many.
_MOST_COMBINATIONS = 8


class Share(NamedTuple):
    """A word's norm, which is empty for the tail of a merge, and its part of each candidate."""

    norm: str
    candidates: list[tuple[str, float]]


def _groups(
    tokens: Iterable[Token], spans: Sequence[Span]
) -> Iterator[tuple[int, int, list[Token]]]:
    """The first and the end of each run of words that some tokens with rivals have in common."""
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    first, last, group = 0, 0, list[Token]()
    for token in tokens:
        if len(token.candidates) == 1 and token.norm == token.text:
            continue
        left, right = bisect_right(ends, token.start), bisect_left(starts, token.end)
        if left == right:
            continue
        if left >= last:
            if group:
                yield first, last, group
            first, group = left, []
        group.append(token)
        last = right
    if group:
        yield first, last, group


def _combinations(tokens: list[Token]) -> list[tuple[float, list[Edit]]]:
    found: list[tuple[float, list[Edit]]] = [(1.0, [])]
    for number, token in enumerate(tokens):
        # Beyond a few tokens, as in a long run of glued words, each keeps to its norm.
        rivals = token.candidates if number < _MOST_COMBINATIONS else [(token.norm, 1.0)]
        longer = (
            (so_far * probability, [*edits, (token.start, token.end, text)])
            for so_far, edits in found
            for text, probability in rivals
        )
        found = nlargest(_MOST_COMBINATIONS, longer)
    return found


def share_candidates(text: str, tokens: Iterable[Token], spans: Sequence[Span]) -> dict[int, Share]:
    """For each word that has a rival, by its number. No word is added, lost or moved.

    >>> token = Token("dnt", 2, 5, "don't", 0.9, "typo", [("don't", 0.9), ("dnt", 0.1)])
    >>> share_candidates("i dnt", [token], [(0, 1), (2, 3), (3, 5)])[1]
    Share(norm='do', candidates=[('do', 0.9), ('d', 0.1)])
    """
    shares = {}
    for first, last, group in _groups(tokens, spans):
        own = spans[first:last]
        start, end = min(own[0][0], group[0].start), max(own[-1][1], group[-1].end)
        pieces, written = tuple(text[slice(*span)] for span in own), text[start:end]
        versions = [(1.0, edits_of(group)), *_combinations(group)]
        texts = [
            apply_edits(written, [(left - start, right - start, new) for left, right, new in edits])
            for _, edits in versions
        ]
        norms, *rivals = (pieces if new == written else cut_like(pieces, new) for new in texts)
        if texts[0] != written and any(one[1] < other[0] for one, other in pairwise(own)):
            norms = [texts[0], *[""] * (len(own) - 1)]
        total = sum(probability for probability, _ in versions[1:])
        weights = [probability / total for probability, _ in versions[1:]]
        for place, norm in enumerate(norms):
            parts = [rival[place] for rival in rivals]
            shares[first + place] = Share(norm, list(zip(parts, weights, strict=True)))
    return shares
