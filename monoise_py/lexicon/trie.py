"""The lexicon as a tree of prefixes."""

from typing import NamedTuple

import numpy as np

from monoise_py.arrays import spread

ROOT = 0
OUTSIDE = -1  # where a walk ends up once no word starts with its letters


class Trie(NamedTuple):
    """Node ``n`` is reached by ``letters[n]``, and its children are ``firsts[n]:firsts[n + 1]``.

    So ``letters.find(letter, firsts[n], firsts[n + 1])`` takes a step, or gives ``OUTSIDE``.
    """

    letters: str
    firsts: memoryview
    rows: memoryview  # of the word that ends at each node, or -1, which is also what OUTSIDE has

    @classmethod
    def of(cls, shared: np.ndarray, endings: str) -> "Trie":
        """From sorted words, each given as how much it shares with the last and what it adds."""
        # Each letter of an ending is one node. Sorted by depth, nodes are in their parents' order.
        codes = np.frombuffer(f"{endings}\n".encode("utf-32-le"), np.uint32)
        breaks = (codes == ord("\n")).nonzero()[0][: len(shared)]
        depths = spread(shared, np.diff(breaks, prepend=-1) - 1).astype(np.uint8)
        order = depths.argsort(kind="stable")
        levels = [0, *np.bincount(depths).cumsum().tolist(), len(order)]
        firsts = np.full(len(order) + 2, len(order) + 1, np.int32)
        firsts[ROOT] = 1
        for start, end, after in zip(levels, levels[1:], levels[2:], strict=False):
            # A node's children are the first of the next level that come after it in the words.
            firsts[1 + start : 1 + end] = 1 + end + order[end:after].searchsorted(order[start:end])
        rows = np.full(len(order), -1, np.int32)
        rows[breaks - np.arange(1, len(breaks) + 1)] = np.arange(len(breaks))
        letters = codes[codes != ord("\n")][order].tobytes().decode("utf-32-le")
        return cls(f"\n{letters}", firsts.data, np.pad(rows[order], 1, constant_values=-1).data)
