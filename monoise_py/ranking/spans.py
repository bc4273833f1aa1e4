"""Where several tokens may be one edit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from monoise_py.candidates.annotation import SPAN
from monoise_py.ranking.words import Word


class Spans:
    """``phrases`` are runs of tokens; ``tails`` are endings that may join any word before them."""

    def __init__(self, phrases: Iterable[str], tails: Iterable[str]) -> None:
        self.phrases = frozenset(phrases)
        self.tails = frozenset(tails)
        self._openings: dict[str, dict[str, int]] = defaultdict(dict)
        for phrase in self.phrases:
            first, second, *rest = phrase.split(SPAN)
            longest = self._openings[first]
            longest[second] = max(longest.get(second, 0), 2 + len(rest))

    def holds(self, phrase: str) -> bool:
        return phrase in self.phrases or phrase.partition(SPAN)[2] in self.tails

    def find(self, words: list[Word]) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each span."""
        if not self.phrases and not self.tails:
            return
        keys = [word.key for word in words]
        openings, tails, nothing = self._openings, self.tails, dict[str, int]()
        for start, (first, second) in enumerate(zip(keys, keys[1:], strict=False)):
            if second in openings.get(first, nothing) or (second in tails and first):
                for end in range(
                    start + 2, start + 1 + openings.get(first, nothing).get(second, 2)
                ):
                    phrase = SPAN.join(keys[start:end])
                    if end < len(keys) and self.holds(phrase):
                        yield start, end, phrase
