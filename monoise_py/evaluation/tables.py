"""Reports as plain text."""

from collections.abc import Sequence
from typing import Any

from tabulate import tabulate

from monoise_py.evaluation.outcomes import MISSES
from monoise_py.evaluation.report import Report

HEADLINE = {
    "err": "ERR",
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "bleu": "BLEU",
}
MISS_NAMES = dict(
    zip(
        MISSES,
        ("never proposed", "dropped by the shortlist", "ranked too low", "held back"),
        strict=True,
    )
)


def table(rows: Sequence[Sequence[Any]], headers: Sequence[str]) -> str:
    return tabulate(rows, headers, floatfmt=".2f")


def describe(report: Report) -> str:
    signature = report.signature
    return (
        f"{signature['system']} on {signature['gold']}: {len(report.outcomes):,} tokens, "
        f"{len(report.changes):,} to change; case "
        f"{'' if signature['case_sensitive'] else 'not '}scored; "
        f"{'as annotated' if signature['as_annotated'] else 'default guards'}"
    )


def systems(report: Report) -> dict[str, dict[str, float]]:
    """Each row of the headline table."""
    compared = {f"compared: {other['system']}": other} if (other := report.comparison) else {}
    return {
        "this system": {**report.scores, "bleu": report.bleu},
        **compared,
        f"MFR of {report.signature['model']}": report.baselines["mfr"],
        "leave as is": report.baselines["leave_as_is"],
    }


def notes(report: Report) -> list[str]:
    low, high = report.intervals["err"]
    lines = [f"ERR's 95% bootstrap interval: {low:.2f} to {high:.2f}."]
    if other := report.comparison:
        low, high = other["interval"]
        lines.append(
            f"Against {other['system']}: {other['err_difference']:+.2f} ERR ({low:+.2f} "
            f"to {high:+.2f}), "
            f"p = {other['p_value']:.3f} by paired bootstrap."
        )
    if (error := report.calibration_error) is not None:
        lines.append(f"Expected calibration error on ranked tokens: {error:.3f}.")
    if method := report.signature["categories_predicted"]:
        lines.append(f"The gold has no categories: those below are predicted, by {method}.")
    return lines


def format_report(report: Report) -> str:
    headline = [
        [name, *(scores[key] for key in HEADLINE)] for name, scores in systems(report).items()
    ]
    categories: list[list[Any]] = [
        [name, score.support, score.recall, score.precision, *score.misses.values()]
        for name, score in report.categories.items()
    ]
    misses = list(MISS_NAMES.values()) if report.has_trace else []
    categories.append(["(changes not asked for)", report.unrequested, *[None] * (2 + len(misses))])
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
                [["all", recall["overall"], None], *rows],
                ["candidate recall", "alone", "without it"],
            )
        )
    return "\n\n".join(sections)
