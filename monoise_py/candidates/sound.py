from collections.abc import Iterator
from functools import cached_property

from jellyfish import metaphone
from rapidfuzz.distance import OSA

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.words import Lexicon

LIMIT = 3
_SHORTEST = 4  # shorter words sound like too many others
_MOST_WITH_ONE_SOUND = 30


class Sound:
    """Common words with the same Metaphone code: ``sosiety`` -> ``society``."""

    name = "sound"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _index(self) -> dict[str, str]:
        """The words of each code, in one string to save memory."""
        index: dict[str, str] = {}
        for word in filter(str.isascii, self._lexicon.common):
            found = index.get(code := metaphone(word))
            index[code] = f"{found} {word}" if found else word
        return index

    def propose(self, word: str) -> Iterator[Candidate]:
        if len(word) < _SHORTEST or not word.isascii():
            return
        found = self._index.get(metaphone(word))
        if found and word not in self._lexicon:
            others = enumerate(found.split(" ")[:_MOST_WITH_ONE_SOUND])
            ranked = sorted((OSA.distance(word, text) + rank / 4, text) for rank, text in others)
            for cost, text in ranked[:LIMIT]:
                yield Candidate(text, -cost / 4)
