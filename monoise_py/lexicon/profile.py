"""What is written down about a language rather than learned. docs/extending.md has each field."""

import pkgutil
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any

from monoise_py.errors import InputError, ModelError
from monoise_py.storage.profile_files import read_profile
from monoise_py.text.tokenizer import Tokenizer

_LANGUAGES = "monoise_py.languages."


@dataclass
class Profile:
    """The settings that training depends on. A model stores them, so a later edit spares it."""

    regional: list[list[str]] = field(default_factory=list)
    elision: str = ""
    clitics: dict[str, str] = field(default_factory=dict)
    dotted_i: bool = False
    numbers: list[str] = field(default_factory=list)
    # A lower floor lets context rescue more candidates, and sends more tokens to the forest.
    shortlist_floor: float = 0.02
    standard_uses: int = 0
    colloquial_clean_text: bool = False
    beam_size: int = 8  # of the rules generator: fewer is quicker, and finds fewer words
    # Words that are used alike need not mean the same, so a neighbour must look this much alike.
    neighbour_likeness: float = 0.5
    # The context network stands in for word classes, the gold's contexts and the noisy bigrams.
    relies_on_network: bool = False
    mends_first_words: bool = True  # even in a model that skips unknown words with a capital
    wordfreq: str = ""
    segmenter: str = ""
    generators: list[str] = field(default_factory=list)
    positions: str = ""
    taxonomy: str = ""
    noise: str = ""
    groups: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return resolve(self.segmenter)() if self.segmenter else Tokenizer(self.elision)


@dataclass
class GuardLists:
    """What the guards know. They always come from the installed package, so old models gain too."""

    slurs: list[str] = field(default_factory=list)
    obscenities: list[str] = field(default_factory=list)
    regional: list[list[str]] = field(default_factory=list)
    edits_punctuation: bool = False
    cuts_unknown_words: bool = False
    capitalizes_nouns: bool = False
    guard: str = ""


class Regional:
    """Tells whether two different strings are regional spellings of one word."""

    def __init__(self, rewrites: Sequence[Sequence[str]]) -> None:
        self._rewrites = [(re.compile(pattern).sub, other) for pattern, other in rewrites]
        self._any = re.compile("|".join(f"(?:{pattern})" for pattern, _ in rewrites)).search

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


def _read(code: str, kind: type) -> dict[str, Any]:
    """Of a language, or of two joined by ``+``. An unknown code has an empty profile."""
    if not re.fullmatch(r"[\w-]+(\+[\w-]+)?", code):
        raise InputError(f"{code!r} is no language code: use one such as en, gsw or tr+de")
    first, *others = map(read_profile, code.split("+"))
    for name in first.keys() - {f.name for each in (Profile, GuardLists) for f in fields(each)}:
        raise InputError(f"the profile of {code} has a field {name!r}, which is unknown: remove it")
    first["capitalizes_nouns"] = any(own.get("capitalizes_nouns") for own in (first, *others))
    for name in ("slurs", "obscenities", "regional"):
        first[name] = [entry for own in (first, *others) for entry in own.get(name, [])]
    return {f.name: first[f.name] for f in fields(kind) if f.name in first}


@cache
def load_profile(code: str) -> Profile:
    return Profile(**_read(code, Profile))


@cache
def load_guard_lists(code: str) -> GuardLists:
    lists = GuardLists(**_read(code, GuardLists))
    # English swearing turns up in every language's posts. Its milder words mean other things there.
    if "en" not in code.split("+"):
        lists.slurs += [r"nigg\w+", "faggots?"]
        lists.obscenities += [r"\w*(?:fuck|bitch)\w*", "shit", "cunt"]
    return lists
