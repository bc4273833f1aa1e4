"""What is written down about a language, in ``languages/<code>/profile.toml``, rather than learned."""

import pkgutil
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from monoise_py.errors import InputError
from monoise_py.text.tokenizer import Tokenizer

_FOLDER = Path(__file__).parent.parent / "languages"


@dataclass
class Profile:
    """docs/extending.md describes each field."""

    slurs: list[str] = field(default_factory=list)
    obscenities: list[str] = field(default_factory=list)
    regional: list[list[str]] = field(default_factory=list)
    elision: str = ""
    clitics: dict[str, str] = field(default_factory=dict)
    dotted_i: bool = False
    edits_punctuation: bool = False
    # A lower floor lets context rescue more candidates, and sends more tokens to the forest.
    shortlist_floor: float = 0.02
    standard_uses: int = 0
    colloquial_clean_text: bool = False
    full_stop: str = ""
    beam_size: int = 8  # of the rules generator: fewer is quicker, and finds fewer words
    wordfreq: str = ""
    segmenter: str = ""
    cuts_unknown_words: bool = False
    generators: list[str] = field(default_factory=list)
    taxonomy: str = ""
    guard: str = ""
    noise: str = ""
    groups: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return resolve(self.segmenter)() if self.segmenter else Tokenizer(self.elision)

    @cached_property
    def _regional(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), other) for pattern, other in self.regional]

    def are_regional(self, word: str, other: str) -> bool:
        """Whether two different strings are regional spellings of one word."""
        pair = f"{word}\n{other}"
        for pattern, neutral in self._regional:
            pair = pattern.sub(neutral, pair)
        return len(set(pair.split("\n"))) == 1


def resolve(name: str) -> Any:
    """The object that a profile names, such as ``ja.tokenizer:JapaneseTokenizer``."""
    return pkgutil.resolve_name(f"monoise_py.languages.{name}")


def _read(code: str) -> dict[str, Any]:
    path = _FOLDER / code / "profile.toml"
    settings = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    return (
        {"wordfreq": base, **_read(base), **settings}
        if (base := settings.pop("extends", ""))
        else settings
    )


@cache
def load_profile(code: str) -> Profile:
    """The profile of a language, or of two joined by ``+``. An unknown code has an empty one."""
    if not re.fullmatch(r"[\w-]+(\+[\w-]+)?", code):
        raise InputError(f"{code!r} is no language code: use one such as en, gsw or tr+de")
    first, *others = code.split("+")
    settings = _read(first)
    for other in others:
        for name in ("slurs", "obscenities", "regional"):
            settings[name] = settings.get(name, []) + _read(other).get(name, [])
    # English swearing turns up in every language's posts. Its milder words mean other things there.
    if "en" not in (first, *others):
        settings["slurs"] = [*settings.get("slurs", []), r"nigg\w+", "faggots?"]
        settings["obscenities"] = [
            *settings.get("obscenities", []),
            r"\w*(?:fuck|bitch)\w*",
            "shit",
            "cunt",
        ]
    return Profile(**settings)
