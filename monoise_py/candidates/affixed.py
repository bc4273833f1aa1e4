from collections.abc import Iterator
from functools import cached_property

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language


class Affixed:
    """What training made of the word without its ending or its opening: ``luvs`` -> ``loves``."""

    name = "affixed"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._lexicon = language.lexicon
        self._annotation = annotation

    @cached_property
    def _changes(self) -> dict[str, str]:
        return {
            word: gold
            for word, golds in self._annotation.pooled.items()
            if len(word) > 1 and (gold := max(golds, key=golds.__getitem__)) and gold != word
        }

    def propose(self, word: str) -> Iterator[Candidate]:
        changes = self._changes
        for length in range(len(word) - 1, max(1, (len(word) - 1) // 2 - 1), -1):
            if gold := changes.get(word[:length]):
                yield from self._if_known(gold + word[length:], word[length:], length / len(word))
            if gold := changes.get(word[-length:]):
                yield from self._if_known(
                    word[:-length] + gold, word[:-length], length / len(word) - 1
                )

    def _if_known(self, text: str, rest: str, score: float) -> Iterator[Candidate]:
        """A word in use, or a compound."""
        is_compound = len(rest) > 2 and rest in self._lexicon
        if is_compound or all(self._lexicon.facts(word).frequency for word in text.split(" ")):
            yield Candidate(text, score)
