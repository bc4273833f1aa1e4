"""From posts to the spaCy Docs that the parser reads: a treebank's words, with their candidates."""

import html
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from monoise_py.integrations.spacy_layer import READINGS, Readings, weigh_words
from monoise_py.normalizer import Normalizer
from monoise_py.parsing.cuts import MOST_JOINED, Cuts
from monoise_py.parsing.kinds import KAOMOJI, kind_of, stand_in
from monoise_py.parsing.tree import Given
from monoise_py.parsing.vectors import ignore_case
from monoise_py.text.clitics import glue
from monoise_py.text.edits import Span
from monoise_py.text.escapes import Unescaped
from monoise_py.text.keys import fold, fold_marks
from monoise_py.text.shares import Share, share_candidates
from monoise_py.text.token import Analysis
from monoise_py.text.tokenizer import NUMBER_TOKEN, UNIVERSAL_TAGS, Kind, Tokenizer, locate

# Where a Doc's user_data has each word's kind, for the conventions.
KINDS = "monoise_kinds"


class Words(NamedTuple):
    """A post's words, as columns. ``fused`` is as in a CoNLL-U ``Sentence``."""

    forms: list[str]
    attached: list[bool]
    norms: list[str]
    kinds: list[Kind]
    readings: Readings
    fused: dict[int, tuple[str, int]]


def _plain(word: str) -> str:
    return word if word.isalnum() else fold_marks(html.unescape(word)).strip() or word


class WordFinder:
    """It is the pipeline's tokenizer too, so that ``spacy.load`` gives a parser of raw posts."""

    def __init__(self, vocab: Vocab, model: str) -> None:
        self._vocab, self.model = vocab, model
        self.cuts = Cuts()

    @cached_property
    def normalizer(self) -> Normalizer:
        return Normalizer.load(self.model)

    @property
    def tokenizer(self) -> Tokenizer:
        return self.normalizer.model.language.profile.tokenizer

    def __call__(self, text: str) -> Doc:
        return self.doc(self.find([text])[0])

    def find(self, posts: Sequence[str | Given]) -> list[Words]:
        """Given words are normalized as a treebank's are: whole, where they make up one token."""
        texts = [post if isinstance(post, str) else self._glued(post) for post in posts]
        return [
            self._of_text(analysis) if isinstance(post, str) else self._of_words(post, analysis)
            for post, analysis in zip(posts, self.normalizer.process(texts, True), strict=True)
        ]

    def _glued(self, post: Given) -> list[str]:
        return glue(list(post.forms), post.attached if self.tokenizer.joint else [])[0]

    def with_norms(self, post: Given, norms: Sequence[str]) -> Words:
        """Each word has its norm as its only candidate."""
        pairs = enumerate(zip(post.forms, norms, strict=True))
        shares = {n: Share(norm, [(norm, 1.0)]) for n, (form, norm) in pairs if norm != form}
        return self._words(post, shares, {})

    def _of_words(self, post: Given, analysis: Analysis) -> Words:
        starts = zip(locate(analysis.text, post.forms), post.forms, strict=True)
        spans = [(start, start + len(form)) for start, form in starts]
        return self._words(post, share_candidates(analysis.text, analysis, spans), {})

    def _tokens(self, text: str) -> Iterator[Span]:
        """Ours, with those joined that the treebank has as one word."""
        tokens: list[str] = []
        for chunk in self.tokenizer.chunks(text)[0]:
            is_face = KAOMOJI.fullmatch(chunk)
            tokens += [chunk] if is_face else [token for token, _ in self.tokenizer.tokens(chunk)]
        starts, place = locate(text, tokens), 0
        ends = [start + len(token) for start, token in zip(starts, tokens, strict=True)]
        while place < len(tokens):
            last = place
            for other in range(place + 1, min(place + MOST_JOINED, len(tokens))):
                if ends[other - 1] < starts[other]:
                    break
                if fold_marks(" ".join(tokens[place : other + 1])) in self.cuts.joined:
                    last = other
            yield starts[place], ends[last]
            place = last + 1

    def _of_text(self, analysis: Analysis) -> Words:
        text, view = analysis.text, Unescaped(analysis.text)
        norms = {(start, end): norm for start, end, norm in analysis.edits()}
        forms, spans, fused = list[str](), list[Span](), {}
        is_spaced = bool(self.tokenizer.joint)
        for start, end in self._tokens(view.text):
            token, whole = view.text[start:end], (view.offset(start), view.offset(end))
            norm = Unescaped(norms[whole]).text if whole in norms and is_spaced else token
            is_social = kind_of(token, self.tokenizer) in UNIVERSAL_TAGS
            pieces = [token] if is_social else self.cuts.cut(token, norm)
            if "".join(pieces) != token:
                fused[len(forms)] = text[slice(*whole)], len(pieces)
                forms += pieces
                spans += [whole, *[(whole[1], whole[1])] * (len(pieces) - 1)]
                continue
            for piece in pieces:
                spans.append((view.offset(start), view.offset(start := start + len(piece))))
                forms.append(text[slice(*spans[-1])])
        attached = [bool(text[end : end + 1].strip()) for _, end in spans]
        shares = share_candidates(text, analysis, spans)
        for first, (_, size) in fused.items():  # whose words are standard already
            for place in range(first, first + size):
                shares.pop(place, None)
        return self._words(Given(forms, attached), shares, fused)

    def _words(
        self, post: Given, shares: dict[int, Share], fused: dict[int, tuple[str, int]]
    ) -> Words:
        tokenizer, norms, readings = self.tokenizer, list(post.forms), {}
        kinds = [kind_of(form, tokenizer) for form in post.forms]
        for place, (form, kind) in enumerate(zip(post.forms, kinds, strict=True)):
            if share := shares.get(place):
                norms[place] = share.norm
            if kind in UNIVERSAL_TAGS:
                readings[place] = stand_in(form, kind)
            elif share and NUMBER_TOKEN not in share.norm:
                weighed = weigh_words(form, share.candidates, tokenizer)
                readings[place] = [(_plain(word), weight) for word, weight in weighed]
            elif share or _plain(form) != form:
                readings[place] = [(_plain(form), 1.0)]
        return Words(list(post.forms), list(post.attached), norms, kinds, readings, fused)

    def doc(self, words: Words, some: slice = slice(0, None)) -> Doc:
        forms, spaces = words.forms[some], [not attached for attached in words.attached[some]]
        tags = self.tokenizer.tags(forms)
        doc = Doc(self._vocab, forms, spaces, tags=list(tags) if tags else None)
        places = enumerate(range(some.start, some.start + len(forms)))
        doc.user_data[READINGS] = [(n, words.readings[p]) for n, p in places if p in words.readings]
        for number, (form, norm) in enumerate(zip(forms, words.norms[some], strict=True)):
            if norm != form:
                doc[number].norm_ = fold(norm) or " "  # spaCy reads an empty norm as none set
        doc.user_data[KINDS] = words.kinds[some]
        return doc

    def to_bytes(self, **_: Any) -> bytes:
        return json.dumps(asdict(self.cuts)).encode()

    def from_bytes(self, data: bytes, **_: Any) -> "WordFinder":
        self.cuts = Cuts(**json.loads(data))
        ignore_case(self._vocab)  # which spaCy has just read
        return self

    def to_disk(self, path: Path, **_: Any) -> None:
        path.write_bytes(self.to_bytes())

    def from_disk(self, path: Path, **_: Any) -> "WordFinder":
        return self.from_bytes(path.read_bytes())


@registry.tokenizers("monoise.Words.v1")
def make_tokenizer(model: str = "en") -> Callable[[Language], WordFinder]:
    return lambda nlp: WordFinder(nlp.vocab, model)
