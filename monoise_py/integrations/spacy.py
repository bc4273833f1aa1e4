"""A spaCy component: ``nlp.add_pipe("monoise", first=True)`` sets ``token.norm_`` and more."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.tokens import Token as Piece
from spacy.util import minibatch

from monoise_py.normalizer import Normalizer
from monoise_py.text.keys import fold
from monoise_py.text.token import Token

_EXTENSIONS = [
    (Doc, "monoise_text", None),
    (Doc, "monoise_model", None),
    (Piece, "monoise_confidence", 1.0),
    (Piece, "monoise_category", None),
]
for _owner, _attribute, _default in _EXTENSIONS:
    _owner.set_extension(_attribute, default=_default, force=True)  # type: ignore[attr-defined]


class Component:
    def __init__(self, nlp: Language, normalizer: Normalizer) -> None:
        self._nlp = nlp
        self.normalizer = normalizer
        self._name = normalizer.model_for("")

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        self._check_place()
        for batch in minibatch(docs, batch_size):
            # The raw text is read, since spaCy cuts up words (dont), hashtags and emoticons.
            analyses = self.normalizer.process([doc.text for doc in batch], analyze=True)
            for doc, tokens in zip(batch, analyses, strict=True):
                doc._.monoise_text, doc._.monoise_model = tokens.norm, tokens.model or self._name
                for token in tokens:
                    if token.category or token.confidence < 1:
                        self._set(doc, token)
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

    def _set(self, doc: Doc, token: Token) -> None:
        span = doc.char_span(token.start, token.end, alignment_mode="expand")
        if span is None:
            return
        pieces = [piece for piece in span if not piece.is_space]
        for piece in pieces:
            if token.category or not piece._.monoise_category:
                piece._.monoise_confidence, piece._.monoise_category = (
                    token.confidence,
                    token.category,
                )
        if token.norm == token.text:
            return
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
