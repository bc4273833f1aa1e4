"""From chunks to a batch, and to the slots in it that have rivals."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count

import numpy as np

from monoise_py.arrays import Growing
from monoise_py.features.context import Slots
from monoise_py.features.types import Batch, TypeTable
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import ABSENT
from monoise_py.ranking.cache import ShortlistCache, Source
from monoise_py.ranking.positions import positions_of
from monoise_py.ranking.spans import Spans
from monoise_py.text.keys import shorten_runs
from monoise_py.text.tokenizer import Tags

# A table that has grown past its limit starts afresh. These trade memory against working it out
# again, which is quick for a type and slow for a shortlist.
MAX_TYPES, MAX_CHARACTERS, MAX_SHORTLISTS = 120_000, 2_000_000, 200_000
# The forest gets no more slots than this at once, so that their rows stay in the processor's cache.
_SLOTS_AT_ONCE = 1000


def looks_like_name(text: str) -> bool:
    """For a word in no text or list: not drawn out, and capitalized or built like a user name."""
    is_compound = len(text) > 7 and not text.isalpha() and text[-1] not in "'’"
    is_shaped = is_compound or (text[0].isupper() and not text.isupper())
    return is_shaped and text[-1:] != text[-2:-1] and shorten_runs(text) == text


class Reader:
    """Holds the tables of a run. It serves one thread at a time."""

    def __init__(
        self,
        language: Language,
        source: Source,
        names: Sequence[str],
        spans: Spans,
        skips_names: bool = False,
    ) -> None:
        self._language, self._source, self._names = language, source, names
        self._spans, self._skips_names = spans, skips_names
        self._positions = positions_of(language)
        self._forget()

    def _forget(self) -> None:
        self.cache = ShortlistCache(self._source, self._names)
        self._forget_types()

    def _forget_types(self) -> None:
        self._types = TypeTable(self._language.profile.tokenizer)
        self._columns = Growing()  # each type's two codes for spans, and its shortlist's number

    def read(self, passages: Iterable[tuple[Sequence[str], Tags]]) -> Batch:
        """Given each passage's chunks, and their tags."""
        if self.cache.size > MAX_SHORTLISTS:
            self._forget()
        elif len(self._types.texts) > MAX_TYPES or self._types.characters > MAX_CHARACTERS:
            self._forget_types()
        numbers, tags = self._types.read(passages)
        if self._columns.size < len(self._types.keys):
            self._describe_new_types(self._columns.size)
        columns = self._columns.data.take(numbers, 0)
        return Batch(self._types, numbers, tags, columns[:, 2], columns, self.cache.noise.data)

    def _describe_new_types(self, first: int) -> None:
        types, cache, row = self._types, self.cache, self._language.lexicon.row
        keys = types.keys[first:]
        codes = self._spans.codes(keys)
        for place, text in enumerate(types.texts[first:]) if self._skips_names else ():
            if keys[place] and looks_like_name(text) and row(keys[place]) == ABSENT:
                keys[place] = ""
        numbers = cache.look_up(keys)
        self._columns.add(np.array([*codes, numbers], np.int32).T)
        for place in compress(count(), numbers):
            if guess := cache.guesses[numbers[place]]:
                types.guesses[first + place] = guess

    def spans(self, batch: Batch) -> Iterator[tuple[int, int, str]]:
        return self._spans.find(batch)

    def slots(self, batch: Batch) -> Iterator[Slots]:
        """The tokens that have a rival, and then the spans that have one."""
        numbers = self._positions.assign(batch, self.cache.look_up, self.cache.candidates)
        starts = numbers.nonzero()[0]
        spans = list(self.spans(batch))
        if not (spans or len(starts)):
            return
        ends, numbers = starts + 1, numbers[starts]
        if spans:
            firsts, lasts, phrases = zip(*spans, strict=True)
            found = np.array([firsts, lasts, self.cache.look_up(phrases)])
            starts, ends, numbers = np.hstack([[starts, ends, numbers], found[:, found[2] > 0]])
        for start in range(0, len(starts), _SLOTS_AT_ONCE):
            some = slice(start, start + _SLOTS_AT_ONCE)
            yield self.cache.slots(starts[some], ends[some], numbers[some])
