from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.words import Lexicon

LIMIT = 3
_SHORTEST = 3  # fewer letters begin too many words


class Prefix:
    """The commonest words that begin with this one: ``prob`` -> ``probably``."""

    name = "prefix"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _index(self) -> tuple[list[str], list[int]]:
        common = self._lexicon.common
        ranks = sorted(range(len(common)), key=common.__getitem__)
        return [common[rank] for rank in ranks], ranks

    def propose(self, word: str) -> Iterator[Candidate]:
        if len(word) >= _SHORTEST:
            words, ranks = self._index
            longer = ranks[
                bisect_left(words, word + "\0") : bisect_left(words, word + "\U0010ffff")
            ]
            for rank in sorted(longer)[:LIMIT]:
                yield Candidate(self._lexicon.common[rank])
