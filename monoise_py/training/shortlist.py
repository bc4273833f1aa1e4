"""Training the shortlist.

A word's features come from the other folds of the gold data. In sample, the lookup list would hold
every answer, and the models would learn to trust nothing else.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate, Generator
from monoise_py.candidates.proposer import Proposer
from monoise_py.candidates.registry import LEARNED_FROM_GOLD, make_generator
from monoise_py.editing.guards import Guards
from monoise_py.errors import InputError
from monoise_py.features.types import Batch, Reader
from monoise_py.features.words import Pair, Usages, WordFeatures, feature_names
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import Lexicon
from monoise_py.progress import Progress
from monoise_py.ranking.network import Groups, Network
from monoise_py.ranking.shortlist import CLOSING, Shortlist, cut
from monoise_py.ranking.spans import Spans
from monoise_py.text.privacy import is_private
from monoise_py.training.examples import Example
from monoise_py.training.network import MODEL_FOLDS, Table, average, fit_networks
from monoise_py.training.redaction import rare_words
from monoise_py.training.spans import learn_spans

FOLDS = 2 * MODEL_FOLDS  # features are cheap to hold out; networks and forests are fitted on pairs
# When no candidate is right, any choice is an error; but the original is the least harmful.
UNREACHABLE_WEIGHT = 0.3
NOTHING_TO_LEARN = "no change in the gold data can be predicted from the others: annotate more"


@dataclass
class Fold:
    """Some examples, with all that is learned from the gold data learned from the others."""

    examples: list[Example]
    language: Language
    spans: Spans
    answers: dict[str, Counter[str]]
    candidates: dict[str, tuple[list[str], np.ndarray]] = field(default_factory=dict)
    clues: dict[str, np.ndarray] = field(default_factory=dict)  # of the words that meet the gate
    shortlists: dict[str, Shortlist | None] = field(default_factory=dict)


class _Remembered:
    def __init__(self, generator: Generator) -> None:
        self.name = generator.name
        for flag in ("any_token", "is_slow", "insists"):
            setattr(self, flag, getattr(generator, flag, False))
        self._propose = cache(lambda word: list(generator.propose(word)))

    def propose(self, word: str) -> Iterable[Candidate]:
        return self._propose(word)


def learn_annotation(
    examples: list[Example], lexicon: Lexicon | None, related: Annotation | None = None
) -> Annotation:
    rare = rare_words(examples, lexicon)
    pairs = (
        (word, gold)
        for example in examples
        if example.is_gold
        for word, gold in example.pairs()
        if not (word in rare or is_private(word) or is_private(gold))
    )
    return Annotation.learn(pairs, related)


def _answers(examples: list[Example], language: Language, spans: Spans) -> dict[str, Counter[str]]:
    reader = Reader(language, lambda word: None)
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        words = Batch([reader.read(example.chunks)], []).words
        singles = [(i, i + 1, word.key) for i, word in enumerate(words) if word.key]
        for start, end, key in (*singles, *spans.find(words)):
            answer = example.answer(start - 1, end - 1)
            answers[key].update([] if answer is None else [answer])
    return answers


def propose_by_fold(
    examples: list[Example],
    language_of: Callable[[int], Language],
    names: Sequence[str],
    related: Annotation,
    progress: Progress,
) -> list[Fold]:
    shared = cache(lambda language: (dict[str, Generator](), Usages(language)))
    folds = []
    for number in progress(range(FOLDS), "Proposing candidates"):
        own = [example for example in examples if example.fold == number]
        others = [example for example in examples if example.fold != number]
        language = language_of(number)
        annotation = learn_annotation(others, language.lexicon, related)
        generators, usages = shared(language)
        for name in names:
            if name in LEARNED_FROM_GOLD or name not in generators:
                generators[name] = _Remembered(make_generator(name, language, annotation))
        proposer = Proposer(dict(generators))
        spans = learn_spans(annotation, language, "merge" in names)
        fold = Fold(own, language, spans, _answers(own, language, spans))
        for word in fold.answers:
            described = WordFeatures(word, names, usages, annotation)
            clues = described.clues(proposals := proposer.add(word, {}, slow=False))
            if len(proposer.add(word, proposals, slow=True)) > 1:
                fold.candidates[word] = list(proposals), described.rows(proposals)
                if not (annotation.is_changed(word) or proposer.insists(proposals)):
                    fold.clues[word] = clues.astype(np.float32)
        _excuse_clean_text(fold, annotation)
        folds.append(fold)
    return folds


def _excuse_clean_text(fold: Fold, annotation: Annotation) -> None:
    """Edited text need not argue against the gold where a guard will protect it anyway, and
    colloquial text must not where the gold is all but unanimous."""
    guards = Guards(fold.language, annotation.counts.get)

    @cache
    def is_excused(word: str) -> bool:
        golds = {gold: n for gold, n in annotation.counts.get(word, {}).items() if gold != word}
        kept = annotation.counts.get(word, {}).get(word, 0)
        if fold.language.profile.colloquial_clean_text and sum(golds.values()) >= 10 * (kept + 1):
            return True
        if golds:
            return guards.forbid(word, max(golds, key=golds.__getitem__), False)
        regional = Pair._fields.index("regional")
        return word in fold.candidates and bool(fold.candidates[word][1][:, regional].any())

    for example in fold.examples:
        for start, end in () if example.is_gold else list(example.answers):
            if end - start == 1 and is_excused(word := example.key(start, end)):
                del example.answers[start, end]
                fold.answers[word][word] -= 1


def target_weights(candidates: list[str], answers: Counter[str]) -> list[float]:
    weights: list[float] = [answers[text] for text in candidates]
    weights[0] += UNREACHABLE_WEIGHT * (answers.total() - sum(weights))
    return weights


def shortlist_table(folds: list[Fold], generators: Sequence[str]) -> Table:
    """A group for each word of each fold."""
    blocks, numbers = [], []
    targets: list[float] = []
    for number, fold in enumerate(folds):
        for word, (candidates, features) in fold.candidates.items():
            # Common words are easy, and would drown the rare ones if each token counted in full.
            damping = max(1, fold.answers[word].total()) ** 0.5
            targets += (
                weight / damping for weight in target_weights(candidates, fold.answers[word])
            )
            blocks.append(features)
            numbers.append(number % MODEL_FOLDS)
    if not blocks:
        raise InputError(NOTHING_TO_LEARN)
    groups = Groups(np.array([len(block) for block in blocks]))
    return Table(
        feature_names(generators),
        np.concatenate(blocks),
        groups,
        np.array(targets),
        np.array(numbers),
        folds[0].language.code,
    )


def fit_shortlist(folds: list[Fold], generators: Sequence[str], seed: int) -> Network:
    """Fit the network, and give each fold the shortlists of a network that has not seen it."""
    table = shortlist_table(folds, generators)
    networks, scores = fit_networks("shortlist", table, seed)
    by_word = iter(np.split(scores, table.groups.starts[1:]))
    for fold in folds:
        floor, stop = fold.language.profile.shortlist_floor, fold.language.profile.full_stop
        for word, block in fold.candidates.items():
            fold.shortlists[word] = cut(*block, own := next(by_word), floor)
            if stop:
                fold.shortlists[word + CLOSING] = cut(*block, own, floor, stop)
    return average(networks)
