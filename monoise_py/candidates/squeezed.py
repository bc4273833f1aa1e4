from functools import cached_property
from math import log10

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.keys import loose_keys, squeeze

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
        for rank, key in enumerate(squeeze("\n".join(self._lexicon.common)).split("\n")):
            found = index.get(key, ())
            if key and len(found) <= LIMIT:
                index[key] = (*found, rank)
        return index

    def propose(self, word: str) -> list[Candidate]:
        common = self._lexicon.common
        return [
            Candidate(common[rank], 2 - log10(rank + 1) / 3)
            for rank in self._index.get(loose_keys(word)[1], ())
            if common[rank] != word
        ][:LIMIT]
