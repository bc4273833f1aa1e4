"""The words of a language, with what unlabelled text says about each."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Prefix

from monoise_py.arrays import Strings, find
from monoise_py.lexicon.trie import Trie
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

    @property
    def peak(self) -> int:
        """Its frequency wherever it is commonest, in steps."""
        return max(self.clean, self.noisy, self.listed)


UNKNOWN = Facts()


COLUMN = {name: number for number, name in enumerate(Facts._fields)}
_FREQUENCIES = [COLUMN[name] for name in ("clean", "noisy", "listed")]
_WIDTH = len(COLUMN)
ABSENT = -1  # the row of a word that the lexicon lacks, where all facts are 0


def _hashes(words: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(hash, words), np.int64, len(words))


class Lexicon:
    """Sorted, folded words. ``word in lexicon`` says whether a word is a standard one.

    A word is found by its 64-bit hash, which takes a fifth of the memory of a dict of strings.
    """

    def __init__(self, shared: np.ndarray, endings: str, table: np.ndarray) -> None:
        """Each word is given as how much it shares with the one before it, and what it adds."""
        self._shared, self._endings = shared, endings.encode()
        self.table = np.zeros((len(table) + 1, len(UNKNOWN)), np.uint8)
        self.table[:-1] = table
        self._bytes = self.table.ravel().data
        word = ""
        words = [
            word := word[:length] + ending
            for length, ending in zip(shared.tobytes(), endings.split("\n"), strict=False)
        ]
        self.size = len(words)
        hashes = np.append(_hashes(words), -1)  # which is no string's hash
        self._rows = hashes.argsort().astype(np.int32)
        self._hashes = hashes[self._rows]
        self.words = Strings("\n".join(words).encode()).take  # those of some rows
        # One word is asked about several times in a row, and common ones again and again.
        self.facts = lru_cache(_RECENT)(self._facts)

    @classmethod
    def of(cls, words: Sequence[str], table: np.ndarray) -> "Lexicon":
        shared = list(map(Prefix.similarity, ["", *words], words))
        endings = "\n".join(word[length:] for word, length in zip(words, shared, strict=True))
        return cls(np.array(shared, np.uint8), endings, table)

    @classmethod
    def load(cls, parts: Parts) -> "Lexicon":
        arrays = parts.arrays("language/words.npz")
        return cls(arrays["shared"], parts.get("language/words.txt").decode(), arrays["facts"].T)

    def save(self, parts: Parts) -> None:
        parts.put("language/words.txt", self._endings)
        parts.put_arrays("language/words.npz", shared=self._shared, facts=self.table[:-1].T.copy())

    def __contains__(self, word: str) -> bool:
        return self.facts(word).standard > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.words(self.column("standard").nonzero()[0]))

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Each word's row of ``table``, or ``ABSENT``."""
        return find(self._hashes, _hashes(words), self._rows, ABSENT)

    def row(self, word: str) -> int:
        hashes, key = self._hashes.data, hash(word)
        place = bisect_left(hashes, key, 0, self.size)
        return self._rows.data[place] if hashes[place] == key else ABSENT

    def _facts(self, word: str) -> Facts:
        return self._in_row(self.row(word))

    def all_facts(self, words: Sequence[str]) -> Iterator[Facts]:
        return map(self._in_row, self.rows(words).tolist())

    def at_node(self, node: int) -> Facts:
        return self._in_row(self.trie.rows[node])

    def _in_row(self, row: int) -> Facts:
        if row == ABSENT:
            return UNKNOWN
        return tuple.__new__(Facts, self._bytes[row * _WIDTH : (row + 1) * _WIDTH])

    def describe(self, words: Sequence[str]) -> np.ndarray:
        """A row of facts for each word. ``COLUMN`` has the place of each fact."""
        return self.table.take(self.rows(words), 0)

    def peaks(self, words: Sequence[str]) -> np.ndarray:
        """``Facts.peak`` of each word."""
        return self.describe(words)[:, _FREQUENCIES].max(axis=1)

    def are_standard(self, words: Sequence[str]) -> np.ndarray:
        return self.table[self.rows(words), COLUMN["standard"]] > 0

    def column(self, name: str) -> np.ndarray:
        return self.table[:-1, COLUMN[name]]

    def ranked(self, weight: np.ndarray, limit: int) -> list[str]:
        """The words of greatest weight, leaving out those of none."""
        rows = np.argsort(-weight.astype(np.int16), kind="stable")[:limit]
        return self.words(rows[weight[rows] > 0])

    @cached_property
    def common(self) -> list[str]:
        """The commonest standard words, commonest first."""
        weight = 1 + self.column("clean") + self.column("noisy") + self.column("listed")
        return self.ranked(weight * (self.column("standard") > 0), COMMON_WORDS)

    @cached_property
    def trie(self) -> Trie:
        return Trie.of(self._shared, self._endings.decode())


def frequencies(facts: np.ndarray) -> np.ndarray:
    """``Facts.frequency``, for rows of facts."""
    return np.maximum(facts[:, COLUMN["clean"]], facts[:, COLUMN["listed"]]) / FREQUENCY_STEPS
