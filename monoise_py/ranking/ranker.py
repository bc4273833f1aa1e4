"""The ranker: a random forest that also gets the opinion of a network that compares candidates."""

from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups
from monoise_py.features.columns import Inputs
from monoise_py.features.context import InContext
from monoise_py.features.counts import Counts
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.network import Network


def forest_rows(features: np.ndarray, scores: np.ndarray, groups: Groups) -> np.ndarray:
    opinion = groups.softmax(scores)[:, None]
    blocks = [opinion, opinion - groups.best(opinion), groups.first(opinion), features]
    return np.concatenate(blocks, axis=1, dtype=np.float32)


def calibrate(votes: np.ndarray, groups: Groups, sharpness: float) -> np.ndarray:
    """The forest's votes, as probabilities that sum to 1 over each token's candidates."""
    weights = (votes.astype(float) + 1e-3) ** sharpness
    return weights / groups.total(weights)


class Ranker(NamedTuple):
    inputs: Inputs
    counts: Counts
    network: Network
    forest: Forest
    sharpness: float

    def probabilities(self, described: InContext) -> np.ndarray:
        features, groups = self.inputs.select(described.counted(self.counts)), described.groups
        rows = forest_rows(features, self.network.scores(features), groups)
        return calibrate(self.forest.predict(rows)[:, 0], groups, self.sharpness)
