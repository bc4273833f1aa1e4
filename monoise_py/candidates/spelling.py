from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from monoise_py.candidates.generator import Candidate
from monoise_py.language.lexicon import Lexicon
from monoise_py.text.spelling import shorten_runs

LIMIT = 5
# Two edits turn a shorter word into almost anything.
_LENGTH_FOR_TWO_EDITS = 5


class Spelling:
    """Common words within one edit, or two if the first letter is right: ``teh`` -> ``the``."""

    name = "spelling"

    def __init__(self, lexicon: Lexicon, limit: int = LIMIT) -> None:
        self._lexicon = lexicon
        self._limit = limit

    @cached_property
    def _index(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        by_initial, by_rest = defaultdict(list), defaultdict(list)
        for word in sorted(self._lexicon.common, key=len):
            by_initial[word[0]].append(word)
            by_rest[word[1:]].append(word)
        return by_initial, by_rest

    def propose(self, word: str) -> Iterator[Candidate]:
        short = shorten_runs(word)
        if len(short) < 2:
            return
        by_initial, by_rest = self._index
        reach = 1 if len(short) < _LENGTH_FOR_TWO_EDITS or word in self._lexicon else 2
        words = by_initial.get(short[0], [])
        start = bisect_left(words, len(short) - reach, key=len)
        choices = words[start : bisect_left(words, len(short) + reach + 1, start, key=len)]
        for rest in (short, short[1:], short[2:], short[0] + short[2:]):
            choices += by_rest.get(rest, ())
        found = process.extract(short, choices, scorer=OSA.distance, score_cutoff=reach, limit=40)
        scores = {
            text: self._lexicon.facts(text).frequency / 4 - edits
            for text, edits, _ in found
            if text != word
        }
        for text in sorted(scores, key=scores.__getitem__, reverse=True)[: self._limit]:
            yield Candidate(text, scores[text])
