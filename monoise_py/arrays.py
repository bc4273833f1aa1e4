"""Ragged and growing arrays: how a batch holds a list for each word without an object for each."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import count, filterfalse
from typing import Generic, TypeVar

import numpy as np

Key = TypeVar("Key")

# Keys that are sought in order miss the processor's cache less often.
_WORTH_SORTING = 300
_MOST_CACHED_ROWS = 50_000  # then a cache starts afresh, which bounds its memory


def lengths(items: Iterable[Sized]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64)


def spread(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The numbers of several ranges, one range after another.

    >>> spread(np.array([10, 0]), np.array([2, 3])).tolist()
    [10, 11, 0, 1, 2]
    """
    shifts = (starts + sizes - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts))


def pick(items: Sequence[str], places: np.ndarray) -> list[str]:
    return list(map(items.__getitem__, places.tolist()))


def find(keys: np.ndarray, wanted: np.ndarray, values: np.ndarray, missing: float) -> np.ndarray:
    """The value of each wanted key. ``keys`` is sorted, and not empty."""
    if wanted.size < _WORTH_SORTING:
        places = keys.searchsorted(wanted)
    else:
        order, places = wanted.argsort(axis=None), np.empty(wanted.shape, int)
        places.put(order, keys.searchsorted(wanted.take(order)))
    found = values.take(places, mode="clip")
    found[keys.take(places, mode="clip") != wanted] = missing
    return found


class Groups:
    """Consecutive rows that belong together, such as the candidates of each token.

    The sums and maxima need a row in every group.
    """

    def __init__(self, sizes: np.ndarray) -> None:
        self.sizes = sizes
        self.starts = sizes.cumsum() - sizes
        self.of_row = np.arange(len(sizes)).repeat(sizes)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Each row's group's sum."""
        return np.add.reduceat(values, self.starts).repeat(self.sizes, 0)

    def best(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts).repeat(self.sizes, 0)

    def first(self, values: np.ndarray) -> np.ndarray:
        """The value of each row's group's first row, which is the original word."""
        return values[self.starts].repeat(self.sizes, 0)

    def softmax(self, scores: np.ndarray) -> np.ndarray:
        weights = np.exp(scores - self.best(scores))
        return weights / self.total(weights)

    def winners(self, values: np.ndarray) -> np.ndarray:
        """Each group's highest row, counted within the group. The earliest wins a tie."""
        rows = (values == self.best(values)).nonzero()[0]
        return rows[rows.searchsorted(self.starts)] - self.starts


def ranks(groups: np.ndarray) -> np.ndarray:
    """Each row's place in its group, given the rows' sorted group numbers."""
    return np.arange(len(groups)) - groups.searchsorted(groups)


class Strings:
    """The lines of one block of UTF-8, which takes a tenth of the memory of a list of them."""

    def __init__(self, lines: bytes) -> None:
        self._text = b"\n%b\n" % lines
        breaks = np.frombuffer(self._text, np.uint8) == ord("\n")
        self._starts = breaks.nonzero()[0].astype(np.int32) + 1

    def take(self, rows: np.ndarray) -> list[str]:
        places = zip(self._starts[rows].tolist(), self._starts[rows + 1].tolist(), strict=True)
        return [self._text[start : end - 1].decode() for start, end in places]


class Growing:
    """An array that rows are added to. ``data`` has room to spare after the first ``size``."""

    def __init__(self) -> None:
        self.data = np.zeros(0)
        self.size = 0

    def add(self, rows: np.ndarray) -> None:
        end = self.size + len(rows)
        if end > len(self.data):
            old, self.data = self.data, np.zeros((2 * end, *rows.shape[1:]), rows.dtype)
            if self.size:
                self.data[: self.size] = old[: self.size]
        self.data[self.size : end] = rows
        self.size = end


class NumberedRows:
    """A row for each number that has been asked about. The new ones are described together."""

    def __init__(self, describe: Callable[[list[int]], np.ndarray]) -> None:
        self._describe = describe
        self._places, self._rows = np.zeros(0, np.int32), Growing()

    def __call__(self, numbers: np.ndarray, limit: int) -> np.ndarray:
        """All numbers are below ``limit``."""
        if limit > len(self._places):
            self._places = np.append(self._places, np.full(2 * limit, -1, np.int32))
        places = self._places.take(numbers)
        if new := list(set(numbers[places < 0].tolist())):
            self._rows.add(self._describe(new))
            self._places.put(new, range(self._rows.size - len(new), self._rows.size))
            places = self._places.take(numbers)
        return self._rows.data.take(places, 0)


class RowCache(Generic[Key]):
    """A row of numbers for each key. The new ones of a call are described together."""

    def __init__(self, describe: Callable[[list[Key]], np.ndarray]) -> None:
        self._describe = describe
        self._numbers: dict[Key, int] = {}
        self._rows = Growing()

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        if len(self._numbers) > _MOST_CACHED_ROWS:
            self._numbers, self._rows = {}, Growing()
        numbers = self._numbers
        if new := list(dict.fromkeys(filterfalse(numbers.__contains__, keys))):
            first = self._rows.size
            self._rows.add(self._describe(new))
            numbers.update(zip(new, count(first)))
        return self._rows.data.take(np.fromiter(map(numbers.__getitem__, keys), np.int64), 0)
