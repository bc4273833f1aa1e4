"""The shortlists of common words, worked out in training."""

from collections.abc import Mapping

import numpy as np

from monoise_py.language.lexicon import Lexicon
from monoise_py.parts import Parts
from monoise_py.ranking.shortlist import Shortlist


class Precomputed:
    """For the words in it, ``get`` gives what the shortlister would."""

    def __init__(self, parts: Parts, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        arrays = parts.arrays("precomputed.npz")
        self._known = np.unpackbits(arrays["known"]).tobytes()
        self._columns = arrays["columns"]
        self._candidates = parts.get("precomputed.txt").decode().split("\n")
        ends = arrays["sizes"].cumsum().tolist()
        self._places = {
            self._candidates[start]: slice(start, end)
            for start, end in zip([0, *ends], ends, strict=False)
        }

    def __contains__(self, word: str) -> bool:
        row = self._lexicon.row(word)
        return row is not None and bool(self._known[row])

    def get(self, word: str) -> Shortlist | None:
        place = self._places.get(word)
        return Shortlist(self._candidates[place], self._columns[:, place].T) if place else None

    @staticmethod
    def save(shortlists: Mapping[str, Shortlist | None], lexicon: Lexicon, parts: Parts) -> None:
        known = [word in shortlists for word in lexicon.words]
        lists = [found for _, found in sorted(shortlists.items()) if found]
        parts.put(
            "precomputed.txt", "\n".join(c for found in lists for c in found.candidates).encode()
        )
        rows = np.concatenate([found.rows for found in lists]) if lists else np.zeros((0, 0))
        parts.put_arrays(
            "precomputed.npz",
            known=np.packbits(np.array(known, bool)),
            sizes=np.array([len(found.candidates) for found in lists], np.uint8),
            columns=rows.T.copy(),  # like values side by side pack better
        )
