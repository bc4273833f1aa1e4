"""The shortlists of common words, worked out in training."""

from collections.abc import Mapping

import numpy as np

from monoise_py.lexicon.words import Lexicon
from monoise_py.ranking.shortlist import Shortlist
from monoise_py.storage.parts import Parts


class Precomputed:
    """For the words in it, ``get`` gives what the shortlister would. A model has one for words in
    general, and may have another for closing words."""

    def __init__(self, name: str, parts: Parts, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        arrays = parts.arrays(f"{name}.npz")
        self._known = np.unpackbits(arrays["known"]).tobytes()
        self._columns = arrays["columns"]
        self._candidates = tuple(parts.get(f"{name}.txt").decode().split("\n"))
        self._starts = (0, *arrays["sizes"].cumsum().tolist())
        self._numbers = {self._candidates[row]: n for n, row in enumerate(self._starts[:-1])}

    def __contains__(self, word: str) -> bool:
        row = self._lexicon.row(word)
        return row is not None and bool(self._known[row])

    def get(self, word: str) -> Shortlist | None:
        if (number := self._numbers.get(word)) is None:
            return None
        place = slice(*self._starts[number : number + 2])
        return Shortlist(list(self._candidates[place]), self._columns[:, place].T)

    @staticmethod
    def save(
        name: str, shortlists: Mapping[str, Shortlist | None], lexicon: Lexicon, parts: Parts
    ) -> None:
        known = [word in shortlists for word in lexicon.words]
        lists = [found for _, found in sorted(shortlists.items()) if found]
        parts.put(f"{name}.txt", "\n".join(c for found in lists for c in found.candidates).encode())
        rows = np.concatenate([found.rows for found in lists]) if lists else np.zeros((0, 0))
        parts.put_arrays(
            f"{name}.npz",
            known=np.packbits(np.array(known, bool)),
            sizes=np.array([len(found.candidates) for found in lists], np.uint8),
            columns=rows.T.copy(),  # like values side by side pack better
        )
