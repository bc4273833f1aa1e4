from collections.abc import Iterator
from functools import cached_property

from monoise_py.candidates.generator import Candidate
from monoise_py.language.resources import Language

LIMIT = 2


class Split:
    """Two common words written as one: ``alot`` -> ``a lot``."""

    name = "split"

    def __init__(self, language: Language) -> None:
        self._language = language

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(self._language.lexicon.common)

    def propose(self, word: str) -> Iterator[Candidate]:
        splits = [
            f"{word[:cut]} {word[cut:]}"
            for cut in range(1, len(word))
            if word[:cut] in self._common and word[cut:] in self._common
        ]
        scored = [(self._language.clean.score(text, False, False), text) for text in splits]
        for score, text in sorted(scored, reverse=True)[:LIMIT]:
            yield Candidate(text, score / 4)
