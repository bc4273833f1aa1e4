"""The shortlists of common words, worked out in training. They change speed, and no result."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from monoise_py.arrays import Groups, Strings, spread
from monoise_py.lexicon.words import Lexicon
from monoise_py.ranking.shortlist import Candidates
from monoise_py.storage.parts import Parts

STORED = "stored"
_NOT_STORED, _NO_RIVAL = -2, -1
_TABLE_STARTS = 256 * np.arange(1000)[:, None]


def _part(position: str) -> str:
    return f"{STORED}_{position}" if position else STORED


def _packed(rows: np.ndarray) -> dict[str, np.ndarray]:
    """A column at a time, which packs better. One with few values is a byte a row, and a table."""
    found = [np.unique(column, return_inverse=True) for column in rows.T]
    is_coded = np.array([len(values) <= 256 for values, _ in found], bool)
    coded = list(compress(found, is_coded))
    return {
        "columns": rows.T[~is_coded],
        "is_coded": is_coded,
        "codes": np.array([codes for _, codes in coded], np.uint8),
        "values": np.array([np.resize(values, 256) for values, _ in coded], rows.dtype),
    }


class StoredShortlists:
    def __init__(self, position: str, parts: Parts, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._numbers = np.full(lexicon.size + 1, _NOT_STORED, np.int32)
        if f"{_part(position)}.npz" not in parts:
            return
        self._arrays = arrays = parts.arrays(f"{_part(position)}.npz")
        self._sizes = arrays["sizes"].astype(np.int32)
        self._starts = self._sizes.cumsum(dtype=np.int32) - self._sizes
        self._texts = Strings(parts.get(f"{_part(position)}.txt"))
        self._numbers[np.unpackbits(arrays["known"]).nonzero()] = _NO_RIVAL
        rows = arrays.get("rows")
        rows = lexicon.rows(self._texts.take(self._starts)) if rows is None else rows.cumsum()
        self._numbers[rows] = np.arange(len(rows))

    def get(self, words: Sequence[str]) -> tuple[Candidates | None, list[str]]:
        """The shortlists that are stored for some words, and the words that need working out."""
        numbers = self._numbers[self._lexicon.rows(words)].tolist()
        found = [number for number in numbers if number > _NO_RIVAL]
        others = [word for word, n in zip(words, numbers, strict=True) if n == _NOT_STORED]
        return self._take(found) if found else None, others

    def _take(self, numbers: list[int]) -> Candidates:
        arrays, sizes = self._arrays, self._sizes[numbers].astype(int)
        rows = spread(self._starts[numbers], sizes)
        columns = arrays["columns"].take(rows, 1)
        if (is_coded := arrays.get("is_coded")) is not None:
            plain, columns = columns, np.empty((len(is_coded), len(rows)), columns.dtype)
            columns[~is_coded] = plain
            codes = arrays["codes"].take(rows, 1)
            columns[is_coded] = arrays["values"].take(codes + _TABLE_STARTS[: len(codes)])
        return Candidates(self._texts.take(rows), Groups(sizes), columns.T)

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
            rows=np.diff(lexicon.rows(found.words), prepend=np.int32(0)),
            sizes=found.groups.sizes.astype(np.uint8),
            **_packed(found.rows),
        )
