"""Lexical normalization: ``social ppl r anoying`` -> ``social people are annoying``."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "Alternative": "text.token",
    "Candidate": "candidates.generator",
    "Generator": "candidates.generator",
    "InputError": "errors",
    "Lexicon": "lexicon.words",
    "MissingExtraError": "errors",
    "ModelError": "errors",
    "MonoiseError": "errors",
    "Normalizer": "normalizer",
    "Report": "evaluation.report",
    "Scorer": "evaluation.downstream",
    "Token": "text.token",
    "evaluate": "evaluation.evaluate",
    "impact": "evaluation.impact",
    "suggest": "suggestions",
    "train": "training.train",
    "train_parser": "parsing.train",
    "weighted_embeddings": "integrations.embeddings",
    "word_graph": "formats.word_graph",
}
__all__ = list(_MODULES)

if TYPE_CHECKING:
    from monoise_py.candidates.generator import Candidate as Candidate
    from monoise_py.candidates.generator import Generator as Generator
    from monoise_py.errors import InputError as InputError
    from monoise_py.errors import MissingExtraError as MissingExtraError
    from monoise_py.errors import ModelError as ModelError
    from monoise_py.errors import MonoiseError as MonoiseError
    from monoise_py.evaluation.downstream import Scorer as Scorer
    from monoise_py.evaluation.evaluate import evaluate as evaluate
    from monoise_py.evaluation.impact import impact as impact
    from monoise_py.evaluation.report import Report as Report
    from monoise_py.formats.word_graph import word_graph as word_graph
    from monoise_py.integrations.embeddings import weighted_embeddings as weighted_embeddings
    from monoise_py.lexicon.words import Lexicon as Lexicon
    from monoise_py.normalizer import Normalizer as Normalizer
    from monoise_py.parsing.train import train_parser as train_parser
    from monoise_py.suggestions import suggest as suggest
    from monoise_py.text.token import Alternative as Alternative
    from monoise_py.text.token import Token as Token
    from monoise_py.training.train import train as train


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
