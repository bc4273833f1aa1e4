"""What ``Normalizer.analyze`` returns."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from monoise_py.text.edits import Edit, apply_edits


class Alternative(NamedTuple):
    text: str
    probability: float


@dataclass(slots=True)
class Token:
    """``text[start:end]`` of a post, and what it becomes. Tokens that are merged count as one.

    ``candidates`` come likeliest first, and ``confidence`` is the probability of ``norm``.
    ``category`` is None for a token that stays.
    """

    text: str
    start: int
    end: int
    norm: str
    confidence: float
    category: str | None
    candidates: list[Alternative]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "norm": self.norm,
            "confidence": round(self.confidence, 6),
            "category": self.category,
            "candidates": [
                {"text": text, "probability": round(probability, 6)}
                for text, probability in self.candidates
            ],
        }


class Analysis:
    """A post's tokens as columns, which take far less memory than a ``Token`` for each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.model: str | None = None  # its name, if one was chosen for this post
        self._starts, self._ends = array("q"), array("q")
        # Of the tokens that were ranked: the place, confidence, norm, category and candidates.
        self._ranked, self._confidences = array("q"), array("d")
        self._norms: list[str] = []
        self._categories: list[str | None] = []
        self._limits, self._probabilities = array("q", [0]), array("d")
        self._candidates: list[str] = []
        self._shared: dict[str, str] = {}  # one object for each string

    def add_plain(self, starts: Iterable[int], ends: Iterable[int]) -> None:
        """Add tokens that had no rival."""
        self._starts.extend(starts)
        self._ends.extend(ends)

    def add(self, token: Token) -> None:
        self._ranked.append(len(self._starts))
        self.add_plain([token.start], [token.end])
        self._norms.append(self._shared.setdefault(token.norm, token.norm))
        self._confidences.append(token.confidence)
        self._categories.append(token.category)
        self._candidates += [self._shared.setdefault(text, text) for text, _ in token.candidates]
        self._probabilities.extend([probability for _, probability in token.candidates])
        self._limits.append(len(self._candidates))

    def __iter__(self) -> Iterator[Token]:
        ranked = enumerate(self._ranked)
        row, next_ranked = next(ranked, (0, -1))
        for place, (start, end) in enumerate(zip(self._starts, self._ends, strict=True)):
            text = self.text[start:end]
            if place != next_ranked:
                yield Token(text, start, end, text, 1.0, None, [Alternative(text, 1.0)])
                continue
            own = slice(self._limits[row], self._limits[row + 1])
            candidates = list(map(Alternative, self._candidates[own], self._probabilities[own]))
            verdict = self._norms[row], self._confidences[row], self._categories[row]
            yield Token(text, start, end, *verdict, candidates)
            row, next_ranked = next(ranked, (0, -1))

    def changes(self) -> Iterator[tuple[int, int, str, float, str]]:
        """Each edit, with its confidence and its category."""
        columns = self._ranked, self._norms, self._confidences, self._categories
        for place, norm, confidence, category in zip(*columns, strict=True):
            if category:
                yield self._starts[place], self._ends[place], norm, confidence, category

    def edits(self) -> Iterator[Edit]:
        return (change[:3] for change in self.changes())

    @property
    def norm(self) -> str:
        return apply_edits(self.text, self.edits())


def edits_of(tokens: Iterable[Token]) -> list[Edit]:
    return [(token.start, token.end, token.norm) for token in tokens if token.norm != token.text]
