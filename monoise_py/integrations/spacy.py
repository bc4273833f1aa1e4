"""A spaCy component: ``nlp.add_pipe("monoise", first=True)`` sets ``token.norm_``."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.util import minibatch

from monoise_py.normalizer import Normalizer
from monoise_py.text.keys import fold
from monoise_py.text.token import Token


class Component:
    def __init__(self, nlp: Language, normalizer: Normalizer) -> None:
        self._nlp = nlp
        self.normalizer = normalizer

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        self._check_place()
        for batch in minibatch(docs, batch_size):
            # The raw text is read, since spaCy cuts up words (dont), hashtags and emoticons.
            analyses = self.normalizer.process([doc.text for doc in batch], analyze=True)
            for doc, tokens in zip(batch, analyses, strict=True):
                for token in tokens:
                    if token.norm != token.text:
                        self._set_norms(doc, token)
                yield doc

    def _check_place(self) -> None:
        for name, pipe in takewhile(lambda pair: pair[1] is not self, self._nlp.pipeline):
            if isinstance(pipe, TrainablePipe):
                warnings.warn(
                    f"monoise runs after {name}, which cannot use its norms: "
                    'add it with nlp.add_pipe("monoise", first=True)',
                    stacklevel=2,
                )
                return

    def _set_norms(self, doc: Doc, token: Token) -> None:
        span = doc.char_span(token.start, token.end, alignment_mode="expand")
        if span is None:
            return
        pieces = [piece for piece in span if not piece.is_space]
        text = fold(
            span.text[: token.start - span.start_char]
            + token.norm
            + span.text[token.end - span.start_char :]
        )
        # A tagger knows the norms that spaCy gives the standard spelling: can, not for can't.
        norms = [piece.norm_ for piece in self._nlp.make_doc(text)]
        if len(norms) != len(pieces):
            norms = text.split(maxsplit=len(pieces) - 1)
        for piece, norm in zip_longest(pieces, norms):
            piece.norm_ = norm or " "  # spaCy reads an empty norm as none set


@Language.factory("monoise", default_config={"model": "en", "options": {}}, assigns=["token.norm"])
def make_component(nlp: Language, name: str, model: str, options: dict[str, Any]) -> Component:
    return Component(nlp, Normalizer.load(model, **options))
