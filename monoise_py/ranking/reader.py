"""From chunks to a batch, and to the slots in it that have rivals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count

import numpy as np

from monoise_py.arrays import Growing, pick
from monoise_py.features.types import EDGE, Batch, Slots, TypeTable
from monoise_py.lexicon.context_network import EDGE_WORD
from monoise_py.lexicon.language import Language
from monoise_py.ranking.cache import ShortlistCache, Source
from monoise_py.ranking.positions import positions_of
from monoise_py.ranking.screen import DOUBT, Screen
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
        are_skipped: Callable[[list[str]], list[bool]] | None = None,
        doubt: float = DOUBT,
    ) -> None:
        """``are_skipped`` says which of some words that look like names are left without a look.

        ``doubt`` is the screen's: with 0, every token that has a rival is ranked.
        """
        self._doubt = doubt
        self._language, self._source, self._names = language, source, names
        self._spans, self._are_skipped = spans, are_skipped
        self._positions = positions_of(language)
        self._forget()

    def _forget(self) -> None:
        network = self._language.context
        screen = Screen(network, self._doubt, self._language.relies_on_network) if network else None
        self.cache = ShortlistCache(self._source, self._names, screen)
        self._forget_types()

    def _forget_types(self) -> None:
        self._types = TypeTable(self._language.profile.tokenizer)
        # Each type's two codes for spans, its shortlist, its input for the context network,
        # and whether it was skipped for its capital.
        self._columns = Growing()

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
        if self._language.profile.mends_first_words:
            self._look_at_first_words(numbers, columns)
        noise = self.cache.noise.data
        return Batch(self._types, numbers, tags, columns[:, 2], columns, columns[:, 3], noise)

    def _look_at_first_words(self, numbers: np.ndarray, columns: np.ndarray) -> None:
        """Where a sentence opens, a capital is no sign of a name."""
        texts, keys = self._types.texts, self._types.keys
        names = columns[:, 4].nonzero()[0].tolist()
        if first := [place for place in names if texts[numbers[place - 1]][-1:] in ".!?"]:
            columns[first, 2] = self.cache.look_up(pick(keys, numbers[first]))

    def _describe_new_types(self, first: int) -> None:
        types, cache = self._types, self.cache
        keys = types.keys[first:]
        codes = self._spans.codes(keys)
        is_name, texts = [False] * len(keys), types.texts[first:]
        # Only a word with a capital, a digit or a mark can look like a name.
        odd = [n for n, key in enumerate(keys) if key and (key != texts[n] or not key.isalpha())]
        if self._are_skipped and (names := [n for n in odd if looks_like_name(texts[n])]):
            for place in compress(names, self._are_skipped([keys[n] for n in names])):
                keys[place], is_name[place] = "", texts[place][0].isupper()
        numbers, words = cache.look_up(keys), types.guesses[first:]
        for place in compress(count(), numbers):
            if guess := cache.guesses[numbers[place]]:
                types.guesses[first + place] = guess
                words[place] = words[place] if " " in guess else guess
        if not first:
            words[EDGE] = EDGE_WORD
        network = self._language.context
        inputs = network.inputs(words) if network else numbers
        self._columns.add(np.array([*codes, numbers, inputs, is_name], np.int32).T)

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
            if slots := self.cache.slots(batch, starts[some], ends[some], numbers[some]):
                yield slots
