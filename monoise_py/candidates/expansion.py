from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from monoise_py.candidates.generator import Candidate
from monoise_py.language.lexicon import Lexicon

LIMIT = 3
_WORDS = 4000  # only very common words are shortened so freely


class Expansion:
    """Common words that hold this one's letters, in order: ``jmd`` -> ``jemand``."""

    name = "expansion"

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self._lexicon.common[:_WORDS]:
            index[word[0]].append(word)
        return index

    def propose(self, word: str) -> Iterator[Candidate]:
        choices = self._by_initial.get(word[0], ()) if len(word) > 1 else ()
        found = process.extract(
            word, choices, scorer=LCSseq.similarity, score_cutoff=len(word), limit=LIMIT
        )
        return (Candidate(text) for text, _, _ in found if text != word)
