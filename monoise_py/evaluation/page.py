"""A report as one self-contained HTML page."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import jinja2

from monoise_py.evaluation import tables
from monoise_py.evaluation.figures import Figures
from monoise_py.evaluation.outcomes import Outcome

ERRORS_PER_CATEGORY = 15
_CONTEXT_TOKENS = 10
_UNREQUESTED = "not asked for"


def _commonest_errors(report: Figures) -> list[dict[str, Any]]:
    groups: dict[tuple[str, ...], list[Outcome]] = defaultdict(list)
    for row in report.outcomes:
        if row.predicted != row.gold:
            groups[row.category or _UNREQUESTED, row.raw, row.gold, row.predicted].append(row)
    errors, shown = [], defaultdict[str, int](int)
    for (category, *_), rows in sorted(groups.items(), key=lambda pair: -len(pair[1])):
        shown[category] += 1
        if shown[category] <= ERRORS_PER_CATEGORY:
            tokens, place = rows[0].post.raw, rows[0].place
            before = " ".join(tokens[max(0, place - _CONTEXT_TOKENS) : place])
            after = " ".join(tokens[place + 1 : place + 1 + _CONTEXT_TOKENS])
            errors.append(
                {
                    "category": category,
                    "count": len(rows),
                    "row": rows[0],
                    "before": before,
                    "after": after,
                }
            )
    return errors


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(values)


def render_page(report: Figures) -> str:
    curve = report.confidence_curve()
    floor = min(90, int(min((point["precision"] for point in curve), default=0)) // 10 * 10)
    return render(
        "page.html",
        report=report,
        tables=tables,
        errors=_commonest_errors(report),
        curve=curve,
        floor=floor,
    )
