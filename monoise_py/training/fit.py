"""From gold posts and language resources to a model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from monoise_py.editing.options import Options
from monoise_py.lexicon.words import ABSENT
from monoise_py.model import Model
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.ranking.capitals import Capitals
from monoise_py.ranking.reader import looks_like_name
from monoise_py.ranking.shortlist import Candidates
from monoise_py.ranking.stored import StoredShortlists
from monoise_py.scoring import error_reduction
from monoise_py.storage.folder import LANGUAGE
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post, compared
from monoise_py.training.baseline import (
    learn_baseline,
    learn_placeholders,
    save_baseline,
    word_joint,
)
from monoise_py.training.capitals import corrects_case, fit_capitals
from monoise_py.training.categories import fit_categories
from monoise_py.training.examples import FOLDS
from monoise_py.training.material import Material, check_size, other_folds, prepare_folds
from monoise_py.training.ranker import fit_ranker, read_fold
from monoise_py.training.redaction import redacted
from monoise_py.training.shortlist import Fold, fit_shortlist
from monoise_py.training.spans import learn_spans

# The share of the gold's changes that may be given up for the speed of skipping names.
MAX_NAME_CHANGES = 0.012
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


@threadpool_limits.wrap(limits=1)  # so that sums, and with them models, do not depend on the cores
def fit_model(posts: list[Post], material: Material, progress: Progress = silent) -> Model:
    manifest, seed = replace(material.manifest, inputs={}), material.seed
    check_size(posts, manifest.case_sensitive)
    language = material.language_of(posts)
    parts = Parts({n: data for n, data in language.parts.files.items() if n.startswith(LANGUAGE)})
    manifest.placeholders = learn_placeholders(posts, language.profile.tokenizer)
    manifest.word_joint = word_joint(posts)
    gold, folds = prepare_folds(posts, material, progress)
    examples = [example for fold in folds for example in fold.examples]
    manifest.skips_names = _names_stay(gold, folds)
    steps = iter(progress(range(4), "Fitting the models"))
    next(steps)
    parts.put_arrays("shortlist.npz", **fit_shortlist(folds, seed).arrays())
    manifest.inputs["shortlist"] = list(folds[0].inputs.names)
    next(steps)
    ranked = [read_fold(fold, manifest.own_convention) for fold in folds]
    rankers = fit_ranker(ranked, seed, manifest, parts)
    next(steps)
    capitals: Sequence[Capitals | None] = [None] * FOLDS
    if manifest.case_sensitive and corrects_case(examples):
        capitals = fit_capitals(ranked, language.lexicon, seed, manifest, parts)
    next(steps)
    annotation = material.evidence.annotation(examples, language.lexicon, is_final=True)
    spans = learn_spans(annotation, language, "merge" in manifest.generators)
    annotation.save(parts)
    parts.put_json("spans.json", {"phrases": sorted(spans.phrases), "tails": sorted(spans.tails)})
    storable = list(redacted(posts, language.profile.tokenizer))
    save_baseline(storable, manifest.case_sensitive, parts)
    fit_categories(storable, material.evidence.glossary, language, seed, manifest, parts)

    held_out = []
    for fold, ranker, own in zip(folds, rankers, capitals, strict=True):
        model = Model(manifest, parts)
        model.language = fold.language
        model.reader = fold.reader(model.skipped_names)
        model.ranker, model.capitals = ranker, own
        held_out.append(model)
    manifest.scores = {"cross_validated": _cross_validate(gold, held_out, manifest.case_sensitive)}
    next(steps, None)
    return Model(manifest, parts)


def _cross_validate(
    gold: list[list[Post]], models: list[Model], case_sensitive: bool
) -> dict[str, float]:
    """ERR as annotated, and MFR's, with each fold normalized by what the others taught."""
    rows = []
    for number, (posts, model) in enumerate(zip(gold, models, strict=True)):
        others = redacted(other_folds(gold, number), model.language.profile.tokenizer)
        baseline = learn_baseline(list(others), case_sensitive)
        outputs = Normalizer(model, Options(as_annotated=True)).process(
            [post.raw for post in posts]
        )
        for post, output in zip(posts, outputs, strict=True):
            for forms in zip(post.raw, post.norms, output, strict=True):
                raw, norm, predicted = (compared(form, case_sensitive) for form in forms)
                rows.append((raw == norm, predicted == norm, baseline.get(raw, [raw])[0] == norm))
    left, right, mfr = np.sum(rows, axis=0).tolist()
    scores = {}
    for name, correct in (("err", right), ("mfr", mfr)):
        err = error_reduction(correct, left, len(rows) - left)
        assert err is not None  # check_size has found changes
        scores[name] = round(err, 2)
    return scores


def precompute(model: Model, size: int, progress: Progress = silent) -> None:
    """Store the shortlists of the commonest words. This changes speed, and no result."""
    lexicon = model.language.lexicon
    weight = np.maximum(
        lexicon.column("noisy") + 1, np.maximum(lexicon.column("clean"), lexicon.column("listed"))
    )
    for position, share in model.positions.shares.items():
        words, found = lexicon.ranked(weight, int(size * share)), list[Candidates]()
        for start in progress(range(0, len(words), _WORDS_A_STEP), "Shortlisting common words"):
            found += model.shortlister.shortlists(words[start : start + _WORDS_A_STEP], position)
        StoredShortlists.save(position, words, Candidates.join(found), lexicon, model.parts)
