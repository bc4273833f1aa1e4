"""What is written down about a language rather than learned. docs/extending.md has each field."""

import pkgutil
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, get_args, get_origin

import regex

from monoise_py.errors import InputError, ModelError
from monoise_py.storage.profile_files import read_profile
from monoise_py.text.tokenizer import Tokenizer

_LANGUAGES = "monoise_py.languages."
NO_FIELDS: Mapping[str, Any] = MappingProxyType({})


@dataclass
class Profile:
    """The settings that training depends on. A model stores them, so a later edit spares it."""

    regional: list[list[str]] = field(default_factory=list)
    elision: str = ""
    clitics: dict[str, str] = field(default_factory=dict)
    proclitics: list[str] = field(default_factory=list)
    plurals: list[list[str]] = field(default_factory=list)
    dotted_i: bool = False
    numbers: list[str] = field(default_factory=list)
    # A lower floor lets context rescue more candidates, and sends more tokens to the forest.
    shortlist_floor: float = 0.02
    beam_size: int = 8  # of the rules generator: fewer is quicker, and finds fewer words
    # Words that are used alike need not mean the same, so a neighbour must look this much alike.
    neighbour_likeness: float = 0.5
    # The context network stands in for word classes, the gold's contexts and the noisy bigrams.
    relies_on_network: bool = False
    # These trade the context network's accuracy against its size and the time to train it.
    context_words: int = 10_000
    context_units: int = 64
    context_windows: int = 10_000_000
    mends_first_words: bool = True  # even in a model that skips unknown words with a capital
    wordfreq: str = ""
    segmenter: str = ""
    generators: list[str] = field(default_factory=list)
    full_stop: str = ""  # the mark that is restored where the gold does
    positions: str = ""  # how models of format 1 restored it
    taxonomy: str = ""
    noise: str = ""
    groups: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return resolve(self.segmenter)() if self.segmenter else Tokenizer(self.elision)


@dataclass
class GuardLists:
    """What the guards know. It comes from the installed package, so that old models gain too."""

    slurs: list[str] = field(default_factory=list)
    obscenities: list[str] = field(default_factory=list)
    regional: list[list[str]] = field(default_factory=list)
    edits_punctuation: bool = False
    cuts_unknown_words: bool = False
    capitalizes_nouns: bool = False
    guard: str = ""
    repair: str = ""
    # The probability that a guessed edit needs. Between 0.5 and 0.6, nearly half of them are wrong.
    least_sure: float = 0.6
    symbol_relation: str = ""  # of links and emoji in a parse, if it is not as in Tweebank


class Regional:
    """Tells whether two different strings are regional spellings of one word."""

    def __init__(self, rewrites: Sequence[Sequence[str]]) -> None:
        self._rewrites = [(re.compile(pattern).sub, other) for pattern, other in rewrites]
        # Joined, the patterns' groups get other numbers, so one that refers back is always tried.
        signs = ("" if re.search(r"\\\d|\(\?[P(a-z]", p) else f"(?:{p})" for p, _ in rewrites)
        self._any = re.compile("|".join(signs)).search

    def __call__(self, word: str, other: str) -> bool:
        pair = f"{word}\n{other}"
        for rewrite, neutral in self._rewrites if self._any(pair) else ():
            pair = rewrite(neutral, pair)
        return len(set(pair.split("\n"))) == 1


def resolve(name: str) -> Any:
    """The object that a profile names, such as ``ja.tokenizer:JapaneseTokenizer``.

    The name may come from a model's folder, so it can reach nothing but the languages' own code.
    """
    try:
        found = re.fullmatch(r"[\w.]+:\w+", name) and pkgutil.resolve_name(_LANGUAGES + name)
    except (ModuleNotFoundError, AttributeError, ValueError):
        found = None
    if not getattr(found, "__module__", "").startswith(_LANGUAGES):
        raise ModelError(f"the profile names {name!r}, which is not under {_LANGUAGES[:-1]}")
    return found


def _read(code: str, kind: type, own: Mapping[str, Any]) -> dict[str, Any]:
    """Of a language, or of two joined by ``+``. An unknown code has an empty profile."""
    if not re.fullmatch(r"[\w-]+(\+[\w-]+)?", code):
        raise InputError(f"{code!r} is no language code: use one such as en, gsw or tr+de")
    first, *others = map(read_profile, code.split("+"))
    check_profile(first, f"the profile of {code}")
    profiles, merged = (first, *others, own), first | dict(own)
    merged["capitalizes_nouns"] = any(each.get("capitalizes_nouns") for each in profiles)
    for name in ("slurs", "obscenities", "regional"):
        merged[name] = [entry for each in profiles for entry in each.get(name, [])]
    return only_fields(kind, merged)


def only_fields(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f.name: values[f.name] for f in fields(kind) if f.name in values}


def _has_type(value: Any, kind: Any) -> bool:
    if not isinstance(value, get_origin(kind) or ((int, float) if kind is float else kind)):
        return False
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return all(_has_type(item, get_args(kind)[-1]) for item in items)


def check_profile(values: Mapping[str, Any], name: str) -> None:
    types = {f.name: f.type for kind in (Profile, GuardLists) for f in fields(kind)}
    for key, value in values.items():
        if key not in types:
            raise InputError(f"{name} has a field {key!r}, which is unknown: remove it")
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not _has_type(value, types[key]) or (is_number and value <= 0):
            wanted = "a number above 0" if is_number else getattr(types[key], "__name__", "")
            raise InputError(f"{name}: {key} is {value!r}, and must be {wanted}")
    try:
        re.compile("|".join(values.get("slurs", []) + values.get("obscenities", [])))
        regex.compile(values.get("elision", ""))
        for pattern, replacement in values.get("regional", []):
            re.sub(pattern, replacement, "")
    except (re.error, regex.error, ValueError) as error:
        raise InputError(f"{name} has a pattern that cannot be read: {error}") from None


def load_profile(code: str, own: Mapping[str, Any] = NO_FIELDS) -> Profile:
    """``own`` has the fields of a user's profile, which win."""
    return Profile(**_read(code, Profile, own))


def load_guard_lists(code: str, own: Mapping[str, Any] = NO_FIELDS) -> GuardLists:
    lists = GuardLists(**_read(code, GuardLists, own))
    # English swearing turns up in every language's posts. Its milder words mean other things there.
    if "en" not in code.split("+"):
        lists.slurs += [r"nigg\w+", "faggots?"]
        lists.obscenities += [r"\w*(?:fuck|bitch)\w*", "shit", "cunt"]
    return lists
