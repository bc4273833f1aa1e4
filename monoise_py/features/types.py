"""Tokens, each with all that is known of it before its context is looked at."""

import struct
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import exp
from typing import NamedTuple
from zlib import crc32

import numpy as np

from monoise_py.candidates.annotation import SPAN, edit_of
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import UNKNOWN, Facts
from monoise_py.ranking.shortlist import CLOSING, Shortlist
from monoise_py.text.casing import is_mixed
from monoise_py.text.keys import fold, shorten_runs
from monoise_py.text.tokenizer import EDITABLE, Kind, Tags, symbol

# The caches' sizes trade memory against the time to work a word out again.
CACHED_CHUNKS = 50_000
CACHED_WORDS = 40_000
_LONGEST_CACHED = 200
_FINAL_STOPS = ".!?。！？"
_STOPS = f"{_FINAL_STOPS}…"


def hashed(text: str) -> int:
    """A number for a string, the same in every process."""
    return crc32(text.encode("utf-8", "surrogatepass"))


def key_of(token: str) -> str:
    """The form under which a token's shortlist is found."""
    return fold(token).replace(SPAN, " ").replace(CLOSING, " ")


def looks_like_name(text: str, facts: Facts) -> bool:
    """In no text or word list, not drawn out, and capitalized or built like a user name."""
    if facts is not UNKNOWN or text[-1:] == text[-2:-1] or shorten_runs(text) != text:
        return False
    is_compound = len(text) > 7 and not text.isalpha() and text[-1] not in "'’"
    return is_compound or (text[0].isupper() and not text.isupper())


class Traits(NamedTuple):
    """What a token tells the ranker about itself and its post."""

    is_word: float = 0
    capitalized: float = 0
    upper: float = 0
    mixed: float = 0
    noise: float = 0
    foreign: float = 0
    accented: float = 0
    unknown: float = 0
    social: float = 0
    stop: float = 0
    edge: float = 0


class Sides(NamedTuple):
    """A string as its neighbours meet it: its first word from the left, its last from the right."""

    first: int
    last: int
    first_class: int
    last_class: int


_PACKED = struct.Struct(f"{len(Traits._fields)}f{len(Sides._fields)}I")


class Contest:
    """A word with rivals. ``numbers`` has a row for each: its sides, itself, its edit, the word."""

    __slots__ = ("candidates", "numbers", "only_adds_stop", "rows")

    def __init__(self, shortlist: Shortlist, sides: Callable[[str], Sides], stop: str) -> None:
        self.candidates = shortlist.candidates
        self.rows = shortlist.rows.tobytes()
        word = self.candidates[0]
        self.only_adds_stop = len(self.candidates) == 2 and self.candidates[1] == f"{word} {stop}"
        numbers = [
            (*sides(text), hashed(text), hashed(edit_of(word, text)), hashed(word))
            for text in self.candidates
        ]
        self.numbers = np.array(numbers, np.uint32).tobytes()


class Word:
    """A token type. ``first`` and ``last`` are the ends of its likeliest normalization."""

    __slots__ = ("after_dot", "contest", "first", "key", "kind", "last", "packed", "text")

    def __init__(
        self, text: str, kind: Kind, key: str, contest: Contest | None, guess: str, packed: bytes
    ) -> None:
        self.text = text
        self.kind = kind
        self.key = key
        self.contest = contest
        self.first, _, rest = guess.partition(" ")
        self.last = rest.rpartition(" ")[2] or self.first
        self.packed = packed
        self.after_dot = False  # as in site.xyz, where it opens no sentence


EDGE = Word("", Kind.OTHER, "", None, "</s> <s>", _PACKED.pack(*Traits(edge=1), 0, 0, 0, 0))


class Batch:
    """The words of some posts in one list, with ``EDGE`` before, between and after the posts."""

    def __init__(self, posts: Sequence[Iterable[Word]], tags: Sequence[Tags]) -> None:
        self.words = [EDGE]
        self.starts = []
        for post in posts:
            self.starts.append(len(self.words))
            self.words += post
            self.words.append(EDGE)
        self.tags = None
        if tags and tags[0] is not None:
            self.tags = ["", *chain.from_iterable((*(post or ()), "") for post in tags)]

    def post_of(self, index: int) -> int:
        return bisect_right(self.starts, index) - 1

    def tables(self) -> tuple[np.ndarray, np.ndarray]:
        """For each word a row of traits, and a row of sides."""
        packed = b"".join([word.packed for word in self.words])
        table = np.frombuffer(packed, np.uint32).reshape(len(self.words), -1)
        traits = len(Traits._fields)
        return table.view(np.float32)[:, :traits], table[:, traits:]


class Reader:
    """Turns chunks of text into words, doing the work on each one once."""

    def __init__(
        self,
        language: Language,
        shortlist: Callable[[str], Shortlist | None],
        skips_names: bool = False,
    ) -> None:
        self._language = language
        self._shortlist = shortlist
        self._skips_names = skips_names
        self._tokens = language.profile.tokenizer.tokens
        self._chunk = lru_cache(CACHED_CHUNKS)(self._read_chunk)
        self._word = lru_cache(CACHED_WORDS)(self._read_word)
        self.sides = lru_cache(CACHED_WORDS // 4)(self._sides)
        self.contest = lru_cache(CACHED_WORDS)(self._contest)

    def read(self, chunks: Sequence[str]) -> Iterable[Word]:
        cacheable = max(map(len, chunks), default=0) <= _LONGEST_CACHED
        return chain.from_iterable(map(self._chunk if cacheable else self._read_any, chunks))

    def contests(self, batch: Batch) -> list[Contest | None]:
        """Each word's rivals. Where full stops are restored, they depend on what follows it."""
        words, profile = batch.words, self._language.profile
        contests = [word.contest for word in words]
        if not profile.full_stop:
            return contests
        tags = batch.tags or [""] * len(words)
        for place, (word, after) in enumerate(pairwise(words)):
            if not after.key:
                if word.key and word.key[-1] not in _FINAL_STOPS:
                    contests[place] = self.contest(word.key + CLOSING)[0]
            elif word.contest and word.contest.only_adds_stop:
                ends_later = tags[place + 1].startswith(profile.tokenizer.final_particle)
                if ends_later or after.key[0] in _FINAL_STOPS:
                    contests[place] = None
        return contests

    def _read_any(self, chunk: str) -> tuple[Word, ...]:
        return self._chunk(chunk) if len(chunk) <= _LONGEST_CACHED else self._read_chunk(chunk)

    def _read_chunk(self, chunk: str) -> tuple[Word, ...]:
        words: list[Word] = []
        for text, kind in self._tokens(chunk):
            if kind is Kind.WORD and words and words[-1].text == ".":
                words.append(self._read_word(text, kind))
                words[-1].after_dot = True
            elif kind in EDITABLE:
                words.append(self._word(text, kind))
            else:  # one link or hashtag is like any other
                like = self._word("", kind)
                words.append(Word(text, kind, "", None, like.first, like.packed))
        return tuple(words)

    def _sides(self, text: str) -> Sides:
        first, *others = text.split() or [""]
        number, word_class = hashed(first), self._language.word_class(first)
        if not others:
            return Sides(number, number, word_class, word_class)
        return Sides(number, hashed(others[-1]), word_class, self._language.word_class(others[-1]))

    def _contest(self, key: str) -> tuple[Contest | None, str, float]:
        """A word's rivals, its likeliest form, and the chance that it is not the one written."""
        shortlist = self._shortlist(key) if key else None
        if shortlist is None:
            return None, key, 0.0
        original, rival = map(exp, shortlist.rows[:2, -1].tolist())
        guess = shortlist.candidates[1] if rival > original else key
        return (
            Contest(shortlist, self.sides, self._language.profile.full_stop),
            guess or key,
            round(1 - original, 2),
        )

    def _read_word(self, text: str, kind: Kind) -> Word:
        key = key_of(text)
        facts = self._language.lexicon.facts(key)
        skipped = self._skips_names and looks_like_name(text, facts)
        contest, guess, noise = (None, key, 0.0) if skipped else self.contest(key)
        if guess == key:
            guess = symbol(text, kind)
        is_word = kind is Kind.WORD
        upper = is_word and len(text) > 1 and text.isupper()
        traits = Traits(
            is_word=is_word,
            capitalized=is_word and text[0].isupper() and not upper,
            upper=upper,
            mixed=is_word and is_mixed(text),
            noise=noise,
            foreign=is_word and facts.foreign > max(facts.listed, facts.clean) + 2,
            accented=is_word and not key.isascii(),
            unknown=is_word and not facts.standard,
            social=kind not in EDITABLE and kind is not Kind.OTHER,
            stop=kind is Kind.PUNCTUATION and text[-1] in _STOPS,
        )
        return Word(text, kind, key, contest, guess, _PACKED.pack(*traits, *self._sides(guess)))
