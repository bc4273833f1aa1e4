from collections.abc import Iterator, Sequence

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Proposal
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import likeness


class Neighbours:
    """Words used like this one, and what training made of them: ``pix``, ``pics``, ``pictures``."""

    name = "word2vec"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._language = language
        self._annotation = annotation

    def propose_all(self, words: Sequence[str]) -> Iterator[Proposal]:
        least = self._language.profile.neighbour_likeness
        for number, neighbour, cosine in zip(*self._language.neighbours(words), strict=True):
            golds = self._annotation.pooled.get(neighbour)
            for text in (max(golds, key=golds.__getitem__), neighbour) if golds else (neighbour,):
                if not least or likeness(words[number], text) >= least:
                    yield number, text, cosine
