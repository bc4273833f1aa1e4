"""The table of types. A batch is an array of numbers in it, so work on a type is done once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import mul
from struct import Struct
from typing import NamedTuple
from weakref import proxy

import numpy as np

from monoise_py.arrays import Groups, NumberedRows
from monoise_py.features.columns import Columns
from monoise_py.text.keys import by_line, fold
from monoise_py.text.tokenizer import EDITABLE, Kind, Tags, Tokenizer, symbol

EDGE = 0  # the type that stands before, between and after the passages of a batch
EDGE_SYMBOLS = "</s> <s>"
_WORD = Kind.WORD
_pack = Struct("i").pack


class _Chunks(dict[str, bytes]):
    """Maps each chunk to the packed numbers of its tokens' types, and cuts it when first asked."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.texts, self.kinds = [""], [Kind.OTHER]
        self.characters = 0
        self.dotted: dict[str, bytes] = {}  # words after a dot, as in site.xyz, are types apart
        self._tokens = tokenizer.tokens
        self._numbers: dict[str, dict[str, bytes]] = {kind: {} for kind in Kind}

    def __missing__(self, chunk: str) -> bytes:
        packed, previous = b"", ""
        for text, kind in self._tokens(chunk):
            numbers = self.dotted if previous == "." and kind is _WORD else self._numbers[kind]
            if (number := numbers.get(text)) is None:
                number = numbers[text] = _pack(len(self.texts))
                self.texts.append(text)
                self.kinds.append(kind)
            packed, previous = packed + number, text
        self.characters += len(chunk)
        self[chunk] = packed
        return packed


class TypeTable:
    """``texts``, ``kinds``, ``keys`` and ``guesses`` are columns.

    A key is the folded text, and empty for a protected token. A guess is the type's likeliest
    normalization, as the n-gram models know it.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._chunks = _Chunks(tokenizer)
        self.texts, self.kinds = self._chunks.texts, self._chunks.kinds
        self.keys, self.guesses = [""], [EDGE_SYMBOLS]
        self._columns: dict[Describe, NumberedRows] = {}

    @property
    def characters(self) -> int:
        """Of its chunks, as a measure of its size."""
        return self._chunks.characters

    def read(
        self, passages: Iterable[tuple[Sequence[str], Tags]]
    ) -> tuple[np.ndarray, list[str] | None]:
        """The type and the tag of each token, given each passage's chunks and theirs."""
        packed, tags, look_up = [b""], list[str](), self._chunks.__getitem__
        for chunks, own in passages:
            packed.append(b"".join(map(look_up, chunks)))
            if own is not None:
                tags += "", *own
        if len(self.texts) > (first := len(self.keys)):
            texts, kinds = self.texts[first:], self.kinds[first:]
            keys = by_line(fold, list(map(mul, texts, map(EDITABLE.__contains__, kinds))))
            self.keys += keys
            self.guesses += [
                key if kind is _WORD else symbol(text, kind)
                for key, text, kind in zip(keys, texts, kinds, strict=True)
            ]
        numbers = np.frombuffer(_pack(EDGE).join([*packed, b""]), np.intc).astype(int)
        return numbers, [*tags, ""] if tags else None

    def follows_dot(self, number: int) -> bool:
        return self._chunks.dotted.get(self.texts[number]) == _pack(number)

    def described(self, describe: "Describe", numbers: np.ndarray) -> np.ndarray:
        """A row for each of some types. ``describe`` is asked about each type once at most."""
        if describe not in self._columns:
            self._columns[describe] = NumberedRows(partial(describe, proxy(self)))
        return self._columns[describe](numbers, len(self.texts))


Describe = Callable[[TypeTable, list[int]], np.ndarray]


class Batch(NamedTuple):
    """Some passages as one array of types, and other columns with a row for each token."""

    types: TypeTable
    numbers: np.ndarray
    tags: list[str] | None  # if the language has a tagger
    shortlists: np.ndarray  # the number of its shortlist, or 0
    span_codes: np.ndarray
    inputs: np.ndarray  # its number for the context network
    noise: np.ndarray  # for each shortlist, the chance of a change, and whether it is of accents

    def edges(self) -> np.ndarray:
        """Passage ``n`` lies between the places ``edges[n]`` and ``edges[n + 1]``."""
        return (self.numbers == EDGE).nonzero()[0]


class Slots(NamedTuple):
    """Stretches of a batch that have rivals, with a row for each candidate."""

    starts: np.ndarray
    ends: np.ndarray
    groups: Groups
    texts: list[str]
    edits: np.ndarray  # a hash of what each candidate changes
    columns: Columns  # the first block is what the shortlist knows
