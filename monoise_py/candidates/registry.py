"""Generators by name: ours, a language's own, and those that users register by entry point."""

from collections.abc import Callable, Sequence
from typing import Any

from monoise_py.candidates.abbreviated import Abbreviated
from monoise_py.candidates.accents import Accents
from monoise_py.candidates.affixed import Affixed
from monoise_py.candidates.annotation import Annotation
from monoise_py.candidates.confused import Confused
from monoise_py.candidates.generator import BatchGenerator, Generator
from monoise_py.candidates.lookup import Lookup, NearLookup
from monoise_py.candidates.merge import Merge
from monoise_py.candidates.misspelled import Misspelled
from monoise_py.candidates.neighbours import Neighbours
from monoise_py.candidates.original import Original
from monoise_py.candidates.prefix import Prefix
from monoise_py.candidates.proposer import Proposer
from monoise_py.candidates.rules import Rules
from monoise_py.candidates.run_together import RunTogether
from monoise_py.candidates.slip import Slip
from monoise_py.candidates.sound import Sound
from monoise_py.candidates.spelling import Spelling
from monoise_py.candidates.split import Split
from monoise_py.candidates.squeezed import Squeezed
from monoise_py.errors import InputError, ModelError
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve

ENTRY_POINTS = "monoise_py.generators"

AnyGenerator = Generator | BatchGenerator
Factory = Callable[[Language, Annotation], AnyGenerator]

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
    "glossary": lambda language, annotation: Lookup("glossary", annotation.glossary),
    "misspelled": Misspelled,
    "confused": lambda language, annotation: Confused(language),
    "sound": lambda language, annotation: Sound(language.lexicon),
    "run-together": lambda language, annotation: RunTogether(language.lexicon),
    "accents": lambda language, annotation: Accents(language),
    "abbreviated": lambda language, annotation: Abbreviated(language.lexicon),
    "slip": lambda language, annotation: Slip(language),
}
# These know nothing of the gold, so one serves every fold in training. So do users' own.
_WITHOUT_GOLD = {
    "spelling",
    "prefix",
    "squeezed",
    "sound",
    "run-together",
    "accents",
    "abbreviated",
    "slip",
}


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


def make_proposer(
    names: Sequence[str],
    language: Language,
    annotation: Annotation,
    reusable: dict[str, AnyGenerator] | None = None,
) -> Proposer:
    """``reusable`` keeps the generators that the next call for this language need not make."""
    built_in, generators = _built_in(language), {}
    reusable = {} if reusable is None else reusable
    for name in names:
        if name in reusable:
            generators[name] = reusable[name]
        elif name in built_in:
            generators[name] = built_in[name](language, annotation)
        else:
            generators[name] = _registered()[name].load()(language.lexicon)
        if name in _WITHOUT_GOLD or name not in built_in:
            reusable[name] = generators[name]
    return Proposer(generators)
