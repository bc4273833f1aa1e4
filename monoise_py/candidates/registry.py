"""Generators by name: ours, a language's own, and those that users register by entry point."""

from collections.abc import Callable, Sequence
from typing import Any

from monoise_py.candidates.affixed import Affixed
from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.generator import Generator
from monoise_py.candidates.lookup import Lookup, NearLookup
from monoise_py.candidates.merge import Merge
from monoise_py.candidates.neighbours import Neighbours
from monoise_py.candidates.original import Original
from monoise_py.candidates.prefix import Prefix
from monoise_py.candidates.rules import Rules
from monoise_py.candidates.spelling import Spelling
from monoise_py.candidates.split import Split
from monoise_py.candidates.squeezed import Squeezed
from monoise_py.errors import InputError, ModelError
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve

ENTRY_POINTS = "monoise_py.generators"

Factory = Callable[[Language, Annotation], Generator]

_OURS: dict[str, Factory] = {
    "original": lambda language, annotation: Original(),
    "lookup": lambda language, annotation: Lookup("lookup", annotation),
    "spelling": lambda language, annotation: Spelling(language.lexicon),
    "word2vec": Neighbours,
    "prefix": lambda language, annotation: Prefix(language.lexicon),
    "split": Split,
    "rules": Rules,
    "related": lambda language, annotation: Lookup("related", annotation.related),
    "affixed": Affixed,
    "near-lookup": lambda language, annotation: NearLookup(annotation),
    "squeezed": lambda language, annotation: Squeezed(language.lexicon),
    "merge": lambda language, annotation: Merge(),
}
# The others are the same for every fold of the gold data.
LEARNED_FROM_GOLD = frozenset(
    {"lookup", "word2vec", "rules", "near-lookup", "split", "affixed", "ending"}
)


def _built_in(language: Language) -> dict[str, Factory]:
    own = map(resolve, language.profile.generators)
    return _OURS | {generator.name: generator for generator in own}


def _registered() -> dict[str, Any]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINTS)}


def generator_names(language: Language, without: Sequence[str]) -> list[str]:
    """The generators that a new model gets."""
    names = list(dict.fromkeys([*_built_in(language), *sorted(_registered())]))
    for name in without:
        if name not in names[1:]:
            raise InputError(f"cannot leave out {name!r}: choose from {', '.join(names[1:])}")
    return [name for name in names if name not in without]


def check_generators(names: Sequence[str], language: Language) -> None:
    for name in names:
        if name not in _built_in(language) and name not in _registered():
            raise ModelError(
                f"the model was trained with the generator {name!r}: install the package "
                "that has it"
            )


def make_generator(name: str, language: Language, annotation: Annotation) -> Generator:
    if factory := _built_in(language).get(name):
        return factory(language, annotation)
    return _registered()[name].load()(language.lexicon)
