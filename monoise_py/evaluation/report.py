"""What ``evaluate`` returns."""

from dataclasses import asdict
from statistics import fmean
from typing import Any

from monoise_py.evaluation.figures import Figures
from monoise_py.evaluation.page import render_page


class Report(Figures):
    """What ``evaluate`` found. Scores run from 0 to 100, and are None where they are undefined."""

    def to_html(self) -> str:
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


class Reports(list[Report]):
    """What ``evaluate`` found in each of several gold files."""

    @property
    def mean(self) -> dict[str, float | None]:
        """Each file counts the same. A mean is undefined if the score of any file is."""
        rows = [{**report.scores, "bleu": report.bleu} for report in self]
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        return {
            name: None if None in values else fmean(value or 0 for value in values)
            for name, values in columns.items()
        }

    def to_dict(self) -> dict[str, Any]:
        return {"mean": self.mean, "reports": [report.to_dict() for report in self]}
