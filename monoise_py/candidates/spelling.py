from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.keys import shorten_runs

LIMIT = 5
# Two edits turn a shorter word into almost anything.
_LENGTH_FOR_TWO_EDITS = 5
_LONGEST = 1000


class _Index(NamedTuple):
    words: np.ndarray  # by their first letter, then by length
    keys: tuple[int, ...]  # both of those, as one number
    letters: np.ndarray  # a bit for each letter that a word has
    initials: dict[str, str]  # the first letters that make a word of each rest


class Spelling:
    """Common words within one edit, or two if the first letter is right: ``teh`` -> ``the``."""

    name = "spelling"

    def __init__(self, lexicon: Lexicon, limit: int = LIMIT) -> None:
        self._lexicon = lexicon
        self._limit = limit

    @cached_property
    def _index(self) -> _Index:
        words = sorted(self._lexicon.common, key=lambda word: (word[0], len(word)))
        lengths = np.array(list(map(len, words)), int)
        codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        letters = np.bitwise_or.reduceat(1 << (codes & 31), lengths.cumsum() - lengths)
        initials: dict[str, str] = {}
        for word in words:
            initials[word[1:]] = initials.get(word[1:], "") + word[0]
        starts = codes[lengths.cumsum() - lengths].astype(int) * _LONGEST + lengths
        return _Index(np.array(words, object), tuple(starts.tolist()), letters, initials)

    def propose(self, word: str) -> Iterator[Candidate]:
        short = shorten_runs(word)
        if len(short) < 2:
            return
        words, keys, letters, initials = self._index
        reach = 1 if len(short) < _LENGTH_FOR_TWO_EDITS or word in self._lexicon else 2
        key = ord(short[0]) * _LONGEST + len(short)
        near = slice(bisect_left(keys, key - reach), bisect_left(keys, key + reach + 1))
        # An edit brings in at most one letter and takes away at most one.
        own = sum({1 << (ord(letter) & 31) for letter in short})
        choices = words[near][np.bitwise_count(letters[near] ^ own) <= 2 * reach].tolist()
        for rest in (short, short[1:], short[2:], short[0] + short[2:]):
            choices += [initial + rest for initial in initials.get(rest, "")]
        found = process.extract(short, choices, scorer=OSA.distance, score_cutoff=reach, limit=40)
        scores = {
            text: self._lexicon.facts(text).frequency / 4 - edits
            for text, edits, _ in found
            if text != word
        }
        for text in sorted(scores, key=scores.__getitem__, reverse=True)[: self._limit]:
            yield Candidate(text, scores[text])
