"""The shortlists of common words, worked out in training. They change speed, and no result."""

from collections.abc import Sequence

import numpy as np

from monoise_py.arrays import Groups
from monoise_py.lexicon.words import Lexicon
from monoise_py.ranking.shortlist import Candidates
from monoise_py.storage.parts import Parts

_NOT_STORED, _NO_RIVAL = -2, -1


def _part(position: str) -> str:
    return f"stored_{position}" if position else "stored"


class StoredShortlists:
    def __init__(self, position: str, parts: Parts, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._numbers = np.full(lexicon.size + 1, _NOT_STORED, np.int32)
        self._all = Candidates.join([])
        if f"{_part(position)}.npz" in parts:
            arrays = parts.arrays(f"{_part(position)}.npz")
            texts = parts.get(f"{_part(position)}.txt").decode().split("\n")
            self._all = Candidates(texts, Groups(arrays["sizes"].astype(int)), arrays["columns"].T)
            self._numbers[np.unpackbits(arrays["known"]).nonzero()] = _NO_RIVAL
            self._numbers[lexicon.rows(self._all.words)] = np.arange(len(arrays["sizes"]))

    def get(self, words: Sequence[str]) -> tuple[Candidates | None, list[str]]:
        """The shortlists that are stored for some words, and the words that need working out."""
        numbers = self._numbers[self._lexicon.rows(words)].tolist()
        found = [number for number in numbers if number > _NO_RIVAL]
        others = [word for word, n in zip(words, numbers, strict=True) if n == _NOT_STORED]
        return self._all.take(np.array(found)) if found else None, others

    @staticmethod
    def save(
        position: str, words: Sequence[str], found: Candidates, lexicon: Lexicon, parts: Parts
    ) -> None:
        """``found`` has the shortlists of those ``words`` that have one."""
        known = np.zeros(lexicon.size, bool)
        known[lexicon.rows(words)] = True
        found = found.take(lexicon.rows(found.words).argsort())
        parts.put(f"{_part(position)}.txt", "\n".join(found.texts).encode())
        parts.put_arrays(
            f"{_part(position)}.npz",
            known=np.packbits(known),
            sizes=found.groups.sizes.astype(np.uint8),
            columns=found.rows.T.copy(),  # like values side by side pack better
        )
