"""The ranker: a random forest that also gets the opinion of a network that compares candidates."""

from dataclasses import dataclass

import numpy as np

from monoise_py.features.context import Slot
from monoise_py.features.types import Batch, Reader
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.network import Groups, Network
from monoise_py.ranking.spans import Spans


def find_slots(batch: Batch, reader: Reader, spans: Spans) -> list[Slot]:
    """The tokens that have a rival, and then the spans that have one."""
    contests = reader.contests(batch)
    slots = [(i, i + 1, contest) for i, contest in enumerate(contests) if contest]
    for start, end, phrase in spans.find(batch.words):
        if contest := reader.contest(phrase)[0]:
            slots.append((start, end, contest))
    return slots


def forest_rows(features: np.ndarray, scores: np.ndarray, groups: Groups) -> np.ndarray:
    opinion = groups.softmax(scores)
    return np.column_stack(
        [opinion, opinion - groups.best(opinion), groups.first(opinion), features]
    )


def calibrate(votes: np.ndarray, groups: Groups, sharpness: float) -> np.ndarray:
    """The forest's votes, as probabilities that sum to 1 over each token's candidates."""
    weights = (votes.astype(float) + 1e-3) ** sharpness
    return weights / groups.total(weights)


@dataclass
class Ranker:
    network: Network
    forest: Forest
    sharpness: float

    def probabilities(self, features: np.ndarray, groups: Groups) -> np.ndarray:
        rows = forest_rows(features, self.network.scores(features), groups)
        return calibrate(self.forest.predict(rows)[:, 0], groups, self.sharpness)
