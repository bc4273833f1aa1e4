"""From gold posts and language resources to a model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from monoise_py.arrays import pick
from monoise_py.editing.options import Options
from monoise_py.lexicon.words import ABSENT
from monoise_py.model import AS_ANNOTATED, Model
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.ranking.capitals import Capitals
from monoise_py.ranking.ranker import Ranker
from monoise_py.ranking.reader import looks_like_name
from monoise_py.ranking.shortlist import Candidates
from monoise_py.ranking.stops import Stops
from monoise_py.ranking.stored import StoredShortlists
from monoise_py.scoring import error_reduction
from monoise_py.storage.folder import LANGUAGE
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post, compared
from monoise_py.training.baseline import (
    add_baseline,
    learn_baseline,
    learn_placeholders,
    word_joint,
)
from monoise_py.training.capitals import corrects_case, fit_capitals
from monoise_py.training.categories import fit_categories
from monoise_py.training.examples import FOLDS
from monoise_py.training.material import Material, check_size, other_folds, prepare_folds
from monoise_py.training.ranker import Ranked, fit_ranker, read_fold
from monoise_py.training.redaction import redacted
from monoise_py.training.shortlist import Fold, fit_shortlist
from monoise_py.training.spans import learn_spans
from monoise_py.training.stops import fit_stops

# The share of the gold's changes that may be given up for the speed of skipping names.
MAX_NAME_CHANGES = 0.012
_PRECOMPUTED_AS_ANNOTATED = 3000  # benchmarks are small, so their speed is not worth more room
_WORDS_A_STEP = 1200  # of the progress bar


def _names_stay(gold: list[list[Post]], folds: list[Fold]) -> bool:
    """Whether unknown words that look like names are common, and hardly ever changed."""
    tokens = [
        (
            looks_like_name(raw) and fold.language.lexicon.row(raw.lower()) == ABSENT,
            raw.lower() != norm.lower(),
        )
        for posts, fold in zip(gold, folds, strict=True)
        for post in posts
        for raw, norm in zip(post.raw, post.norms, strict=True)
        if raw[0].isalpha()
    ]
    counts = Counter(tokens)
    return counts[True, False] > 100 and counts[True, True] < MAX_NAME_CHANGES * counts[False, True]


class Fitted(NamedTuple):
    model: Model
    gold: list[list[Post]]  # by fold
    held_out: list[Model]  # each has not seen its fold


def fit_model(posts: list[Post], material: Material, progress: Progress = silent) -> Model:
    """With its cross-validated score, if there is any gold."""
    if posts:
        check_size(posts, material.manifest.case_sensitive)
    model, gold, held_out = fit_folds(posts, material, progress)
    normalizers = (Normalizer(own, Options(as_annotated=True)) for own in held_out)
    scores = cross_validate(gold, normalizers, model.manifest.case_sensitive)
    model.manifest.scores = {"cross_validated": scores} if scores else {}
    return model


class _Stages(NamedTuple):
    """A convention's folds, and for each the stages that have not seen it."""

    folds: list[Fold]
    ranked: list[Ranked]
    rankers: list[Ranker]
    capitals: Sequence[Capitals | None]
    stops: Sequence[Stops | None]


def _fit_stages(
    folds: list[Fold], gold: _Stages | None, manifest: Manifest, seed: int, parts: Parts
) -> _Stages:
    """Write all that decides under one convention. Ours uses what is counted in the ``gold``'s."""
    language, examples = folds[0].language, [own for fold in folds for own in fold.examples]
    parts.put_arrays("shortlist.npz", **fit_shortlist(folds, seed).arrays())
    manifest.inputs["shortlist"] = list(folds[0].inputs.names)
    is_ours = manifest.own_convention and not any(own.as_annotated for own in examples)
    ranked = [read_fold(fold, is_ours) for fold in folds]
    for own, other in zip(ranked, gold.ranked, strict=True) if gold else ():
        own.gold, own.gold_keys = other.gold, other.gold_keys
    rankers, nothing = fit_ranker(ranked, seed, manifest, parts), [None] * FOLDS
    stages = _Stages(folds, ranked, rankers, nothing, nothing)
    if manifest.case_sensitive and corrects_case([own for fold in ranked for own in fold.gold]):
        stages = stages._replace(
            capitals=fit_capitals(ranked, language.lexicon, seed, manifest, parts)
        )
    if any(example.stops for example in examples):
        stages = stages._replace(stops=fit_stops(ranked, language.profile.full_stop, parts))
    return stages


@threadpool_limits.wrap(limits=1)  # so that sums, and with them models, do not depend on the cores
def fit_folds(posts: list[Post], material: Material, progress: Progress = silent) -> Fitted:
    manifest, seed = replace(material.manifest, inputs={}), material.seed
    language = material.language_of(posts)
    parts = Parts({n: data for n, data in language.parts.files.items() if n.startswith(LANGUAGE)})
    manifest.placeholders = learn_placeholders(posts, language.profile.tokenizer)
    manifest.word_joint = word_joint(posts)
    gold, folds = prepare_folds(posts, material, progress)
    examples = [example for fold in folds for example in fold.examples]
    manifest.skips_names = _names_stay(gold, folds)
    steps = iter(progress(range(2), "Fitting the models"))
    next(steps)
    if manifest.own_convention and posts:
        # Fitted together with the synthetic examples, a small gold set loses up to three points.
        own_parts, own_folds = Parts(), [fold.of_convention(True) for fold in folds]
        stages = _fit_stages(own_folds, None, manifest, seed, own_parts)
        next(steps)
        _fit_stages([fold.of_convention(False) for fold in folds], stages, manifest, seed, parts)
        add_as_annotated(own_parts, parts)
    else:
        stages = _fit_stages(folds, None, manifest, seed, parts)
    annotation = material.evidence.annotation(examples, language.lexicon, is_final=True)
    spans = learn_spans(annotation, language, "merge" in manifest.generators)
    annotation.save(parts)
    parts.put_json("spans.json", {"phrases": sorted(spans.phrases), "tails": sorted(spans.tails)})
    storable = list(redacted(posts, language.profile.tokenizer))
    add_baseline(storable, manifest.case_sensitive, parts)
    fit_categories(storable, material.evidence.glossary, language, seed, manifest, parts)

    held_out = []
    for fold, _, ranker, capitals, stops in zip(*stages, strict=True):
        model = Model(manifest, parts, follows_gold=True)
        model.language = fold.language
        model.reader = fold.reader(model.skipped_names)
        model.ranker, model.capitals, model.stops = ranker, capitals, stops
        held_out.append(model)
    list(steps)
    return Fitted(Model(manifest, parts), gold, held_out)


def add_as_annotated(own: Parts, parts: Parts) -> None:
    """Add the files in which the gold's convention differs."""
    files = own.files.items()
    parts.files |= {AS_ANNOTATED + n: data for n, data in files if data != parts.files.get(n)}


def cross_validate(
    gold: list[list[Post]], normalizers: Iterable[Normalizer], case_sensitive: bool
) -> dict[str, float]:
    """ERR and MFR's, with a normalizer for each fold. Neither is defined if nothing changes."""
    rows = [(0, 0, 0, 0)]
    for number, (posts, normalizer) in enumerate(zip(gold, normalizers, strict=True)):
        others = redacted(other_folds(gold, number), normalizer.model.language.profile.tokenizer)
        baseline = learn_baseline(list(others), case_sensitive)
        outputs = normalizer.process([post.raw for post in posts])
        for post, output in zip(posts, outputs, strict=True):
            for forms in zip(post.raw, post.norms, output, strict=True):
                raw, norm, predicted = (compared(form, case_sensitive) for form in forms)
                usual = baseline.get(raw, [raw])[0]
                rows.append((raw == norm, raw != norm, predicted == norm, usual == norm))
    left, needed, *correct = np.sum(rows, axis=0).tolist()
    errs = zip(("err", "mfr"), (error_reduction(own, left, needed) for own in correct), strict=True)
    return {name: round(err, 2) for name, err in errs if err is not None}


def precompute(
    model: Model, size: int, progress: Progress = silent, contested: int | None = None
) -> None:
    """Store the shortlists of the commonest words. This changes speed, and no result.

    To know that a word has no rival takes one bit. Of the others, ``contested`` at most are stored.
    """
    if (other := model.as_annotated()) is not model:
        precompute(other, min(size, _PRECOMPUTED_AS_ANNOTATED), progress)
        add_as_annotated(other.parts, model.parts)
    lexicon = model.language.lexicon
    weight = np.maximum(
        lexicon.column("noisy") + 1, np.maximum(lexicon.column("clean"), lexicon.column("listed"))
    )
    for position, share in model.positions.shares.items():
        words, found = lexicon.ranked(weight, int(size * share)), list[Candidates]()
        for start in progress(range(0, len(words), _WORDS_A_STEP), "Shortlisting common words"):
            found += model.shortlister.shortlists(words[start : start + _WORDS_A_STEP], position)
        joined, ranks = Candidates.join(found), dict(zip(words, count()))
        order = np.argsort(list(map(ranks.__getitem__, joined.words))).astype(int)
        dropped = set(pick(joined.words, order[len(order[:contested]) :]))
        known = [word for word in words if word not in dropped]
        StoredShortlists.save(position, known, joined.take(order[:contested]), lexicon, model.parts)
