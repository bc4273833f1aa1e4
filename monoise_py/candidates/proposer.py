"""All of a model's generators, asked together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups, lengths, pick, ranks
from monoise_py.candidates.annotation import SPAN
from monoise_py.candidates.generator import BatchGenerator, Generator, Proposal

# More words at once spread the fixed costs, and take more memory.
_WORDS_AT_ONCE = 600


class Proposals(NamedTuple):
    """The candidates of the words that have a rival: a group for each, with the word itself first.

    ``ranks`` and ``scores`` have a column for each generator, with 0 where it did not propose.
    """

    words: list[str]
    texts: list[str]
    groups: Groups
    generators: list[str]
    ranks: np.ndarray
    scores: np.ndarray


def _one_by_one(generator: Generator, words: Sequence[str]) -> Iterable[Proposal]:
    found = enumerate(map(generator.propose, words))
    return [(number, text, score) for number, own in found for text, score in own]


class Proposer:
    """Spans, numbers and punctuation go only to the generators that set ``any_token``."""

    def __init__(self, generators: Mapping[str, Generator | BatchGenerator]) -> None:
        self.names = list(generators)
        self._asked = [
            (
                getattr(each, "propose_all", None) or partial(_one_by_one, each),  # type: ignore[arg-type]
                getattr(each, "any_token", False),
            )
            for each in generators.values()
        ]

    def propose(self, tokens: Sequence[str]) -> Iterator[Proposals]:
        for start in range(0, len(tokens), _WORDS_AT_ONCE):
            if found := self._propose(tokens[start : start + _WORDS_AT_ONCE]):
                yield found

    def _propose(self, tokens: Sequence[str]) -> Proposals | None:
        """None if no token has a rival."""
        words, others = list[str](), list[str]()
        for token in tokens:
            is_word = token.isalpha() or (SPAN not in token and any(map(str.isalpha, token)))
            (words if is_word else others).append(token)
        tokens = words + others
        found = [
            list(propose(tokens if any_token else words)) if words or any_token else []
            for propose, any_token in self._asked
        ]
        # Each word's candidates, numbered as they come.
        numbered: list[dict[str, int]] = [{token: 0} for token in tokens]
        owners, texts, scores = zip(*chain.from_iterable(found), strict=True)
        places = [
            own.setdefault(text, len(own))
            for own, text in zip(map(numbered.__getitem__, owners), texts, strict=True)
        ]
        sizes = lengths(numbered)
        if sizes.max() == 1:
            return None
        columns, owned = np.arange(len(found)).repeat(lengths(found)), np.array(owners)
        rows = (sizes.cumsum() - sizes)[owned] + places
        table = np.zeros((2, sizes.sum(), len(found)))
        # Backwards, so that a generator's first mention of a candidate is the one that stays.
        table[0, rows[::-1], columns[::-1]] = 1 + ranks(columns * len(tokens) + owned)[::-1]
        table[1, rows[::-1], columns[::-1]] = scores[::-1]
        contested = (sizes > 1).nonzero()[0]
        return Proposals(
            pick(tokens, contested),
            [text for own in numbered if len(own) > 1 for text in own],
            Groups(sizes[contested]),
            self.names,
            *table[:, (sizes > 1).repeat(sizes)],
        )

    def sources(self, tokens: Sequence[str]) -> dict[str, dict[str, list[str]]]:
        """For each token that has a rival, and each of its candidates, who proposed that."""
        sources: dict[str, dict[str, list[str]]] = {}
        for found in self.propose(tokens):
            words = pick(found.words, found.groups.of_row)
            for word, text, own in zip(words, found.texts, found.ranks, strict=True):
                sources.setdefault(word, {})[text] = pick(self.names, own.nonzero()[0])
        return sources
