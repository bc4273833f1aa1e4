"""A spaCy component: ``nlp.add_pipe("monoise")`` sets ``token.norm_``."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from monoise_py.normalizer import Normalizer
from monoise_py.text.clitics import unglue
from monoise_py.text.spelling import fold
from monoise_py.tokens import Token

_AMBIGUOUS = ("'s", "'d")


class Component:
    def __init__(self, normalizer: Normalizer) -> None:
        self.normalizer = normalizer

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            # The raw text is read, since spaCy cuts up words (dont), hashtags and emoticons.
            analyses = self.normalizer.process([doc.text for doc in batch], analyze=True)
            for doc, tokens in zip(batch, analyses, strict=True):
                for token in tokens:
                    if token.norm != token.text:
                        _set_norms(doc, token, self.normalizer.model.language.profile.clitics)
                yield doc


def _set_norms(doc: Doc, token: Token, clitics: dict[str, str]) -> None:
    span = doc.char_span(token.start, token.end, alignment_mode="expand")
    if span is None:
        return
    pieces = [piece for piece in span if not piece.is_space]
    norm = (
        span.text[: token.start - span.start_char]
        + token.norm
        + span.text[token.end - span.start_char :]
    )
    norms = [norm, *[""] * (len(pieces) - 1)]
    if len(token.text.split()) == 1:
        norms = unglue([piece.text for piece in pieces], [len(pieces)], [norm])
    for piece, share in zip(pieces, norms, strict=True):
        # spaCy's norms are lower case, and spell out the clitics that are not ambiguous.
        norm = fold(share) or " "  # spaCy reads an empty norm as none set
        is_clitic = piece.i > pieces[0].i or "'" in norm
        piece.norm_ = clitics.get(norm, norm) if is_clitic and norm not in _AMBIGUOUS else norm


@Language.factory("monoise", default_config={"model": "en", "options": {}}, assigns=["token.norm"])
def make_component(nlp: Language, name: str, model: str, options: dict[str, Any]) -> Component:
    return Component(Normalizer.load(model, **options))
