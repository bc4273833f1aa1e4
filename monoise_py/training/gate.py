"""Training the gate to foresee the shortlist's verdict."""

from collections.abc import Sequence

import numpy as np

from monoise_py.features.words import clue_names
from monoise_py.ranking.gate import Gate
from monoise_py.ranking.network import Groups
from monoise_py.training.network import Prior, Schedule, Table, descend
from monoise_py.training.shortlist import Fold

# The share of the shortlists' right answers that may be given up for speed.
MAX_LOSS = 0.0015
# With fewer words to learn from there is no gate.
MIN_WORDS = 3000
_UNITS = 24
_SCHEDULE = Schedule(1500, 0.01, 0.05)


def _verdict(fold: Fold, word: str) -> tuple[float, float]:
    """The chance that the shortlist gives to a change, and how many right ones to expect.

    Context rescues some unlikely rivals, hence the root.
    """
    if (shortlist := fold.shortlists[word]) is None:
        return 0, 0
    chances = np.exp(shortlist.rows[1:, -1].astype(float))
    right = [fold.answers[word][text] for text in shortlist.candidates[1:]]
    return min(1, chances.sum()), np.sqrt(chances) @ right


def fit_gate(folds: list[Fold], generators: Sequence[str], seed: int) -> Gate | None:
    """Fit the gate, and take from the folds the shortlists that it turns away."""
    words = [(fold, word) for fold in folds for word in fold.clues]
    if len(words) < MIN_WORDS:
        return None
    clues = np.array([fold.clues[word] for fold, word in words], float)
    chances, gains = np.array([_verdict(*pair) for pair in words]).T
    # Each word competes with the average one, which stands for no change.
    rows = np.stack([np.broadcast_to(clues.mean(axis=0), clues.shape), clues], axis=1)
    table = Table(
        clue_names(generators),
        rows.reshape(2 * len(words), -1),
        Groups(np.full(len(words), 2)),
        np.column_stack([1 - chances, chances]).ravel(),
        np.zeros(len(words)),
    )
    prior = Prior.blank(table, _UNITS)
    network = prior.for_raw_features(descend(prior, table, np.arange(len(words)), _SCHEDULE, seed))
    scores = network.scores(clues)
    order = np.argsort(scores, kind="stable")
    total = sum(_verdict(fold, word)[1] for fold in folds for word in fold.candidates)
    # Where few changes are on new words, the gate must still not shut out the likely ones.
    allowed = min(MAX_LOSS * total, 0.02 * gains.sum())
    shut = min(gains[order].cumsum().searchsorted(allowed), len(words) - 1)
    for place in order[:shut].tolist():
        fold, word = words[place]
        fold.shortlists[word] = None
    return Gate(network, float(scores[order[shut]]))
