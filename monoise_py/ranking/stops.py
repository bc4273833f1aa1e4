"""Missing full stops, for gold data that restores them. Each is decided apart from its word."""

from typing import NamedTuple

import numpy as np

from monoise_py.arrays import RowCache, lengths, pick
from monoise_py.candidates.annotation import SPAN
from monoise_py.features.types import EDGE, Batch, TypeTable
from monoise_py.ranking.choices import Choice
from monoise_py.text.keys import hashed

WEIGHTS = 1 << 17
# A feature is one of these combinations. A number counts tokens on from the one before the gap, w
# is a token, t its tag and p its part of speech. "stops" is whether the post has a full stop.
TEMPLATES = [
    *("w0", "t0", "w1", "t1", "w0 w1", "t0 t1", "t0 w1", "w0 t1", "w0 p1", "t0 p1", "p0 p1"),
    *("w-1 w0", "t-1 t0", "w-1 w0 p1", "t-1 t0 p1", "t0 t1 p2", "p0 t1 t2", "w1 w2", "p1 p2"),
    *("stops p1", "stops t0 p1"),
]
_FIELDS = [*(f"{kind}{step}" for kind in "wtp" for step in (-1, 0, 1, 2)), "stops"]
_MIXERS = np.array(
    [[hashed(f"{t}/{f}") * (f in t.split()) for t in TEMPLATES] for f in _FIELDS], np.uint64
)


def _word_hashes(types: TypeTable, numbers: list[int]) -> np.ndarray:
    return np.array([hashed(types.keys[n] or types.guesses[n]) for n in numbers], np.uint64)


def _tag_hashes(tags: list[str]) -> np.ndarray:
    return np.array([(hashed(tag), hashed(tag.partition("-")[0])) for tag in tags], np.uint64) + 1


class StopFeatures:
    def __init__(self, mark: str) -> None:
        self.mark, self._tags = mark, RowCache(_tag_hashes)

    def describe(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """The tokens that a full stop may follow, and each one's places among the weights."""
        words, edges = batch.types.described(_word_hashes, batch.numbers), batch.edges()
        is_stop = words == hashed(self.mark)
        is_editable = lengths(pick(batch.types.keys, batch.numbers)) > 0
        places = (is_editable & ~is_stop & ~np.roll(is_stop, -1)).nonzero()[0]
        around = places[:, None] + np.arange(-1, 3)
        around[:, -1] -= batch.numbers[places + 1] == EDGE  # nothing is seen past a passage's end
        tags = self._tags(batch.tags or [""] * len(words))[around]
        has_stop = np.add.reduceat(is_stop, edges)[edges.searchsorted(places) - 1] > 0
        fields = np.hstack(
            [words[around], tags[..., 0], tags[..., 1], has_stop[:, None] + np.uint64(1)]
        )
        return places, (fields @ _MIXERS >> np.uint64(15)).astype(np.uint32) % WEIGHTS


class Stops(NamedTuple):
    """A logistic regression. Its last weight is the bias."""

    features: StopFeatures
    weights: np.ndarray

    def choose(self, batch: Batch, choices: dict[int, Choice]) -> None:
        places, rows = self.features.describe(batch)
        scores = self.weights[rows].sum(axis=1, dtype=float) + float(self.weights[-1])
        if not (found := (scores > 0).nonzero()[0].tolist()):
            return
        edits = [choice for choice in choices.values() if choice.winner]
        covering = {place: own for own in edits for place in range(own.start, own.end)}
        for place, score in zip(places[found].tolist(), scores[found].tolist(), strict=True):
            choice = covering.get(place) or choices.get(place)
            if not choice or (choice.end > place + 1 and not choice.winner):
                choice = Choice(place, place + 1, [batch.types.keys[batch.numbers[place]]])
                choices[place] = choice
            if choice.end == place + 1:
                choice.stop = min(0.999, 1 / (1 + np.exp(-score).item()))


def with_stop(choice: Choice, mark: str) -> None:
    """Give a choice each of its candidates again, with the full stop, and let that one win."""
    candidates = [text.replace(SPAN, " ") for text in choice.candidates]
    stopped = [text if text.endswith(mark) else f"{text} {mark}".lstrip() for text in candidates]
    shares = 1 - choice.stop, choice.stop
    choice.probabilities = [share * own for share in shares for own in choice.probabilities]
    choice.winner += len(candidates)
    choice.candidates = [*choice.candidates, *stopped]
