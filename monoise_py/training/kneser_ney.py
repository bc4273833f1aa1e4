"""Interpolated, modified Kneser-Ney estimation, written as ARPA for KenLM."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from monoise_py.training.corpus import END, START, UNKNOWN


@dataclass
class _Order:
    """The distinct n-grams of one length. Contexts and suffixes index the order below."""

    contexts: np.ndarray
    suffixes: np.ndarray
    words: np.ndarray
    counts: np.ndarray
    opens_line: np.ndarray


def _count(symbols: np.ndarray, size: int, order: int) -> list[_Order]:
    words, nothing = np.arange(size), np.zeros(size, int)
    orders = [_Order(nothing, nothing, words, np.bincount(symbols, minlength=size), words == START)]
    ending_here = symbols.astype(np.int64)
    for _ in range(1, order):
        places = 1 + np.flatnonzero((ending_here[:-1] >= 0) & (symbols[:-1] != END))
        keys, first, inverse, counts = np.unique(
            ending_here[places - 1] * size + symbols[places], True, True, True
        )
        contexts, suffixes = keys // size, ending_here[places[first]]
        orders.append(
            _Order(contexts, suffixes, keys % size, counts, orders[-1].opens_line[contexts])
        )
        ending_here = np.full(len(symbols), -1)
        ending_here[places] = inverse
    return orders


def _discounts(counts: np.ndarray) -> np.ndarray:
    """Chen and Goodman's three discounts, held in range where there is too little text."""
    n = np.bincount(np.minimum(counts, 5), minlength=6) + 1.0
    ratio = n[1] / (n[1] + 2 * n[2])
    steps = [np.clip(k - (k + 1) * ratio * n[k + 1] / n[k], 0.1, k - 0.1) for k in (1, 2, 3)]
    return np.array([0, *steps])[np.minimum(counts, 3)]


def estimate(
    symbols: np.ndarray,
    names: Sequence[str],
    order: int,
    max_ngrams: int,
    min_word_count: int = 1,
    decimals: int = 2,
    min_ngram_count: int = 1,
) -> bytes:
    """An ARPA model of ``symbols``. The rarest n-grams are pruned, and their mass backs off."""
    frequent = np.bincount(symbols, minlength=len(names)) >= min_word_count
    frequent[[UNKNOWN, START, END]] = True
    # In alphabetical order the file packs better.
    words = [UNKNOWN, START, END, *sorted(np.flatnonzero(frequent)[3:], key=names.__getitem__)]
    renumbered = np.full(len(names), UNKNOWN, np.int32)
    renumbered[words] = np.arange(len(words))
    vocabulary = [names[word] for word in words]
    orders = _count(renumbered[symbols], len(words), order)

    # One threshold for all orders keeps each n-gram's context and suffix in the model.
    longer = np.sort(np.concatenate([ngrams.counts for ngrams in orders[1:]]))[::-1]
    too_rare = max(longer[max_ngrams] if len(longer) > max_ngrams else 0, min_ngram_count - 1)
    kept = [np.ones(len(words), bool)] + [ngrams.counts > too_rare for ngrams in orders[1:]]

    probabilities, backoffs = [np.array([1 / (len(words) - 1)])], []
    for n, ngrams in enumerate(orders):
        counts = ngrams.counts
        if n + 1 < order:
            continuations = np.bincount(orders[n + 1].suffixes, minlength=len(counts))
            counts = np.where(ngrams.opens_line, counts, continuations)
        counts = counts * (ngrams.words != START)
        contexts = len(probabilities[-1])
        totals = np.maximum(np.bincount(ngrams.contexts, counts, contexts), 1)
        own = (counts - _discounts(counts)) * kept[n] / totals[ngrams.contexts]
        backoffs.append(1 - np.bincount(ngrams.contexts, own, contexts))
        lower = probabilities[-1][ngrams.suffixes]
        probabilities.append(own + backoffs[-1][ngrams.contexts] * lower)

    lines = ["\\data\\", *(f"ngram {n + 1}={keep.sum()}" for n, keep in enumerate(kept))]
    texts = {0: ""}
    for n, ngrams in enumerate(orders):
        rows = np.flatnonzero(kept[n])
        pairs = zip(ngrams.contexts[rows].tolist(), ngrams.words[rows].tolist(), strict=True)
        spelled = [f"{texts[context]} {vocabulary[word]}".lstrip(" ") for context, word in pairs]
        texts = dict(zip(rows.tolist(), spelled, strict=True))
        columns = [_logs(probabilities[n + 1][rows], decimals), spelled]
        if n + 1 < order:
            columns.append(_logs(backoffs[n + 1][rows], decimals))
        lines += ["", f"\\{n + 1}-grams:", *map("\t".join, zip(*columns, strict=True))]
    return "\n".join([*lines, "", "\\end\\", ""]).encode()


def _logs(values: np.ndarray, decimals: int) -> list[str]:
    return [f"{value:g}" for value in (np.log10(values).round(decimals) + 0.0).tolist()]
