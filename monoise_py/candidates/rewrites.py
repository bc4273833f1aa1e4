"""Character rewrite rules: what each letter becomes, given the letters around it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from monoise_py.arrays import Groups, find, lengths, spread
from monoise_py.candidates.alignment import END, Changes, align
from monoise_py.text.keys import by_line, shorten_runs

_START = "\x02"
# At the end of a rewrite, the letter itself. So one rewrite, an insertion, serves every letter.
SAME = "\x01"
_REACH = 2
# Letters to the left and right, from the context that says least to the one that says most.
_SHAPES = [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (2, 1), (1, 2), (2, 2)]
# For each length of a run of letters, the shape that covers it and how far in its centre is.
_RUN_SHAPES, _RUN_CENTRES = np.array([0, 0, 2, 4, 7, 8, 0]), np.array([0, 0, 0, 0, 1, 2, 0])
# The contexts of a letter that training never saw, and of a word's end.
_ANY_LETTER, _ANY_END = 0, 1
# An unchanged word says less about how letters are rewritten than a changed one does.
_UNCHANGED_WEIGHT = 0.05
# How many observations the narrower contexts are worth. Fewer trusts rare contexts more.
_SMOOTHING = 10.0
# The chance of a rewrite that is not particular to the letter, and its weight against the letter's
# own.
_ANYWHERE, _POOLING = 0.2, 0.5
_RAREST = 1.5e-3  # rarer rewrites are dropped, which speeds up the search
UNSEEN_REWRITE = -4.0
_UNKNOWN = -(1 << 62)  # the number of a rewrite that no context has

# A context's key is the sum of its letters, each times a number of its own for that shape.
_MIXERS = np.array(
    [
        [
            pow(0x9E3779B97F4A7C15, 10 * shape + offset + 5, 1 << 63) * (-left <= offset <= right)
            for shape, (left, right) in enumerate(_SHAPES)
        ]
        for offset in range(-_REACH, _REACH + 1)
    ]
)

Rewrite = tuple[float, str]  # a log10 probability, and what the letter becomes


class Letters(NamedTuple):
    """The letters of some words, and each word's end, a row each."""

    codes: np.ndarray
    groups: Groups
    keys: np.ndarray  # of the letter's context in each shape

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        before, after = _START * _REACH, END * (_REACH + 1)
        text = before + (after + before).join(words) + after
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.int64)
        groups = Groups(lengths(words) + 1)
        firsts = np.arange(len(groups.of_row)) + 2 * _REACH * groups.of_row
        windows = codes[firsts[:, None] + np.arange(2 * _REACH + 1)]
        return cls(windows[:, _REACH], groups, windows @ _MIXERS)


def _general(letters: Sequence[str], outputs: Sequence[str]) -> list[str]:
    pairs = zip(letters, outputs, strict=True)
    return [output[:-1] + SAME if output[-1:] == letter else output for letter, output in pairs]


class Rewrites:
    """Learned from word types, not tokens, since its job is words that training never saw.

    Contexts and rewrites are numbered. Each context has a run of rewrites, with their shares.
    """

    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        words, golds, kept = [], [], []
        for raw, word in zip(counts, by_line(shorten_runs, list(counts)), strict=True):
            for gold in counts[raw]:
                if gold == raw:
                    kept.append(word)
                elif gold.startswith(word) or Indel.normalized_similarity(word, gold) > 0.4:
                    words.append(word)
                    golds.append(gold)
        changes = align(words, golds)
        runs = changes.runs()
        self._runs = Counter(zip(runs.old(words), runs.new(golds), strict=True))
        self._numbers = {SAME: 0, "": 1}  # the two ways to leave a letter, or a word's end, alone
        self._start_with_any_letter(outputs := _general(changes.old(words), changes.new(golds)))
        letters = Letters.of(words + kept)
        changed = letters.groups.starts[changes.pairs] + changes.starts
        self._learn(letters, len(words), changed, self._numbered(outputs))
        self._outputs = list(self._numbers)
        self._listed = lru_cache(20_000)(self._list)

    def _numbered(self, outputs: Sequence[str]) -> np.ndarray:
        return np.array([self._numbers.setdefault(o, len(self._numbers)) for o in outputs], int)

    def _start_with_any_letter(self, outputs: list[str]) -> None:
        """What may happen to any letter: a deletion, or one of the usual insertions before it."""
        inserted = Counter(output[0] for output in outputs if output[1:] == SAME)
        usual = {
            letter: _ANYWHERE * count / (inserted.total() + 1)
            for letter, count in inserted.most_common(8)
        }
        of_letter = {letter + SAME: share for letter, share in usual.items()}
        of_letter |= {"": _ANYWHERE / 4, SAME: 1 - _ANYWHERE}
        of_end = usual | {"": 1 - _ANYWHERE}
        self._sizes = lengths([of_letter, of_end])
        self._rewrites = self._numbered([*of_letter, *of_end])
        self._shares = np.array([*of_letter.values(), *of_end.values()])
        self._totals = np.zeros(2)

    def _learn(
        self, letters: Letters, respelled: int, changed: np.ndarray, outputs: np.ndarray
    ) -> None:
        """Estimate the contexts of each shape, leaning on those of the next narrower shapes."""
        is_end, is_kept = letters.codes == ord(END), letters.groups.of_row >= respelled
        contexts: dict[tuple[int, int], np.ndarray] = {}
        keys = []
        for (left, right), column in zip(_SHAPES, letters.keys.T, strict=True):
            found, numbers = np.unique(column, return_inverse=True)
            totals = _UNCHANGED_WEIGHT * np.bincount(numbers, is_kept)
            totals += np.bincount(numbers, ~is_kept)
            examples = np.empty(len(found), int)
            examples[numbers] = np.arange(len(numbers))
            # A context seen less would hardly move the estimate, and only take time and memory.
            seen = totals >= 1
            numbers, examples, totals = (seen.cumsum() - 1)[numbers], examples[seen], totals[seen]
            contexts[left, right] = numbers + len(self._sizes)
            keys.append(found[seen])
            shapes = [shape for shape in ((left - 1, right), (left, right - 1)) if min(shape) >= 0]
            narrower = [contexts[shape][examples] for shape in shapes]
            unchanged = totals - np.bincount(numbers[changed], minlength=len(totals))
            ends = is_end[examples].astype(int)
            counts = [
                (numbers[changed], outputs, np.ones(len(changed))),
                (np.arange(len(totals)), ends, unchanged),
            ]
            smoothing = _SMOOTHING + (0 if narrower else _POOLING) * totals
            self._add(counts, totals, smoothing, narrower or [ends * _ANY_END])
        self._index(np.concatenate(keys))

    def _add(
        self,
        counts: list[tuple[np.ndarray, np.ndarray, np.ndarray]],
        totals: np.ndarray,
        smoothing: np.ndarray,
        narrower: list[np.ndarray],
    ) -> None:
        """``counts`` has arrays of new contexts' numbers, of their rewrites and of weights."""
        starts = self._sizes.cumsum() - self._sizes
        for others in narrower:
            owners = Groups(self._sizes[others]).of_row
            entries = spread(starts[others], self._sizes[others])
            weights = smoothing[owners] / len(narrower) * self._shares[entries]
            counts.append((owners, self._rewrites[entries], weights))
        owners, rewrites, weights = map(np.concatenate, zip(*counts, strict=True))
        keys = owners * len(self._numbers) + rewrites
        order = keys.argsort(kind="stable")  # quick, since it merges sorted runs
        firsts = np.diff(keys[order], prepend=-1).nonzero()[0]
        owners, rewrites = owners[order[firsts]], rewrites[order[firsts]]
        shares = np.add.reduceat(weights[order], firsts) / (totals + smoothing)[owners]
        kept = shares > _RAREST
        self._sizes = np.append(self._sizes, np.bincount(owners[kept], minlength=len(totals)))
        self._rewrites = np.append(self._rewrites, rewrites[kept])
        self._shares = np.append(self._shares, shares[kept])
        self._totals = np.append(self._totals, totals)

    def _index(self, keys: np.ndarray) -> None:
        keys = np.append([-1, -2], keys)
        self._contexts = keys.argsort()
        self._keys = keys[self._contexts]
        groups, scores = Groups(self._sizes), np.log10(self._shares)
        entries = groups.of_row * len(self._numbers) + self._rewrites
        order = entries.argsort(kind="stable")
        self._entries, self._entry_scores = entries[order], scores[order]
        order = (groups.of_row - self._shares).argsort(kind="stable")
        self._starts = np.append(groups.starts, len(order)).data
        self._ranked, self._ranked_scores = self._rewrites[order].data, scores[order].data
        del self._rewrites, self._shares

    def contexts(self, letters: Letters) -> tuple[np.ndarray, np.ndarray]:
        """For each letter: the most telling context that training saw, and that of each shape."""
        seen = find(self._keys, letters.keys, self._contexts, _ANY_LETTER)
        return np.maximum(seen.max(axis=1), letters.codes == ord(END)), seen

    def options(self, words: Sequence[str]) -> Iterator[list[list[Rewrite]]]:
        """For each word, the rewrites of each letter and of its end."""
        contexts = iter(self.contexts(Letters.of(words))[0].tolist())
        for word in words:
            yield list(map(self._listed, word + END, contexts))

    def _list(self, letter: str, context: int) -> list[Rewrite]:
        own = slice(self._starts[context], self._starts[context + 1])
        outputs = [self._outputs[number].replace(SAME, letter) for number in self._ranked[own]]
        return list(zip(self._ranked_scores[own], outputs, strict=True))

    def _scores(self, contexts: np.ndarray, rewrites: np.ndarray) -> np.ndarray:
        entries = contexts * len(self._numbers) + rewrites
        return find(self._entries, entries, self._entry_scores, UNSEEN_REWRITE)

    def keep_scores(self, letters: Letters, contexts: np.ndarray) -> np.ndarray:
        """The log10 probability that each letter stays as it is."""
        return self._scores(contexts, letters.codes == ord(END))

    def change_scores(
        self, contexts: np.ndarray, letters: Sequence[str], outputs: Sequence[str]
    ) -> np.ndarray:
        numbers = [self._numbers.get(output, _UNKNOWN) for output in _general(letters, outputs)]
        return self._scores(contexts, np.array(numbers, int))

    def run_counts(
        self, runs: Changes, pairs: Iterable[tuple[str, str]], places: np.ndarray, seen: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How often training made each run of changes, and how often it saw the run's letters."""
        sizes = np.minimum(runs.ends - runs.starts, len(_RUN_SHAPES) - 1)
        totals = self._totals[seen[places + _RUN_CENTRES[sizes], _RUN_SHAPES[sizes]]]
        counts = np.fromiter(map(self._runs.get, pairs, repeat(0)), float)
        return counts, totals * (sizes <= 2 * _REACH + 1)
