from collections.abc import Callable, Iterator
from functools import cached_property

from monoise_py.candidates.generator import Candidate
from monoise_py.language.lexicon import Lexicon

LIMIT = 3


class SameKey:
    """The commonest words that share a key with this one, such as its consonants.

    ``key`` maps lines to lines, so that one call keys the whole word list.
    """

    def __init__(self, name: str, key: Callable[[str], str], lexicon: Lexicon) -> None:
        self.name = name
        self._key = key
        self._lexicon = lexicon

    @cached_property
    def _index(self) -> dict[str, tuple[str, ...]]:
        words = self._lexicon.common
        index: dict[str, tuple[str, ...]] = {}
        for key, word in zip(self._key("\n".join(words)).split("\n"), words, strict=False):
            found = index.get(key, ())
            if key and len(found) <= LIMIT:
                index[key] = (*found, word)
        return index

    def propose(self, word: str) -> Iterator[Candidate]:
        others = [other for other in self._index.get(self._key(word), ()) if other != word]
        return map(Candidate, others[:LIMIT])
