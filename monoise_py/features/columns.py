"""Named features. The code offers columns, and each stage of a model selects its own by name.

So a new feature changes no stored model. A feature whose meaning changes needs a new name.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from monoise_py.errors import ModelError

# A name has a value for each row. A tuple of names has a matrix, with a column for each.
Columns = dict[str | tuple[str, ...], Any]


def names_of(columns: Columns) -> tuple[str, ...]:
    names = tuple(name for key in columns for name in ((key,) if isinstance(key, str) else key))
    repeated = [name for name, count in Counter(names).items() if count > 1]
    assert not repeated, f"two features are called {repeated[0]}"
    return names


@lru_cache(100)
def _layout(keys: tuple[str | tuple[str, ...], ...]) -> tuple[list[Any], int]:
    places, end = [], 0
    for key in keys:
        start, end = end, end + (1 if isinstance(key, str) else len(key))
        places.append(np.s_[:, start] if isinstance(key, str) else np.s_[:, start:end])
    return places, end


def stack(columns: Columns, dtype: type = np.float64) -> np.ndarray:
    """One matrix, with the columns in their order."""
    places, width = _layout(tuple(columns))
    matrix: np.ndarray = np.empty((len(next(iter(columns.values()))), width), dtype)
    for place, values in zip(places, columns.values(), strict=True):
        matrix[place] = values
    return matrix


def join(*parts: Columns) -> Columns:
    joined: Columns = {}
    for part in parts:
        joined |= part
    assert len(joined) == sum(map(len, parts)), "two features have one name"
    return joined


class Inputs:
    """The features that a stage reads. In training it takes all, and so learns their names."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = tuple(names)
        self._is_all = False
        self._places: np.ndarray | None = None

    def select(self, columns: Columns) -> np.ndarray:
        if self._places is None:
            offered = names_of(columns)
            self.names = self.names or offered
            if lacking := sorted(set(self.names) - set(offered)):
                raise ModelError(f"the model needs the feature {lacking[0]!r}: upgrade monoise-py")
            self._is_all = self.names == offered
            self._places = np.array(list(map(offered.index, self.names)))
        return stack(columns) if self._is_all else stack(columns).take(self._places, 1)
