"""The few candidates of a word that are worth ranking in context."""

from typing import NamedTuple

import numpy as np

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.proposer import Proposer
from monoise_py.features.words import Usages, WordFeatures
from monoise_py.ranking.gate import Gate
from monoise_py.ranking.network import Network

MAX_RIVALS = 5
# After a word, asks for its shortlist where no other word follows it.
CLOSING = "\n"
_CLOSING_BONUS = 4.0


class Shortlist(NamedTuple):
    """The original, then its rivals. A row holds a candidate's features and its log probability."""

    candidates: list[str]
    rows: np.ndarray


def cut(
    candidates: list[str], features: np.ndarray, scores: np.ndarray, floor: float, stop: str = ""
) -> Shortlist | None:
    """The shortlist, or None if the original has no rival left.

    With ``stop``, the word closes a sentence, and its chance of taking one is far greater.
    """
    if stop:
        scores = scores + _CLOSING_BONUS * np.array([text.endswith(stop) for text in candidates])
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
        self,
        proposer: Proposer,
        usages: Usages,
        annotation: Annotation,
        gate: Gate | None,
        network: Network,
    ) -> None:
        self._proposer = proposer
        self._names = list(proposer.generators)
        self._usages = usages
        self._annotation = annotation
        self._gate = gate
        self._network = network

    def shortlist(self, word: str) -> Shortlist | None:
        language = self._usages.language
        stop = language.profile.full_stop if word.endswith(CLOSING) else ""
        word = word.removesuffix(CLOSING)
        proposals = self._proposer.add(word, {}, slow=False)
        may_leave = not (self._annotation.is_changed(word) or self._proposer.insists(proposals))
        if may_leave and word.isalpha() and not any(map(language.characters.__contains__, word)):
            return None  # another script
        described = WordFeatures(word, self._names, self._usages, self._annotation)
        gate = self._gate if may_leave and not stop else None
        if gate and gate.is_closed(described.clues(proposals)):
            return None
        if len(self._proposer.add(word, proposals, slow=True)) == 1:
            return None
        features = described.rows(proposals)
        scores = self._network.scores(features.astype(float))
        return cut(list(proposals), features, scores, language.profile.shortlist_floor, stop)
