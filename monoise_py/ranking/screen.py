"""The context network's look at each token that has a rival, before the forest's.

Most uses of ``to`` or ``there`` are plainly right, and ranking them all would take too long.
"""

from math import inf, log

import numpy as np

from monoise_py.arrays import Groups, Growing, pick
from monoise_py.features.columns import Columns
from monoise_py.features.types import Batch
from monoise_py.lexicon.context_network import ContextNetwork, windows
from monoise_py.ranking.shortlist import Candidates

# A token is ranked if, in context, its chance of a change is this great. Lower finds more errors,
# and sends more tokens to the forest.
DOUBT = 0.04
# The network is not asked whether a rival that is this likely without context may be ranked.
_LIKELY, _USUAL = log(0.15), log(0.5)
_NEVER = 1e-4
_NAMES = ("context_lead", "context_gain", "context_chance", "context_doubt", "context_known")


class Screen:
    """Has a row for each candidate that the cache of shortlists has."""

    def __init__(self, network: ContextNetwork, doubt: float, is_trusted: bool) -> None:
        """A network that ``is_trusted`` may even rule out the usual reading of a confused word."""
        self._network, self._doubt = network, doubt
        self._usual = inf if is_trusted else _USUAL
        self._rows = Growing()  # its output, its log probability, and whether it must be ranked

    def add(self, found: Candidates) -> None:
        texts, groups, rows = found
        network, words = self._network, pick(texts, groups.starts[groups.of_row])
        # The network cannot judge several words, so they fit as well as the word itself.
        singles = [word if " " in text else text for word, text in zip(words, texts, strict=True)]
        added = []
        for word, text, output, chance in zip(
            words, texts, network.outputs(singles), rows[:, -1].tolist(), strict=True
        ):
            shares = network.confusions.get(word)
            if shares and (text in shares or text == word):
                added.append(
                    (output, log(shares.get(text, _NEVER)), chance > self._usual and text != word)
                )
            else:
                added.append((output, chance, chance > _LIKELY and text != word))
        self._rows.add(np.array(added))

    def look(
        self, batch: Batch, starts: np.ndarray, ends: np.ndarray, groups: Groups, rows: np.ndarray
    ) -> tuple[np.ndarray, Columns]:
        """Which of some stretches are worth ranking, and features for the rows of those."""
        outputs, priors, is_likely = self._rows.data.take(rows, 0).T
        around = windows(batch.inputs, starts, ends)
        fits = self._network.fits(around, outputs.astype(int), groups.sizes)
        chances = groups.softmax(fits + priors)
        doubts = 1 - chances[groups.starts]
        kept = doubts + np.add.reduceat(is_likely, groups.starts) >= self._doubt
        if not kept.any():
            return kept, {}
        logs = np.log(np.array([chances, doubts[groups.of_row]]) + _NEVER)
        columns = np.array(
            [fits - groups.best(fits), fits - groups.first(fits), *logs, outputs > 0]
        ).T
        return kept, {_NAMES: columns[kept[groups.of_row]]}
