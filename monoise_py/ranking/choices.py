"""From the models' probabilities to one choice for each stretch of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from monoise_py.candidates.annotation import SPAN
from monoise_py.features.types import Slots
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
    is_taught: bool = False  # by the user's own gold or glossary, so that it wins over the guards
    stop: float = 0.0  # the probability that a full stop is missing after it, if that is likely

    @classmethod
    def fixed(cls, start: int, end: int, text: str | None, category: str | None = None) -> "Choice":
        """A choice that no model made. Without a text, the words stay."""
        candidates = [""] if text is None else ["", text]
        return cls(
            start, end, candidates, winner=len(candidates) - 1, is_fixed=True, category=category
        )


def choose_words(
    slots: Slots, probabilities: np.ndarray, everything: bool, floor: float
) -> Iterator[Choice]:
    """For the slots whose winner is a change and, with ``everything``, for every single token.

    A change wins only with a probability of ``floor`` or more.
    """
    groups = slots.groups
    winners = groups.winners(probabilities * (probabilities >= floor))
    chosen = (winners | (everything & (slots.ends - slots.starts == 1))).nonzero()[0]
    if len(chosen):
        shares, columns = probabilities.tolist(), (*slots[:2], groups.starts, groups.sizes, winners)
        for start, end, row, size, winner in np.array(columns).T[chosen].tolist():
            yield Choice(
                start, end, slots.texts[row : row + size], shares[row : row + size], winner
            )


def narrow(choice: Choice) -> Choice:
    """An edit of several tokens, without those at either end that it leaves as they are."""
    tokens, words = (choice.candidates[n].split() for n in (0, choice.winner))
    start, end = choice.start, choice.end
    while min(len(tokens), len(words)) > 1 and tokens[-1] == words[-1]:
        tokens, words, end = tokens[:-1], words[:-1], end - 1
    while min(len(tokens), len(words)) > 1 and tokens[0] == words[0]:
        tokens, words, start = tokens[1:], words[1:], start + 1
    if (start, end) == (choice.start, choice.end):
        return choice
    chance = choice.probabilities[choice.winner]
    return Choice(start, end, [SPAN.join(tokens), " ".join(words)], [1 - chance, chance], 1)


def drop_overlaps(choices: dict[int, Choice]) -> dict[int, Choice]:
    """In order, without those that begin inside an earlier span."""
    kept, free = {}, 0
    for start in sorted(choices):
        if start >= free:
            kept[start] = choices[start]
            free = kept[start].end
    return kept
