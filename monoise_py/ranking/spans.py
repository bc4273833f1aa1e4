"""Where several tokens may be one edit."""

from collections.abc import Iterable, Iterator
from itertools import compress, count

from monoise_py.candidates.annotation import SPAN
from monoise_py.features.types import Word


class Spans:
    """``phrases`` are runs of tokens; ``tails`` are endings that may join any word before them."""

    def __init__(self, phrases: Iterable[str], tails: Iterable[str]) -> None:
        self.phrases = frozenset(phrases)
        self.tails = frozenset(tails)
        # Each opening pair of tokens, and the most tokens that a phrase with it has.
        self._openings: dict[tuple[str, str], int] = {}
        for phrase in self.phrases:
            first, second, *rest = phrase.split(SPAN)
            self._openings[first, second] = max(
                self._openings.get((first, second), 0), 2 + len(rest)
            )

    def holds(self, phrase: str) -> bool:
        return phrase in self.phrases or phrase.partition(SPAN)[2] in self.tails

    def find(self, words: list[Word]) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each span."""
        keys = [word.key for word in words]
        openings, seconds = self._openings, keys[1:]
        starts = {*compress(count(), map(openings.__contains__, zip(keys, seconds, strict=False)))}
        starts.update(
            compress(count(), map(self.tails.__contains__, seconds if self.tails else ()))
        )
        for start in sorted(starts):
            longest = openings.get((keys[start], seconds[start]), 2)
            for end in range(start + 2, min(start + longest + 1, len(keys))):
                if keys[start] and self.holds(phrase := SPAN.join(keys[start:end])):
                    yield start, end, phrase
