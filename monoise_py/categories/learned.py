"""Categories learned from a gold file's third column."""

from functools import cached_property

import jellyfish
import numpy as np
from rapidfuzz.distance import OSA, LCSseq, Levenshtein, Postfix, Prefix

from monoise_py.lexicon.language import Language
from monoise_py.ranking.forest import Forest
from monoise_py.storage.parts import Parts
from monoise_py.text.keys import (
    edit_operations,
    is_subsequence,
    shorten_runs,
    skeleton,
    squeeze,
)

_VOWELS = frozenset("aeiou")
_KEYS = {
    key: (column + row / 3, row)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}


def _key_distance(one: str, other: str) -> float:
    (x, y), (other_x, other_y) = _KEYS.get(one, (20, 0)), _KEYS.get(other, (-20, 0))
    return min(abs(x - other_x) + abs(y - other_y), 9)


def pair_features(word: str, replacement: str, language: Language) -> list[float]:
    bare = replacement.replace("'", "").replace(" ", "")
    edits = edit_operations(word, bare)
    added = [bare[j] for kind, _, j in edits if kind == "insert"]
    removed = [word[i] for kind, i, _ in edits if kind == "delete"]
    swapped = [(word[i], bare[j]) for kind, i, j in edits if kind == "replace"]
    start, end = Prefix.similarity(word, bare), Postfix.similarity(word, bare)
    initials = "".join(part[0] for part in replacement.split())
    own, other = language.lexicon.facts(word), language.lexicon.facts(replacement)
    plain = (word + " " + bare).encode("ascii", "ignore").decode().rpartition(" ")
    return [
        *(len(word), len(bare), len(bare) - len(word), len(word) / (len(bare) + 1)),
        *(word.count(" "), replacement.count(" "), replacement.count("'") - word.count("'")),
        *(word == bare, word == initials, LCSseq.similarity(word, initials) / (len(initials) + 1)),
        *(OSA.distance(word, bare), Levenshtein.normalized_distance(word, bare)),
        sorted(word) == sorted(bare),
        *(start, end, len(word) - start, len(bare) - start, len(word) - end, len(bare) - end),
        *(
            is_subsequence(word, bare),
            is_subsequence(bare, word),
            bare.startswith(word.rstrip("s")),
        ),
        *(len(added), len(removed), len(swapped)),
        *(
            sum(letter in _VOWELS for letter in added),
            sum(letter not in _VOWELS for letter in added),
        ),
        sum(a in _VOWELS and b in _VOWELS for a, b in swapped),
        max((_key_distance(*pair) for pair in swapped), default=-1),
        *(squeeze(word) == squeeze(bare), len(word) - len(shorten_runs(word))),
        *(len(word) - len(squeeze(word)), skeleton(squeeze(word)) == skeleton(squeeze(bare))),
        Levenshtein.distance(jellyfish.metaphone(plain[0]), jellyfish.metaphone(plain[2])),
        *(any(map(str.isdigit, word)), sum(letter in _VOWELS for letter in word) / (len(word) + 1)),
        *(ord(text[-1:] or " ") for text in (word, bare, word[:-1], bare[:-1])),
        *(own.standard, own.clean, own.noisy, own.listed, other.noisy, other.noisy - own.noisy),
        language.characters.score(" ".join(plain[0])) / (len(word) + 1),
    ]


class Classifier:
    """A pair that training saw keeps its commonest label. A forest labels the others."""

    def __init__(self, parts: Parts, language: Language) -> None:
        self._parts, self._language = parts, language
        stored = parts.json("categories.json")
        self.names: list[str] = stored["names"]
        self._seen = {(word, replacement): name for word, replacement, name in stored["pairs"]}

    @cached_property
    def _forest(self) -> Forest:
        return Forest(self._parts.get("categories.onnx"))

    def category(self, word: str, replacement: str) -> str:
        if seen := self._seen.get((word, replacement)):
            return seen
        row = np.array([pair_features(word, replacement, self._language)])
        return self.names[self._forest.predict(row).argmax()]
