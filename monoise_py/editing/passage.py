"""What the guards and the writer see: a passage that has choices, and the model's knowledge."""

from typing import Protocol

from monoise_py.candidates.annotation import Annotation
from monoise_py.categories.taxonomy import Taxonomy
from monoise_py.features.types import Batch
from monoise_py.lexicon.language import Language
from monoise_py.ranking.choices import Choice
from monoise_py.storage.manifest import Manifest
from monoise_py.text.document import Document
from monoise_py.text.tokenizer import Kind, locate


class Knowledge(Protocol):
    language: Language
    manifest: Manifest

    @property
    def annotation(self) -> Annotation: ...

    @property
    def taxonomy(self) -> Taxonomy: ...


class Passage:
    """A post, or a stretch of a very long one. Its tokens have an empty one before and after.

    ``choices`` has each choice under its start, and ``offsets`` the tokens' starts in the document.
    """

    __slots__ = ("choices", "document", "keys", "kinds", "numbers", "offsets", "tags", "texts")

    def __init__(
        self, document: Document, offset: int, batch: Batch, places: slice, choices: list[Choice]
    ) -> None:
        self.document, self.numbers = document, batch.numbers[places].tolist()
        numbers, types = self.numbers, batch.types
        self.texts = list(map(types.texts.__getitem__, numbers))
        self.keys = list(map(types.keys.__getitem__, numbers))
        self.kinds: list[Kind] = list(map(types.kinds.__getitem__, numbers))
        self.tags = batch.tags and batch.tags[places]
        self.offsets = [offset]
        for choice in choices:
            choice.start -= places.start
            choice.end -= places.start
        self.choices = {choice.start: choice for choice in choices}

    def locate(self, end: int) -> None:
        """Find the offsets of the tokens before ``end``."""
        if (done := len(self.offsets)) < end:
            position = self.offsets[-1] + len(self.texts[done - 1])
            self.offsets += locate(self.document.text, self.texts[done:end], position)

    def extent(self, choice: Choice) -> tuple[int, int]:
        self.locate(choice.end)
        last = choice.end - 1
        return self.offsets[choice.start], self.offsets[last] + len(self.texts[last])
