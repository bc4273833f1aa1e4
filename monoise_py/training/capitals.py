"""Training the recaser, on the gold data's own words."""

from collections.abc import Iterator

import numpy as np

from monoise_py.features.context import Surroundings
from monoise_py.lexicon.words import Lexicon
from monoise_py.ranking.capitals import (
    NAMES,
    CaseFeatures,
    CaseRows,
    Recaser,
    count_cases,
    shown_case,
)
from monoise_py.storage.parts import Parts
from monoise_py.text.casing import Case, case_of
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_private
from monoise_py.text.tokenizer import Kind
from monoise_py.training.examples import Example
from monoise_py.training.network import MODEL_FOLDS, Table, average, fit_networks
from monoise_py.training.ranker import Ranked
from monoise_py.training.redaction import rare_words

# With fewer changes of case than this share of the answers, the writer's case is simply kept.
MIN_CASE_CHANGES = 0.003


def corrects_case(examples: list[Example]) -> bool:
    changes = answers = 0
    for example in examples:
        for (start, _), gold in example.answers.items() if example.is_gold else ():
            written = example.tokens[start][0]
            changes += gold != written and fold(gold) == fold(written)
            answers += 1
    return changes > MIN_CASE_CHANGES * answers


def _inside_sentences(folds: list[Ranked], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    examples = [example for own in folds for example in own.examples if example.is_gold]
    rare = rare_words(examples, lexicon)
    for example in examples:
        for (start, _), gold in example.answers.items():
            if start and example.tokens[start - 1][1] is Kind.WORD and not is_private(gold):
                is_needed = fold(gold) not in rare or gold != example.tokens[start][0]
                yield from ((fold(word), word) for word in gold.split()[:1] if is_needed)


def _label(written: str, gold: str) -> Case:
    case = case_of(gold.split()[0])
    return Case.WRITTEN if gold == written or case is shown_case(written) else case


def _rows(ranked: Ranked, features: CaseFeatures) -> tuple[CaseRows | None, np.ndarray]:
    """A fold's rows, and which of them are right."""
    words = ranked.batch.words
    golds = {
        first + start: gold
        for example, first in zip(ranked.examples, ranked.batch.starts, strict=True)
        for (start, _), gold in example.answers.items()
    }
    decided = [fold(golds.get(i, "")) for i in range(len(words))]
    rows = features.rows(Surroundings(ranked.batch), decided) if golds else None
    if rows is None:
        return None, np.zeros(0)
    labels = np.array([_label(words[i].text, golds[i]) for i in rows.places])
    return rows, labels[rows.groups.of_row] == rows.cases


def recaser_table(ranked: list[Ranked]) -> tuple[Table, list[CaseFeatures]]:
    """The rows of all folds, and for each fold the features that the others' gold gives."""
    features = [
        CaseFeatures(
            own.language,
            count_cases(
                _inside_sentences([r for r in ranked if r is not own], own.language.lexicon)
            ),
        )
        for own in ranked
    ]
    found = [_rows(*pair) for pair in zip(ranked, features, strict=True)]
    blocks = [(rows.features, rows.groups) if rows else None for rows, _ in found]
    targets = np.concatenate([right for _, right in found], dtype=float)
    return Table.of_folds(NAMES, blocks, targets, ranked[0].language.code), features


def fit_recaser(ranked: list[Ranked], lexicon: Lexicon, seed: int, parts: Parts) -> list[Recaser]:
    """Write the recaser, and return for each fold one that has not seen it."""
    table, features = recaser_table(ranked)
    parts.put_json("cases.json", count_cases(_inside_sentences(ranked, lexicon)))
    networks, _ = fit_networks("recaser", table, seed)  # a forest on top gained nothing
    parts.put_arrays("recaser.npz", **average(networks).arrays())
    return [Recaser(own, networks[number % MODEL_FOLDS]) for number, own in enumerate(features)]
