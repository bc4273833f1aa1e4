"""What a user can ask of a normalizer."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import regex

from monoise_py.errors import InputError
from monoise_py.storage.lines import PathLike
from monoise_py.storage.word_lists import read_keep, read_replace

PRESETS = ("sentiment",)


@dataclass(frozen=True)
class Options:
    """docs/normalizing.md describes each.

    They are plain and sorted, so that equal ones pickle alike.
    """

    min_confidence: float = 0.0
    oov_only: bool = False
    keep: tuple[str, ...] = ()
    replace: tuple[tuple[str, str], ...] = ()
    protect: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    as_annotated: bool = False
    emotion_tokens: bool = False
    number_tokens: bool = False
    preset: str | None = None
    n_best: int | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence is {self.min_confidence}: give a value from 0 to 1")
        if self.n_best is not None and self.n_best < 1:
            raise InputError(f"n_best is {self.n_best}: give 1 or more")
        if self.preset not in (None, *PRESETS):
            raise InputError(
                f"there is no preset {self.preset!r}: choose from {', '.join(PRESETS)}"
            )


def _strings(values: Iterable[str], name: str) -> tuple[str, ...]:
    strings = tuple(values)
    for value in strings:
        if not isinstance(value, str):
            raise TypeError(f"{name} takes strings, not {type(value).__name__}")
    return strings


def keep_words(keep: PathLike | Iterable[str] | None, encoding: str) -> tuple[str, ...]:
    if isinstance(keep, str | os.PathLike):
        keep = read_keep(keep, encoding)
    return () if keep is None else tuple(sorted(set(_strings(keep, "keep"))))


def replace_pairs(
    replace: PathLike | Mapping[str, str] | None, encoding: str
) -> tuple[tuple[str, str], ...]:
    if isinstance(replace, str | os.PathLike):
        replace = read_replace(replace, encoding)
    pairs = dict(replace or {})
    for text in _strings([*pairs, *pairs.values()], "replace"):
        if "\n" in text:
            raise InputError(f"replace holds a line break, in {text!r}: take it out")
    return tuple(sorted(pairs.items()))


def protect_patterns(protect: str | re.Pattern[str] | Iterable[str] | None) -> tuple[str, ...]:
    patterns = [protect] if isinstance(protect, str | re.Pattern) else list(protect or ())
    sources = _strings(map(_with_flags, patterns), "protect")
    for source in sources:
        try:
            regex.compile(source)
        except regex.error as error:
            raise InputError(f"protect: {source!r} is no regular expression: {error}") from None
    return tuple(sorted(set(sources)))


def _with_flags(pattern: str | re.Pattern[str]) -> str:
    if not isinstance(pattern, re.Pattern):
        return pattern
    flags = "".join(flag for flag in "aimsx" if pattern.flags & re.RegexFlag[flag.upper()])
    return f"(?{flags}){pattern.pattern}" if flags else pattern.pattern


def category_names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    listed = ",".join([names] if isinstance(names, str) else _strings(names or (), "only or skip"))
    return tuple(sorted({name.strip() for name in listed.split(",")} - {""}))
