from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log10

from monoise_py.candidates.generator import Proposal
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.keys import by_line, squeeze

LIMIT = 3


class Squeezed:
    """Common words that are the same without repeats, accents and apostrophes: ``sooo``, ``so``."""

    name = "squeezed"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _index(self) -> dict[str, tuple[int, ...]]:
        """For each squeezed form, its words' ranks among the common ones."""
        index: dict[str, tuple[int, ...]] = {}
        for rank, key in enumerate(by_line(squeeze, self._lexicon.common)):
            found = index.get(key, ())
            if key and len(found) <= LIMIT:
                index[key] = (*found, rank)
        return index

    def propose_all(self, words: Sequence[str]) -> Iterator[Proposal]:
        common = self._lexicon.common
        for number, found in enumerate(map(self._index.get, by_line(squeeze, words))):
            if found:
                for rank in [rank for rank in found if common[rank] != words[number]][:LIMIT]:
                    yield number, common[rank], 2 - log10(rank + 1) / 3
