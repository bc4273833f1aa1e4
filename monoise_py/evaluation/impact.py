"""What each category of edit does for the next tool (van der Goot 2019).

Isolation is the gain from making only that category's edits. Ablation is the loss from making all
but those.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from monoise_py.errors import InputError
from monoise_py.evaluation import statistics
from monoise_py.evaluation.downstream import Scorer
from monoise_py.evaluation.outcomes import predict
from monoise_py.evaluation.parsers import FolderScorer
from monoise_py.formats.gold_files import read_gold
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.storage.lines import PathLike
from monoise_py.text.clitics import glue
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold

# Each metric on all the posts, and then on each bootstrap sample.
Samples = dict[str, np.ndarray]


class Estimate(NamedTuple):
    """A value and its 95% paired bootstrap interval, which a single post does not have."""

    value: float
    low: float | None
    high: float | None


@dataclass
class Effect:
    """Of some edits, by metric."""

    edits: int
    isolation: dict[str, Estimate]
    ablation: dict[str, Estimate]


@dataclass
class Impact:
    """``effects[source][category]``: of ``gold`` or ``automatic``; ``all`` has every edit.

    ``share`` is automatic normalization's percentage of the gain from gold, on the main metric.
    ``scores`` has each version's: raw, normalized, and where they exist, integrated and gold.
    ``integration`` is what the tool gains by reading all the candidates, and not only the best.
    """

    raw: dict[str, float]
    effects: dict[str, dict[str, Effect]]
    share: Estimate | None
    scores: dict[str, dict[str, float]]
    integration: dict[str, Estimate] | None

    def to_dict(self) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, Estimate):
                return value._asdict()
            return {k: plain(v) for k, v in value.items()} if isinstance(value, dict) else value

        return plain(asdict(self))


def _labels(posts: Sequence[Post]) -> dict[str, str]:
    """Each changed word's commonest label, for posts that are tokenized differently."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        for raw, label in zip(post.raw, post.categories, strict=True):
            if label:
                counts[fold(raw)][label] += 1
    return {raw: found.most_common(1)[0][0] for raw, found in counts.items()}


def _categorize(
    post: Post, norms: Sequence[str], normalizer: Normalizer, labels: dict[str, str]
) -> Iterator[str]:
    """A category for each token, or "". The pieces of a cut-up word share one."""
    sizes = glue(post.raw, post.attached)[1]
    inside = set(range(len(post.raw))) - set(np.cumsum([0, *sizes]).tolist())
    start = 0
    for _, end in edit_groups(post.raw, norms):
        if end in inside:
            continue
        joint = "" if end - 1 in inside else " "
        word, norm = fold(joint.join(post.raw[start:end])), fold(" ".join(norms[start:end]).strip())
        if joint == "" and norm.replace(" ", "").replace("'", "") == word.replace("'", ""):
            norm = norm.replace(" ", "")
        name = ""
        if list(norms[start:end]) != post.raw[start:end]:
            name = (word != norm and labels.get(word)) or normalizer.model.taxonomy.category(
                word, norm
            )
        yield from [name] * (end - start)
        start = end


def impact(
    posts: PathLike | Sequence[Post] | Sequence[Sequence[str]],
    scorer: Scorer,
    normalizer: Normalizer | None = None,
    *,
    categories: PathLike | None = None,
    encoding: str = "utf-8",
    progress: Progress = silent,
) -> Impact:
    """Run the experiment on a gold file, or on lists of tokens, which have no gold side.

    The gold's edits take their labels from ``categories`` or from its own third column, by word.
    The model labels the rest, and its own.
    """
    normalizer = normalizer or Normalizer.load()
    given = (
        posts
        if isinstance(posts, Sequence) and not isinstance(posts, str)
        else read_gold(posts, encoding)
    )
    data = [post if isinstance(post, Post) else Post(list(post), list(post)) for post in given]
    if not data:
        raise InputError("there are no posts to score")
    sources = {"automatic": ([norms for norms, _ in predict(normalizer, data)], dict[str, str]())}
    if any(post.norms != post.raw for post in data):
        labelled = (
            read_gold(categories, encoding) if categories else [p for p in data if p.categories]
        )
        sources = {"gold": ([post.norms for post in data], _labels(labelled)), **sources}

    def measure(version: list[list[str]]) -> Samples:
        return _samples(np.asarray(scorer.statistics(version)), scorer)

    raw = measure([post.raw for post in data])
    versions = {"raw": raw, "normalized": measure(sources["automatic"][0])}
    if isinstance(scorer, FolderScorer):
        versions["integrated"] = _samples(scorer.integrated(), scorer)
    if "gold" in sources:
        versions["gold"] = measure(sources["gold"][0])
    effects, gains = {}, {}
    for source, (outputs, labels) in sources.items():
        names = [
            list(_categorize(post, norms, normalizer, labels))
            for post, norms in zip(data, outputs, strict=True)
        ]
        tokens = [
            list(zip(p.raw, *rest, strict=True))
            for p, *rest in zip(data, outputs, names, strict=True)
        ]
        counts = Counter(name for post in names for name in post if name)
        full = versions["gold" if source == "gold" else "normalized"]
        gains[source] = next(iter(full.values())) - next(iter(raw.values()))
        effects[source] = {
            "all": Effect(counts.total(), _difference(full, raw), _difference(full, raw))
        }
        for category, count in progress(counts.most_common(), f"Scoring {source} edits"):
            only = measure(
                [[norm if n == category else old for old, norm, n in post] for post in tokens]
            )
            rest = measure(
                [[old if n == category else norm for old, norm, n in post] for post in tokens]
            )
            effects[source][category] = Effect(
                count, _difference(only, raw), _difference(full, rest)
            )
    share = None
    if "gold" in gains and gains["gold"][0] > 0:
        share = _estimate(100 * gains["automatic"] / np.maximum(gains["gold"], 1e-9))
    scores = {
        version: {name: float(values[0]) for name, values in own.items()}
        for version, own in versions.items()
    }
    integration = None
    if "integrated" in versions:
        integration = _difference(versions["integrated"], versions["normalized"])
    return Impact(scores["raw"], effects, share, scores, integration)


def _samples(rows: np.ndarray, scorer: Scorer) -> Samples:
    samples = statistics.resample(rows, scorer.metrics)
    totals = scorer.metrics(rows.sum(axis=0))
    return {name: np.append(value, samples[name]) for name, value in totals.items()}


def _estimate(values: np.ndarray) -> Estimate:
    low, high = statistics.interval(values[1:]) or (None, None)
    return Estimate(float(values[0]), low, high)


def _difference(one: Samples, other: Samples) -> dict[str, Estimate]:
    return {name: _estimate(one[name] - other[name]) for name in one}
