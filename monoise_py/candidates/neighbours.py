from collections.abc import Iterator

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language


class Neighbours:
    """Words used like this one, and what training made of them: ``pix``, ``pics``, ``pictures``."""

    name = "word2vec"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation

    def propose(self, word: str) -> Iterator[Candidate]:
        for neighbour, cosine in self._language.neighbours(word):
            golds = self._annotation.pooled.get(neighbour)
            if golds:
                yield Candidate(max(golds, key=golds.__getitem__), cosine)
            yield Candidate(neighbour, cosine)
