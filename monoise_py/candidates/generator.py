"""The protocols that generators follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable


class Candidate(NamedTuple):
    """A proposal.

    ``score`` is on any scale on which higher is better: training learns its worth.
    """

    text: str
    score: float = 1.0


@runtime_checkable
class Generator(Protocol):
    """Proposes what a word may stand for. It sees no context, so that its results can be cached."""

    name: str

    def propose(self, word: str) -> Iterable[Candidate]:
        """Candidates for a lower-case word, best first, and the same ones on every call."""
        ...


# The number of a word among those asked about, a candidate for it, and the candidate's score.
Proposal = tuple[int, str, float]


class BatchGenerator(Protocol):
    """A generator that is quicker on many words at once."""

    name: str

    def propose_all(self, words: Sequence[str]) -> Iterable[Proposal]:
        """A word at a time, each word's best first. No word's candidates depend on the others."""
        ...
