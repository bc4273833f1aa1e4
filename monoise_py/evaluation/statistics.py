"""Scores from counts that add up over posts, so that the bootstrap can share them."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000

Metrics = Callable[[np.ndarray], Mapping[str, float]]


class Tally(NamedTuple):
    tokens: float
    needed: float  # the gold changes it
    made: float  # the system changes it
    fixed: float  # both do, alike
    correct: float

    @classmethod
    def of(cls, raw: str, gold: str, predicted: str) -> "Tally":
        return cls(1, gold != raw, predicted != raw, predicted == gold != raw, predicted == gold)


def percent(part: float, whole: float) -> float:
    return float(100 * part / whole) if whole else 0.0


def scores(totals: np.ndarray) -> dict[str, float]:
    """From a summed ``Tally``. A wrong replacement costs both precision and recall."""
    tokens, needed, made, fixed, correct = totals.tolist()
    return {
        "err": percent(correct - (tokens - needed), needed),
        "accuracy": percent(correct, tokens),
        "precision": percent(fixed, made),
        "recall": percent(fixed, needed),
        "f1": percent(2 * fixed, made + needed),
    }


def _weights(posts: int) -> Iterator[np.ndarray]:
    random = np.random.default_rng(0)  # the same samples on every call, which pairs them
    for _ in range(RESAMPLES):
        yield np.bincount(random.integers(posts, size=posts), minlength=posts).astype(float)


def resample(rows: np.ndarray, metrics: Metrics) -> dict[str, np.ndarray]:
    """Each metric on bootstrap samples of the posts, given a row of counts for each post."""
    rows = rows.astype(float)
    samples = [metrics(weights @ rows) for weights in _weights(len(rows))]
    return {name: np.array([sample[name] for sample in samples]) for name in samples[0]}


def interval(samples: np.ndarray) -> list[float]:
    """The middle 95%."""
    return np.percentile(samples, [2.5, 97.5]).tolist()


def p_value(differences: np.ndarray) -> float:
    """Two-sided, from the bootstrap samples of a paired difference."""
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, float(2 * (against + 1) / (len(differences) + 1)))


def calibration_error(confidences: np.ndarray, correct: np.ndarray) -> float:
    """Expected calibration error, over ten bins of equal width."""
    bins = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences - correct)).sum() / len(bins))
