from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from rapidfuzz.distance import LCSseq

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.full_forms import lacks_vowels
from monoise_py.lexicon.words import Lexicon
from monoise_py.text.keys import by_line, drop_accents

LIMIT = 3
_WORDS, _LONGEST = 3000, 6  # only common words are abbreviated, and to a few letters
_CONSONANTS = frozenset("bcdfghjklmnpqrstvwxz")


class Abbreviated:
    """Common words that have its letters in their order: ``brng`` -> ``bearing``."""

    name = "abbreviated"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _index(self) -> dict[str, list[tuple[str, str]]]:
        """Each word without its accents and as it is, under its first letter and each other."""
        words, index = self._lexicon.common[:_WORDS], defaultdict(list)
        for bare, word in zip(by_line(drop_accents, words), words, strict=True):
            for letter in set(bare[1:]):
                index[bare[0] + letter].append((bare, word))
        return index

    def propose(self, word: str) -> Iterator[Candidate]:
        bare = drop_accents(word)
        if not 1 < len(bare) <= _LONGEST or (word in self._lexicon and not lacks_vowels(word)):
            return
        fewest = min((self._index.get(bare[0] + letter, ()) for letter in bare[1:]), key=len)
        found = (pair for pair in fewest if LCSseq.similarity(bare, pair[0]) == len(bare))
        scored = []
        for rank, (full, text) in enumerate(islice(found, 4 * LIMIT)):
            lost = sum(map(_CONSONANTS.__contains__, full)) - sum(
                map(_CONSONANTS.__contains__, bare)
            )
            if len(full) > len(bare) + 1:
                scored.append((-(lost + rank / 2 + (full[-1] != bare[-1])) / 4, text))
        for score, text in sorted(scored, reverse=True)[:LIMIT]:
            yield Candidate(text, score)
