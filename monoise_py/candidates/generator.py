"""The protocol that every generator follows."""

from collections.abc import Iterable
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
