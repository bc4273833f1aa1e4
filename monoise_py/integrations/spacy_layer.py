"""A spaCy embedding layer that reads each token's candidates, weighted by their probability."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.attrs import NORM, ORTH, TAG
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from monoise_py.normalizer import Normalizer
from monoise_py.text.shares import share_candidates
from monoise_py.text.tokenizer import Tokenizer

Embed = Model[list[Doc], list[Floats2d]]
# For the number of each token that is not read as it is written: words, and the weight of each.
Readings = dict[int, list[tuple[str, float]]]
# Where a Doc's user_data has the items of its readings, if whoever made the Doc has found them.
READINGS = "monoise_readings"


def weigh_words(
    form: str, candidates: Sequence[tuple[str, float]], tokenizer: Tokenizer
) -> list[tuple[str, float]]:
    """A candidate's words divide its probability. One with no words leaves the token as it is."""
    weighed = []
    for text, probability in candidates:
        words = (text != form and tokenizer.chunks(text)[0]) or [form]
        weighed += [(word, probability / len(words)) for word in words]
    return weighed


def _find_readings(normalizer: Normalizer, docs: list[Doc]) -> Iterator[Readings]:
    texts = [doc.text for doc in docs]
    for doc, text, analysis in zip(docs, texts, normalizer.process(texts, True), strict=True):
        tokens = [token for token in doc if not token.is_space]
        spans = [(token.idx, token.idx + len(token)) for token in tokens]
        tokenizer = normalizer.tokenizer_of(analysis.model)
        yield {
            tokens[number].i: weigh_words(tokens[number].text, share.candidates, tokenizer)
            for number, share in share_candidates(text, analysis, spans).items()
        }


def _types(docs: list[Doc], readings: list[Readings]) -> tuple[Doc, np.ndarray, np.ndarray, list]:
    """A Doc of the distinct words; each use's word and weight; each token's number of uses."""
    strings, numbers = docs[0].vocab.strings, dict[tuple[int, ...], int]()
    uses, weights, sizes = [], [], []
    for doc, own in zip(docs, readings, strict=True):
        for place, (orth, norm, tag) in enumerate(doc.to_array([ORTH, NORM, TAG]).tolist()):
            # A norm of 0 stands for the word's own.
            keys = [((strings.add(word), 0, tag), weight) for word, weight in own.get(place, ())]
            for key, weight in keys or [((orth, norm, tag), 1.0)]:
                uses.append(numbers.setdefault(key, len(numbers)))
                weights.append(weight)
            sizes.append(len(keys) or 1)
    types = Doc(docs[0].vocab, words=[strings[key[0]] for key in numbers])
    columns: Any = np.array(list(numbers), np.uint64)
    types.from_array([NORM, TAG], columns[:, 1:])
    return types, np.array(uses, np.int32), np.array(weights, np.float32), sizes


def _forward(model: Embed, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    ops: Any = model.ops
    if not any(map(len, docs)):
        return model.layers[0](docs, is_train)
    unread = [doc for doc in docs if READINGS not in doc.user_data]
    if unread and "normalizer" not in model.attrs:
        model.attrs["normalizer"] = model.attrs["load"]()
    found = _find_readings(model.attrs["normalizer"], unread) if unread else iter(())
    readings = [
        dict(doc.user_data[READINGS]) if READINGS in doc.user_data else next(found) for doc in docs
    ]
    types, uses, weights, sizes = _types(docs, readings)
    uses, weights, counts = ops.asarray(uses), ops.asarray(weights)[:, None], ops.asarray1i(sizes)
    (embedded,), backprop_types = model.layers[0]([types], is_train)
    means = ops.reduce_sum(embedded[uses] * weights, counts)

    def backprop(gradients: list[Floats2d]) -> list[Doc]:
        by_use = ops.backprop_reduce_sum(ops.flatten(gradients), counts) * weights
        ops.scatter_add(by_type := ops.alloc2f(*embedded.shape), uses, by_use)
        backprop_types([by_type])
        return []

    return ops.unflatten(means, ops.asarray1i([len(doc) for doc in docs])), backprop


def _initialize(model: Embed, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X, Y)


@registry.architectures("monoise.CandidateEmbed.v1")
def candidate_embed(
    embed: Embed, model: str = "en", options: Mapping[str, Any] | None = None
) -> Embed:
    """``embed`` is any layer that embeds a token without its context, such as MultiHashEmbed."""
    load = partial(Normalizer.load, model, **(options or {}))
    return Model(
        "candidate_embed", _forward, init=_initialize, layers=[embed], attrs={"load": load}
    )
