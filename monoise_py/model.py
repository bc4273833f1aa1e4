"""A trained model: its stages, each unpacked when it is first needed."""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from threading import RLock
from typing import Any

import numpy as np

from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.proposer import Proposer
from monoise_py.candidates.registry import check_generators, make_proposer
from monoise_py.categories.taxonomy import Taxonomy, load_taxonomy
from monoise_py.errors import ModelError
from monoise_py.features.case import CaseFeatures
from monoise_py.features.columns import Inputs
from monoise_py.features.context import ContextFeatures
from monoise_py.features.counts import Counts
from monoise_py.features.types import Batch
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import Profile
from monoise_py.lexicon.words import ABSENT
from monoise_py.ranking.capitals import Capitals
from monoise_py.ranking.choices import Choice, choose_words, drop_overlaps, narrow
from monoise_py.ranking.forest import Forest
from monoise_py.ranking.network import Network
from monoise_py.ranking.positions import positions_of
from monoise_py.ranking.ranker import Ranker
from monoise_py.ranking.reader import Reader
from monoise_py.ranking.screen import DOUBT
from monoise_py.ranking.shortlist import Candidates, Describer, Shortlister
from monoise_py.ranking.spans import Spans
from monoise_py.ranking.stops import StopFeatures, Stops
from monoise_py.ranking.stored import STORED, StoredShortlists
from monoise_py.storage.folder import read_model
from monoise_py.storage.lines import PathLike
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts

# Under our own convention, an edit must be likelier right than wrong.
LEAST_SURE = 0.5
AS_ANNOTATED = "as_annotated/"  # the files that take the place of others under that convention


def domain_folder(number: int) -> str:
    return f"domain{number + 1}/"


class Model:
    """``lock`` is held by whoever uses ``reader``, since its tables grow."""

    def __init__(
        self,
        manifest: Manifest,
        parts: Parts,
        name: str = "",
        checksum: str = "",
        follows_gold: bool = False,
    ) -> None:
        self.follows_gold = follows_gold or not manifest.own_convention
        self.manifest = manifest
        self.parts = parts
        self.name = name  # a bundled name, or the absolute path of a folder
        self.checksum = checksum
        self.is_bundled = not os.path.isabs(name)
        self.lock = RLock()
        try:
            profile = Profile(**manifest.settings)
        except TypeError as error:
            raise ModelError(
                "the model has a setting that is unknown: upgrade monoise-py"
            ) from error
        self.language = Language(manifest.lang, parts, profile, manifest.guards)
        check_generators(manifest.generators, self.language)
        self.positions = positions_of(self.language)
        self.stored = cache(
            lambda position: StoredShortlists(position, parts, self.language.lexicon)
        )

    @classmethod
    def load(cls, name: PathLike) -> "Model":
        return cls(*read_model(name))

    def as_annotated(self) -> "Model":
        """The same model under its gold's own convention, if it has another by default."""
        files, own = self.parts.files.items(), self.parts.under(AS_ANNOTATED).files
        if self.follows_gold or not own:
            return self
        shared = {n: data for n, data in files if not n.startswith((AS_ANNOTATED, STORED))}
        return Model(self.manifest, Parts(shared | own), self.name, self.checksum, True)

    def _inputs(self, stage: str) -> Inputs:
        return Inputs(self.manifest.inputs.get(stage, ()))

    @cached_property
    def annotation(self) -> Annotation:
        return Annotation.load(self.parts)

    @cached_property
    def proposer(self) -> Proposer:
        return make_proposer(self.manifest.generators, self.language, self.annotation)

    @cached_property
    def shortlister(self) -> Shortlister:
        describer = Describer(
            self.proposer, self.language, self.annotation, self._inputs("shortlist")
        )
        network = Network.load(self.parts.arrays("shortlist.npz"))
        return Shortlister(describer, network, self.positions)

    def shortlists(self, words: list[str], position: str) -> Iterator[Candidates]:
        stored, others = self.stored(position).get(words)
        if stored:
            yield stored
        if others:
            yield from self.shortlister.shortlists(others, position)

    @cached_property
    def spans(self) -> Spans:
        return Spans(**self.parts.json("spans.json"))

    @cached_property
    def reader(self) -> Reader:
        names, skipped = self.manifest.inputs["shortlist"], self.skipped_names
        # The screen buys speed with a little recall, which is no good trade for a benchmark.
        doubt = 0 if self.follows_gold and self.manifest.own_convention else DOUBT
        return Reader(self.language, self.shortlists, names, self.spans, skipped, doubt)

    def skipped_names(self, words: list[str]) -> list[bool]:
        """Of some words that look like names, those that no text, glossary or list has."""
        if not self.manifest.skips_names:
            return []
        return [
            row == ABSENT
            and word not in self.annotation.glossary.counts
            and not self.annotation.misspellings.trust(word)
            for word, row in zip(words, self.language.lexicon.rows(words).tolist(), strict=True)
        ]

    @cached_property
    def context(self) -> ContextFeatures:
        return ContextFeatures(self.language)

    @cached_property
    def ranker(self) -> Ranker:
        contexts, arrays = self.parts.arrays("contexts.npz"), self.parts.arrays("ranker.npz")
        counts = Counts(contexts["steps"].cumsum(dtype=np.uint32), contexts["counts"])
        sharpness, forest = float(arrays.pop("sharpness")), Forest(self.parts.get("ranker.onnx"))
        return Ranker(self._inputs("ranker"), counts, Network.load(arrays), forest, sharpness)

    def choose(self, batch: Batch, everything: bool, floor: float) -> dict[int, Choice]:
        """Choose among each token's rivals in context. ``choose_words`` has the last two."""
        choices = dict[int, Choice]()
        for slots in self.reader.slots(batch):
            described = self.context.describe(batch, slots)
            chosen = choose_words(slots, self.ranker.probabilities(described), everything, floor)
            choices |= {own.start: own for own in chosen}
        choices = drop_overlaps(choices)
        if self.manifest.own_convention and not self.language.profile.tokenizer.joint:
            # A glossary's phrase may hold words that only show where the edit is right.
            found = (narrow(own) if own.end > own.start + 1 else own for own in choices.values())
            choices = {own.start: own for own in found}
        return choices

    def forget(self) -> None:
        """Drop the tables of a run."""
        vars(self).pop("reader", None)
        for _, ranker in self.domains:
            if ranker:
                ranker.forget()

    @cached_property
    def domains(self) -> list[tuple[dict[str, Any], "Model | None"]]:
        """The terms of each domain that it was adapted to, and that domain's ranker if any."""
        found = []
        for number, manifest in enumerate(self.manifest.domains):
            parts = self.parts.under(domain_folder(number))
            ranker = Model(Manifest(**manifest), parts) if manifest else None
            found.append((parts.json("terms.json"), ranker))
        return found

    @cached_property
    def capitals(self) -> Capitals | None:
        if "capitals.npz" not in self.parts:
            return None
        features = CaseFeatures(self.language, self.parts.json("cases.json"), self.context.traits)
        network = Network.load(self.parts.arrays("capitals.npz"))
        return Capitals(features, self._inputs("capitals"), network)

    @cached_property
    def stops(self) -> Stops | None:
        if "stops.npz" not in self.parts:
            return None
        features = StopFeatures(self.language.profile.full_stop)
        return Stops(features, self.parts.arrays("stops.npz")["weights"])

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return load_taxonomy(self.parts, self.language, self._inputs("categories"))

    @cached_property
    def baseline(self) -> dict[str, list[str]]:
        """The gold forms of each whole token in training, the most frequent first."""
        return self.parts.json("baseline.json")
