"""The scores that follow from a table of outcomes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from monoise_py.evaluation import statistics
from monoise_py.evaluation.outcomes import MISSES, Outcome
from monoise_py.scoring import Tally, cut_posts, duplicates, percent, scores

# With fewer posts than this, they are cut up for the bootstrap.
MIN_POSTS = 20


@dataclass(frozen=True)
class CategoryScore:
    """``precision`` is over the ``made`` changes of this category. Misses need a model.

    Both are None for a category that the model lacks: it cannot say which wrong changes are of it.
    """

    support: int
    recall: float | None
    made: int | None
    precision: float | None
    misses: dict[str, int]


class Figures:
    """All that a report shows."""

    def __init__(
        self, posts: list[list[Outcome]], signature: dict[str, Any], other: "Figures | None" = None
    ) -> None:
        self.posts = posts
        self.signature = signature
        self.other = other
        self.outcomes = [row for post in posts for row in post]
        self.changes = [row for row in self.outcomes if row.gold != row.raw]
        self._pieces = cut_posts([post[0].post for post in posts], MIN_POSTS)
        self._groups = duplicates(self._pieces)
        self.tallies = self._tally(lambda row: row.predicted)
        self.scores = scores(self.tallies.sum(axis=0))
        self.err, self.accuracy, self.precision, self.recall, self.f1 = self.scores.values()

    def _tally(self, output: Callable[[Outcome], str]) -> np.ndarray:
        """A row for each post, or piece of one, together with its duplicates."""
        rows = [Tally.of(row.raw, row.gold, output(row)) for row in self.outcomes]
        starts = np.cumsum([0, *(len(piece.raw) for piece in self._pieces)])[:-1]
        pieces = np.add.reduceat(np.array(rows, float), starts)
        return np.array([pieces[group].sum(axis=0) for group in self._groups])

    def _bleu(self, output: Callable[[Outcome], str]) -> float:
        from sacrebleu.metrics import BLEU

        lines = [" ".join(map(output, post)) for post in self.posts]
        gold = [" ".join(row.gold for row in post) for post in self.posts]
        return BLEU(tokenize="none", force=True).corpus_score(lines, [gold]).score

    @cached_property
    def bleu(self) -> float:
        return self._bleu(lambda row: row.predicted)

    @cached_property
    def baselines(self) -> dict[str, dict[str, float | None]]:
        outputs = {"leave_as_is": lambda row: row.raw, "mfr": lambda row: row.baseline}
        return {
            name: {**scores(self._tally(output).sum(axis=0)), "bleu": self._bleu(output)}
            for name, output in outputs.items()
        }

    @cached_property
    def samples(self) -> dict[str, np.ndarray]:
        return statistics.resample(self.tallies, scores)

    @property
    def intervals(self) -> dict[str, list[float] | None]:
        return {name: statistics.interval(values) for name, values in self.samples.items()}

    @property
    def comparison(self) -> dict[str, Any] | None:
        """The other system's scores, and a paired bootstrap test of the difference in ERR."""
        if not self.other:
            return None
        differences = self.samples["err"] - self.other.samples["err"]
        correct = Tally._fields.index("correct")
        differing = int((self.tallies != self.other.tallies)[:, correct].sum())
        ours, theirs = self.err, self.other.err
        return {
            "system": self.other.signature["system"],
            **self.other.scores,
            "bleu": self.other.bleu,
            "categories": {name: asdict(own) for name, own in self.other.categories.items()},
            "err_difference": None if ours is None or theirs is None else ours - theirs,
            "interval": statistics.interval(differences),
            "p_value": statistics.p_value(differences, differing),
        }

    @cached_property
    def has_trace(self) -> bool:
        return any(row.generators is not None for row in self.changes)

    def _can_name(self, category: str) -> bool:
        signature = self.signature
        return bool(signature["categories_predicted"]) or category in signature["model_categories"]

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
            count = made[name] if self._can_name(name) else None
            result[name] = CategoryScore(
                len(rows), percent(fixed, len(rows)), count, percent(fixed, count or 0), misses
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

        def share(test: Callable[[frozenset[str]], Any]) -> float | None:
            return percent(sum(n for names, n in sources.items() if test(names)), len(self.changes))

        def of(name: str) -> dict[str, float | None]:
            return {"alone": share(lambda s: name in s), "without": share(lambda s: s - {name})}

        names = dict.fromkeys([*self.signature["generators"], *sorted(frozenset().union(*sources))])
        return {"overall": share(bool), "generators": {name: of(name) for name in names}}

    @property
    def familiarity(self) -> dict[str, dict[str, float | None]]:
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
        """How often the model names the gold's change as the gold does, where it has that name."""
        rows = [
            row
            for row in self.changes
            if self._can_name(row.category) and row.category != "unknown"
        ]
        if self.signature["categories_predicted"] or not rows:
            return None
        return percent(sum(row.category == row.guessed_category for row in rows), len(rows))

    def confidence_curve(self) -> list[dict[str, Any]]:
        """Precision and recall if only the changes above each confidence were made."""
        made = [row for row in self.outcomes if row.predicted != row.raw]
        if not self.changes or all(row.confidence is None for row in made):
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
