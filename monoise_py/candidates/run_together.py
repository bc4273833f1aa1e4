from collections.abc import Iterator
from functools import cached_property
from math import log10

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.keys import unaccent

_PARTS = 5000  # the commonest words; more finds a reading of every name
_SHORTEST_WORD, _LONGEST_PART = 6, 12
_RANK_BY_LENGTH = {1: 30, 2: 250}  # a short part must be commoner than this


class RunTogether:
    """Common words with no spaces, nor apostrophes: ``idontknow`` -> ``i don't know``."""

    name = "run-together"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _parts(self) -> dict[str, tuple[float, str]]:
        """What each part costs, and stands for."""
        return {
            unaccent(word): (1 + log10(rank + 5), word)
            for rank, word in reversed(list(enumerate(self._lexicon.common[:_PARTS])))
            if rank < _RANK_BY_LENGTH.get(len(unaccent(word)), _PARTS)
        }

    def propose(self, word: str) -> Iterator[Candidate]:
        if len(word) < _SHORTEST_WORD or word in self._lexicon:
            return
        parts, best = self._parts, {0: (0.0, "")}  # the cheapest reading up to each place
        for start in range(len(word)):
            if start in best:
                cost, text = best[start]
                for end in range(start + 1, min(len(word), start + _LONGEST_PART) + 1):
                    if part := parts.get(word[start:end]):
                        reading = cost + part[0], f"{text} {part[1]}"
                        best[end] = min(reading, best.get(end, reading))
        cost, text = best.get(len(word), (0, ""))
        if text.count(" ") > 1:
            yield Candidate(text[1:], -cost / len(word))
