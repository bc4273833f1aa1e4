"""The bootstrap, over counts that add up over posts."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

RESAMPLES = 1000

Metrics = Callable[[np.ndarray], Mapping[str, float | None]]


def _weights(posts: int) -> Iterator[np.ndarray]:
    random = np.random.default_rng(0)  # the same samples on every call, which pairs them
    for _ in range(RESAMPLES):
        yield np.bincount(random.integers(posts, size=posts), minlength=posts).astype(float)


def resample(rows: np.ndarray, metrics: Metrics) -> dict[str, np.ndarray]:
    """Each metric on bootstrap samples of the posts, given a row of counts for each post.

    A sample is NaN where the metric is undefined. All are for one post, which shows no spread.
    """
    rows = rows.astype(float)
    samples = [metrics(weights @ rows) for weights in _weights(len(rows))]
    return {
        name: np.array([sample[name] if len(rows) > 1 else None for sample in samples], float)
        for name in samples[0]
    }


def interval(samples: np.ndarray) -> list[float] | None:
    """The middle 95%."""
    samples = samples[~np.isnan(samples)]
    return np.percentile(samples, [2.5, 97.5]).tolist() if len(samples) else None


def p_value(differences: np.ndarray, differing: int) -> float | None:
    """Two-sided, from the bootstrap samples of a paired difference.

    The bootstrap is too sure when few posts are ``differing``, so the result is never below the
    chance that they all favour one side.
    """
    differences = differences[~np.isnan(differences)]
    if not len(differences):
        return None
    against = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, max(float(2 * (against + 1) / (len(differences) + 1)), 2 * 0.5**differing))


def calibration_error(confidences: np.ndarray, correct: np.ndarray) -> float:
    """Expected calibration error, over ten bins of equal width."""
    bins = np.minimum(confidences * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidences - correct)).sum() / len(bins))
