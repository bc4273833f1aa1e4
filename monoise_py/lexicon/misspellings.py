"""Lists of real misspellings, as a table from a misspelling's hash to a row of the lexicon."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from monoise_py.lexicon.words import Lexicon
from monoise_py.storage.parts import Parts
from monoise_py.text.keys import hashed, hashes

_PART = "misspellings.npz"
TRUSTED = 3  # a misspelling with this much trust is taken for one wherever it stands
# For each misspelling, its word and how far the lists that have it are trusted, from 1 up.
Listed = Mapping[str, tuple[str, int]]


class Misspellings:
    def __init__(self, steps: np.ndarray, rows: np.ndarray, trust: np.ndarray) -> None:
        """Sorted keys pack better as the steps between them."""
        self._arrays = {"steps": steps, "rows": rows, "trust": trust}
        self._keys = steps.cumsum(dtype=np.uint32)

    @classmethod
    def of(cls, listed: Listed, lexicon: Lexicon) -> "Misspellings":
        keys, firsts = np.unique(hashes(listed), return_index=True)
        rows = lexicon.rows([word for word, _ in listed.values()])
        trust = np.array([trust for _, trust in listed.values()], np.uint8)
        return cls(np.diff(keys, prepend=np.uint32(0)), rows[firsts], trust[firsts])

    @classmethod
    def load(cls, parts: Parts) -> "Misspellings":
        nothing = np.zeros(0, np.uint32)
        return cls(**parts.arrays(_PART)) if _PART in parts else cls(nothing, nothing, nothing)

    def __len__(self) -> int:
        return len(self._keys)

    def save(self, parts: Parts) -> None:
        if len(self._keys):
            parts.put_arrays(_PART, **self._arrays)

    def trust(self, word: str) -> int:
        """0 for a word that is not listed."""
        keys, key = self._keys.data, hashed(word)
        place = bisect_left(keys, key)
        return int(self._arrays["trust"][place]) if place < len(keys) and keys[place] == key else 0

    def find(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The numbers of those that are listed, their words' rows, and the trust in each."""
        if not len(self._keys):
            return self._keys, self._keys, self._keys
        keys = hashes(words)
        places = self._keys.searchsorted(keys)
        numbers = (self._keys.take(places, mode="clip") == keys).nonzero()[0]
        places = places[numbers]
        return numbers, self._arrays["rows"][places], self._arrays["trust"][places]
