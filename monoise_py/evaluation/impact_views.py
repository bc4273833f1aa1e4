"""The impact experiment as a table and as a chart."""

import numpy as np

from monoise_py.errors import InputError, require
from monoise_py.evaluation.impact import Estimate, Impact
from monoise_py.evaluation.tables import bounds, table
from monoise_py.storage.lines import PathLike, extension
from monoise_py.storage.output import whole_file

_KINDS = ("isolation", "ablation")
_VERSIONS = {
    "raw": "Raw text",
    "normalized": "Normalized",
    "integrated": "Integrated",
    "gold": "Gold normalization",
}


def _interval(estimate: Estimate, spec: str) -> str:
    return bounds([bound for bound in estimate[1:] if bound is not None], spec)


def _shown(estimate: Estimate) -> str:
    return f"{estimate.value:+.2f} ({_interval(estimate, '+.2f')})"


def format_impact(result: Impact) -> str:
    lines = [
        f"{_VERSIONS[version]}: " + ", ".join(f"{name} {value:.2f}" for name, value in own.items())
        for version, own in result.scores.items()
    ]
    if result.integration:
        gains = (f"{name} {_shown(gain)}" for name, gain in result.integration.items())
        lines.append(f"Integrated against normalized: {', '.join(gains)}")
    sections = ["\n".join(lines)]
    columns = [(metric, kind) for metric in result.raw for kind in _KINDS]
    for source, effects in result.effects.items():
        rows = [
            [
                name,
                effect.edits,
                *(_shown(getattr(effect, kind)[metric]) for metric, kind in columns),
            ]
            for name, effect in effects.items()
        ]
        sections.append(table(rows, [f"{source} normalization", "tokens", *map(" ".join, columns)]))
    if result.share:
        sections.append(
            f"Automatic normalization gets {result.share.value:.0f}% of the gold's gain "
            f"({_interval(result.share, '.0f')})."
        )
    return "\n\n".join([*sections, "In brackets: 95% intervals, by paired bootstrap over posts."])


def check_chart(path: PathLike) -> None:
    require("matplotlib.figure", "impact")
    if extension(path) not in ("png", "svg", "pdf"):
        raise InputError(f"cannot draw {path}: name a .png, .svg or .pdf file")


def draw_impact(result: Impact, path: PathLike) -> None:
    check_chart(path)
    from matplotlib.figure import Figure

    metric = next(iter(result.raw))
    names = list(dict.fromkeys(name for effects in result.effects.values() for name in effects))
    figure = Figure((9, 1.2 + 0.36 * len(names)), layout="constrained")
    height = 0.8 / len(result.effects)
    for axes, kind in zip(figure.subplots(1, 2, sharey=True), _KINDS, strict=True):
        for number, (source, effects) in enumerate(result.effects.items()):
            places = [names.index(name) - 0.4 + (number + 0.5) * height for name in effects]
            values, lows, highs = zip(
                *(getattr(e, kind)[metric] for e in effects.values()), strict=True
            )
            axes.barh(places, values, height, label=source)
            axes.hlines(places, *np.array([lows, highs], float), "black", linewidth=0.8)
        axes.axvline(0, color="black", linewidth=0.5)
        axes.set(title=kind.capitalize(), xlabel=f"{metric} points", ylim=(len(names) - 0.5, -0.5))
        axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.legend()
    with whole_file(path) as stream:
        figure.savefig(stream, format=extension(path), dpi=110)
