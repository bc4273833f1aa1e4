"""Character rewrite rules: what each letter becomes, given the letters around it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import log10

from rapidfuzz.distance import Indel, Levenshtein

from monoise_py.text.spelling import shorten_runs

_START, _END = "\x02", "\x03"
_REACH = 2
_CONTEXTS = [(left, right) for left in range(_REACH + 1) for right in range(_REACH + 1)]
# An unchanged word says less about how letters are rewritten than a changed one does.
_UNCHANGED_WEIGHT = 0.25
_SMOOTHING = 2.0
_RAREST = 1e-3
UNSEEN_REWRITE = -4.0

Rewrites = dict[str, float]


def align(word: str, target: str) -> dict[int, str]:
    """What the changed positions become. An insertion belongs to the position after it."""
    inserted: dict[int, str] = {}
    rewritten: dict[int, str] = {}
    for operation, position, other in Levenshtein.editops(word, target).as_list():
        if operation == "insert":
            inserted[position] = inserted.get(position, "") + target[other]
        else:
            rewritten[position] = target[other] if operation == "replace" else ""
    for position, letters in inserted.items():
        rewritten[position] = letters + rewritten.get(position, word[position : position + 1])
    return rewritten


def _padded(word: str) -> str:
    return f"{_START * _REACH}{word}{_END * (_REACH + 1)}"


class Channel:
    """Learned from word types, not tokens, since its job is words that training never saw."""

    def __init__(self, counts: Mapping[str, Mapping[str, int]]) -> None:
        self._changed: dict[tuple[int, str], dict[str, float]] = defaultdict(dict)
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
        self._respelled, self._kept = self._totals(respelled), self._totals(kept)
        self._estimate = lru_cache(30_000)(self._smooth)
        self._ranked = lru_cache(20_000)(self._rank)

    def _count(self, word: str, gold: str) -> None:
        padded = _padded(word)
        for position, output in align(word, gold).items():
            centre = position + _REACH
            for left, right in _CONTEXTS:
                outputs = self._changed[left, padded[centre - left : centre + right + 1]]
                outputs[output] = outputs.get(output, 0) + 1

    @staticmethod
    def _totals(words: list[str]) -> Counter[str]:
        """How often each string of letters occurs. The padding counts as one letter."""
        text = "".join(words)
        totals: Counter[str] = Counter()
        for length in range(1, 2 * _REACH + 2):
            totals.update(text[i : i + length] for i in range(len(text) - length + 1))
        for length in range(1, _REACH + 2):
            totals[_END * length] = len(words)
        return totals

    def _smooth(self, left: int, window: str) -> Rewrites:
        """The rewrites seen in this context, leaning on those of the next narrower contexts."""
        letter = window[left].strip(_END)
        narrower = []
        if left:
            narrower.append(self._estimate(left - 1, window[1:]))
        if left + 1 < len(window):
            narrower.append(self._estimate(left, window[:-1]))
        total = self._respelled[window] + _UNCHANGED_WEIGHT * self._kept[window]
        mass = dict(self._changed.get((left, window), ()))
        mass[letter] = total - sum(mass.values())
        weight = _SMOOTHING / (len(narrower) or 1)
        for rewrites in narrower or [{letter: 0.99, "": 0.01}]:
            for output, probability in rewrites.items():
                mass[output] = mass.get(output, 0) + weight * probability
        total += _SMOOTHING
        return {out: share / total for out, share in mass.items() if share > _RAREST * total}

    def _rank(self, window: str) -> Rewrites:
        ranked = sorted(self._estimate(_REACH, window).items(), key=lambda pair: -pair[1])
        return {output: log10(probability) for output, probability in ranked}

    def rewrites(self, word: str) -> list[Rewrites]:
        """For each letter and for the word's end: log10 probabilities, likeliest first."""
        padded, width = _padded(word), 2 * _REACH + 1
        return [self._ranked(padded[i : i + width]) for i in range(len(word) + 1)]
