"""Where several tokens may be one edit."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

import numpy as np

from monoise_py.arrays import pick
from monoise_py.candidates.annotation import SPAN
from monoise_py.features.types import Batch

# A word has a code as the first of a pair and one as the second. Their sum is a place in a table of
# the pairs that may open a span, or falls off its start (none may) or its end (any may).
_CODES = 1 << 17
_NEVER, _ALWAYS = -2 * _CODES, 8 * _CODES


class Spans:
    """``phrases`` are runs of tokens; ``tails`` are endings that may join any word before them."""

    def __init__(self, phrases: Iterable[str], tails: Iterable[str]) -> None:
        self.phrases = frozenset(phrases)
        self.tails = frozenset(tails)
        self._longest: dict[str, int] = {}  # of the phrases that each word opens
        self._firsts, self._seconds = dict[str, int](), dict[str, int]()
        self._may_open = np.zeros(2 * _CODES + 2, bool)
        for phrase in self.phrases:
            first, second, *rest = phrase.split(SPAN)
            self._longest[first] = max(self._longest.get(first, 0), 2 + len(rest))
            self._firsts[first], self._seconds[second] = (
                1 + hash(first) % _CODES,
                hash(second) // _CODES % _CODES,
            )
            self._may_open[self._firsts[first] + self._seconds[second]] = True
        self._seconds |= dict.fromkeys(self.tails, _ALWAYS)
        self._may_open[-1] = True

    def holds(self, phrase: str) -> bool:
        return phrase in self.phrases or phrase.partition(SPAN)[2] in self.tails

    def codes(self, keys: Sequence[str]) -> list[list[int]]:
        """What ``find`` needs to know of some words, as two columns."""
        return [list(map(own.get, keys, repeat(_NEVER))) for own in (self._firsts, self._seconds)]

    def find(self, batch: Batch) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each span."""
        codes = batch.span_codes
        may_open = self._may_open.take(codes[:-1, 0] + codes[1:, 1], mode="clip")
        for start in may_open.nonzero()[0].tolist():
            longest = self._longest.get(batch.types.keys[batch.numbers[start]], 2)
            keys = pick(batch.types.keys, batch.numbers[start : start + longest])
            for size in range(2, len(keys) + 1) if keys[0] else ():
                if self.holds(phrase := SPAN.join(keys[:size])):
                    yield start, start + size, phrase
