"""What a model says of itself."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Manifest:
    """docs/models.md describes each field."""

    lang: str
    case_sensitive: bool
    generators: list[str]
    settings: dict[str, Any]  # the language's profile at the time of training, but for the guards
    guards: dict[str, Any] = field(default_factory=dict)  # of a user's own profile
    inputs: dict[str, list[str]] = field(default_factory=dict)  # each stage's features, by name
    placeholders: dict[str, str] = field(default_factory=dict)
    own_convention: bool = False  # by default it follows the glossary, not the gold
    skips_names: bool = False
    word_joint: str = " "
    first_word_only: bool = False
    scores: dict[str, Any] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    terms: str = "those of its sources"
    shares: str = ""
    # For each domain that it was adapted to, the manifest of that domain's ranker, or None.
    domains: list[dict[str, Any] | None] = field(default_factory=list)
