"""Fit the networks from which all training starts, on the training splits of many languages.

    python scripts/build_prior.py DATA

Run it when a feature or a generator changes, and then rebuild the models.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from build_models import build_parser, material
from joblib import Parallel, delayed
from sources import MULTILEXNORM

from monoise_py.arrays import Groups
from monoise_py.candidates.registry import generator_names
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.language import Language
from monoise_py.training.capitals import capitals_table, corrects_case
from monoise_py.training.evidence import Evidence
from monoise_py.training.material import prepare_folds
from monoise_py.training.network import LANGUAGE_GROUPS, Prior, Schedule, Table, descend
from monoise_py.training.ranker import ranker_table, read_fold
from monoise_py.training.shortlist import Fold, fit_shortlist, shortlist_table
from monoise_py.training.train import language_source

# Only sets whose terms allow any use. Those with a size are cut to that many posts and given no
# text or dictionary, like a user's own language.
SETS = [
    *((name, None) for name in (*MULTILEXNORM, "gsw")),
    ("gsw", 150),
    ("gsw", 1200),
    ("nl", 60),
    ("sl", 1500),
    ("tr", 400),
    ("en", 300),
]
MAX_POSTS = 3000
UNITS = 64
SCHEDULES = {
    "shortlist": Schedule(16_000, 0.004, 0.1, 128),
    "ranker": Schedule(5000, 0.004, 0.6, 128),
    "capitals": Schedule(3000, 0.004, 0.3, 128),
}


def prepare(data: Path, cache: Path, name: str, size: int | None) -> list[Fold]:
    inputs = material(data, name, cache, [])
    # Only real noise is learned from, with every feature and generator.
    inputs.manifest.own_convention, inputs.noised_tokens = False, 0
    inputs.language_of([]).profile.relies_on_network = False
    inputs.manifest.generators = generator_names(inputs.language_of([]), [])
    if size:
        inputs.language_of = language_source(Language.blank("und"), [], [], [])
        inputs.clean_lines, inputs.evidence = (), Evidence()
    posts = read_gold(data / "gold" / name / "train.norm")[: size or MAX_POSTS]
    folds = prepare_folds(posts, inputs)[1]
    for fold in folds:  # what has been unpacked cannot pass between processes
        code, profile = inputs.manifest.lang, replace(fold.language.profile)
        fold.language = Language(code, fold.language.parts, profile)
    return folds


def in_context(folds: list[Fold]) -> Table:
    fit_shortlist(folds, 0)
    return ranker_table([read_fold(fold) for fold in folds])


def of_case(folds: list[Fold]) -> Table | None:
    if not corrects_case([example for fold in folds for example in fold.examples]):
        return None
    fit_shortlist(folds, 0)
    return capitals_table([read_fold(fold) for fold in folds])[0]


def fit(stage: str, number: int, tables: list[Table]) -> None:
    widest = max(tables, key=lambda table: len(table.names))
    means = np.mean([t.features.mean(axis=0) for t in tables if t.names == widest.names], axis=0)

    def widened(table: Table) -> np.ndarray:
        """A model that lacks a feature is as one in which it always has its mean."""
        features = np.tile(means, (len(table.features), 1))
        features[:, list(map(widest.names.index, table.names))] = table.features
        return features

    table = Table(
        widest.names,
        np.concatenate(list(map(widened, tables))),
        Groups(np.concatenate([table.groups.sizes for table in tables])),
        np.concatenate([table.targets for table in tables]),
        np.concatenate([table.folds for table in tables]),
    )
    prior = Prior.blank(table, UNITS)
    prior.network = descend(prior, table, np.flatnonzero(table.labelled), SCHEDULES[stage], 0)
    prior.save(stage, number)


def main() -> None:
    parser = build_parser(__doc__)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    run = Parallel(arguments.jobs)
    sets = run(delayed(prepare)(arguments.data, arguments.cache, *entry) for entry in SETS)
    stages = {"shortlist": shortlist_table, "ranker": in_context, "capitals": of_case}
    for stage, tabulate in stages.items():
        tables = [table for table in run(delayed(tabulate)(folds) for folds in sets) if table]
        run(
            delayed(fit)(stage, number, [table for table in tables if table.lang not in group])
            for number, group in enumerate(LANGUAGE_GROUPS)
        )


if __name__ == "__main__":
    main()
