from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from monoise_py.arrays import lengths, pick, ranks, spread
from monoise_py.candidates.generator import Proposal
from monoise_py.lexicon.words import Lexicon, frequencies
from monoise_py.text.keys import by_line, shorten_runs

LIMIT = 5
_NEAREST = 40  # the frequencies of no more words than this are compared
# Two edits turn a shorter word into almost anything.
_LENGTH_FOR_TWO_EDITS = 5
_LONGEST = 1000


class _Index(NamedTuple):
    words: np.ndarray  # by their first letter, then by length
    keys: np.ndarray  # both of those, as one number
    letters: np.ndarray  # a bit for each letter that a word has, and one for each that it has twice
    rests: np.ndarray  # the sorted hashes of the words without their first letter
    by_rest: np.ndarray  # and whose each is
    scores: np.ndarray


def _letter_bits(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each word's bits, and its first letter and length as one number."""
    sizes = lengths(words)
    starts = sizes.cumsum() - sizes
    codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
    letters = starts.repeat(sizes) * 64 + (codes & 31)
    letters.sort()
    letters[1:] += 32 * (letters[1:] == letters[:-1])
    bits = np.bitwise_or.reduceat(1 << (letters & 63), starts).view(np.uint64)
    return bits, codes[starts] * _LONGEST + sizes


class Spelling:
    """Common words within one edit, or two if the first letter is right: ``teh`` -> ``the``."""

    name = "spelling"

    def __init__(self, lexicon: Lexicon, limit: int = LIMIT) -> None:
        self._lexicon = lexicon
        self._limit = limit

    @cached_property
    def _index(self) -> _Index:
        letters, keys = _letter_bits(self._lexicon.common)
        order = keys.argsort(kind="stable")
        words = pick(self._lexicon.common, order)
        rests = np.array([hash(word[1:]) for word in words], np.int64)
        by_rest = rests.argsort(kind="stable")
        scores = frequencies(self._lexicon.describe(words)) / 4
        return _Index(
            np.array(words, object), keys[order], letters[order], rests[by_rest], by_rest, scores
        )

    def propose_all(self, words: Sequence[str]) -> Iterator[Proposal]:
        index, shorts = self._index, by_line(shorten_runs, words)
        sizes = lengths(shorts)
        is_long = (sizes >= _LENGTH_FOR_TWO_EDITS) & ~self._lexicon.are_standard(words)
        reaches = 1 + is_long
        owners, found = map(
            np.concatenate,
            zip(self._same_start(shorts, reaches), self._other_start(shorts), strict=True),
        )
        pairs = np.array(shorts, object).take(owners), index.words.take(found)
        edits = np.fromiter(map(OSA.distance, *pairs), int)
        near = ((edits <= reaches[owners]) & (sizes[owners] > 1)).nonzero()[0]
        near = near[np.lexsort((edits[near], owners[near]))]
        near = near[ranks(owners[near]) < _NEAREST]
        scores = index.scores[found[near]] - edits[near]
        order = np.lexsort((-scores, owners[near]))
        texts, last, seen = index.words.take(found[near[order]]), -1, {""}
        for number, text, score in zip(
            owners[near].tolist(), texts, scores[order].tolist(), strict=True
        ):
            if number != last:
                last, seen = number, {words[number]}
            if len(seen) <= self._limit and text not in seen:
                seen.add(text)
                yield number, text, score

    def _same_start(self, words: list[str], reaches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a word and a common one with its first letter, and about its other letters."""
        index, (bits, keys), found = self._index, _letter_bits(words), []
        starts = index.keys.searchsorted(keys - reaches).tolist()
        ends = index.keys.searchsorted(keys + reaches, "right").tolist()
        for own, start, end, reach in zip(bits, starts, ends, reaches.tolist(), strict=True):
            # An edit brings in at most one letter and takes away at most one.
            is_alike = np.bitwise_count(index.letters[start:end] ^ own) <= 2 * reach
            found.append(start + is_alike.nonzero()[0])
        owners, rows = np.arange(len(words)).repeat(lengths(found)), np.concatenate(found)
        theirs, ours = index.letters[rows], bits[owners]
        most = np.maximum(np.bitwise_count(theirs & ~ours), np.bitwise_count(ours & ~theirs))
        is_near = most <= reaches[owners]
        return owners[is_near], rows[is_near]

    def _other_start(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a word and a common one that differs only in its first letter or two."""
        rests = [hash(rest) for w in words for rest in (w, w[1:], w[2:], w[0] + w[2:])]
        starts = self._index.rests.searchsorted(rests)
        sizes = self._index.rests.searchsorted(rests, "right") - starts
        return np.arange(len(rests)).repeat(sizes) // 4, self._index.by_rest[spread(starts, sizes)]
