"""Capitals, for gold data that corrects them. They are ranked after the words are chosen."""

from math import exp
from typing import NamedTuple

from monoise_py.arrays import pick
from monoise_py.features.case import CaseFeatures, shown_case
from monoise_py.features.columns import Inputs
from monoise_py.features.types import Batch
from monoise_py.ranking.choices import Choice
from monoise_py.ranking.network import Network
from monoise_py.text.casing import Case

_SUREST = 0.999  # the writer's own case is never ruled out


class Capitals(NamedTuple):
    features: CaseFeatures
    inputs: Inputs
    network: Network

    def choose(self, batch: Batch, choices: dict[int, Choice]) -> None:
        """Add the changes of case to the choices of words."""
        types = batch.types
        decided = pick(types.keys, batch.numbers)
        changes = {start: choice for start, choice in choices.items() if choice.winner}
        for start, choice in changes.items():
            decided[start : choice.end] = [""] * (choice.end - start)
            text = choice.candidates[choice.winner]
            decided[start] = text if text == text.lower() else ""  # a user's capitals are settled
        for rows in self.features.describe(batch, decided):
            places, groups = rows.places.tolist(), rows.groups
            for start in changes.keys() & places:  # a new word keeps the capitals that it had
                if (case := shown_case(types.texts[batch.numbers[start]])) > Case.LOWER:
                    changes[start].case, changes[start].case_probability = case, _SUREST
            scores = self.network.scores(self.inputs.select(rows.columns))
            winners = groups.winners(scores)
            for group in winners.nonzero()[0].tolist():
                start, first = places[group], groups.starts[group]
                best = first + winners[group]
                choice = choices.setdefault(start, Choice(start, start + 1, [decided[start]]))
                choice.case = Case(rows.cases[best])
                choice.case_probability = min(_SUREST, 1 / (1 + exp(scores[first] - scores[best])))
