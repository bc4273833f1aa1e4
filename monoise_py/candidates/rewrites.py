"""Character rewrite rules: what each letter becomes, given the letters around it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from math import log10
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups, find, lengths
from monoise_py.candidates.alignment import END, Changes
from monoise_py.storage.parts import Parts

PART = "rewrites"
_START = "\x02"
# At the end of a rewrite, the letter itself. So one rewrite, an insertion, serves every letter.
SAME = "\x01"
_REACH = 2
# Letters to the left and right, from the context that says least to the one that says most.
SHAPES = [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (2, 1), (1, 2), (2, 2)]
# For each length of a run of letters, the shape that covers it and how far in its centre is.
_RUN_SHAPES, _RUN_CENTRES = np.array([0, 0, 2, 4, 7, 8, 0]), np.array([0, 0, 0, 0, 1, 2, 0])
# The contexts of a letter that training never saw, and of a word's end.
_ANY_LETTER, ANY_END = 0, 1
UNSEEN_REWRITE = -4.0
_UNKNOWN = -(1 << 62)  # the number of a rewrite that no context has

# A context's key is the sum of its letters, each times a number of its own for that shape.
_MIXERS = np.array(
    [
        [
            pow(0x9E3779B97F4A7C15, 10 * shape + offset + 5, 1 << 63) * (-left <= offset <= right)
            for shape, (left, right) in enumerate(SHAPES)
        ]
        for offset in range(-_REACH, _REACH + 1)
    ]
)

Rewrite = tuple[float, str]  # a log10 probability, and what the letter becomes


class Letters(NamedTuple):
    """The letters of some words, and each word's end, a row each."""

    codes: np.ndarray
    groups: Groups
    keys: np.ndarray  # of the letter's context in each shape

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        before, after = _START * _REACH, END * (_REACH + 1)
        text = before + (after + before).join(words) + after
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.int64)
        groups = Groups(lengths(words) + 1)
        firsts = np.arange(len(groups.of_row)) + 2 * _REACH * groups.of_row
        windows = codes[firsts[:, None] + np.arange(2 * _REACH + 1)]
        return cls(windows[:, _REACH], groups, windows @ _MIXERS)


def general(letters: Sequence[str], outputs: Sequence[str]) -> list[str]:
    pairs = zip(letters, outputs, strict=True)
    return [output[:-1] + SAME if output[-1:] == letter else output for letter, output in pairs]


class Rewrites:
    """Contexts and rewrites are numbered. Each context has a run of rewrites, with their shares.

    ``outputs`` are the rewrites, and ``runs`` counts each run of neighbouring changes.
    """

    ARRAYS = ("keys", "totals", "sizes", "rewrites", "shares")

    def __init__(
        self, outputs: list[str], runs: Mapping[tuple[str, str], int], arrays: dict[str, np.ndarray]
    ) -> None:
        keys, self._totals, sizes, rewrites, shares = map(arrays.__getitem__, self.ARRAYS)
        self._outputs, self._runs, self._arrays = outputs, runs, arrays
        self._numbers = {output: number for number, output in enumerate(outputs)}
        self._contexts = keys.argsort()
        self._keys = keys[self._contexts]
        groups = Groups(sizes.astype(int))
        entries = groups.of_row * len(outputs) + rewrites
        order = entries.argsort(kind="stable")
        self._entries, self._entry_scores = entries[order], np.log10(shares[order], dtype=float)
        self._starts = np.append(groups.starts, len(order)).tolist()
        self._listed = lru_cache(20_000)(self._list)

    @classmethod
    def load(cls, parts: Parts) -> "Rewrites":
        stored = parts.json(f"{PART}.json")
        runs = {(old, new): count for old, new, count in stored["runs"]}
        return cls(stored["outputs"], runs, parts.arrays(f"{PART}.npz"))

    def save(self, parts: Parts) -> None:
        runs = sorted((*pair, count) for pair, count in self._runs.items())
        parts.put_json(f"{PART}.json", {"outputs": self._outputs, "runs": runs})
        types = np.int64, np.float32, np.int16, np.int32, np.float16
        arrays = zip(self.ARRAYS, types, strict=True)
        parts.put_arrays(f"{PART}.npz", **{n: self._arrays[n].astype(kind) for n, kind in arrays})

    def contexts(self, letters: Letters) -> tuple[np.ndarray, np.ndarray]:
        """For each letter: the most telling context that training saw, and that of each shape."""
        seen = find(self._keys, letters.keys, self._contexts, _ANY_LETTER)
        return np.maximum(seen.max(axis=1), letters.codes == ord(END)), seen

    def options(self, words: Sequence[str]) -> Iterator[list[list[Rewrite]]]:
        """For each word, the rewrites of each letter and of its end."""
        contexts = iter(self.contexts(Letters.of(words))[0].tolist())
        for word in words:
            yield list(map(self._listed, word + END, contexts))

    def _list(self, letter: str, context: int) -> list[Rewrite]:
        own = slice(self._starts[context], self._starts[context + 1])
        shares, numbers = (self._arrays[name][own].tolist() for name in ("shares", "rewrites"))
        ranked = sorted(zip(shares, numbers, strict=True), key=itemgetter(0), reverse=True)
        return [(log10(share), self._outputs[n].replace(SAME, letter)) for share, n in ranked]

    def _scores(self, contexts: np.ndarray, rewrites: np.ndarray) -> np.ndarray:
        entries = contexts * len(self._numbers) + rewrites
        return find(self._entries, entries, self._entry_scores, UNSEEN_REWRITE)

    def keep_scores(self, letters: Letters, contexts: np.ndarray) -> np.ndarray:
        """The log10 probability that each letter stays as it is."""
        return self._scores(contexts, letters.codes == ord(END))

    def change_scores(
        self, contexts: np.ndarray, letters: Sequence[str], outputs: Sequence[str]
    ) -> np.ndarray:
        numbers = [self._numbers.get(output, _UNKNOWN) for output in general(letters, outputs)]
        return self._scores(contexts, np.array(numbers, int))

    def run_counts(
        self, runs: Changes, pairs: Iterable[tuple[str, str]], places: np.ndarray, seen: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How often training made each run of changes, and how often it saw the run's letters."""
        sizes = np.minimum(runs.ends - runs.starts, len(_RUN_SHAPES) - 1)
        totals = self._totals[seen[places + _RUN_CENTRES[sizes], _RUN_SHAPES[sizes]]]
        counts = np.fromiter(map(self._runs.get, pairs, repeat(0)), float)
        return counts, totals * (sizes <= 2 * _REACH + 1)
