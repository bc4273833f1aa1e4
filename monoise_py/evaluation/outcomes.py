"""One row for each gold token. Every score and report is computed from these."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from monoise_py.arrays import pick
from monoise_py.candidates.annotation import SPAN
from monoise_py.errors import InputError
from monoise_py.model import Model
from monoise_py.normalizer import Normalizer
from monoise_py.text.clitics import glue, unglue
from monoise_py.text.edits import share_edits
from monoise_py.text.gold import Post, compared, edit_groups
from monoise_py.text.keys import fold, hashed
from monoise_py.text.token import edits_of
from monoise_py.training.examples import make_example

NEVER_PROPOSED, DROPPED, RANKED_LOW, HELD_BACK = MISSES = (
    "never_proposed",
    "dropped_by_shortlist",
    "ranked_too_low",
    "held_back",  # by a guard or an option
)
UNLABELLED = "unlabelled"


@dataclass(slots=True)
class Outcome:
    """``raw``, ``gold``, ``predicted`` and ``baseline`` are as scoring compares them."""

    post: Post
    place: int
    raw: str
    gold: str
    predicted: str
    baseline: str
    familiarity: str  # unique, ambiguous or new
    category: str = ""  # of the gold's change
    predicted_category: str = ""  # of the system's change
    guessed_category: str = ""  # the classifier's, for the gold's change
    confidence: float | None = None  # for tokens that had a rival
    miss: str = ""
    generators: frozenset[str] | None = None  # those that proposed the gold's change


def predict(
    normalizer: Normalizer, posts: list[Post]
) -> Iterator[tuple[list[str], list[float | None]]]:
    """Each post's norms, and the confidence in those that had a rival."""
    spaced = normalizer.model.language.profile.tokenizer.joint
    glued = [glue(post.raw, post.attached if spaced else []) for post in posts]
    analyses = normalizer.pipe((words for words, _ in glued), analyze=True)
    for post, (words, sizes), tokens in zip(posts, glued, analyses, strict=True):
        starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        firsts = list(accumulate(sizes, initial=0))
        confidences: list[float | None] = [None] * len(post.raw)
        for token in tokens:
            if len(token.candidates) > 1:
                confidences[firsts[bisect_right(starts, token.start) - 1]] = token.confidence
        yield unglue(post.raw, sizes, share_edits(words, edits_of(tokens))), confidences


def align_predictions(gold: list[Post], predicted: list[Post], name: str) -> list[list[str]]:
    """Another system's norms for each gold post. Its tokens must be the gold's."""
    theirs = (
        row for post in predicted for row in zip(post.raw, post.norms, post.lines, strict=True)
    )
    aligned: list[list[str]] = []
    last = 0
    for post in gold:
        aligned.append([])
        for raw, line in zip(post.raw, post.lines, strict=True):
            row = next(theirs, None)
            if row is None:
                raise InputError(
                    f"{name} ends at line {last}, but the gold goes on with {raw!r} at line {line}"
                )
            if compared(row[0], False) != compared(raw, False):
                raise InputError(
                    f"{name}, line {row[2]}: the token is {row[0]!r}, but the gold has "
                    f"{raw!r} at line {line}"
                )
            aligned[-1].append(row[1])
            last = row[2]
    if extra := next(theirs, None):
        raise InputError(
            f"{name}, line {extra[2]}: the token {extra[0]!r} is past the end of the gold"
        )
    return aligned


def _categories(
    raw: Sequence[str], norms: Sequence[str], model: Model, changed: Sequence[bool]
) -> list[str]:
    names = [""] * len(raw)
    for start, end in edit_groups(raw, norms) if any(changed) else ():
        if any(changed[start:end]):
            name = model.taxonomy.category(fold(" ".join(raw[start:end])), fold(norms[start]))
            names[start:end] = [name] * (end - start)
    return names


@lru_cache(1)
def _unchanged(model: Model) -> set[int]:
    """Hashes of the tokens that training saw, and that the baseline leaves out."""
    stored = "unchanged.npz" in model.parts
    return set(model.parts.arrays("unchanged.npz")["hashes"].tolist() if stored else ())


def tabulate(
    post: Post, norms: list[str], model: Model, case_sensitive: bool, labelled: bool
) -> list[Outcome]:
    rows = []
    for place, forms in enumerate(zip(post.raw, post.norms, norms, strict=True)):
        raw, gold, predicted = (compared(form, case_sensitive) for form in forms)
        key = compared(forms[0], model.manifest.case_sensitive)
        seen = model.baseline.get(key, [key] if hashed(key) in _unchanged(model) else [])
        familiarity = "new" if not seen else "unique" if len(seen) == 1 else "ambiguous"
        baseline = compared(seen[0], case_sensitive) if seen else raw
        rows.append(Outcome(post, place, raw, gold, predicted, baseline, familiarity))
    guessed = _categories(post.raw, post.norms, model, [row.gold != row.raw for row in rows])
    made = _categories(post.raw, norms, model, [row.predicted != row.raw for row in rows])
    for row, label, guess, own in zip(rows, post.categories, guessed, made, strict=True):
        if row.gold != row.raw:
            row.guessed_category = guess
            row.category = (
                (label or (guess if guess == "case" else UNLABELLED)) if labelled else guess
            )
        if row.predicted != row.raw:
            row.predicted_category = row.category if row.predicted == row.gold else own
    return rows


def _needed(post: Post, model: Model) -> dict[int, list[tuple[str, str]]]:
    """The gold's changes as the model meets them, under the first gold token of each edit."""
    example = make_example(post, model.language.profile.tokenizer)
    example.separate_stops(model.language.profile.full_stop)
    needed: dict[int, list[tuple[str, str]]] = {}
    for (start, _), (word, gold) in zip(example.answers, example.pairs(), strict=True):
        if word != gold:
            needed.setdefault(example.origins[start], []).append((word, gold))
    return needed


def trace_misses(posts: list[list[Outcome]], normalizer: Normalizer) -> None:
    """Find which generators proposed each gold change, and where misses were lost."""
    model = normalizer.model
    posts = [rows for rows in posts if any(row.gold != row.raw for row in rows)]
    needs = [_needed(rows[0].post, model) for rows in posts]
    traces = _trace({pair for own in needs for pairs in own.values() for pair in pairs}, normalizer)
    for rows, needed in zip(posts, needs, strict=True):
        post = rows[0].post
        for start, end in edit_groups(post.raw, post.norms):
            if start in needed:
                traced = [traces[pair] for pair in needed[start]]
                miss, sources = min(traced, key=lambda pair: MISSES.index(pair[0]))
            elif fold(post.raw[start]) == fold(post.norms[start]) and model.capitals:
                miss, sources = RANKED_LOW, frozenset({"case"})
            elif model.stops and post.norms[start].endswith(model.stops.features.mark):
                miss, sources = RANKED_LOW, frozenset({"full stop"})
            elif post.norms[start] in model.manifest.placeholders.values():
                miss, sources = HELD_BACK, frozenset({"lookup"})
            else:
                miss, sources = NEVER_PROPOSED, frozenset()
            for row in rows[start:end]:
                if row.gold != row.raw:
                    row.generators = sources
                    row.miss = "" if row.predicted == row.gold else miss


def _trace(
    changes: set[tuple[str, str]], normalizer: Normalizer
) -> dict[tuple[str, str], tuple[str, frozenset[str]]]:
    model, traces = normalizer.model, {}
    terms = set[str]().union(*(domain.terms.readings for domain in normalizer.domains))
    words = sorted(
        {w for w, _ in changes if w and (SPAN not in w or model.spans.holds(w) or w in terms)}
    )
    proposed = normalizer.sources(words)
    shortlisted = {
        pair
        for ranker in filter(None, [model, *(domain.ranker for domain in normalizer.domains)])
        for position in ranker.positions.shares
        for found in ranker.shortlists(words, position)
        for pair in zip(pick(found.words, found.groups.of_row), found.texts, strict=True)
    }
    for word, gold in changes:
        miss, sources = NEVER_PROPOSED, frozenset(proposed.get(word, {}).get(gold, ()))
        if (word, gold) in shortlisted:
            is_allowed = normalizer.policy.allows(word.replace(SPAN, " "), gold)
            miss = RANKED_LOW if is_allowed else HELD_BACK
        elif sources:
            miss = DROPPED
        traces[word, gold] = miss, sources
    return traces
