"""All of a model's generators, asked together."""

from collections.abc import Mapping

from monoise_py.candidates.annotation import SPAN
from monoise_py.candidates.generator import Generator

# For each candidate, and each generator that proposed it: its rank there, and its score.
Proposals = dict[str, dict[str, tuple[int, float]]]


class Proposer:
    """Spans, numbers and punctuation go only to the generators that set ``any_token``.

    Those that set ``is_slow`` are asked last, so that a word can be turned away before them. A word
    for which one that sets ``insists`` has a candidate is never turned away.
    """

    def __init__(self, generators: Mapping[str, Generator]) -> None:
        self.generators = generators
        self._insisting = [
            name for name, each in generators.items() if getattr(each, "insists", False)
        ]
        self._asked = {
            (slow, is_word): [
                (name, generator.propose)
                for name, generator in generators.items()
                if getattr(generator, "is_slow", False) == slow
                and (is_word or getattr(generator, "any_token", False))
            ]
            for slow in (False, True)
            for is_word in (False, True)
        }

    def propose(self, word: str) -> Proposals:
        """A word's candidates, the original first."""
        return self.add(word, self.add(word, {}, slow=False), slow=True)

    def insists(self, proposals: Proposals) -> bool:
        return any(name in sources for name in self._insisting for sources in proposals.values())

    def add(self, word: str, proposals: Proposals, slow: bool) -> Proposals:
        is_word = SPAN not in word and any(map(str.isalpha, word))
        for name, propose in self._asked[slow, is_word]:
            for rank, (text, score) in enumerate(propose(word), 1):
                proposals.setdefault(text, {}).setdefault(name, (rank, score))
        return proposals
