"""The few candidates of a word that are worth ranking in context.

A batch, precomputing and training all come here: ``describe`` gives candidates with their features,
and ``cut`` keeps those that a network finds likely.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups, pick, ranks, spread
from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.confused import Confused
from monoise_py.candidates.proposer import Proposer
from monoise_py.features.columns import Inputs
from monoise_py.features.pairs import pair_columns
from monoise_py.lexicon.language import Language
from monoise_py.ranking.network import Network
from monoise_py.ranking.positions import Positions

MAX_RIVALS = 5
_CONFUSED = f"rank:{Confused.name}"


class Candidates(NamedTuple):
    """A group for each word that has a rival, with the word itself first, and a row of features.

    In a shortlist, each row ends with the candidate's log probability.
    """

    texts: list[str]
    groups: Groups
    rows: np.ndarray

    @property
    def words(self) -> list[str]:
        return pick(self.texts, self.groups.starts)

    def take(self, numbers: np.ndarray) -> "Candidates":
        sizes = self.groups.sizes[numbers]
        rows = spread(self.groups.starts[numbers], sizes)
        return Candidates(pick(self.texts, rows), Groups(sizes), self.rows[rows])

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        if not (parts := [part for part in parts if part.texts]):
            return cls([], Groups(np.zeros(0, int)), np.zeros((0, 0), np.float16))
        return cls(
            [text for part in parts for text in part.texts],
            Groups(np.concatenate([part.groups.sizes for part in parts])),
            np.concatenate([part.rows for part in parts]),
        )


class Describer(NamedTuple):
    proposer: Proposer
    language: Language
    annotation: Annotation
    inputs: Inputs

    def _is_readable(self, word: str) -> bool:
        """A word in another script is left, unless the gold has changed it."""
        known = self.language.characters.__contains__
        return (
            not word.isalpha()
            or any(map(known, word))
            or any(map(known, unicodedata.normalize("NFKC", word)))
            or self.annotation.is_changed(word)
        )

    def describe(self, words: Sequence[str]) -> Iterator[Candidates]:
        for found in self.proposer.propose(list(filter(self._is_readable, words))):
            rows = self.inputs.select(pair_columns(found, self.language, self.annotation))
            yield Candidates(found.texts, found.groups, rows.astype(np.float16))


def cut(found: Candidates, scores: np.ndarray, floor: float, inputs: Inputs) -> Candidates:
    """The shortlists of the words that keep a rival: one that only the context can judge, or one
    whose probability is ``floor`` or more."""
    groups = found.groups
    chances = groups.softmax(scores)
    merits = chances.copy()
    if _CONFUSED in inputs.names:
        merits += floor * (found.rows[:, inputs.names.index(_CONFUSED)] > 0)
    merits[groups.starts] = 2  # the word itself stays, and comes first
    rows = (merits >= floor).nonzero()[0]
    rows = rows[np.lexsort((-merits[rows], groups.of_row[rows]))]
    sizes = np.minimum(np.bincount(groups.of_row[rows]), 1 + MAX_RIVALS)
    rows = rows[(ranks(groups.of_row[rows]) <= MAX_RIVALS) & (sizes > 1)[groups.of_row[rows]]]
    logs = np.log(chances[rows, None] + 1e-4).astype(np.float16)
    features = np.concatenate([found.rows[rows], logs], axis=1)
    return Candidates(pick(found.texts, rows), Groups(sizes[sizes > 1]), features)


class Shortlister(NamedTuple):
    describer: Describer
    network: Network
    positions: Positions

    def shortlists(self, words: Sequence[str], position: str) -> Iterator[Candidates]:
        floor = self.describer.language.profile.shortlist_floor
        for found in self.describer.describe(words):
            scores = self.network.scores(found.rows.astype(float))
            scores += self.positions.bias(position, found.texts)
            yield cut(found, scores, floor, self.describer.inputs)
