"""Training the ranker on out-of-fold shortlists."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from monoise_py.errors import InputError
from monoise_py.features.context import (
    BIGRAM_TEMPLATES,
    NAMES,
    Counts,
    Rows,
    Slot,
    Surroundings,
    bigram_keys,
)
from monoise_py.features.types import Batch, Reader, hashed
from monoise_py.features.words import feature_names
from monoise_py.lexicon.language import Language
from monoise_py.ranking.ranker import Ranker, find_slots
from monoise_py.storage.parts import Parts
from monoise_py.text.tokenizer import symbol
from monoise_py.training.examples import Example
from monoise_py.training.network import MODEL_FOLDS, Table
from monoise_py.training.shortlist import NOTHING_TO_LEARN, Fold, target_weights
from monoise_py.training.stack import fit_stack


@dataclass
class Ranked:
    """A fold's tokens that have rivals."""

    examples: list[Example]
    language: Language
    batch: Batch
    slots: list[Slot]
    rows: Rows | None
    targets: np.ndarray
    gold_keys: np.ndarray


def _bigram_keys(examples: list[Example]) -> np.ndarray:
    pairs: list[tuple[int, int]] = []
    for example in examples:
        numbers = [0]
        for place, token in enumerate(example.tokens):
            answer = example.answer(place, place + 1)
            unchanged = answer is None or answer == example.key(place, place + 1)
            numbers += map(hashed, [symbol(*token)] if unchanged else str(answer).split())
        pairs += pairwise([*numbers, 0])
    return bigram_keys(np.array(pairs, np.uint64).reshape(-1, 2))


def read_fold(fold: Fold) -> Ranked:
    reader = Reader(fold.language, fold.shortlists.get)
    examples = fold.examples
    batch = Batch([reader.read(e.chunks) for e in examples], [e.tags for e in examples])
    slots = find_slots(batch, reader, fold.spans)
    targets: list[float] = []
    is_gold: list[bool] = []
    for start, end, contest in slots:
        post = batch.post_of(start)
        answer = examples[post].answer(start - batch.starts[post], end - batch.starts[post])
        targets += target_weights(contest.candidates, Counter([] if answer is None else [answer]))
        is_gold += [examples[post].is_gold] * len(contest.candidates)
    keys = _bigram_keys([example for example in examples if example.is_gold])
    rows = Rows(Surroundings(batch), slots, fold.language) if slots else None
    if rows:
        right = (np.array(targets) == 1) & is_gold
        keys = np.append(keys, rows.keys[right, BIGRAM_TEMPLATES:])
    return Ranked(examples, fold.language, batch, slots, rows, np.array(targets), keys)


def _counts(ranked: list[Ranked], held_out: Ranked | None) -> Counts:
    return Counts.learn(np.concatenate([fold.gold_keys for fold in ranked if fold is not held_out]))


def ranker_table(ranked: list[Ranked], generators: Sequence[str]) -> Table:
    targets = np.concatenate([fold.targets for fold in ranked])
    if not targets.any():
        raise InputError(NOTHING_TO_LEARN)
    blocks = (
        (fold.rows.features(_counts(ranked, fold)), fold.rows.groups) if fold.rows else None
        for fold in ranked
    )
    names = [*feature_names(generators), "shortlist", *NAMES]
    return Table.of_folds(names, blocks, targets, ranked[0].language.code)


def fit_ranker(
    ranked: list[Ranked], generators: Sequence[str], seed: int, parts: Parts
) -> list[tuple[Counts, Ranker]]:
    """Write the ranker, and return for each fold one that has not seen it."""
    rankers = fit_stack("ranker", ranker_table(ranked, generators), seed, parts)
    counts = _counts(ranked, None)
    steps = np.diff(counts.keys, prepend=np.uint32(0))  # sorted keys pack better as differences
    parts.put_arrays("contexts.npz", steps=steps, counts=counts.counts)
    return [(_counts(ranked, fold), rankers[n % MODEL_FOLDS]) for n, fold in enumerate(ranked)]
