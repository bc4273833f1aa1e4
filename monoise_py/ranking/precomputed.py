"""The shortlists of common words, worked out in training."""

from collections.abc import Mapping

import numpy as np

from monoise_py.language.lexicon import Lexicon
from monoise_py.parts import Parts
from monoise_py.ranking.shortlist import Shortlist


class Precomputed:
    """``table[word]`` is what the shortlister would give, or a KeyError."""

    def __init__(self, parts: Parts, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        arrays = parts.arrays("precomputed.npz")
        self._settled = np.unpackbits(arrays["settled"]).tobytes()
        self._columns = arrays["columns"]
        self._candidates = parts.get("precomputed.txt").decode().split("\n")
        ends = arrays["sizes"].cumsum().tolist()
        self._places = {
            self._candidates[start]: slice(start, end)
            for start, end in zip([0, *ends], ends, strict=False)
        }

    def __getitem__(self, word: str) -> Shortlist | None:
        if place := self._places.get(word):
            return Shortlist(self._candidates[place], self._columns[:, place].T)
        row = self._lexicon.row(word)
        if row is None or not self._settled[row]:
            raise KeyError(word)
        return None

    @staticmethod
    def save(shortlists: Mapping[str, Shortlist | None], lexicon: Lexicon, parts: Parts) -> None:
        settled = [word in shortlists and not shortlists[word] for word in lexicon.words]
        lists = [found for _, found in sorted(shortlists.items()) if found]
        parts.put("precomputed.txt", "\n".join(c for found in lists for c in found.candidates).encode())
        rows = np.concatenate([found.rows for found in lists]) if lists else np.zeros((0, 0))
        parts.put_arrays(
            "precomputed.npz",
            settled=np.packbits(np.array(settled, bool)),
            sizes=np.array([len(found.candidates) for found in lists], np.uint8),
            columns=rows.T.copy(),  # like values side by side pack better
        )
