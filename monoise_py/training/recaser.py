"""Training the recaser, on the gold data's own words."""

from collections.abc import Iterator

import numpy as np

from monoise_py.parts import Parts
from monoise_py.ranking.context_features import Surroundings
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.recaser import CaseFeatures, count_cases
from monoise_py.text.casing import Case, case_of
from monoise_py.text.spelling import fold
from monoise_py.text.tokenizer import Kind, is_private
from monoise_py.training.examples import Example
from monoise_py.training.forest import fit_forest, to_onnx
from monoise_py.training.network import MODEL_FOLDS
from monoise_py.training.ranker import Ranked

# With fewer changes of case than this share of the answers, the writer's case is simply kept.
MIN_CASE_CHANGES = 0.003
TREES, LEAF = 40, 2


def corrects_case(examples: list[Example]) -> bool:
    changes = answers = 0
    for example in examples:
        for (start, _), gold in example.answers.items() if example.is_gold else ():
            written = example.tokens[start][0]
            changes += gold != written and fold(gold) == fold(written)
            answers += 1
    return changes > MIN_CASE_CHANGES * answers


def _inside_sentences(folds: list[Ranked]) -> Iterator[tuple[str, str]]:
    for example in (example for own in folds for example in own.examples if example.is_gold):
        for (start, _), gold in example.answers.items():
            if start and example.tokens[start - 1][1] is Kind.WORD and not is_private(gold):
                yield from ((fold(word), word) for word in gold.split()[:1])


def _label(written: str, gold: str) -> Case:
    case = case_of(gold.split()[0])
    same = (
        gold == written if fold(gold) == fold(written) else case is case_of(written) is Case.LOWER
    )
    return Case.WRITTEN if same else case


def _rows(ranked: Ranked, features: CaseFeatures) -> tuple[np.ndarray, np.ndarray]:
    words = ranked.batch.words
    golds = {
        first + start: gold
        for example, first in zip(ranked.examples, ranked.batch.starts, strict=True)
        for (start, _), gold in example.answers.items()
    }
    decided = [fold(golds.get(i, "")) for i in range(len(words))]
    places, rows = features.rows(Surroundings(ranked.batch), decided)
    return rows, np.array([_label(words[i].text, golds[i]) for i in places], int)


def fit_recaser(ranked: list[Ranked], seed: int, parts: Parts) -> list[tuple[CaseFeatures, Forest]]:
    """Write the recaser, and return for each fold one that has not seen it."""
    features = [
        CaseFeatures(
            own.language, count_cases(_inside_sentences([r for r in ranked if r is not own]))
        )
        for own in ranked
    ]
    tables = [_rows(*pair) for pair in zip(ranked, features, strict=True)]

    def fit(held_out: int | None) -> bytes:
        used = [t for n, t in enumerate(tables) if n % MODEL_FOLDS != held_out and len(t[1])]
        rows, labels = map(np.concatenate, zip(*used, strict=True))
        return to_onnx(fit_forest(rows, labels, seed, TREES, LEAF), list(Case))

    parts.put_json("cases.json", count_cases(_inside_sentences(ranked)))
    parts.put("recaser.onnx", fit(None))
    forests = [Forest(fit(number)) for number in range(MODEL_FOLDS)]
    return [(own, forests[number % MODEL_FOLDS]) for number, own in enumerate(features)]
