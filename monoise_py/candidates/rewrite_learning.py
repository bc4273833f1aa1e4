"""Learning the character rewrites, from word types: their job is words that training never saw."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Indel

from monoise_py.arrays import Groups, lengths, spread
from monoise_py.candidates.alignment import END, align
from monoise_py.candidates.rewrites import ANY_END, SAME, SHAPES, Letters, Rewrites, general
from monoise_py.text.keys import by_line, shorten_runs

# An unchanged word says less about how letters are rewritten than a changed one does.
_UNCHANGED_WEIGHT = 0.05
# How many observations the narrower contexts are worth. Fewer trusts rare contexts more.
_SMOOTHING = 10.0
# The chance of a rewrite that is not particular to the letter, and its weight against the letter's
# own.
_ANYWHERE, _POOLING = 0.2, 0.5
_RAREST = 1.5e-3  # rarer rewrites are dropped, which speeds up the search


def learn_rewrites(counts: Mapping[str, Mapping[str, int]], least: float = 1) -> Rewrites:
    """A context seen less than ``least`` times is left out, to save time and memory."""
    learner = _Learner(counts, least)
    arrays = {name: getattr(learner, f"_{name}") for name in Rewrites.ARRAYS}
    return Rewrites(list(learner._numbers), learner._runs, arrays)


class _Learner:
    def __init__(self, counts: Mapping[str, Mapping[str, int]], least: float) -> None:
        self._least = least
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
        self._start_with_any_letter(outputs := general(changes.old(words), changes.new(golds)))
        letters = Letters.of(words + kept)
        changed = letters.groups.starts[changes.pairs] + changes.starts
        self._learn(letters, len(words), changed, self._numbered(outputs))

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
        for (left, right), column in zip(SHAPES, letters.keys.T, strict=True):
            found, numbers = np.unique(column, return_inverse=True)
            totals = _UNCHANGED_WEIGHT * np.bincount(numbers, is_kept)
            totals += np.bincount(numbers, ~is_kept)
            examples = np.empty(len(found), int)
            examples[numbers] = np.arange(len(numbers))
            seen = totals >= self._least
            counted = seen[numbers[changed]]
            numbers, examples, totals = (seen.cumsum() - 1)[numbers], examples[seen], totals[seen]
            contexts[left, right] = numbers + len(self._sizes)
            keys.append(found[seen])
            shapes = [shape for shape in ((left - 1, right), (left, right - 1)) if min(shape) >= 0]
            narrower = [contexts[shape][examples] for shape in shapes]
            owners = numbers[changed[counted]]
            unchanged = totals - np.bincount(owners, minlength=len(totals))
            ends = is_end[examples].astype(int)
            counts = [
                (owners, outputs[counted], np.ones(len(owners))),
                (np.arange(len(totals)), ends, unchanged),
            ]
            smoothing = _SMOOTHING + (0 if narrower else _POOLING) * totals
            self._add(counts, totals, smoothing, narrower or [ends * ANY_END])
        self._keys = np.concatenate([[-1, -2], *keys])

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
