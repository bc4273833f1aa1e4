"""Where an edit may fall: on a word that stands free, in running text of the model's language."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, chain

import numpy as np
import regex

from monoise_py.editing.options import Options
from monoise_py.editing.writer import Page
from monoise_py.lexicon.foreign import ForeignEvidence, is_foreign
from monoise_py.model import Model
from monoise_py.text.code import Fenced, Span, code_spans
from monoise_py.text.keys import fold
from monoise_py.text.prose import is_prose
from monoise_py.text.tokenizer import Kind, Tokenizer


class _Cover:
    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(span for span in spans if span[0] < span[1])
        self._starts = [start for start, _ in ordered]
        self._reaches = [0, *accumulate((end for _, end in ordered), max)]

    def touches(self, start: int, end: int) -> bool:
        return self._reaches[bisect_right(self._starts, end - 1)] > start


class Standing:
    def __init__(self, model: Model, options: Options) -> None:
        self._model = model
        self._guarded = not options.as_annotated
        self._protect = [regex.compile(pattern) for pattern in options.protect]
        self._tokenizer = model.language.profile.tokenizer
        self._is_prose = lru_cache(20_000)(self._reads_as_prose)

    @cached_property
    def _evidence(self) -> ForeignEvidence:
        language = self._model.language
        codes = [*language.code.split("+"), language.profile.wordfreq]
        return ForeignEvidence(codes, language.lexicon, self._model.annotation.counts)

    def _reads_as_prose(self, chunk: str) -> bool:
        """A dot between everyday words that no file or program would use only lacks its space."""
        tokens = Tokenizer.tokens(self._tokenizer, chunk)
        for place in range(1, len(tokens) - 1):
            (before, kind), (mark, _), (after, next_kind) = tokens[place - 1 : place + 2]
            is_inside = mark == "." and kind is next_kind is Kind.WORD
            if is_inside and self._evidence.lacks_space(fold(before), fold(after)):
                tokens[place] = ",", Kind.PUNCTUATION
        return is_prose(tokens)

    def strike(self, pages: list[Page]) -> None:
        """Take out the choices that fall elsewhere."""
        pages = [page for page in pages if page.choices]
        for page, foreign in zip(pages, self._foreign(pages), strict=True):
            text, offsets = page.text, page.offsets(page.choices[-1].end)
            spans = [(0, len(text))] if isinstance(text, Fenced) else code_spans(text)
            code = _Cover(spans if self._guarded else ())
            matches = (m.span() for p in self._protect for m in p.finditer(page.written))
            protected, kept = _Cover(matches), []
            for choice in page.choices:
                start, end = page.extent(choice, offsets)
                if code.touches(start, end) or protected.touches(*page.as_written(start, end)):
                    continue
                if self._guarded and not choice.category:
                    first, last = self._tokenizer.glued_to(text, start, end)
                    is_whole = choice.is_fixed and self._is_prose(
                        f"{text[first:start]}w{text[end:last]}"
                    )
                    is_free = all(map(self._is_prose, text[first:last].split()))
                    if not (is_whole or is_free) or (foreign and not choice.is_fixed):
                        continue
                kept.append(choice)
            page.choices = kept

    def _foreign(self, pages: list[Page]) -> list[bool]:
        if not self._guarded or not pages:
            return [False] * len(pages)
        posts = [
            ["", *(w.key for w in page.words[page.start : page.end] if w.kind is Kind.WORD)]
            for page in pages
        ]
        numbers = {key: n for n, key in enumerate(dict.fromkeys(chain.from_iterable(posts)))}
        rows = self._evidence.of(list(numbers))[[numbers[key] for post in posts for key in post]]
        starts = np.cumsum([0, *map(len, posts[:-1])])
        return is_foreign(np.add.reduceat(rows, starts, dtype=np.int32)).tolist()
