"""What a run changed, as one self-contained HTML page."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest, nsmallest
from typing import Any

from monoise_py.evaluation.page import render
from monoise_py.text.keys import fold
from monoise_py.text.token import Analysis

EDITS_PER_LIST = 15  # of each category
# Past this many different edits, only those are kept that are among the commonest or least sure.
MAX_EDITS = 50_000
_CONTEXT = 60  # characters on each side


@dataclass(slots=True)
class Change:
    """An edit, with the use of it that was least sure."""

    category: str
    written: str
    norm: str
    confidence: float
    before: str
    after: str
    count: int = 0


class Changes:
    def __init__(self, description: str) -> None:
        self.description = description
        self.posts = self.changed_posts = 0
        self.categories, self.models = Counter[str](), Counter[str | None]()
        self._edits: dict[tuple[str, str, str], Change] = {}

    def add(self, analysis: Analysis) -> None:
        text, edits = analysis.text, list(analysis.changes())
        self.posts += 1
        self.changed_posts += bool(edits)
        self.models[analysis.model] += 1
        for start, end, norm, confidence, category in edits:
            self.categories[category] += 1
            written = text[start:end]
            key = category, fold(written), fold(norm)
            if (old := self._edits.get(key)) is None or confidence < old.confidence:
                around = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                count = old.count if old else 0
                self._edits[key] = Change(category, written, norm, confidence, *around, count)
            self._edits[key].count += 1
            if len(self._edits) > MAX_EDITS:
                self._prune()

    def _prune(self) -> None:
        edits = self._edits
        kept = nlargest(MAX_EDITS // 4, edits, lambda key: edits[key].count)
        kept += nsmallest(MAX_EDITS // 4, edits, lambda key: edits[key].confidence)
        self._edits = {key: edits[key] for key in kept}

    def _listed(self, order: Any) -> list[tuple[Change, bool]]:
        """The first of each category, and whether each is among the first of all."""
        shown, found = defaultdict[str, int](int), list[tuple[Change, bool]]()
        for rank, change in enumerate(sorted(self._edits.values(), key=order)):
            shown[change.category] += 1
            if shown[change.category] <= EDITS_PER_LIST or rank < 2 * EDITS_PER_LIST:
                found.append((change, rank < 2 * EDITS_PER_LIST))
        return found

    def to_html(self) -> str:
        lists = {
            "Commonest edits": self._listed(lambda change: -change.count),
            "Least sure edits": self._listed(lambda change: change.confidence),
        }
        return render("changes.html", run=self, lists=lists)
