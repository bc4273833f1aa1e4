"""The words of a language, with what unlabelled text says about each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from monoise_py.storage.parts import Parts

# Fuzzy matches are sought among this many common words: more finds rarer words, and takes longer.
COMMON_WORDS = 40_000
FREQUENCY_STEPS = 4  # a frequency is stored as this many steps for each factor of ten
SHARE_STEPS = 10
_RECENT = 2000


class Facts(NamedTuple):
    """A word's row.

    Frequencies are 0 for an unseen word, else steps of log10(count per billion).
    """

    clean: int = 0
    noisy: int = 0
    listed: int = 0  # in frequency lists
    foreign: int = 0  # in the second language, which is English unless the model has two
    standard: int = 0  # 2 in a dictionary, 1 at home in edited text, else 0
    capitalized: int = 0  # inside sentences: 0 unknown, else 1 + share in SHARE_STEPS
    upper: int = 0
    capitalized_in_posts: int = 0
    next_capitalized: int = 0  # the share of capitals in the word after it, likewise
    word_class: int = 0

    @property
    def is_name(self) -> bool:
        """Whether it nearly always has a capital."""
        return self.capitalized >= SHARE_STEPS

    @property
    def frequency(self) -> float:
        """log10 of the count in a billion words of edited text or of the frequency lists."""
        return max(self.clean, self.listed) / FREQUENCY_STEPS


UNKNOWN = Facts()


class Lexicon:
    """Sorted, folded words. ``word in lexicon`` says whether a word is a standard one."""

    def __init__(self, words: Iterable[str], table: np.ndarray) -> None:
        self.words = tuple(words)  # unlike a list, the garbage collector soon stops visiting it
        self.table = table
        self._rows = table.tobytes()
        # Searching only among words that open alike halves the time.
        self._sections = lru_cache(20_000)(self._section)
        # One word is asked about several times in a row, and common ones again and again.
        self.row = lru_cache(_RECENT)(self._row)
        self.facts = lru_cache(_RECENT)(self._facts)
        self.following = lru_cache(8 * _RECENT)(self._following)

    def __contains__(self, word: str) -> bool:
        return self.facts(word).standard > 0

    def __iter__(self) -> Iterator[str]:
        return (self.words[row] for row in np.flatnonzero(self.column("standard")).tolist())

    def _section(self, opening: str) -> tuple[int, int]:
        return bisect_left(self.words, opening), bisect_left(self.words, opening + "\U0010ffff")

    def _row(self, word: str) -> int | None:
        start, end = self._sections(word[:3])
        row = bisect_left(self.words, word, start, end)
        return row if row < end and self.words[row] == word else None

    def _facts(self, word: str) -> Facts:
        row = self.row(word)
        if row is None:
            return UNKNOWN
        width = len(UNKNOWN)
        return tuple.__new__(Facts, self._rows[row * width : (row + 1) * width])

    def column(self, name: str) -> np.ndarray:
        return self.table[:, Facts._fields.index(name)]

    def _following(self, prefix: str) -> str:
        """The letters that follow a prefix in any word."""
        words, place, letters = self.words, len(prefix), ""
        start, end = self._sections(prefix[:3])
        row = bisect_right(words, prefix, start, end)
        while row < end and words[row].startswith(prefix):
            letters += (letter := words[row][place])
            row = bisect_left(words, f"{prefix}{letter}\U0010ffff", row, end)
        return letters

    def known_length(self, word: str) -> int:
        """How many letters it shares with the word before it: no longer word can be its stem."""
        row = bisect_left(self.words, word, *self._sections(word[:3]))
        return Prefix.similarity(word, self.words[row - 1]) if row else 0

    def ranked(self, weight: np.ndarray, limit: int) -> list[str]:
        """The words of greatest weight, leaving out those of none."""
        rows = np.argsort(-weight.astype(np.int16), kind="stable")[:limit]
        return [self.words[row] for row in rows[weight[rows] > 0].tolist()]

    @cached_property
    def common(self) -> list[str]:
        """The commonest standard words, commonest first."""
        weight = 1 + self.column("clean") + self.column("noisy") + self.column("listed")
        return self.ranked(weight * (self.column("standard") > 0), COMMON_WORDS)

    def save(self, parts: Parts) -> None:
        # Each word is stored as what it adds to the one before, which halves the file.
        shared = [
            Prefix.similarity(*pair) for pair in zip(["", *self.words], self.words, strict=False)
        ]
        endings = "\n".join(word[length:] for word, length in zip(self.words, shared, strict=True))
        parts.put("language/words.txt", endings.encode())
        parts.put_arrays(
            "language/words.npz", shared=np.array(shared, np.uint8), facts=self.table.T.copy()
        )

    @classmethod
    def load(cls, parts: Parts) -> "Lexicon":
        arrays = parts.arrays("language/words.npz")
        endings = parts.get("language/words.txt").decode().split("\n")
        word = ""
        words = [
            word := word[:length] + ending
            for length, ending in zip(arrays["shared"].tobytes(), endings, strict=False)
        ]
        return cls(words, arrays["facts"].T)
