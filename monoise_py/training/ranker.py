"""Training the ranker on out-of-fold shortlists: a network, and a forest that gets its opinion."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle, pairwise

import numpy as np

from monoise_py.arrays import Groups
from monoise_py.features.columns import Inputs
from monoise_py.features.context import ContextFeatures, InContext
from monoise_py.features.counts import BIGRAM_TEMPLATES, Counts, bigram_keys
from monoise_py.features.types import Batch
from monoise_py.lexicon.language import Language
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.ranker import Ranker, calibrate, forest_rows
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.keys import hashed
from monoise_py.text.tokenizer import symbol
from monoise_py.training.examples import Example, Source
from monoise_py.training.forest import fit_forest, to_onnx
from monoise_py.training.network import MODEL_FOLDS, Table, fit_networks
from monoise_py.training.shortlist import (
    Fold,
    NothingToLearn,
    answer_at,
    read_examples,
    target_weights,
)

# More trees and smaller leaves cost speed and size, and gained next to nothing in cross-validation.
TREES, LEAF, _ROWS_PER_LEAF_ROW = 24, 4, 16_000
FEATURES = 0.2  # the share that a split chooses from: more is surer, and slower to fit
# Synthetic noise makes errors commoner than they are, and a missed edit costs less than damage. So
# it counts this much to leave a standard word that is seldom confused, and a digit.
DAMAGE_WEIGHT, DIGIT_WEIGHT = 1.5, 9


@dataclass
class Ranked:
    """A fold's tokens that have rivals."""

    examples: list[Example]
    language: Language
    batch: Batch
    described: list[InContext]
    targets: list[float]
    gold: list[Example]  # what contexts and cases are counted in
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


def _weight(word: str, answer: str | None, language: Language) -> float:
    """Of a token, in a model that has our own convention."""
    if answer != word:
        return 1
    if word.isdigit():
        return DIGIT_WEIGHT
    is_confused = word in language.confusions and len(word) > 1
    return DAMAGE_WEIGHT if word in language.lexicon and not is_confused else 1


def read_fold(fold: Fold, weighs: bool = False) -> Ranked:
    reader, examples, context = fold.reader(), fold.examples, ContextFeatures(fold.language)
    batch = read_examples(reader, examples)
    edges, described, targets = batch.edges().tolist(), [], list[float]()
    keys = list[np.ndarray]()
    for slots in reader.slots(batch):
        is_right = list[bool]()
        places = np.array([slots.starts, slots.ends, slots.groups.starts, slots.groups.sizes])
        for start, end, row, size in places.T.tolist():
            example, answer = answer_at(examples, edges, start, end)
            answers = Counter([] if answer is None else [answer])
            weights = target_weights(slots.texts[row : row + size], answers)
            is_right += (example.source is Source.GOLD and weight == 1 for weight in weights)
            scale = _weight(slots.texts[row], answer, fold.language) if weighs else 1
            targets += (scale * weight for weight in weights)
        described.append(context.describe(batch, slots))
        if (own := described[-1].keys) is not None:
            keys.append(own[is_right, BIGRAM_TEMPLATES:].ravel())
    counted = [example for example in examples if example.source is Source.GOLD]
    keys.append(_bigram_keys(counted if context.counts_gold else []))
    return Ranked(examples, fold.language, batch, described, targets, counted, np.concatenate(keys))


def _counts(ranked: list[Ranked], held_out: Ranked | None) -> Counts:
    return Counts.learn(np.concatenate([fold.gold_keys for fold in ranked if fold is not held_out]))


def ranker_table(ranked: list[Ranked]) -> Table:
    targets, inputs = np.concatenate([fold.targets for fold in ranked]), Inputs()
    if not targets.any():
        raise NothingToLearn

    def block(fold: Ranked) -> tuple[np.ndarray, Groups]:
        counts = _counts(ranked, fold)
        rows = [inputs.select(each.counted(counts)) for each in fold.described]
        sizes = [each.groups.sizes for each in fold.described]
        return np.concatenate(rows, dtype=np.float32), Groups(np.concatenate(sizes))

    blocks = [block(fold) if fold.described else None for fold in ranked]
    return Table.of_folds(inputs.names, blocks, targets, ranked[0].language.code)


def _sharpness(votes: np.ndarray, groups: Groups, right: np.ndarray, labelled: np.ndarray) -> float:
    """The exponent under which the winners' probabilities come closest to their accuracy."""
    winners = groups.starts + groups.winners(votes)
    winners = winners[labelled[winners]]

    def brier_score(sharpness: float) -> float:
        return np.mean((calibrate(votes, groups, sharpness)[winners] - right[winners]) ** 2)

    return min((step / 20 for step in range(10, 31)), key=brier_score)


def fit_ranker(ranked: list[Ranked], seed: int, manifest: Manifest, parts: Parts) -> list[Ranker]:
    """Write the ranker, and return for each fold one that has not seen it."""
    table = ranker_table(ranked)
    fitted = fit_networks("ranker", table, seed)
    groups, rows = table.groups, forest_rows(table.features, fitted.scores, table.groups)
    right, labelled = table.targets >= 1, groups.total(table.targets) > 0
    weights = np.maximum(groups.total(table.targets), 1)
    leaf = max(min(LEAF, 1 + len(rows) // 200), len(rows) // _ROWS_PER_LEAF_ROW)

    def fit(held_out: np.ndarray, trees: int) -> bytes:
        used = labelled & ~held_out if (labelled & ~held_out).any() else labelled
        return to_onnx(
            fit_forest(rows[used], right[used], seed, trees, leaf, FEATURES, weights[used]), [1]
        )

    forests, votes = [], np.zeros(len(rows))
    for number in range(MODEL_FOLDS):
        held_out = table.folds[groups.of_row] == number
        forests.append(Forest(fit(held_out, 2 * TREES // 3)))
        if held_out.any():
            votes[held_out] = forests[-1].predict(rows[held_out])[:, 0]
    sharpness = _sharpness(votes, groups, right, labelled)
    manifest.inputs["ranker"], counts = list(table.names), _counts(ranked, None)
    steps = np.diff(counts.keys, prepend=np.uint32(0))  # sorted keys pack better as differences
    parts.put_arrays("contexts.npz", steps=steps, counts=counts.counts)
    parts.put_arrays("ranker.npz", sharpness=sharpness, **fitted.final.arrays())
    parts.put("ranker.onnx", fit(np.zeros(len(rows), bool), TREES))
    stages = zip((_counts(ranked, fold) for fold in ranked), cycle(fitted.by_fold), cycle(forests))
    return [Ranker(Inputs(table.names), *stage, sharpness) for stage in stages]
