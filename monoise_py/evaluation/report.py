"""What ``evaluate`` returns."""

from dataclasses import asdict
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
