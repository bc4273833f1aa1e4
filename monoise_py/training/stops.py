"""Training the decision whether a full stop is missing."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from monoise_py.ranking.stops import WEIGHTS, StopFeatures, Stops
from monoise_py.storage.parts import Parts
from monoise_py.training.network import MODEL_FOLDS
from monoise_py.training.ranker import Ranked

_FREEDOM = 0.5  # more follows rare words further
_STEP = 1 / 32  # coarse weights pack better


def _rows(ranked: Ranked, features: StopFeatures) -> tuple[np.ndarray, np.ndarray]:
    labels = np.full(len(ranked.batch.numbers), -1)
    for example, edge in zip(ranked.examples, ranked.batch.edges().tolist(), strict=False):
        for _, end in example.answers if example.teaches_stops else ():
            labels[edge + end] = end in example.stops
    places, rows = features.describe(ranked.batch)
    return rows[labels[places] >= 0], labels[places][labels[places] >= 0]


def _fit(blocks: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    rows, labels = map(np.concatenate, zip(*blocks, strict=True))
    weights = np.append(np.zeros(WEIGHTS), -1)
    if len(set(labels.tolist())) > 1:
        starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
        table = csr_array((np.ones(rows.size), rows.ravel().astype(np.int32), starts))
        fitted = LogisticRegression(C=_FREEDOM, solver="liblinear", random_state=0)
        fitted.fit(table, labels)
        weights[: table.shape[1]], weights[-1] = fitted.coef_[0], fitted.intercept_[0]
    return (np.rint(weights / _STEP) * _STEP).astype(np.float16)


def fit_stops(ranked: list[Ranked], mark: str, parts: Parts) -> list[Stops]:
    """Write the stage, and return for each fold one that has not seen it."""
    features = StopFeatures(mark)
    blocks = [_rows(fold, features) for fold in ranked]
    parts.put_arrays("stops.npz", weights=_fit(blocks))
    held_out = [
        _fit([block for other, block in enumerate(blocks) if other % MODEL_FOLDS != number])
        for number in range(MODEL_FOLDS)
    ]
    return [Stops(features, held_out[number % MODEL_FOLDS]) for number in range(len(ranked))]
