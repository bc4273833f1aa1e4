"""What each source of the English model's knowledge is worth, by default, on the dev sets.

    python scripts/ablate_english.py DATA

The model is trained again without each, which takes about three minutes.
"""

from collections.abc import Callable
from pathlib import Path

from build_models import build_parser, material, training_posts
from joblib import Parallel, delayed
from measure_english import SETS
from tabulate import tabulate

import monoise_py
from monoise_py.editing.options import Options
from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.language import Language
from monoise_py.normalizer import Normalizer
from monoise_py.storage.parts import Parts
from monoise_py.training import synthetic
from monoise_py.training.fit import fit_model
from monoise_py.training.material import Material

NOISY = synthetic.NOISY


def _without_network(inputs: Material) -> None:
    language = inputs.language_of([])
    files = {name: data for name, data in language.parts.files.items() if "context" not in name}
    plain = Language(language.code, Parts(files), language.profile)
    inputs.language_of = lambda _: plain


def _without_glossary(inputs: Material) -> None:
    """The labelled posts go too, since their common words have only the glossary's labels."""
    inputs.evidence.glossary, inputs.noisy_lines = Glossary({}, {}), ()


def _without_noise(inputs: Material) -> None:
    synthetic.NOISY = 0


VARIANTS: dict[str, Callable[[Material], None]] = {
    "the glossary and the labelled posts": _without_glossary,
    "the labelled posts": lambda inputs: setattr(inputs, "noisy_lines", ()),
    "`en-sms` and `en-ewt`": lambda inputs: setattr(inputs, "corpora", ()),
    "the lists of misspellings": lambda inputs: setattr(inputs.evidence, "listed", {}),
    "synthetic noise": _without_noise,
    "the context network": _without_network,
}


def errs(data: Path, normalizer: Normalizer) -> list[float]:
    return [monoise_py.evaluate(data / "gold" / name / "dev.norm", normalizer).err for name in SETS]


def ablated(data: Path, cache: Path, variant: str) -> list[float]:
    inputs, synthetic.NOISY = material(data, "en", cache, []), NOISY  # a process serves several
    VARIANTS[variant](inputs)
    return errs(data, Normalizer(fit_model(training_posts(data, "en"), inputs), Options()))


def main() -> None:
    parser = build_parser(__doc__)
    arguments = parser.parse_args()
    jobs = (delayed(ablated)(arguments.data, arguments.cache, variant) for variant in VARIANTS)
    whole = errs(arguments.data, Normalizer.load("en"))
    rows = [
        [variant, *(own - full for own, full in zip(scores, whole, strict=True))]
        for variant, scores in zip(VARIANTS, Parallel(arguments.jobs)(jobs), strict=True)
    ]
    print(tabulate(rows, ["without", *SETS], "github", floatfmt="+.1f"))


if __name__ == "__main__":
    main()
