"""How a candidate goes with its neighbours: by bigrams, word classes and the gold's contexts."""

from functools import lru_cache
from itertools import islice

import numpy as np

from monoise_py.arrays import RowCache, pick
from monoise_py.features.columns import Columns
from monoise_py.features.counts import template_keys
from monoise_py.features.types import EDGE, EDGE_SYMBOLS, Batch, Slots, TypeTable
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import hashed

# A string as its neighbours meet it: its first word from the left, and its last from the right.
# For each of those and for the whole, there is a hash, a word class and two n-gram scores.
_FIRST, _LAST, _WHOLE = range(3)
_SCORES = slice(2, 4)
# The two tokens before a slot, its last one and the two after it, and the side that each shows it.
_NEAR, _FACING = np.arange(5), np.array([_LAST, _LAST, _LAST, _FIRST, _FIRST])
_BEFORE, _AFTER = 1, 3
_tag_number = lru_cache(5000)(hashed)


class NeighbourFeatures:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._sides = RowCache(self._describe_sides)

    def _describe_sides(self, texts: list[str]) -> np.ndarray:
        language, rows = self._language, list[float]()
        clean, noisy = language.clean.score, language.noisy.score
        for text, known in zip(texts, language.lexicon.all_facts(texts), strict=True):
            first = last = whole = (
                hashed(text),
                known.word_class or language.ending(text)[0],
                clean(text, False, False),
                noisy(text, False, False),
            )
            if len(words := text.split()) > 1:
                first, last = (
                    (
                        hashed(w),
                        language.word_class(w),
                        clean(w, False, False),
                        noisy(w, False, False),
                    )
                    for w in (words[0], words[-1])
                )
                if text == EDGE_SYMBOLS:
                    first, last = (0, 0, first[2], first[3]), (0, 0, 0, 0)
            rows += *first, *last, *whole
        return np.array(rows).reshape(len(texts), 3, -1)

    def _describe_types(self, types: TypeTable, numbers: list[int]) -> np.ndarray:
        return self._describe_sides(list(map(types.guesses.__getitem__, numbers)))[:, :_WHOLE]

    def describe(self, batch: Batch, slots: Slots) -> tuple[Columns, np.ndarray]:
        """Some features, and each row's keys in the counts of the gold's contexts."""
        groups, numbers, starts, ends = slots.groups, batch.numbers, slots.starts, slots.ends
        places = np.array([starts - 2, starts - 1, ends - 1, ends, ends + 1])
        places[0] += numbers[places[1]] == EDGE  # nothing is seen past the edge of a passage
        places[-1] -= numbers[ends] == EDGE
        around = numbers[places]
        near = batch.types.described(self._describe_types, around)[_NEAR, :, _FACING]
        near, own = near.take(groups.of_row, 1), self._sides(slots.texts)
        (own_hashes, own_classes), (hashes, classes) = own.T[:2].astype(int), near.T[:2].astype(int)

        tags = classes[:, 1:]
        if batch.tags is not None:
            names = pick(batch.tags, places[1:].T.ravel())
            tags = np.fromiter(map(_tag_number, names), int).reshape(len(starts), -1)[groups.of_row]
        word = groups.first(own_hashes[_WHOLE])
        fields = np.concatenate([own_hashes, [slots.edits, word], hashes.T, tags.T]).T

        affinity = self._language.class_affinity
        alone = own[:, _WHOLE, _SCORES].astype(np.float16)  # as among the word's features
        fit = self._pair_scores(batch.types, around, slots) - near[_BEFORE::2, :, _SCORES] - alone
        whole = fit[0] + fit[1] + alone
        columns: Columns = {
            ("clean_before", "noisy_before"): fit[0],
            "class_before": affinity[classes[:, _BEFORE], own_classes[_FIRST]],
            ("clean_after", "noisy_after"): fit[1],
            "class_after": affinity[own_classes[_LAST], classes[:, _AFTER]],
            ("clean_gain", "noisy_gain"): np.minimum(
                np.maximum(whole - groups.first(whole), -10), 10
            ),
        }
        return columns, template_keys(fields.view(np.uint64))

    def _pair_scores(self, types: TypeTable, around: np.ndarray, slots: Slots) -> np.ndarray:
        """Both models' scores for each text with the word before it, and with the word after."""
        clean, noisy = self._language.clean.score, self._language.noisy.score
        texts, guesses, scores = iter(slots.texts), types.guesses, list[float]()
        neighbours = around[_BEFORE::2].tolist()
        for before, after, size in zip(*neighbours, slots.groups.sizes.tolist(), strict=True):
            opens = before == EDGE
            left = "" if opens else guesses[before].rpartition(" ")[2]
            right = guesses[after].partition(" ")[0]
            for text in islice(texts, size):
                first, second = f"{left} {text}", f"{text} {right}"
                scores += clean(first, opens, False), noisy(first, opens, False)
                scores += clean(second, False, False), noisy(second, False, False)
        return np.array(scores).reshape(-1, 2, 2).swapaxes(0, 1)
