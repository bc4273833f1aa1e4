"""From the models' probabilities to one choice for each stretch of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from monoise_py.features.context import Slot
from monoise_py.features.types import Word
from monoise_py.ranking.network import Groups
from monoise_py.text.casing import Case


@dataclass(slots=True)
class Choice:
    """For the words from ``start`` up to ``end``: folded candidates, the original first."""

    start: int
    end: int
    candidates: Sequence[str]
    probabilities: Sequence[float] = (1.0,)
    winner: int = 0
    case: Case = Case.WRITTEN
    case_probability: float = 1.0
    is_fixed: bool = False
    category: str | None = None

    @classmethod
    def fixed(cls, start: int, end: int, text: str | None, category: str | None = None) -> "Choice":
        """A choice that no model made. Without a text, the words stay."""
        candidates = [""] if text is None else ["", text]
        return cls(
            start, end, candidates, winner=len(candidates) - 1, is_fixed=True, category=category
        )


def choose_words(
    slots: list[Slot],
    probabilities: np.ndarray,
    groups: Groups,
    choices: dict[int, Choice],
    everything: bool,
) -> None:
    """Add the slots whose winner is a change or, with ``everything``, every single token."""
    shares, rows = probabilities.tolist(), groups.starts.tolist()
    for (start, end, contest), row, winner in zip(
        slots, rows, groups.winners(probabilities).tolist(), strict=True
    ):
        if winner or (everything and end - start == 1):
            own = shares[row : row + len(contest.candidates)]
            choices[start] = Choice(start, end, contest.candidates, own, winner)


def drop_overlaps(choices: dict[int, Choice]) -> dict[int, Choice]:
    """In order, without those that begin inside an earlier span."""
    kept, free = {}, 0
    for start in sorted(choices):
        if start >= free:
            kept[start] = choices[start]
            free = kept[start].end
    return kept


def decided_words(words: list[Word], choices: dict[int, Choice]) -> list[str]:
    decided = [word.key for word in words]
    for start, choice in choices.items():
        if choice.winner:
            decided[start : choice.end] = [""] * (choice.end - start)
            decided[start] = choice.candidates[choice.winner]
    return decided
