"""The scores that follow from a table of outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from monoise_py.evaluation import statistics
from monoise_py.evaluation.outcomes import MISSES, UNLABELLED, Outcome
from monoise_py.evaluation.statistics import Tally, percent


@dataclass(frozen=True)
class CategoryScore:
    """``precision`` is over the ``made`` changes of this category. Misses need a model."""

    support: int
    recall: float
    made: int
    precision: float
    misses: dict[str, int]


class Report:
    """What ``evaluate`` found. Scores run from 0 to 100."""

    def __init__(
        self, posts: list[list[Outcome]], signature: dict[str, Any], other: "Report | None" = None
    ) -> None:
        self.posts = posts
        self.signature = signature
        self.other = other
        self.outcomes = [row for post in posts for row in post]
        self.changes = [row for row in self.outcomes if row.gold != row.raw]
        self.tallies = self._tally(lambda row: row.predicted)
        self.scores = statistics.scores(self.tallies.sum(axis=0))
        self.err, self.accuracy, self.precision, self.recall, self.f1 = self.scores.values()

    def _tally(self, output: Callable[[Outcome], str]) -> np.ndarray:
        rows = [Tally.of(row.raw, row.gold, output(row)) for row in self.outcomes]
        starts = np.cumsum([0, *map(len, self.posts)])[:-1]
        return np.add.reduceat(np.array(rows, float), starts)

    def _bleu(self, output: Callable[[Outcome], str]) -> float:
        from sacrebleu.metrics import BLEU

        lines = [" ".join(map(output, post)) for post in self.posts]
        gold = [" ".join(row.gold for row in post) for post in self.posts]
        return BLEU(tokenize="none", force=True).corpus_score(lines, [gold]).score

    @cached_property
    def bleu(self) -> float:
        return self._bleu(lambda row: row.predicted)

    @cached_property
    def baselines(self) -> dict[str, dict[str, float]]:
        outputs = {"leave_as_is": lambda row: row.raw, "mfr": lambda row: row.baseline}
        return {
            name: {**statistics.scores(self._tally(output).sum(axis=0)), "bleu": self._bleu(output)}
            for name, output in outputs.items()
        }

    @cached_property
    def samples(self) -> dict[str, np.ndarray]:
        return statistics.resample(self.tallies, statistics.scores)

    @property
    def intervals(self) -> dict[str, list[float]]:
        return {name: statistics.interval(values) for name, values in self.samples.items()}

    @property
    def comparison(self) -> dict[str, Any] | None:
        """The other system's scores, and a paired bootstrap test of the difference in ERR."""
        if not self.other:
            return None
        differences = self.samples["err"] - self.other.samples["err"]
        return {
            "system": self.other.signature["system"],
            **self.other.scores,
            "bleu": self.other.bleu,
            "err_difference": self.err - self.other.err,
            "interval": statistics.interval(differences),
            "p_value": statistics.p_value(differences),
        }

    @cached_property
    def has_trace(self) -> bool:
        return any(row.generators is not None for row in self.changes)

    @cached_property
    def categories(self) -> dict[str, CategoryScore]:
        made = Counter(row.predicted_category for row in self.outcomes)
        groups = defaultdict(list)
        for row in self.changes:
            groups[row.category].append(row)
        result = {}
        for name, rows in sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            fixed = sum(row.predicted == row.gold for row in rows)
            lost = Counter(row.miss for row in rows)
            misses = {miss: lost[miss] for miss in MISSES} if self.has_trace else {}
            result[name] = CategoryScore(
                len(rows), percent(fixed, len(rows)), made[name], percent(fixed, made[name]), misses
            )
        return result

    @property
    def unrequested(self) -> int:
        """Changes that the gold does not ask for."""
        return sum(row.predicted != row.gold == row.raw for row in self.outcomes)

    @property
    def candidate_recall(self) -> dict[str, Any] | None:
        if not self.has_trace:
            return None
        sources = Counter(row.generators or frozenset() for row in self.changes)

        def share(test: Callable[[frozenset[str]], Any]) -> float:
            return percent(sum(n for names, n in sources.items() if test(names)), len(self.changes))

        def of(name: str) -> dict[str, float]:
            return {"alone": share(lambda s: name in s), "without": share(lambda s: s - {name})}

        names = dict.fromkeys([*self.signature["generators"], *sorted(frozenset().union(*sources))])
        return {"overall": share(bool), "generators": {name: of(name) for name in names}}

    @property
    def familiarity(self) -> dict[str, dict[str, float]]:
        """Accuracy on words that had one form in training, several, or were not seen."""
        result = {}
        for name in ("unique", "ambiguous", "new"):
            rows = [row for row in self.outcomes if row.familiarity == name]
            result[name] = {
                "tokens": len(rows),
                "accuracy": percent(sum(row.predicted == row.gold for row in rows), len(rows)),
                "mfr": percent(sum(row.baseline == row.gold for row in rows), len(rows)),
            }
        return result

    @property
    def calibration_error(self) -> float | None:
        """From 0 to 1, over the tokens that had a rival."""
        ranked = [
            (row.confidence, row.predicted == row.gold)
            for row in self.outcomes
            if row.confidence is not None
        ]
        return statistics.calibration_error(*np.array(ranked).T) if ranked else None

    @property
    def category_accuracy(self) -> float | None:
        """How often the model names the gold's change as the gold does, ``unknown`` left out."""
        rows = [row for row in self.changes if row.category not in (UNLABELLED, "unknown")]
        if self.signature["categories_predicted"] or not rows:
            return None
        return percent(sum(row.category == row.guessed_category for row in rows), len(rows))

    def confidence_curve(self) -> list[dict[str, float]]:
        """Precision and recall if only the changes above each confidence were made."""
        made = [row for row in self.outcomes if row.predicted != row.raw]
        if all(row.confidence is None for row in made):
            return []
        curve = []
        for floor in (step / 20 for step in range(20)):
            kept = [row.predicted == row.gold for row in made if (row.confidence or 1) >= floor]
            if kept:
                curve.append(
                    {
                        "confidence": floor,
                        "precision": percent(sum(kept), len(kept)),
                        "recall": percent(sum(kept), len(self.changes)),
                    }
                )
        return curve

    def to_html(self) -> str:
        from monoise_py.evaluation.page import render_page

        return render_page(self)

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.scores,
            "bleu": self.bleu,
            "intervals": self.intervals,
            "tokens": len(self.outcomes),
            "changes": len(self.changes),
            "baselines": self.baselines,
            "categories": {name: asdict(score) for name, score in self.categories.items()},
            "unrequested_changes": self.unrequested,
            "category_accuracy": self.category_accuracy,
            "candidate_recall": self.candidate_recall,
            "familiarity": self.familiarity,
            "calibration_error": self.calibration_error,
            "comparison": self.comparison,
            "signature": self.signature,
        }
