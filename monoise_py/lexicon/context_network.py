"""A small network that says how well a word fits between its neighbours."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from monoise_py.blas import one_thread
from monoise_py.storage.parts import Parts
from monoise_py.text.keys import by_line, drop_accents

REACH = 3  # neighbours on each side
# The first words of every vocabulary. A digit that is meant as one has the second, and so on.
SPECIAL = RARE, DIGIT, LETTER, EDGE_WORD = "<unk>", "<digit>", "<letter>", "</s>"
EDGE_INPUT = SPECIAL.index(EDGE_WORD)
_STEPS = np.array([range(-1, -1 - REACH, -1), range(REACH)])
_ARRAYS, _WORDS = "language/context.npz", "language/context.json"

# For each word that writers put for another: each meaning's share of its uses in posts. The word
# itself is one, unless it always stands for another.
Confusions = dict[str, dict[str, float]]


def windows(inputs: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The inputs around some stretches, nearest first. Past a line's edge, each is the edge."""
    found = inputs.take(np.array([starts, ends]).T[:, :, None] + _STEPS, mode="clip")
    np.putmask(found, np.logical_or.accumulate(found == EDGE_INPUT, axis=2), EDGE_INPUT)
    return found


class ContextNetwork:
    """``meanings`` has the words that share an output, such as the digits when meant as digits.

    Where writers drop accents, the neighbours are seen without theirs, as the words of ``bare``.
    Its first layer has whole numbers, so that its sums are exact whatever the size of a batch.
    """

    def __init__(
        self,
        words: list[str],
        meanings: dict[str, str],
        confusions: Confusions,
        arrays: dict[str, np.ndarray],
        bare: Sequence[str] = (),
    ) -> None:
        self._words, self.meanings, self._arrays = words, meanings, arrays
        self.confusions, self.bare = confusions, bare
        self._outputs = {word: number for number, word in enumerate(words)}
        self._inputs = {word: number for number, word in enumerate(bare)} or self._outputs
        self._hidden = arrays["hidden"].astype(np.float32)

    @classmethod
    def load(cls, parts: Parts) -> "ContextNetwork | None":
        if _ARRAYS not in parts:
            return None
        return cls(**parts.json(_WORDS), arrays=parts.arrays(_ARRAYS))

    def save(self, parts: Parts) -> None:
        words = {"words": self._words, "meanings": self.meanings, "confusions": self.confusions}
        parts.put_json(_WORDS, {**words, "bare": self.bare})
        parts.put_arrays(_ARRAYS, **self._arrays)

    def inputs(self, words: Sequence[str]) -> list[int]:
        """Each word's number as a neighbour. That of a rare word is 0."""
        words = by_line(drop_accents, words) if self.bare else words
        return list(map(self._inputs.get, words, repeat(0)))

    def outputs(self, words: Sequence[str]) -> list[int]:
        """Each word's number as the one in the middle."""
        return list(map(self._outputs.get, map(self.meanings.get, words, words), repeat(0)))

    def vectors(self) -> tuple[list[str], np.ndarray]:
        """Its words, and for each what it has learned of it as a neighbour and in the middle."""
        arrays, outputs = self._arrays, self.outputs(self._words)
        in_middle = arrays["outputs"][outputs] * arrays["scales"][outputs, None]
        return self._words, np.hstack([arrays["inputs"][self.inputs(self._words)], in_middle])

    def fits(self, neighbours: np.ndarray, outputs: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """How much likelier each output is in its place than anywhere, as a natural logarithm.

        ``neighbours`` has the window of each place, and ``sizes`` the number of its outputs.
        """
        arrays = self._arrays
        inputs = arrays["inputs"].take(neighbours, 0).reshape(len(neighbours), -1)
        with one_thread(inputs.size * self._hidden.shape[1]):
            units = inputs.astype(np.float32) @ self._hidden
        units += arrays["bias"]
        units = np.maximum(units, 0, out=units).repeat(sizes, 0)
        sums = np.vecdot(units, arrays["outputs"].take(outputs, 0).astype(np.float32))
        return sums * arrays["scales"].take(outputs) + arrays["offsets"].take(outputs)
