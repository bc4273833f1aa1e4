"""Fitting the network: Adam, on a softmax loss over each token's candidates.

What makes a candidate likely is much the same in every language. So a network starts from one
fitted on many (``scripts/build_prior.py``), and is pulled back towards it. The less gold data there
is, the more this gains.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from monoise_py.arrays import Groups, spread
from monoise_py.ranking.network import Network
from monoise_py.training.examples import FOLDS

PRIORS = Path(__file__).with_name("priors")
# There is a prior for each of these groups, fitted on the others. One that had seen a language's
# gold would make its out-of-fold scores too good, and the forest would trust them too far.
LANGUAGE_GROUPS = (
    ("gsw", "it", "es"),
    ("en", "tr", "sr"),
    ("de", "hr", "id+en", "da"),
    ("nl", "sl", "tr+de"),
)
MODEL_FOLDS = FOLDS // 2
DROPOUT = 0.1
MIN_STEPS, MAX_STEPS = 100, 40_000
RATE = 0.004


class Plan(NamedTuple):
    epochs: int
    pull: float  # a weaker one follows the gold data more, and the prior less
    # A feature that the prior lacks, such as a user's generator, has further to go.
    new_feature_scale: float


FOR_LITTLE, FOR_MUCH = Plan(8, 2, 8), Plan(20, 8, 3)
MUCH = 25_000  # tokens or words with an answer


def prior_number(lang: str) -> int:
    return next((number for number, group in enumerate(LANGUAGE_GROUPS) if lang in group), 0)


class Schedule(NamedTuple):
    steps: int
    rate: float
    pull: float  # towards the starting weights
    groups_per_step: int = 64


class Table(NamedTuple):
    """Candidates' features, and the weight of each as a right answer. A group has one fold."""

    names: Sequence[str]
    features: np.ndarray
    groups: Groups
    targets: np.ndarray
    folds: np.ndarray
    lang: str = ""

    @classmethod
    def of_folds(
        cls,
        names: Sequence[str],
        blocks: Iterable[tuple[np.ndarray, Groups] | None],
        targets: np.ndarray,
        lang: str,
    ) -> "Table":
        """From each fold's features and groups, if it has any."""
        features, sizes, folds = [], [], []
        for number, block in enumerate(blocks):
            if block:
                features.append(block[0].astype(np.float32))
                sizes.append(block[1].sizes)
                folds += [number % MODEL_FOLDS] * len(sizes[-1])
        groups = Groups(np.concatenate(sizes))
        return cls(names, np.concatenate(features), groups, targets, np.array(folds), lang)

    @property
    def labelled(self) -> np.ndarray:
        return np.add.reduceat(self.targets, self.groups.starts) > 0


@dataclass
class Prior:
    """A network over standardized features."""

    names: list[str]
    mean: np.ndarray
    scale: np.ndarray
    network: Network

    @classmethod
    def blank(cls, table: Table, units: int, deviation: float = 0.5) -> "Prior":
        random, width = np.random.default_rng(0), len(table.names)
        hidden = random.normal(0, deviation / np.sqrt(width), (width, units))
        network = Network(hidden, np.zeros(units), random.normal(0, 0.1, units), np.zeros(width))
        # A feature that seldom varies must not be blown up.
        scale = 1 / np.maximum(table.features.std(axis=0, dtype=float), 0.1)
        return cls(list(table.names), table.features.mean(axis=0, dtype=float), scale, network)

    @classmethod
    def load(cls, stage: str, table: Table, new_scale: float) -> "Prior":
        """The stored prior for this table. Features that it lacks start with no weight."""
        stored = dict(np.load(PRIORS / f"{stage}-{prior_number(table.lang)}.npz"))
        names = stored.pop("names").tolist()
        mean, scale, network = stored.pop("mean"), stored.pop("scale"), Network.load(stored)
        prior = cls.blank(table, len(network.bias), deviation=0)
        ours = [column for column, name in enumerate(table.names) if name in names]
        theirs = [names.index(table.names[column]) for column in ours]
        prior.scale *= new_scale
        prior.mean[ours], prior.scale[ours] = mean[theirs], scale[theirs]
        prior.network.hidden[ours], prior.network.direct[ours] = (
            network.hidden[theirs],
            network.direct[theirs],
        )
        prior.network.bias, prior.network.output = network.bias, network.output
        return prior

    def save(self, stage: str, number: int) -> None:
        PRIORS.mkdir(exist_ok=True)
        np.savez_compressed(
            PRIORS / f"{stage}-{number}.npz",
            names=self.names,
            mean=self.mean,
            scale=self.scale,
            allow_pickle=False,
            **self.network.arrays(),
        )

    def for_raw_features(self, network: Network) -> Network:
        hidden = network.hidden * self.scale[:, None]
        return Network(
            hidden, network.bias - self.mean @ hidden, network.output, network.direct * self.scale
        )


def descend(
    prior: Prior,
    table: Table,
    chosen: np.ndarray,
    schedule: Schedule,
    seed: int,
    start: Network | None = None,
) -> Network:
    """Fit on the ``chosen`` groups, from the prior unless there is another ``start``."""
    random, groups, size = np.random.default_rng(seed), table.groups, schedule.groups_per_step
    batches = []
    for members in np.array_split(random.permutation(chosen), 1 + len(chosen) // size):
        batch = Groups(groups.sizes[members])
        picked = spread(groups.starts[members], batch.sizes)
        inputs = ((table.features[picked] - prior.mean) * prior.scale).astype(np.float32)
        wanted = table.targets[picked].astype(np.float32)
        batches.append((inputs, batch, wanted, batch.total(wanted)))

    anchors = list(prior.network.arrays().values())
    hidden, bias, output, direct = weights = list((start or prior.network).arrays().values())
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    for step in range(schedule.steps if len(chosen) else 0):
        inputs, batch, wanted, mass = batches[step % len(batches)]
        units = np.maximum(inputs @ hidden + bias, 0)
        units *= (random.random(len(bias)) > DROPOUT) / np.float32(1 - DROPOUT)
        error = (mass * batch.softmax(units @ output + inputs @ direct) - wanted) / size
        back = np.outer(error, output) * (units > 0)
        gradients = [inputs.T @ back, back.sum(axis=0), error @ units, error @ inputs]
        rate = schedule.rate * min((step + 1) / 30, 1 - step / schedule.steps)
        for weight, anchor, gradient, mean, square in zip(
            weights, anchors, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-5) + schedule.pull * (weight - anchor))
    return Network(*weights)


class Fitted(NamedTuple):
    final: Network
    by_fold: list[Network]  # each has not seen its fold
    scores: np.ndarray  # of each row, from such a network


def fit_networks(stage: str, table: Table, seed: int) -> Fitted:
    labelled = table.labelled
    plan = FOR_MUCH if labelled.sum() > MUCH else FOR_LITTLE
    prior = Prior.load(stage, table, plan.new_feature_scale)
    steps = int(np.clip(plan.epochs * labelled.sum() / 80, MIN_STEPS, MAX_STEPS))
    rate = RATE * min(1, labelled.sum() / 1000) ** 0.5
    schedule = Schedule(steps, rate, plan.pull * min(1, 800 / steps))
    networks, by_fold, scores = [], [], np.zeros(len(table.targets))
    for fold in range(MODEL_FOLDS):
        chosen = np.flatnonzero((table.folds != fold) & labelled)
        networks.append(descend(prior, table, chosen, schedule, seed + fold))
        by_fold.append(prior.for_raw_features(networks[-1]))
        held_out = table.folds[table.groups.of_row] == fold
        scores[held_out] = by_fold[-1].scores(table.features[held_out].astype(float))
    # They stay near one start, so the mean of their weights does the work of an ensemble. It is
    # less sure of itself than each of them, which a short fit at a low rate mends.
    weights = zip(*(vars(network).values() for network in networks), strict=True)
    mean = Network(*(np.mean(own, axis=0) for own in weights))
    settling = schedule._replace(steps=steps // 3, rate=schedule.rate / 4)
    final = descend(prior, table, np.flatnonzero(labelled), settling, seed, mean)
    return Fitted(prior.for_raw_features(final), by_fold, scores)
