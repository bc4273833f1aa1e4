"""What each generator and feature group is worth, by cross-validation on the training splits.

    python scripts/ablate.py DATA [SET ...]

Scores are ERR on words, without letter case and before the forest. A generator is left out with
its candidates and features; a feature group is blanked. The networks are then fitted again.
For gsw it also gives the accuracy on unique, ambiguous and new dev words with and without the
character rules and the word classes.
"""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from build_models import build_parser, material
from joblib import Parallel, delayed
from sources import MULTILEXNORM
from tabulate import tabulate

import monoise_py
from monoise_py.arrays import Groups, pick
from monoise_py.candidates.registry import generator_names
from monoise_py.editing.options import Options
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.language import Language
from monoise_py.normalizer import Normalizer
from monoise_py.ranking.shortlist import Candidates
from monoise_py.scoring import error_reduction
from monoise_py.storage.parts import Parts
from monoise_py.training.evidence import Evidence
from monoise_py.training.fit import fit_model
from monoise_py.training.material import prepare_folds
from monoise_py.training.network import fit_networks
from monoise_py.training.ranker import ranker_table, read_fold
from monoise_py.training.shortlist import Fold, fit_shortlist

FEATURE_GROUPS = {
    "lookup counts": "lookup_(share|count)|seen|kept_share|gold_|word_gold|edit_count",
    "rule scores": "rewrite_score|worst_rewrite|keep_score|runs|rarest_run|run_score",
    "frequencies and dictionaries": "(word_)?(clean|noisy|listed|foreign|standard)(_score)?$",
    "character model and stems": "(word_)?(spelling_score|letter_score|stem|compound)",
    "string similarity": "distance|dropped|shared_|same_",
    "bigram models": "(clean|noisy)_(before|after|gain)",
    "word classes": "class_|(count|share):.*tag",
    "context network": "context_",
    "gold contexts": "(count|share):(?!.*tag)",
    "case, neighbours and post": "(token|left|right|post)_",
}


def altered(fold: Fold, generator: str, pattern: str) -> Fold:
    names, (texts, groups, rows) = fold.inputs.names, fold.candidates
    others = [name.startswith("rank:") and name != f"rank:{generator}" for name in names]
    sources = (rows[:, others] > 0).sum(axis=1)
    rows = np.where([bool(re.match(pattern, name)) for name in names], np.float16(0), rows)
    rows[:, names.index("generators")] = sources
    kept = np.flatnonzero((sources > 0) & (groups.total(1 * (sources > 0)) > 1))
    sizes = np.bincount(groups.of_row[kept])
    found = Candidates(pick(texts, kept), Groups(sizes[sizes > 0]), rows[kept])
    return replace(fold, candidates=found, shortlists={})


def score(folds: list[Fold], pattern: str) -> float | None:
    fit_shortlist(folds, 0)
    table = ranker_table([read_fold(fold) for fold in folds])
    table.features[:, [bool(re.match(pattern, name)) for name in table.names]] = 0
    right, starts = table.targets == 1, table.groups.starts
    winners = starts + table.groups.winners(fit_networks("ranker", table, 0).scores)
    changes = sum(
        word != gold
        for fold in folds
        for example in fold.examples
        for word, gold in example.pairs()
    )
    return error_reduction(right[winners].sum(), right[starts].sum(), changes)


def ablate(data: Path, cache: Path, name: str) -> dict[str, float]:
    inputs = replace(material(data, name, cache, []), clean_lines=())
    # As under --as-annotated, only the gold is learned from. ablate_training.py has the rest.
    inputs.manifest.own_convention, inputs.noised_tokens = False, 0
    inputs.evidence = Evidence(inputs.evidence.related, inputs.evidence.glossary)
    without = ["misspelled"]
    generators = inputs.manifest.generators = generator_names(inputs.language_of([]), without)
    inputs.language_of([]).profile.relies_on_network = False
    folds = prepare_folds(read_gold(data / "gold" / name / "train.norm"), inputs)[1]
    variants = {"all": ("", "$^")}
    variants |= {
        f"generator {g}": (
            g,
            f"(rank|score):{g}$|{g}_" if g in ("related", "glossary") else f"(rank|score):{g}$",
        )
        for g in generators[1:]
    }
    variants |= {f"features: {group}": ("", pattern) for group, pattern in FEATURE_GROUPS.items()}
    return {
        label: score([altered(fold, *variant) for fold in folds], variant[1])
        for label, variant in variants.items()
    }


def swiss_german(data: Path, cache: Path, rules: bool, classes: bool) -> list[str | float]:
    inputs = material(data, "gsw", cache, [] if rules else ["rules"])
    if not classes:
        language = inputs.language_of([])
        lexicon, parts = language.lexicon, Parts(language.parts.files, level=1)
        lexicon.table = lexicon.table.copy()
        lexicon.column("word_class")[:] = 0
        lexicon.save(parts)
        parts.put_json("language/endings.json", {})
        plain = Language(language.code, parts, language.profile)
        inputs.language_of = lambda _: plain
    model = fit_model(read_gold(data / "gold/gsw/train.norm"), inputs)
    report = monoise_py.evaluate(
        data / "gold/gsw/dev.norm", Normalizer(model, Options(as_annotated=True))
    )
    label = " and ".join(["character rules"] * rules + ["word classes"] * classes) or "neither"
    return [label, *(scores["accuracy"] for scores in report.familiarity.values()), report.accuracy]


def main() -> None:
    parser = build_parser(__doc__)
    parser.add_argument("names", nargs="*", default=[*MULTILEXNORM, "gsw"], metavar="SET")
    arguments = parser.parse_args()
    run, data, cache = Parallel(arguments.jobs), arguments.data, arguments.cache
    if names := [name for name in arguments.names if name != "gsw"]:
        results = run(delayed(ablate)(data, cache, name) for name in names)
        changes = {
            label: [r[label] - (label != "all") * r["all"] for r in results] for label in results[0]
        }
        rows = [[label, *values, np.mean(values)] for label, values in changes.items()]
        print(tabulate(rows, ["without", *names, "mean"], "github", floatfmt=".1f"), flush=True)
    if "gsw" in arguments.names:
        rows = run(
            delayed(swiss_german)(data, cache, bool(r), bool(c))
            for r, c in ((0, 0), (1, 0), (0, 1), (1, 1))
        )
        print(
            tabulate(rows, ["gsw", "unique", "ambiguous", "new", "all"], "github", floatfmt=".1f")
        )


if __name__ == "__main__":
    main()
