"""The few candidates of a word that are worth ranking in context."""

from typing import NamedTuple

import numpy as np

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.proposer import Proposer
from monoise_py.ranking.network import Network
from monoise_py.ranking.word_features import Usages, word_features

MAX_RIVALS = 5


class Shortlist(NamedTuple):
    """The original, then its rivals. A row holds a candidate's features and its log probability."""

    candidates: list[str]
    rows: np.ndarray


def cut(
    candidates: list[str], features: np.ndarray, scores: np.ndarray, floor: float
) -> Shortlist | None:
    """The shortlist, or None if the original has no rival left."""
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    shares = chances.tolist()
    rivals = [row for row in range(1, len(shares)) if shares[row] >= floor]
    if not rivals:
        return None
    rows = [0, *sorted(rivals, key=shares.__getitem__, reverse=True)[:MAX_RIVALS]]
    logs = np.log(chances[rows] + 1e-4).astype(np.float16)
    return Shortlist([candidates[row] for row in rows], np.column_stack([features[rows], logs]))


class Shortlister:
    def __init__(
        self, proposer: Proposer, usages: Usages, annotation: Annotation, network: Network
    ) -> None:
        self._proposer = proposer
        self._usages = usages
        self._annotation = annotation
        self._network = network

    def shortlist(self, word: str) -> Shortlist | None:
        alphabet = self._usages.language.characters
        if (
            word.isalpha()
            and not any(letter in alphabet for letter in word)
            and word not in self._annotation.counts
        ):
            return None  # another script
        proposals = self._proposer.propose(word)
        if len(proposals) == 1:
            return None
        names = list(self._proposer.generators)
        features = word_features(word, proposals, names, self._usages, self._annotation)
        scores = self._network.scores(features.astype(float))
        return cut(list(proposals), features, scores, self._usages.language.profile.shortlist_floor)
