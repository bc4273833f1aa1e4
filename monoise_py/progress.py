"""How long work tells its caller where it is. The library itself prints nothing."""

from collections.abc import Callable, Iterable
from typing import Any

# Takes the items of a step and the step's name, and yields the items.
Progress = Callable[[Iterable[Any], str], Iterable[Any]]


def silent(items: Iterable[Any], step: str) -> Iterable[Any]:
    return items
