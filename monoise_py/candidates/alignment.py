"""Which letters of a word change in a candidate, for many pairs at once."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from monoise_py.arrays import lengths

END = "\x03"  # the place after a word's last letter
# How much of the candidate an operation covers. An insertion belongs to the letter after it.
_COVERS = {"delete": 0, "replace": 1, "insert": 2}


class Changes(NamedTuple):
    """Stretches of words that become stretches of their candidates, in the order of the pairs."""

    pairs: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    new_starts: np.ndarray
    new_ends: np.ndarray

    def _joined(self, is_first: np.ndarray) -> "Changes":
        first = np.concatenate([[True], is_first])[: len(self.pairs)].nonzero()[0]
        last = np.concatenate([is_first, [True]])[: len(self.pairs)].nonzero()[0]
        pairs, starts, ends, new_starts, new_ends = self
        return Changes(pairs[first], starts[first], ends[last], new_starts[first], new_ends[last])

    def runs(self) -> "Changes":
        """With neighbouring changes joined: ``ue`` -> ``ü``."""
        return self._joined(
            (self.pairs[1:] != self.pairs[:-1]) | (self.starts[1:] > self.ends[:-1])
        )

    def old(self, words: Sequence[str]) -> list[str]:
        places = zip(self.pairs.tolist(), self.starts.tolist(), self.ends.tolist(), strict=True)
        return [(words[pair] + END)[start:end] for pair, start, end in places]

    def new(self, texts: Sequence[str]) -> list[str]:
        places = self.pairs.tolist(), self.new_starts.tolist(), self.new_ends.tolist()
        return [texts[pair][start:end] for pair, start, end in zip(*places, strict=True)]


def align(words: Sequence[str], texts: Sequence[str]) -> Changes:
    """A change for each letter that is rewritten, and for the word's end if letters are added.

    >>> align(["ppl", "goin"], ["people", "going"]).new(["people", "going"])
    ['eop', 'e', 'g']
    """
    found = [operations.as_list() for operations in map(Levenshtein.editops, words, texts)]
    flat: list[Any] = list(chain.from_iterable(chain.from_iterable(found)))
    starts, new_starts = np.array(flat[1::3], np.int64), np.array(flat[2::3], np.int64)
    new_ends = new_starts + np.fromiter([_COVERS[kind] for kind in flat[::3]], np.int64)
    pairs = np.arange(len(found)).repeat(lengths(found))
    operations = Changes(pairs, starts, starts + 1, new_starts, new_ends)
    return operations._joined((pairs[1:] != pairs[:-1]) | (starts[1:] != starts[:-1]))
