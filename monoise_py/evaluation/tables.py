"""Reports as plain text."""

from collections.abc import Sequence
from typing import Any

from tabulate import tabulate

from monoise_py.evaluation.figures import Figures
from monoise_py.evaluation.outcomes import MISSES

HEADLINE = {
    "err": "ERR",
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "bleu": "BLEU",
}
FAR_BELOW_ZERO = -10
MISS_NAMES = dict(
    zip(
        MISSES,
        ("never proposed", "dropped by the shortlist", "ranked too low", "held back"),
        strict=True,
    )
)
UNDEFINED = "undefined"


def shown(score: float | None, spec: str = ".2f") -> str:
    return UNDEFINED if score is None else format(score, spec)


def bounds(interval: Sequence[float] | None, spec: str = ".2f") -> str:
    return " to ".join(format(bound, spec) for bound in interval) if interval else UNDEFINED


def table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    """None is an undefined score, and "" an empty cell."""
    cells = [[shown(c) if c is None or isinstance(c, float) else c for c in row] for row in rows]
    alignment = ["left", *["right"] * (len(headers) - 1)]
    return tabulate(cells, headers, disable_numparse=True, colalign=alignment)


def describe(report: Figures) -> str:
    signature = report.signature
    return (
        f"{signature['system']} on {signature['gold']}: {len(report.outcomes):,} tokens, "
        f"{len(report.changes):,} to change; case "
        f"{'' if signature['case_sensitive'] else 'not '}scored; "
        f"{'as annotated' if signature['as_annotated'] else 'default guards'}"
    )


def systems(report: Figures) -> dict[str, dict[str, Any]]:
    """Each row of the headline table."""
    compared = {f"compared: {other['system']}": other} if (other := report.comparison) else {}
    return {
        "this system": {**report.scores, "bleu": report.bleu},
        **compared,
        f"MFR of {report.signature['model']}": report.baselines["mfr"],
        "leave as is": report.baselines["leave_as_is"],
    }


def notes(report: Figures) -> list[str]:
    lines = [f"ERR's 95% bootstrap interval: {bounds(report.intervals['err'])}."]
    if report.err is None:
        lines = ["ERR is undefined, because the gold changes nothing."]
    elif other := report.comparison:
        lines.append(
            f"Against {other['system']}: {other['err_difference']:+.2f} ERR "
            f"({bounds(other['interval'], '+.2f')}), "
            f"p = {shown(other['p_value'], '.3f')} by paired bootstrap."
        )
    if report.err is not None and report.err < FAR_BELOW_ZERO:
        lines.append(
            f"An ERR this far below zero suggests the wrong model: is {report.signature['model']} "
            "for this gold's language and convention? See monoise models, -m and --as-annotated."
        )
    if (error := report.calibration_error) is not None:
        lines.append(f"Expected calibration error on ranked tokens: {error:.3f}.")
    if method := report.signature["categories_predicted"]:
        lines.append(f"The gold has no categories: those below are predicted, by {method}.")
    if any(score.made is None for score in report.categories.values()):
        lines.append("Precision is undefined for the gold's categories that the model lacks.")
    return lines


def compared_scores(report: Figures, category: str) -> list[float | None]:
    """The other system's recall and precision, if there is one."""
    score = report.other.categories[category] if report.other else None
    return [score.recall, score.precision] if score else []


def format_mean(reports: Sequence[Figures], mean: dict[str, float | None]) -> str:
    rows = [[r.signature["gold"], *r.scores.values(), r.bleu] for r in reports]
    return table([*rows, ["mean", *map(mean.get, HEADLINE)]], ["", *HEADLINE.values()])


def format_report(report: Figures) -> str:
    headline = [
        [name, *(scores[key] for key in HEADLINE)] for name, scores in systems(report).items()
    ]
    categories: list[list[Any]] = [
        [
            name,
            score.support,
            score.recall,
            score.precision,
            *compared_scores(report, name),
            *score.misses.values(),
        ]
        for name, score in report.categories.items()
    ]
    misses = list(MISS_NAMES.values()) if report.has_trace else []
    misses[:0] = ["compared: recall", "compared: precision"] * bool(report.other)
    categories.append(["(changes not asked for)", report.unrequested, *[""] * (2 + len(misses))])
    words = [[name, *scores.values()] for name, scores in report.familiarity.items()]
    sections = [
        describe(report),
        table(headline, ["", *HEADLINE.values()]),
        "\n".join(notes(report)),
        table(categories, ["category", "support", "recall", "precision", *misses]),
        table(words, ["word in training", "tokens", "accuracy", "MFR"]),
    ]
    if recall := report.candidate_recall:
        rows = [[name, *scores.values()] for name, scores in recall["generators"].items()]
        sections.append(
            table(
                [["all", recall["overall"], ""], *rows],
                ["candidate recall", "alone", "without it"],
            )
        )
    return "\n\n".join(sections)
