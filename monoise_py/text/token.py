"""What ``Normalizer.analyze`` returns."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from monoise_py.text.edits import Edit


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


def edits_of(tokens: Iterable[Token]) -> list[Edit]:
    return [(token.start, token.end, token.norm) for token in tokens if token.norm != token.text]
