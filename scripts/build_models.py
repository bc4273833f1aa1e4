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
from sources import CORPORA, DATED, MISSPELLINGS, MULTILEXNORM, RECIPES, text_files, word_files

import monoise_py
from monoise_py.candidates.registry import generator_names
from monoise_py.editing.options import Options
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.glossary import load_glossary
from monoise_py.lexicon.language import Language
from monoise_py.model import Model
from monoise_py.normalizer import Normalizer
from monoise_py.storage.card import write_card
from monoise_py.storage.folder import BUNDLED, write_model
from monoise_py.storage.lines import Lines
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post
from monoise_py.text.keys import fold
from monoise_py.training.augment import restore_splits
from monoise_py.training.evidence import Evidence, list_misspellings
from monoise_py.training.fit import fit_model, precompute
from monoise_py.training.glossaries import language_glossary
from monoise_py.training.material import Material, learn_related
from monoise_py.training.train import Text, held_out_lines, language_source
from monoise_py.training.unlabelled import NOISED_TOKENS, first_lines

PACKAGE = Path(monoise_py.__file__).parent
LABELS = Path(__file__).with_name("labels")
DEFAULT_CACHE = Path.home() / ".cache" / "monoise-py-build"
# Stored shortlists buy speed with size, and English has the most room. These are the numbers of the
# words that are worked out, and of those among them whose rivals are stored.
PRECOMPUTED = {"en": (300_000, None), "en-expand": (120_000, 12_000), "gsw": (5000, None)}
PRECOMPUTED_BY_DEFAULT = 100_000, 7000
LANGUAGE_CODE = (
    "lexicon/words.py",
    "text/privacy.py",
    "text/tokenizer.py",
    "training/confusions.py",
    "training/context_network.py",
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


def pair_files(data: Path, name: str) -> list[Path]:
    """The lists of misspellings and the training splits, if the model has any of the former."""
    recipe = RECIPES[name]
    gold = [data / "gold" / each / "train.norm" for each in (name, *recipe.corpora)]
    lists = [data / "pairs" / f"{each}.tsv" for each in recipe.misspellings]
    return lists and lists + gold


def read_pairs(path: Path) -> list[tuple[str, str]]:
    rows = (fold(line).rstrip("\n").split("\t") for line in Lines(path))
    return [(row[0], row[1]) for row in rows if len(row) > 1 and row[0] != row[1]]


def language_files(data: Path, name: str, cache: Path) -> dict[str, bytes]:
    owner = RECIPES[name].shares or name
    noisy, clean, words = language_inputs(data, name, cache)
    code = RECIPES[owner].lang.partition("+")[0]
    own_code = sorted(PACKAGE.glob(f"languages/{code}/*.*"))
    lists, blank = pair_files(data, owner), Language.blank(RECIPES[owner].lang)
    known = {
        "glossary": load_glossary(code),
        "misspellings": list(map(read_pairs, lists)),
    }
    return cached(
        cache,
        f"{owner}.language",
        [*noisy, *clean, *words, *lists, *(PACKAGE / path for path in LANGUAGE_CODE), *own_code],
        lambda: language_source(blank, Text(noisy), Text(clean), words, **known)([]).parts.files,
    )


def build_language(data: Path, name: str, cache: Path) -> Language:
    blank = Language.blank(RECIPES[name].lang)
    return blank.with_parts(Parts(language_files(data, name, cache)))


def credits(data: Path, name: str, cache: Path) -> list[str]:
    recipe = RECIPES[name]
    owner = recipe.shares or name
    with open(data / "sources.tsv", encoding="utf-8") as file:
        origins = {
            data / row[0]: row for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        }
    lines = [f"Gold data, labelled by {recipe.labelled_by}: {recipe.terms}"] * recipe.has_gold
    lines += [
        f"Related gold data, labelled by {RECIPES[other].labelled_by}: {RECIPES[other].terms}"
        for other in recipe.related
    ]
    lines += [f"More gold data: {CORPORA[corpus]}" for corpus in recipe.corpora]
    lines += [f"Misspellings from {MISSPELLINGS[each][1]}" for each in recipe.misspellings]
    lines.append("This project's glossary and any labels of rare words, both model-labelled: MIT")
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
    has_gold = name in CORPORA or RECIPES[name].has_gold
    return read_gold(data / "gold" / name / "train.norm") if has_gold else []


def unseen_lines(data: Path, name: str, kind: str) -> list[str]:
    """Those that the language's resources leave out. Swiss German has only German ones."""
    paths = [path for path in text_files(data, name, kind) if DATED not in path.name]
    lines = [] if name == "gsw" else held_out_lines(Text(paths), 0)
    return lines if RECIPES[name].lang == "en" else first_lines(lines, NOISED_TOKENS)


def read_labels(code: str) -> dict[str, str] | None:
    path = LABELS / f"{code}.tsv"
    return {word: new.strip("?") for word, new in read_pairs(path)} if path.exists() else None


def material(data: Path, name: str, cache: Path, without: list[str]) -> Material:
    recipe, language = RECIPES[name], build_language(data, name, cache)
    manifest = Manifest(
        recipe.lang,
        recipe.case_sensitive,
        generator_names(language, [*without, *recipe.without]),
        asdict(language.profile),
        own_convention=True,
        first_word_only=recipe.first_word_only,
        sources=credits(data, name, cache),
        terms=f"{recipe.terms} for the gold data, and " * recipe.has_gold
        + "those of the text sources",
    )
    related = [
        restore_splits(post, language.lexicon) if RECIPES[other].first_word_only else post
        for other in recipe.related
        for post in training_posts(data, other)
    ]
    pairs = (
        (*pair, MISSPELLINGS[each][0])
        for each in recipe.misspellings
        for pair in read_pairs(data / "pairs" / f"{each}.tsv")
    )
    evidence = Evidence(
        learn_related(related, training_posts(data, name), language.profile.tokenizer),
        language_glossary(language, recipe.spells_laughter),
        list_misspellings(pairs, language.lexicon),
        hides_glossary=not recipe.has_gold,
    )
    return Material(
        lambda _: language,
        manifest,
        unseen_lines(data, name, "clean"),
        evidence=evidence,
        corpora=[training_posts(data, corpus) for corpus in recipe.corpora],
        noisy_lines=unseen_lines(data, name, "noisy"),
        labels=read_labels(recipe.lang),
        noised_tokens=NOISED_TOKENS * (name != "gsw"),
        least_shortened=recipe.least_shortened,
    )


def build(
    data: Path, name: str, cache: Path, without: list[str], quick: bool
) -> tuple[Manifest, Parts]:
    model = fit_model(training_posts(data, name), material(data, name, cache, without))
    if not quick:
        size, contested = PRECOMPUTED.get(name, PRECOMPUTED_BY_DEFAULT)
        precompute(model, size, contested=contested)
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
        *PACKAGE.glob("languages/*/*.t*"),
        *PACKAGE.glob("training/priors/*.npz"),
        *LABELS.iterdir(),
        Path(__file__),
        Path(__file__).with_name("sources.py"),
    ]
    inputs = [
        *sorted(code),
        *(p for each in (name, *RECIPES[name].related) for p in data.glob(f"gold/{each}/train.*")),
        *pair_files(data, name),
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


def build_parser(description: str) -> argparse.ArgumentParser:
    """With the arguments of every script that trains on the data."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, default=DEFAULT_CACHE)
    parser.add_argument("-j", "--jobs", type=int, default=2)
    return parser


def main() -> None:
    parser = build_parser(__doc__)
    parser.add_argument("names", nargs="*", default=list(RECIPES), metavar="MODEL")
    parser.add_argument(
        "-o", "--output", type=Path, help="a folder of models (default: resources/)"
    )
    parser.add_argument("--without", action="append", default=[], metavar="GENERATOR")
    parser.add_argument(
        "--quick", action="store_true", help="store no shortlists: same results, slower models"
    )
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    run = Parallel(arguments.jobs)
    owners = dict.fromkeys(RECIPES[name].shares or name for name in arguments.names)
    run(delayed(language_files)(arguments.data, name, arguments.cache) for name in owners)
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
