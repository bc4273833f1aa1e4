"""The shortlists that a run has met, as columns. Number 0 stands for none."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, filterfalse
from operator import eq

import numpy as np

from monoise_py.arrays import Groups, Growing, pick, spread
from monoise_py.candidates.annotation import edit_of
from monoise_py.features.columns import Columns
from monoise_py.features.types import Batch, Slots
from monoise_py.ranking.positions import ANYWHERE
from monoise_py.ranking.screen import Screen
from monoise_py.ranking.shortlist import Candidates
from monoise_py.text.keys import by_line, drop_accents, hashes

# Gives the shortlists of some words in a position.
Source = Callable[[list[str], str], Iterable[Candidates]]


class ShortlistCache:
    """``guesses`` has a word's likelier rival, or "". ``noise`` is as in a ``Batch``."""

    def __init__(self, source: Source, names: Sequence[str], screen: Screen | None) -> None:
        self._screen = screen
        self._source, self._names = source, (*names, "shortlist")
        self._numbers: dict[str, dict[str, int]] = defaultdict(lambda: {"": 0})
        self._texts: list[str] = []
        self._places, self._rows, self._edits, self.noise = (Growing() for _ in range(4))
        self._places.add(np.zeros((1, 2), int))
        self.noise.add(np.zeros((1, 2), np.float32))
        self.guesses = [""]

    @property
    def size(self) -> int:
        """A measure of its memory. A candidate takes about as much as three words with none."""
        return 3 * len(self._texts) + len(self._numbers[ANYWHERE])

    def look_up(self, words: Sequence[str], position: str = ANYWHERE) -> list[int]:
        numbers = self._numbers[position]
        if new := dict.fromkeys(filterfalse(numbers.__contains__, words), 0):
            for found in self._source(list(new), position):
                if found.texts:
                    new.update(zip(found.words, count(len(self.guesses))))
                    self._add(found)
            numbers.update(new)
        return list(map(numbers.__getitem__, words))

    def _add(self, found: Candidates) -> None:
        texts, groups, rows = found
        self._places.add(np.array([groups.starts + len(self._texts), groups.sizes]).T)
        self._texts += texts
        self._rows.add(rows)
        if self._screen:
            self._screen.add(found)
        edits = map(edit_of, pick(texts, groups.starts[groups.of_row]), texts)
        self._edits.add(hashes(edits))
        original, rival = rows[groups.starts, -1], rows[groups.starts + 1, -1]
        wins = zip(pick(texts, groups.starts + 1), (rival > original).tolist(), strict=True)
        guesses = [text if is_likelier else "" for text, is_likelier in wins]
        is_bare = list(map(eq, by_line(drop_accents, guesses), found.words))
        self.noise.add(np.array([(1 - np.exp(original, dtype=float)).round(2), is_bare]).T)
        self.guesses += guesses

    def candidates(self, number: int) -> list[str]:
        start, size = self._places.data[number].tolist()
        return self._texts[start : start + size]

    def slots(
        self, batch: Batch, starts: np.ndarray, ends: np.ndarray, numbers: np.ndarray
    ) -> Slots | None:
        """Those of some stretches that pass the screen, if any do."""
        firsts, sizes = self._places.data.take(numbers, 0).T
        rows, groups, fits = spread(firsts, sizes), Groups(sizes), Columns()
        if self._screen:
            kept, fits = self._screen.look(batch, starts, ends, groups, rows)
            if not fits:
                return None
            starts, ends, rows = starts[kept], ends[kept], rows[kept[groups.of_row]]
            groups = Groups(sizes[kept])
        columns = {self._names: self._rows.data.take(rows, 0), **fits}
        return Slots(starts, ends, groups, pick(self._texts, rows), self._edits.data[rows], columns)
