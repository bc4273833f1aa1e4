"""Fitting a ranker: a network, and a forest that also gets the network's out-of-fold opinion."""

import numpy as np

from monoise_py.ranking.forest import Forest
from monoise_py.ranking.network import Groups
from monoise_py.ranking.ranker import Ranker, calibrate, forest_rows
from monoise_py.storage.parts import Parts
from monoise_py.training.forest import fit_forest, to_onnx
from monoise_py.training.network import MODEL_FOLDS, Table, average, fit_networks

# More trees and smaller leaves cost speed and size, and gained next to nothing in cross-validation.
TREES = 56
LEAF = 4


def _sharpness(votes: np.ndarray, groups: Groups, right: np.ndarray) -> float:
    """The exponent under which the winners' probabilities come closest to their accuracy."""
    winners = groups.starts + groups.winners(votes)

    def brier_score(sharpness: float) -> float:
        return np.mean((calibrate(votes, groups, sharpness)[winners] - right[winners]) ** 2)

    return min((step / 20 for step in range(10, 31)), key=brier_score)


def fit_stack(stage: str, table: Table, seed: int, parts: Parts) -> list[Ranker]:
    """Write a stage's ranker, and return for each of the table's folds one that has not seen it."""
    _, features, groups, targets, folds, _ = table
    networks, scores = fit_networks(stage, table, seed)
    rows = forest_rows(features, scores, groups).astype(np.float32)
    right, labelled = targets == 1, groups.total(targets) > 0
    leaf = min(LEAF, 1 + len(rows) // 200)

    def fit(held_out: np.ndarray, trees: int) -> bytes:
        used = labelled & ~held_out if (labelled & ~held_out).any() else labelled
        return to_onnx(fit_forest(rows[used], right[used], seed, trees, leaf, 0.1), [1])

    forests, votes = [], np.zeros(len(rows))
    for fold in range(MODEL_FOLDS):
        held_out = folds[groups.of_row] == fold
        forests.append(Forest(fit(held_out, TREES // 2)))
        if held_out.any():
            votes[held_out] = forests[-1].predict(rows[held_out])[:, 0]
    sharpness = _sharpness(votes, groups, right)
    parts.put_arrays(f"{stage}.npz", sharpness=sharpness, **average(networks).arrays())
    parts.put(f"{stage}.onnx", fit(np.zeros(len(rows), bool), TREES))
    return [Ranker(*pair, sharpness) for pair in zip(networks, forests, strict=True)]
