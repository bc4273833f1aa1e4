"""Training the choice of capitals, on the gold data's own words."""

from collections.abc import Iterator

import numpy as np

from monoise_py.arrays import Groups, pick
from monoise_py.features.case import CaseFeatures, count_cases, shown_case
from monoise_py.features.columns import Inputs
from monoise_py.features.traits import Traits
from monoise_py.lexicon.words import Lexicon
from monoise_py.ranking.capitals import Capitals
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.casing import Case, case_of
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_private
from monoise_py.text.tokenizer import Kind
from monoise_py.training.examples import Example, Source
from monoise_py.training.network import MODEL_FOLDS, Table, fit_networks
from monoise_py.training.ranker import Ranked
from monoise_py.training.redaction import rare_words

# With fewer changes of case than this share of the answers, the writer's case is simply kept.
MIN_CASE_CHANGES = 0.003


def corrects_case(examples: list[Example]) -> bool:
    changes = answers = 0
    for example in examples:
        for (start, _), gold in example.answers.items() if example.source is Source.GOLD else ():
            written = example.tokens[start][0]
            changes += gold != written and fold(gold) == fold(written)
            answers += 1
    return changes > MIN_CASE_CHANGES * answers


def _inside_sentences(folds: list[Ranked], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    examples = [example for own in folds for example in own.gold]
    rare = rare_words(examples, lexicon)
    for example in examples:
        for (start, _), gold in example.answers.items():
            if start and example.tokens[start - 1][1] is Kind.WORD and not is_private(gold):
                is_needed = fold(gold) not in rare or gold != example.tokens[start][0]
                yield from ((fold(word), word) for word in gold.split()[:1] if is_needed)


def _label(written: str, gold: str) -> Case:
    case = case_of(gold.split()[0])
    return Case.WRITTEN if gold == written or case is shown_case(written) else case


def _rows(
    ranked: Ranked, features: CaseFeatures, inputs: Inputs
) -> tuple[tuple[np.ndarray, Groups] | None, list[bool]]:
    """A fold's rows, and which of them are right."""
    batch = ranked.batch
    golds = {
        edge + 1 + start: gold
        for example, edge in zip(ranked.examples, batch.edges().tolist(), strict=False)
        for (start, _), gold in example.answers.items()
        if example.teaches_case
    }
    texts, blocks, sizes, right = pick(batch.types.texts, batch.numbers), [], [], []
    decided = [fold(golds.get(place, "")) for place in range(len(texts))]
    for rows in features.describe(batch, decided):
        labels = np.array([_label(texts[i], golds[i]) for i in rows.places.tolist()])
        right += (labels[rows.groups.of_row] == rows.cases).tolist()
        blocks.append(inputs.select(rows.columns))
        sizes.append(rows.groups.sizes)
    return (np.concatenate(blocks), Groups(np.concatenate(sizes))) if blocks else None, right


def capitals_table(ranked: list[Ranked]) -> tuple[Table, list[CaseFeatures]]:
    """The rows of all folds, and for each fold the features that the others' gold gives."""
    features, inputs = [], Inputs()
    for own in ranked:
        others, lexicon = [each for each in ranked if each is not own], own.language.lexicon
        counts = count_cases(_inside_sentences(others, lexicon))
        features.append(CaseFeatures(own.language, counts, Traits(lexicon)))
    found = [_rows(*pair, inputs) for pair in zip(ranked, features, strict=True)]
    targets = np.array([each for _, right in found for each in right], float)
    blocks = (block for block, _ in found)
    return Table.of_folds(inputs.names, blocks, targets, ranked[0].language.code), features


def fit_capitals(
    ranked: list[Ranked], lexicon: Lexicon, seed: int, manifest: Manifest, parts: Parts
) -> list[Capitals]:
    """Write the stage, and return for each fold one that has not seen it."""
    table, features = capitals_table(ranked)
    manifest.inputs["capitals"] = list(table.names)
    parts.put_json("cases.json", count_cases(_inside_sentences(ranked, lexicon)))
    final, networks, _ = fit_networks("capitals", table, seed)  # a forest on top gained nothing
    parts.put_arrays("capitals.npz", **final.arrays())
    return [
        Capitals(own, Inputs(table.names), networks[number % MODEL_FOLDS])
        for number, own in enumerate(features)
    ]
