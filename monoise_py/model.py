"""A trained model, each piece of it unpacked when it is first needed."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.proposer import Proposer
from monoise_py.candidates.registry import check_generators, make_generator
from monoise_py.categories.taxonomy import Taxonomy, load_taxonomy
from monoise_py.features.context import Counts
from monoise_py.features.types import Reader
from monoise_py.features.words import Usages
from monoise_py.lexicon.language import Language
from monoise_py.ranking.capitals import CaseFeatures, Recaser
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.gate import Gate
from monoise_py.ranking.network import Network
from monoise_py.ranking.ranker import Ranker
from monoise_py.ranking.shortlist import CLOSING, Shortlist, Shortlister
from monoise_py.ranking.spans import Spans
from monoise_py.ranking.stored import Precomputed
from monoise_py.storage.parts import Parts


@dataclass
class Manifest:
    """What a model says of itself. docs/models.md describes each field."""

    lang: str
    case_sensitive: bool
    generators: list[str]
    placeholders: dict[str, str] = field(default_factory=dict)
    skips_names: bool = False
    word_joint: str = " "
    first_word_only: bool = False
    scores: dict[str, Any] = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)
    terms: str = "those of its sources"
    shares: str = ""


class Model:
    def __init__(
        self, manifest: Manifest, parts: Parts, name: str = "", checksum: str = ""
    ) -> None:
        self.manifest = manifest
        self.parts = parts
        self.name = name  # a bundled name, or the absolute path of a folder
        self.checksum = checksum
        self.is_bundled = not os.path.isabs(name)
        self.language = Language(manifest.lang, parts)
        check_generators(manifest.generators, self.language)

    @cached_property
    def annotation(self) -> Annotation:
        return Annotation(self.parts.json("lookup.json"), self.related)

    @cached_property
    def related(self) -> Annotation:
        return Annotation(self.parts.json("related.json"))

    @cached_property
    def proposer(self) -> Proposer:
        names = self.manifest.generators
        return Proposer(
            {name: make_generator(name, self.language, self.annotation) for name in names}
        )

    @cached_property
    def shortlister(self) -> Shortlister:
        network = Network.load(self.parts.arrays("shortlist.npz"))
        gate = Gate.load(self.parts.arrays("gate.npz")) if "gate.npz" in self.parts else None
        return Shortlister(self.proposer, Usages(self.language), self.annotation, gate, network)

    @cached_property
    def precomputed(self) -> Precomputed:
        return Precomputed("precomputed", self.parts, self.language.lexicon)

    @cached_property
    def _closing(self) -> Precomputed:
        return Precomputed("closing", self.parts, self.language.lexicon)

    def shortlist(self, key: str) -> Shortlist | None:
        word = key.removesuffix(CLOSING)
        stored = self.precomputed if word == key else self._closing
        return stored.get(word) if word in stored else self.shortlister.shortlist(key)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.language, self.shortlist, self.manifest.skips_names)

    @cached_property
    def spans(self) -> Spans:
        return Spans(**self.parts.json("spans.json"))

    @cached_property
    def counts(self) -> Counts:
        arrays = self.parts.arrays("contexts.npz")
        return Counts(arrays["steps"].cumsum(dtype=np.uint32), arrays["counts"])

    @cached_property
    def ranker(self) -> Ranker:
        arrays = self.parts.arrays("ranker.npz")
        sharpness = float(arrays.pop("sharpness"))
        return Ranker(Network.load(arrays), Forest(self.parts.get("ranker.onnx")), sharpness)

    @cached_property
    def recaser(self) -> Recaser | None:
        if "recaser.npz" not in self.parts:
            return None
        features = CaseFeatures(self.language, self.parts.json("cases.json"))
        return Recaser(features, Network.load(self.parts.arrays("recaser.npz")))

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return load_taxonomy(self.parts, self.language)

    @cached_property
    def baseline(self) -> dict[str, list[str]]:
        """The gold forms of each whole token in training, the most frequent first."""
        return self.parts.json("baseline.json")
