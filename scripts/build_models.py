"""Build and score any or all of the bundled models from a data folder.

    python scripts/build_models.py DATA               # all of them, into resources/
    python scripts/build_models.py DATA de nl -o /tmp/models --without rules

Language resources and finished models are cached, so a run that was stopped resumes. The cache
knows the code and the data that each entry came from.
"""

import argparse
import csv
import hashlib
import pickle
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from joblib import Parallel, delayed
from sources import MULTILEXNORM, RECIPES, text_files, word_files

import monoise_py
from monoise_py.candidates.registry import generator_names
from monoise_py.editing.options import Options
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import load_profile
from monoise_py.model import Model
from monoise_py.normalizer import Normalizer
from monoise_py.storage.card import write_card
from monoise_py.storage.folder import BUNDLED, write_model
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post
from monoise_py.training.augment import restore_splits
from monoise_py.training.fit import Material, fit_model, learn_related, precompute
from monoise_py.training.train import clean_examples, language_source

PACKAGE = Path(monoise_py.__file__).parent
DEFAULT_CACHE = Path.home() / ".cache" / "monoise-py-build"
# Stored shortlists buy speed with size, and English has the most room.
PRECOMPUTED_WORDS = {"en": 220_000, "en-expand": 120_000, "gsw": 5000, "ja": 60_000}
PRECOMPUTED_BY_DEFAULT = 90_000
LANGUAGE_CODE = (
    "lexicon/words.py",
    "text/privacy.py",
    "text/tokenizer.py",
    "training/corpus.py",
    "training/kneser_ney.py",
    "training/language.py",
    "training/vectors.py",
    "training/word_lists.py",
)


def cached(cache: Path, name: str, inputs: Iterable[Path], make: Callable[[], Any]) -> Any:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()[:16]
    path = cache / f"{name}.{digest}.pickle"
    if not path.exists():
        draft = path.with_suffix(".part")
        draft.write_bytes(pickle.dumps(make()))
        draft.replace(path)
    return pickle.loads(path.read_bytes())


def language_inputs(data: Path, name: str, cache: Path) -> list[list[Path]]:
    owner = RECIPES[name].shares or name
    return [
        text_files(data, owner, "noisy"),
        text_files(data, owner, "clean"),
        word_files(data, owner, cache),
    ]


def build_language(data: Path, name: str, cache: Path) -> Language:
    owner = RECIPES[name].shares or name
    noisy, clean, words = language_inputs(data, name, cache)
    own_code = sorted(PACKAGE.glob(f"languages/{owner}/*.*"))
    files = cached(
        cache,
        f"{owner}.language",
        [*noisy, *clean, *words, *(PACKAGE / path for path in LANGUAGE_CODE), *own_code],
        lambda: language_source(RECIPES[owner].lang, noisy, clean, words)([]).parts.files,
    )
    return Language(RECIPES[name].lang, Parts(files), load_profile(RECIPES[name].lang))


def credits(data: Path, name: str, cache: Path) -> list[str]:
    recipe = RECIPES[name]
    owner = recipe.shares or name
    with open(data / "sources.tsv", encoding="utf-8") as file:
        origins = {
            data / row[0]: row for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }
    lines = [f"Gold data, labelled by {recipe.labelled_by}: {recipe.terms}"]
    lines += [
        f"Related gold data, labelled by {RECIPES[other].labelled_by}: {RECIPES[other].terms}"
        for other in recipe.related
    ]
    for path in (p for kind in ("noisy", "clean", "freq") for p in text_files(data, owner, kind)):
        _, repository, licence, *_ = origins[path]
        kind, corpus, *_ = path.name.split(".")
        lines.append(
            f"{corpus} ({kind}), from GitHub {repository.split()[0]}: {licence_name(licence)}"
        )
    lines += [
        f"The {source.replace(':', ' dictionary ')}, under its own free licence"
        for source in RECIPES[owner].dictionaries
    ]
    return [
        *lines,
        "Where they have the language: wordfreq's data (CC BY-SA 4.0) and pyspellchecker's (MIT)",
    ]


def licence_name(statement: str) -> str:
    names = re.findall(
        r"(?i)\b(?:CC[ -])?BY(?:-[A-Z]{2})*(?:[ -]\d\.\d)?(?![a-z ]{3})|CC0|MIT\b"
        r"|Apache-2.0|L?GPL-\d.0|PDDL|BSD|Unlicense",
        statement,
    )
    if "Wikipedia" in statement:
        names.insert(0, "Wikipedia's terms")
    return ", ".join(dict.fromkeys(names)) or (
        "no terms stated" if "none" in statement else "see the source"
    )


def training_posts(data: Path, name: str) -> list[Post]:
    return read_gold(data / "gold" / name / "train.norm")


def material(data: Path, name: str, cache: Path, without: list[str]) -> Material:
    recipe, language = RECIPES[name], build_language(data, name, cache)
    manifest = Manifest(
        recipe.lang,
        recipe.case_sensitive,
        generator_names(language, without),
        asdict(language.profile),
        first_word_only=recipe.first_word_only,
        sources=credits(data, name, cache),
        terms=f"{recipe.terms} for the gold data, and those of the text sources",
    )
    # Standard German is no example of Swiss German that needs no change.
    clean = (
        [] if name == "gsw" else clean_examples(language_inputs(data, name, cache)[1], "utf-8", 0)
    )
    related = [
        restore_splits(post, language.lexicon) if RECIPES[other].first_word_only else post
        for other in recipe.related
        for post in training_posts(data, other)
    ]
    evidence = learn_related(related, training_posts(data, name), language.profile.tokenizer)
    return Material(lambda _: language, manifest, clean, related=evidence)


def build(
    data: Path, name: str, cache: Path, without: list[str], quick: bool
) -> tuple[Manifest, Parts]:
    model = fit_model(training_posts(data, name), material(data, name, cache, without))
    if not quick:
        precompute(model, PRECOMPUTED_WORDS.get(name, PRECOMPUTED_BY_DEFAULT))
    return model.manifest, model.parts


def build_and_write(arguments: argparse.Namespace, name: str) -> dict[str, Any]:
    data, cache, without, quick = (
        arguments.data,
        arguments.cache,
        arguments.without,
        arguments.quick,
    )
    code = [
        *PACKAGE.rglob("*.py"),
        *PACKAGE.glob("languages/*/*.toml"),
        *PACKAGE.glob("training/priors/*.npz"),
        Path(__file__),
        Path(__file__).with_name("sources.py"),
    ]
    inputs = [
        *sorted(code),
        *(data / "gold" / each / "train.norm" for each in (name, *RECIPES[name].related)),
        *(p for paths in language_inputs(data, name, cache) for p in paths),
    ]
    variant = "-".join([name, *without, *["quick"] * quick])
    model = Model(
        *cached(cache, variant, inputs, lambda: build(data, name, cache, without, quick)), name
    )
    scores = model.manifest.scores
    for key, as_annotated in (("dev", False), ("dev_as_annotated", True)):
        report = monoise_py.evaluate(
            data / "gold" / name / "dev.norm", Normalizer(model, Options(as_annotated=as_annotated))
        )
        scores[key] = {
            "err": round(report.err, 2),
            "interval": [round(bound, 1) for bound in report.intervals["err"]],
            "f1": round(report.f1, 2),
            "mfr": round(report.baselines["mfr"]["err"], 2),
        }
    if arguments.output is None:  # only bundled models can share files
        model.manifest.shares = RECIPES[name].shares
    folder = (arguments.output or BUNDLED) / name
    write_model(model.manifest, model.parts, folder, write_card(name, model.manifest))
    print(
        f"{name:10}",
        *(f"{key} {value['err']:.2f} (MFR {value['mfr']:.2f})" for key, value in scores.items()),
        flush=True,
    )
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=list(RECIPES), metavar="MODEL")
    parser.add_argument(
        "-o", "--output", type=Path, help="a folder of models (default: resources/)"
    )
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE)
    parser.add_argument("--without", action="append", default=[], metavar="GENERATOR")
    parser.add_argument(
        "--quick", action="store_true", help="store no shortlists: same results, slower models"
    )
    parser.add_argument("-j", "--jobs", type=int, default=2)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    run = Parallel(arguments.jobs)
    owners = dict.fromkeys(RECIPES[name].shares or name for name in arguments.names)
    run(delayed(build_language)(arguments.data, name, arguments.cache) for name in owners)
    results = run(delayed(build_and_write)(arguments, name) for name in arguments.names)
    twelve = [
        scores
        for name, scores in zip(arguments.names, results, strict=True)
        if name in MULTILEXNORM
    ]
    for key in twelve[0] if twelve else ():
        print(
            f"Mean {key} over {len(twelve)} MultiLexNorm sets: "
            f"{sum(s[key]['err'] for s in twelve) / len(twelve):.2f}"
        )


if __name__ == "__main__":
    main()
