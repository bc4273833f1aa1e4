"""What a token's neighbours and its post say about each of its candidates."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups
from monoise_py.features.columns import Columns, join
from monoise_py.features.counts import TEMPLATES, Counts
from monoise_py.features.neighbours import NeighbourFeatures
from monoise_py.features.traits import Traits
from monoise_py.features.types import EDGE, Batch, Slots
from monoise_py.lexicon.language import Language

_COUNTS = tuple(f"count:{template}" for template in TEMPLATES)
_SHARES = tuple(f"share:{template}" for template in TEMPLATES)


class InContext(NamedTuple):
    """The features of some slots, but for those that need the gold's counts."""

    columns: Columns
    keys: np.ndarray | None
    groups: Groups

    def counted(self, counts: Counts) -> Columns:
        if self.keys is None:
            return self.columns
        seen = counts.of(self.keys)
        shares = seen / (self.groups.total(seen) + 1)
        return join(self.columns, {_COUNTS: np.log1p(seen), _SHARES: shares})


class ContextFeatures:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.traits = Traits(language.lexicon)
        self.counts_gold = not language.relies_on_network
        self._neighbours = NeighbourFeatures(language) if self.counts_gold else None

    def describe(self, batch: Batch, slots: Slots) -> InContext:
        if self._neighbours:
            near, keys = self._neighbours.describe(batch, slots)
        else:
            near, keys = self._window(batch, slots), None
        traits = self.traits.around(batch, slots.starts, slots.ends, slots.groups.of_row)
        columns = join(slots.columns, near, traits)
        return InContext(columns, keys, slots.groups)

    def _window(self, batch: Batch, slots: Slots) -> Columns:
        """What the bigrams gain by a candidate, since the network cannot judge several words."""
        score, guesses, texts = self._language.clean.score, batch.types.guesses, iter(slots.texts)
        numbers, gains = batch.numbers.data, list[float]()
        places = slots.starts.tolist(), slots.ends.tolist(), slots.groups.sizes.tolist()
        for start, end, size in zip(*places, strict=True):
            opens = numbers[start - 1] == EDGE
            left = "" if opens else guesses[numbers[start - 1]].rpartition(" ")[2]
            right = guesses[numbers[end]].partition(" ")[0]
            scores = [score(f"{left} {text} {right}", opens, False) for text in islice(texts, size)]
            gains += [max(own - scores[0], -10) for own in scores]
        return {"window_gain": gains}
