"""All of a model's generators, asked together."""

from collections.abc import Mapping

from monoise_py.candidates.annotation import SPAN
from monoise_py.candidates.generator import Generator

# For each candidate, and each generator that proposed it: its rank there, and its score.
Proposals = dict[str, dict[str, tuple[int, float]]]

_FOR_SPANS = ("original", "lookup", "merge")
_FOR_SYMBOLS = ("original", "lookup")


class Proposer:
    def __init__(self, generators: Mapping[str, Generator]) -> None:
        self.generators = generators

    def propose(self, word: str) -> Proposals:
        """A word's candidates, the original first."""
        names = _FOR_SPANS if SPAN in word else () if any(map(str.isalpha, word)) else _FOR_SYMBOLS
        proposals: Proposals = {}
        for name, generator in self.generators.items():
            if not names or name in names:
                for rank, (text, score) in enumerate(generator.propose(word), 1):
                    proposals.setdefault(text, {}).setdefault(name, (rank, score))
        return proposals
