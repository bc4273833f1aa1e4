"""Where an edit may fall: on a word that stands free, in running text of the model's language."""

from functools import cached_property, lru_cache

import numpy as np
import regex

from monoise_py.editing.options import Options
from monoise_py.editing.passage import Knowledge, Passage
from monoise_py.features.types import TypeTable
from monoise_py.lexicon.foreign import ForeignEvidence, is_foreign
from monoise_py.ranking.choices import Choice
from monoise_py.text.code import Fenced, code_spans
from monoise_py.text.document import Document
from monoise_py.text.edits import Cover
from monoise_py.text.keys import fold
from monoise_py.text.prose import is_prose
from monoise_py.text.tokenizer import Kind, Tokenizer

_NOTHING = Cover(())


class Standing:
    def __init__(self, model: Knowledge, options: Options) -> None:
        self._model = model
        self._guarded = not options.as_annotated
        self._protect = [regex.compile(pattern) for pattern in options.protect]
        self._tokenizer = model.language.profile.tokenizer
        self._is_prose = lru_cache(5000)(self._reads_as_prose)

    @cached_property
    def _evidence(self) -> ForeignEvidence:
        language = self._model.language
        codes = [*language.code.split("+"), language.profile.wordfreq]
        return ForeignEvidence(codes, language.lexicon, self._model.annotation.counts)

    def strike(self, passages: list[Passage], types: TypeTable) -> None:
        """Take out the choices that fall elsewhere."""
        passages = [passage for passage in passages if passage.choices]
        if not passages or not (self._guarded or self._protect):
            return
        for passage, foreign in zip(passages, self._foreign(passages, types), strict=True):
            for choice in list(passage.choices.values()):
                is_spared = foreign and not (choice.is_fixed or choice.is_taught)
                if is_spared or not self._stands_free(passage, choice):
                    del passage.choices[choice.start]

    def _foreign(self, passages: list[Passage], types: TypeTable) -> list[bool]:
        if not self._guarded:
            return [False] * len(passages)
        numbers, starts = list[int](), []
        for passage in passages:
            starts.append(len(numbers))
            numbers += passage.numbers
        rows = types.described(self._describe, np.array(numbers))
        return is_foreign(np.add.reduceat(rows, starts, dtype=np.int32)).tolist()

    def _describe(self, types: TypeTable, numbers: list[int]) -> np.ndarray:
        keys, kinds, word = types.keys, types.kinds, Kind.WORD
        return self._evidence.of([keys[n] if kinds[n] is word else "" for n in numbers])

    def _whole(self, document: Document) -> Cover:
        """Its code, and what the user protects."""
        if document.whole is None:
            text, spans = document.text, list[tuple[int, int]]()
            if self._guarded:
                spans += [(0, len(text))] if isinstance(text, Fenced) else code_spans(text)
                spans = [document.as_written(*span) for span in spans]
            for pattern in self._protect:
                spans += (match.span() for match in pattern.finditer(document.written))
            document.whole = Cover(spans) if spans else _NOTHING
        return document.whole

    def _stands_free(self, passage: Passage, choice: Choice) -> bool:
        document, (start, end) = passage.document, passage.extent(choice)
        if self._whole(document).touches(*document.as_written(start, end)):
            return False
        if not self._guarded or choice.category:  # a number or an emoji may be glued to anything
            return True
        text = document.text
        first, last = self._tokenizer.glued_to(text, start, end)
        if choice.is_fixed or choice.is_taught:
            # The user's own word may itself hold any marks, as c/o does. But the & of R&D is none.
            before, after = text[first:start], text[end:last]
            if before[-1:].isalnum() or after[:1].isalnum():
                return False
            if self._is_prose(f"{before}word{after}"):
                return True
        return all(map(self._is_prose, text[first:last].split()))

    def _reads_as_prose(self, chunk: str) -> bool:
        """A dot between everyday words that no file or program would use only lacks its space."""
        tokens = Tokenizer.tokens(self._tokenizer, chunk)
        for place in range(1, len(tokens) - 1):
            (before, kind), (mark, _), (after, next_kind) = tokens[place - 1 : place + 2]
            is_inside = mark == "." and kind is next_kind is Kind.WORD
            if is_inside and self._evidence.lacks_space(fold(before), fold(after)):
                tokens[place] = ",", Kind.PUNCTUATION
        return is_prose(tokens)
