from collections.abc import Iterable, Sequence

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Proposal
from monoise_py.lexicon.language import Language


class Misspelled:
    """The word that lists of real misspellings give: ``reciept`` -> ``receipt``."""

    name = "misspelled"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._lexicon = language.lexicon
        self._annotation = annotation

    def propose_all(self, words: Sequence[str]) -> Iterable[Proposal]:
        numbers, rows, trust = self._annotation.misspellings.find(words)
        if not len(numbers):
            return ()
        return zip(numbers.tolist(), self._lexicon.words(rows), (trust / 4).tolist(), strict=True)
