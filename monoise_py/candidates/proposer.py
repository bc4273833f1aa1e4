"""All of a model's generators, asked together."""

from collections.abc import Mapping

from monoise_py.candidates.annotation import SPAN
from monoise_py.candidates.generator import Generator

# For each candidate, and each generator that proposed it: its rank there, and its score.
Proposals = dict[str, dict[str, tuple[int, float]]]


class Proposer:
    def __init__(self, generators: Mapping[str, Generator]) -> None:
        self.generators = generators

    def propose(self, word: str) -> Proposals:
        """A word's candidates, the original first.

        Spans, numbers and punctuation go only to the generators that set ``any_token``.
        """
        is_word = SPAN not in word and any(map(str.isalpha, word))
        proposals: Proposals = {}
        for name, generator in self.generators.items():
            if is_word or getattr(generator, "any_token", False):
                for rank, (text, score) in enumerate(generator.propose(word), 1):
                    proposals.setdefault(text, {}).setdefault(name, (rank, score))
        return proposals
