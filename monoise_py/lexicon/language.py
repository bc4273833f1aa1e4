"""A language's resources, each unpacked when it is first needed."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import kenlm
import numpy as np

from monoise_py.arrays import spread
from monoise_py.lexicon.context_network import Confusions, ContextNetwork
from monoise_py.lexicon.ngrams import load_arpa
from monoise_py.lexicon.profile import (
    NO_FIELDS,
    GuardLists,
    Profile,
    Regional,
    load_guard_lists,
    load_profile,
    only_fields,
)
from monoise_py.lexicon.words import Lexicon
from monoise_py.storage.parts import Parts

ENDING_LENGTHS = (3, 2, 1)
LONGEST_AFFIX, SHORTEST_BASE = 5, 3


class Language:
    """``guards`` has the guards' fields of a user's own profile."""

    def __init__(
        self, code: str, parts: Parts, profile: Profile, guards: Mapping[str, Any] = NO_FIELDS
    ) -> None:
        self.code = code
        self.parts = parts
        self.profile = profile
        self.guards = dict(guards)

    @classmethod
    def blank(cls, code: str, own: Mapping[str, Any] = NO_FIELDS) -> "Language":
        """With its profile, and no resources yet. ``own`` is a user's profile."""
        return cls(code, Parts(), load_profile(code, own), only_fields(GuardLists, own))

    def with_parts(self, parts: Parts) -> "Language":
        return Language(self.code, parts, self.profile, self.guards)

    @cached_property
    def guard_lists(self) -> GuardLists:
        return load_guard_lists(self.code, self.guards)

    def host(self, word: str) -> str:
        """A word without the elided word that leans on it: ``l'école`` -> ``école``."""
        first, mark, rest = word.partition("'")
        return rest if rest and first + mark in self.profile.proclitics else word

    @cached_property
    def are_regional(self) -> Regional:
        return Regional(self.profile.regional)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.parts)

    @cached_property
    def clean(self) -> kenlm.Model:
        return load_arpa(self.parts.get("language/clean.arpa"))

    @cached_property
    def noisy(self) -> kenlm.Model:
        return load_arpa(self.parts.get("language/noisy.arpa"))

    @cached_property
    def characters(self) -> kenlm.Model:
        """A model of standard spellings, in which a word is a sentence of characters."""
        return load_arpa(self.parts.get("language/characters.arpa"))

    @cached_property
    def context(self) -> ContextNetwork | None:
        return ContextNetwork.load(self.parts)

    @property
    def confusions(self) -> Confusions:
        """Those of the context network, if there is one."""
        return self.context.confusions if self.context else {}

    @cached_property
    def relies_on_network(self) -> bool:
        return self.profile.relies_on_network and self.context is not None

    @cached_property
    def affixes(self) -> list[dict[str, float]]:
        """Openings and endings, with the log of the number of standard words that each derives."""
        name = "language/affixes.json"
        return self.parts.json(name) if name in self.parts else [{}, {}]

    @cached_property
    def class_affinity(self) -> np.ndarray:
        """Pointwise mutual information of each word class with the one that follows it."""
        return self.parts.arrays("language/classes.npz")["affinity"].astype(np.float32)

    @cached_property
    def _endings(self) -> dict[str, list[int]]:
        return self.parts.json("language/endings.json")

    @cached_property
    def _neighbours(self) -> dict[str, np.ndarray]:
        arrays = self.parts.arrays("language/neighbours.npz")
        counts = np.append(arrays["counts"], np.uint8(0))  # for an absent word
        return {**arrays, "counts": counts, "starts": counts.cumsum(dtype=np.int32) - counts}

    def neighbours(self, words: Sequence[str]) -> tuple[list[int], list[str], list[float]]:
        """The words that word2vec puts close to these: whose each is, the word, and its cosine."""
        rows, table = self.lexicon.rows(words), self._neighbours
        counts = table["counts"][rows].astype(int)
        found = spread(table["starts"][rows], counts)
        owners = np.arange(len(words)).repeat(counts)
        cosines = table["cosines"][found] / 100
        return owners.tolist(), self.lexicon.words(table["rows"][found]), cosines.tolist()

    def ending(self, word: str) -> list[int]:
        """The usual word class of words that end like this one, and how capitalized they are."""
        for length in ENDING_LENGTHS:
            if found := self._endings.get(word[-length:]):
                return found
        return [0, 0]

    def word_class(self, word: str) -> int:
        return self.lexicon.facts(word).word_class or self.ending(word)[0]
