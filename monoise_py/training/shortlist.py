"""Training the shortlist.

A word's features come from the other folds of the gold data. In sample, the lookup list would hold
every answer, and the models would learn to trust nothing else.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from monoise_py.arrays import pick
from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.registry import AnyGenerator, make_proposer
from monoise_py.editing.guards import Guards
from monoise_py.errors import InputError
from monoise_py.features.columns import Inputs
from monoise_py.features.types import Batch
from monoise_py.lexicon.language import Language
from monoise_py.progress import Progress
from monoise_py.ranking.network import Network
from monoise_py.ranking.positions import positions_of
from monoise_py.ranking.reader import Reader
from monoise_py.ranking.screen import DOUBT
from monoise_py.ranking.shortlist import Candidates, Describer, cut
from monoise_py.ranking.spans import Spans
from monoise_py.training.evidence import Evidence
from monoise_py.training.examples import FOLDS, Example, Source
from monoise_py.training.network import Table, fit_networks
from monoise_py.training.spans import learn_spans

# When no candidate is right, any choice is an error; but the original is the least harmful.
UNREACHABLE_WEIGHT = 0.3


class NothingToLearn(InputError):
    def __str__(self) -> str:
        return "no change in the gold data can be predicted from the others: annotate more"


@dataclass
class Fold:
    """Some examples, with all that is learned from the gold data learned from the others."""

    examples: list[Example]
    language: Language
    spans: Spans
    answers: dict[str, Counter[str]]
    candidates: Candidates
    inputs: Inputs  # names the candidates' features
    shortlists: dict[str, Candidates] = field(default_factory=dict)  # in each position
    doubt: float = DOUBT  # as the model's reader will have it

    def _source(self, words: list[str], position: str) -> list[Candidates]:
        found, wanted = self.shortlists[position], set(words)
        return [found.take(np.flatnonzero([word in wanted for word in found.words]))]

    def of_convention(self, as_annotated: bool) -> "Fold":
        """With only the examples of the gold's own convention, or only those of ours."""
        examples = [example for example in self.examples if example.as_annotated == as_annotated]
        answers = _answers(examples, self.language, self.spans)
        found = self.candidates.take(np.flatnonzero([w in answers for w in self.candidates.words]))
        doubt = 0 if as_annotated else DOUBT
        return Fold(examples, self.language, self.spans, answers, found, self.inputs, doubt=doubt)

    def reader(self, are_skipped: Callable[[list[str]], list[bool]] | None = None) -> Reader:
        return Reader(
            self.language, self._source, self.inputs.names, self.spans, are_skipped, self.doubt
        )


def read_examples(reader: Reader, examples: list[Example]) -> Batch:
    return reader.read((example.chunks, example.tags) for example in examples)


def answer_at(
    examples: list[Example], edges: list[int], start: int, end: int
) -> tuple[Example, str | None]:
    """The example that some places of its batch are in, and its answer for them."""
    number = bisect_left(edges, start) - 1
    first = edges[number] + 1
    return examples[number], examples[number].answer(start - first, end - first)


def _answers(examples: list[Example], language: Language, spans: Spans) -> dict[str, Counter[str]]:
    reader = Reader(language, lambda words, position: (), (), spans)
    batch = read_examples(reader, examples)
    keys, edges = pick(batch.types.keys, batch.numbers), batch.edges().tolist()
    singles = [(place, place + 1, key) for place, key in enumerate(keys) if key]
    answers: dict[str, Counter[str]] = defaultdict(Counter)
    for start, end, key in (*singles, *reader.spans(batch)):
        own = answers[key]
        if (answer := answer_at(examples, edges, start, end)[1]) is not None:
            own[answer] += 1
    return answers


def propose_by_fold(
    examples: list[Example],
    language_of: Callable[[int], Language],
    names: Sequence[str],
    evidence: Evidence,
    progress: Progress,
) -> list[Fold]:
    reusable: dict[Language, dict[str, AnyGenerator]] = defaultdict(dict)
    folds, inputs = [], Inputs()
    for number in progress(range(FOLDS), "Proposing candidates"):
        own = [example for example in examples if example.fold == number]
        others = [example for example in examples if example.fold != number]
        language = language_of(number)
        annotation = evidence.annotation(others, language.lexicon, is_final=False)
        proposer = make_proposer(names, language, annotation, reusable[language])
        spans = learn_spans(annotation, language, "merge" in names)
        answers = _answers(own, language, spans)
        found = Describer(proposer, language, annotation, inputs).describe(list(answers))
        folds.append(Fold(own, language, spans, answers, Candidates.join(list(found)), inputs))
        _excuse_clean_text(folds[-1], annotation)
    return folds


def _excuse_clean_text(fold: Fold, annotation: Annotation) -> None:
    """Edited text need not argue against the gold where a guard will protect it anyway."""
    guards, found, regional = Guards(fold.language, annotation), fold.candidates, set()
    if found.texts:
        rows = found.rows[:, fold.inputs.names.index("regional")] > 0
        regional = set(pick(found.words, found.groups.of_row[rows]))

    @cache
    def is_excused(word: str) -> bool:
        golds = {gold: n for gold, n in annotation.counts.get(word, {}).items() if gold != word}
        if golds:
            return guards.forbid(word, max(golds, key=golds.__getitem__), False)
        return word in regional

    for example in fold.examples:
        for start, end in list(example.answers) if example.source is Source.EDITED else ():
            if end - start == 1 and is_excused(word := example.key(start, end)):
                del example.answers[start, end]
                fold.answers[word][word] -= 1


def target_weights(candidates: list[str], answers: Counter[str]) -> list[float]:
    weights: list[float] = [answers[text] for text in candidates]
    weights[0] += UNREACHABLE_WEIGHT * (answers.total() - sum(weights))
    return weights


def shortlist_table(folds: list[Fold]) -> Table:
    """A group for each word of each fold."""
    targets: list[float] = []
    for fold in folds:
        texts, groups, _ = fold.candidates
        for start, size in zip(groups.starts.tolist(), groups.sizes.tolist(), strict=True):
            answers = fold.answers[texts[start]]
            # Common words are easy, and would drown the rare ones if each token counted in full.
            damping = max(1, answers.total()) ** 0.5
            targets += (w / damping for w in target_weights(texts[start : start + size], answers))
    if not targets:
        raise NothingToLearn
    blocks = (
        (own.rows, own.groups) if own.texts else None for own in (f.candidates for f in folds)
    )
    return Table.of_folds(folds[0].inputs.names, blocks, np.array(targets), folds[0].language.code)


def fit_shortlist(folds: list[Fold], seed: int) -> Network:
    """Fit the network, and give each fold the shortlists of a network that has not seen it."""
    final, _, scores = fit_networks("shortlist", shortlist_table(folds), seed)
    ends = np.cumsum([len(fold.candidates.texts) for fold in folds])
    for fold, own in zip(folds, np.split(scores, ends), strict=False):
        found, positions = fold.candidates, positions_of(fold.language)
        for position in positions.shares:
            biased = own + positions.bias(position, found.texts)
            floor = fold.language.profile.shortlist_floor
            fold.shortlists[position] = (
                cut(found, biased, floor, fold.inputs) if found.texts else found
            )
    return final
