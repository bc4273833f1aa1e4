"""Character rewrite rules: what each letter becomes, given the letters around it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import log10

from rapidfuzz.distance import Indel

from monoise_py.text.keys import edit_operations, shorten_runs

_START, _END = "\x02", "\x03"
_REACH = 2
# Letters to the left and right, from the context that says most to the one that says least.
_CONTEXTS = [(2, 2), (1, 2), (2, 1), (1, 1), (0, 2), (2, 0), (0, 1), (1, 0), (0, 0)]
# An unchanged word says less about how letters are rewritten than a changed one does.
_UNCHANGED_WEIGHT = 0.05
# How many observations the narrower contexts are worth. Fewer trusts rare contexts more.
_SMOOTHING = 10.0
# The chance of a rewrite that is not particular to the letter, and its weight against the letter's
# own.
_ANYWHERE, _POOLING = 0.2, 0.5
_RAREST = 1.5e-3  # rarer rewrites are dropped, which speeds up the search
UNSEEN_REWRITE = -4.0

Rewrites = dict[str, float]


def align(word: str, target: str) -> dict[int, str]:
    """What the changed positions become. An insertion belongs to the position after it."""
    inserted: dict[int, str] = {}
    rewritten: dict[int, str] = {}
    for operation, position, other in edit_operations(word, target):
        if operation == "insert":
            inserted[position] = inserted.get(position, "") + target[other]
        else:
            rewritten[position] = target[other] if operation == "replace" else ""
    for position, letters in inserted.items():
        rewritten[position] = letters + rewritten.get(position, word[position : position + 1])
    return rewritten


def changed_runs(word: str, changes: dict[int, str]) -> list[tuple[str, str]]:
    """The changes of an alignment, with neighbouring ones joined: ``ue`` -> ``ü``."""
    runs: list[tuple[str, str]] = []
    for position in sorted(changes):
        letter, output = word[position : position + 1] or _END, changes[position]
        if position - 1 in changes:
            runs[-1] = runs[-1][0] + letter, runs[-1][1] + output
        else:
            runs.append((letter, output))
    return runs


def _padded(word: str) -> str:
    return f"{_START * _REACH}{word}{_END * (_REACH + 1)}"


class Channel:
    """Learned from word types, not tokens, since its job is words that training never saw."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        self._changed: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
        self._inserted: Counter[str] = Counter()
        self._runs: Counter[tuple[str, str]] = Counter()
        respelled: list[str] = []
        kept: list[str] = []
        for raw, golds in counts.items():
            word = shorten_runs(raw)
            for gold in golds:
                if gold == raw:
                    kept.append(_padded(word))
                elif gold.startswith(word) or Indel.normalized_similarity(word, gold) > 0.4:
                    respelled.append(_padded(word))
                    self._count(word, gold)
        self._totals = {window: _UNCHANGED_WEIGHT * n for window, n in self._windows(kept).items()}
        for window, count in self._windows(respelled).items():
            self._totals[window] = self._totals.get(window, 0) + count
        # A context seen less would hardly move the estimate, and only take time and memory.
        self._totals = {window: total for window, total in self._totals.items() if total >= 1}
        self._estimate = lru_cache(20_000)(self._smooth)
        self.rewrites = lru_cache(4)(self._rewrites)  # the search and the features both ask

    def _count(self, word: str, gold: str) -> None:
        padded, changes = _padded(word), align(word, gold)
        self._runs.update(changed_runs(word, changes))
        for position, output in changes.items():
            centre = position + _REACH
            if len(output) == 2 and output[1] == padded[centre]:
                self._inserted[output[0]] += 1
            for left, right in _CONTEXTS:
                outputs = self._changed[left, padded[centre - left : centre + right + 1]]
                outputs[output] = outputs.get(output, 0) + 1

    @staticmethod
    def _windows(words: list[str]) -> Counter[str]:
        """How often each string of letters occurs. The padding counts as one letter."""
        text = "".join(words)
        totals: Counter[str] = Counter()
        for length in range(1, 2 * _REACH + 2):
            totals.update([text[i : i + length] for i in range(len(text) - length + 1)])
        for length in range(1, _REACH + 2):
            totals[_END * length] = len(words)
        return totals

    def _unseen(self, letter: str) -> Rewrites:
        """What may happen to any letter: a deletion, or one of the usual insertions before it."""
        total = self._inserted.total() + 1
        rewrites = {
            added + letter: _ANYWHERE * n / total for added, n in self._inserted.most_common(8)
        }
        return {**rewrites, "": _ANYWHERE / 4, letter: 1 - _ANYWHERE}

    def _smooth(self, left: int, window: str) -> tuple[Rewrites, Rewrites]:
        """The rewrites in a context that training saw, leaning on the next narrower contexts.

        They come as probabilities and, likeliest first, as log10 probabilities.
        """
        letter = window[left].strip(_END)
        narrower = []
        if left:
            narrower.append(self._estimate(left - 1, window[1:])[0])
        if left + 1 < len(window):
            narrower.append(self._estimate(left, window[:-1])[0])
        total = self._totals.get(window, 0)
        mass = dict(self._changed.get((left, window), ()))
        mass[letter] = total - sum(mass.values())
        smoothing = _SMOOTHING if narrower else _SMOOTHING + _POOLING * total
        weight = smoothing / (len(narrower) or 1)
        for rewrites in narrower or [self._unseen(letter)]:
            for output, probability in rewrites.items():
                mass[output] = mass.get(output, 0) + weight * probability
        total += smoothing
        ranked = sorted(mass, key=mass.__getitem__, reverse=True)
        shares = {
            output: mass[output] / total for output in ranked if mass[output] > _RAREST * total
        }
        return shares, {output: log10(share) for output, share in shares.items()}

    def run_scores(self, word: str, changes: dict[int, str]) -> tuple[int, int, float]:
        """How many runs of changes there are, the rarest one's count, and their log10 chance."""
        runs = changed_runs(word, changes)
        counts = [self._runs.get(run, 0) for run in runs]
        chance = 1.0
        for (letters, _), count in zip(runs, counts, strict=True):
            chance *= (count + 0.05) / (max(count, self._totals.get(letters, 0)) + 5)
        return len(runs), min(counts, default=0), log10(max(chance, 1e-10))

    def _rewrites(self, word: str) -> list[Rewrites]:
        """For each letter and for the word's end: log10 probabilities, likeliest first."""
        padded, seen, found = _padded(word), self._totals, []
        for centre in range(_REACH, _REACH + len(word) + 1):
            for left, right in _CONTEXTS:
                if (window := padded[centre - left : centre + right + 1]) in seen:
                    break
            found.append(self._estimate(left, window)[1])
        return found
