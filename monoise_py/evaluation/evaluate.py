"""``monoise_py.evaluate``."""

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, overload

from monoise_py.candidates.annotation import Annotation
from monoise_py.errors import InputError
from monoise_py.evaluation.outcomes import (
    Outcome,
    align_predictions,
    predict,
    tabulate,
    trace_misses,
)
from monoise_py.evaluation.report import Report, Reports
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.glossary import Glossary
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.storage.lines import PathLike
from monoise_py.text.gold import Post


@overload
def evaluate(gold: PathLike, model: PathLike | Normalizer = ..., **options: Any) -> Report: ...


@overload
def evaluate(
    gold: list[PathLike], model: PathLike | Normalizer = ..., **options: Any
) -> Reports: ...


def evaluate(
    gold: PathLike | list[PathLike],
    model: PathLike | Normalizer = "en",
    *,
    predictions: PathLike | None = None,
    folds: int | None = None,
    compare: PathLike | None = None,
    case_sensitive: bool | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = silent,
    **options: Any,
) -> Report | Reports:
    """Score a model, another system's ``predictions``, or ``folds`` of training, on gold data.

    The model also supplies the baseline, the categories and whether case is scored. ``compare`` is
    a second model or predictions file, and ``options`` are those of ``Normalizer.load``. A list of
    gold files gives a report for each.
    """
    if predictions is not None and folds is not None:
        raise InputError("--folds trains models of its own: leave out --predictions")
    if isinstance(model, Normalizer) and options:
        raise TypeError(f"give {', '.join(options)} to Normalizer.load, or name the model here")
    normalizer = (
        model
        if isinstance(model, Normalizer)
        else Normalizer.load(model, encoding=encoding, **options)
    )
    if not isinstance(gold, str | os.PathLike):
        if predictions is not None or (compare is not None and os.path.isfile(compare)) or not gold:
            raise InputError("a file of predictions is for one gold file: give one at a time")
        shared: dict[str, Any] = {
            "folds": folds,
            "compare": compare,
            "case_sensitive": case_sensitive,
        }
        shared |= {"seed": seed, "encoding": encoding, "progress": progress}
        return Reports(evaluate(path, normalizer, **shared) for path in gold)
    posts = read_gold(gold, encoding)
    cased = normalizer.model.manifest.case_sensitive if case_sensitive is None else case_sensitive
    labelled = any(any(post.categories) for post in posts)

    def of_model(system: Normalizer, some: list[Post]) -> list[list[Outcome]]:
        # Two systems are compared in the categories of the first.
        outcomes, model = [], system.model if folds else normalizer.model
        for post, (norms, confidences) in zip(
            progress(some, "Scoring"), predict(system, some), strict=True
        ):
            rows = tabulate(post, norms, model, cased, labelled)
            for row, confidence in zip(rows, confidences, strict=True):
                row.confidence = confidence
            outcomes.append(rows)
        trace_misses(outcomes, system)
        return outcomes

    def of_file(path: PathLike) -> list[list[Outcome]]:
        aligned = align_predictions(posts, read_gold(path, encoding), os.fspath(path))
        return [
            tabulate(*pair, normalizer.model, cased, labelled)
            for pair in zip(posts, aligned, strict=True)
        ]

    def signature(system: PathLike) -> dict[str, Any]:
        return {
            "system": os.fspath(system),
            "gold": os.fspath(gold),
            "model": normalizer.model.name,
            "case_sensitive": cased,
            "as_annotated": normalizer.options.as_annotated,
            "categories_predicted": None if labelled else normalizer.model.taxonomy.method,
            "model_categories": normalizer.model.taxonomy.names,
            "generators": normalizer.model.manifest.generators[1:],
        }

    if folds is not None:
        if compare is not None:
            raise InputError("--folds cuts the posts anew, so it cannot be paired with --compare")
        rows = [
            row
            for pair in _held_out(posts, normalizer, folds, seed, progress)
            for row in of_model(*pair)
        ]
        return Report(rows, signature(f"{folds}-fold cross-validation"))
    other = None
    if compare is not None and os.path.isfile(compare):
        other = Report(of_file(compare), signature(compare))
    elif compare is not None:
        second = Normalizer(Normalizer.load(compare).model, normalizer.options)
        other = Report(of_model(second, posts), signature(compare))
    if predictions is not None:
        return Report(of_file(predictions), signature(predictions), other)
    return Report(of_model(normalizer, posts), signature(normalizer.model.name), other)


def _held_out(
    posts: list[Post], normalizer: Normalizer, folds: int, seed: int, progress: Progress
) -> Iterator[tuple[Normalizer, list[Post]]]:
    """Each fold's posts, and a model trained on the others with the same language resources."""
    from monoise_py.training.train import require_training

    require_training()
    from monoise_py.training.categories import inherit_categories
    from monoise_py.training.evidence import Evidence
    from monoise_py.training.fit import fit_model
    from monoise_py.training.material import Material, assign_folds, other_folds

    if folds < 2 or not all(split := assign_folds(posts, folds, seed)):
        raise InputError(f"cannot make {folds} folds: give from 2 to the number of different posts")
    base = normalizer.model
    manifest = replace(base.manifest, shares="", own_convention=False, domains=[])
    # The related gold of a model with several corpora may be the very file that is scored.
    related = Annotation({}) if base.manifest.own_convention else base.annotation.related
    evidence = Evidence(related, Glossary(base.annotation.glossary.counts, {}))
    material = Material(lambda _: base.language, manifest, (), seed, evidence)
    for number in progress(range(folds), "Cross-validating"):
        model = fit_model(other_folds(split, number), material)
        inherit_categories(model, base)
        yield Normalizer(model, normalizer.options), split[number]
