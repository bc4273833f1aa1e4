"""Fitting the context network on raw text, which holds the very errors that it must find.

The network predicts the word that was meant. The loss is that of the word that was written,
P(written | context) = Σ P(meant | context) P(written | meant), with a sampled softmax. Edited text
has next to no errors, and posts have them at the rates that are given.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from monoise_py.arrays import Groups, lengths, pick, spread
from monoise_py.lexicon.context_network import (
    EDGE_INPUT,
    RARE,
    REACH,
    SPECIAL,
    Confusions,
    ContextNetwork,
    windows,
)
from monoise_py.lexicon.profile import Profile
from monoise_py.progress import Progress
from monoise_py.text.keys import by_line, drop_accents
from monoise_py.training.corpus import END, SPECIAL_SYMBOLS, START

# These trade accuracy against size, speed and the time to train.
MIN_COUNT, MAX_EPOCHS = 15, 4
_BATCH, _NEGATIVES, _ROUNDS = 1024, 256, 40
_SPARSE_RATE, _DENSE_RATE = 0.16, 0.003
# Commoner words than these are sampled less than once an epoch.
_COMMON, _COMMON_IF_STRESSED = 4e-5, 1.5e-3
_STRESSED_USES = 40_000  # in a small text, a confused word needs a larger share
_ACCENTED = 0.015  # a language has accents to drop if this share of its words has one
_IN_EDITED_TEXT = 0.01  # errors there are this much rarer than in posts


class _Channel:
    """What each written symbol may mean: a run of rows, with how often it does in either text."""

    def __init__(
        self,
        options: list[dict[int, float]],
        own: list[int],
        counts: np.ndarray,
        sampled: np.ndarray,
    ) -> None:
        self.groups = groups = Groups(lengths(options))
        self.meant = meant = np.array([meaning for each in options for meaning in each])
        in_posts = np.array([share for each in options for share in each.values()])
        in_clean = in_posts * np.where(meant != np.array(own)[groups.of_row], _IN_EDITED_TEXT, 1)
        shares = np.array([share / groups.total(share) for share in (in_clean, in_posts)])
        uses = shares * counts[:, groups.of_row] + 1e-6
        totals = np.array([np.bincount(meant, each) for each in uses]) + 1e-9
        # P(written | meant) P(meant), and the part of P(meant) that survives the sampling.
        joint = uses / totals[:, meant] * totals.sum(axis=0)[meant] / totals.sum()
        self.log_joint = np.log(joint).astype(np.float32)
        self.masses = np.array(
            [np.bincount(meant, each) for each in joint * sampled[groups.of_row]]
        )
        self.masses = self.masses + 1e-15


class _Embeddings:
    """Rows of weights, each with its own Adagrad rate."""

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights.astype(np.float32)
        self._squares = np.full(len(weights), 1e-3, np.float32)

    def descend(self, rows: np.ndarray, gradients: np.ndarray, rate: float) -> None:
        rows, places = np.unique(rows, return_inverse=True)
        ones = np.ones(len(places), np.float32)
        sums = csr_array((ones, places, np.arange(len(places) + 1))).T @ gradients
        self._squares[rows] += np.vecdot(sums, sums) / sums.shape[1]
        self.weights[rows] -= sums * (rate / np.sqrt(self._squares[rows]))[:, None]


class _Learner:
    """The last hidden unit is always 1, and so gives each output its offset."""

    def __init__(self, inputs: int, outputs: int, units: int, random: np.random.Generator) -> None:
        self.inputs = _Embeddings(random.normal(0, 0.3, (inputs, 16 + units // 4)))
        self.outputs = _Embeddings(np.zeros((outputs, units)))
        width = 2 * REACH * self.inputs.weights.shape[1]
        self.hidden = random.normal(0, width**-0.5, (width + 1, units)).astype(np.float32)
        self._mean, self._square = np.zeros_like(self.hidden), np.full_like(self.hidden, 1e2)

    def step(
        self,
        neighbours: np.ndarray,
        groups: Groups,
        meant: np.ndarray,
        logs: tuple[np.ndarray, np.ndarray],
        negatives: np.ndarray,
        pace: float,
    ) -> None:
        """``logs`` has each row's weight as a reading of the word, and against negatives."""
        inputs = self.inputs.weights.take(neighbours, 0).reshape(len(neighbours), -1)
        units = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)
        units[:, -1] = 1
        own, others = self.outputs.weights[meant], self.outputs.weights[negatives]
        by_row = units.repeat(groups.sizes, 0)
        fits, scores = np.vecdot(by_row, own), units @ others.T
        rows, columns = (meant[:, None] == negatives).nonzero()
        scores[groups.of_row[rows], columns] = -50
        wanted = groups.softmax(fits + logs[0])
        odds = np.exp(np.minimum(fits + logs[1], 60))
        scores = np.exp(np.minimum(scores, 60, out=scores), out=scores)
        totals = scores.sum(axis=1) + np.add.reduceat(odds, groups.starts)
        scores /= totals[:, None]
        errors = (odds / totals[groups.of_row] - wanted)[:, None]

        places = np.arange(len(meant)), np.append(groups.starts, len(meant))
        back = scores @ others + csr_array((errors.ravel(), *places)) @ own
        back *= units > 0
        back[:, -1] = 0
        gradients = np.concatenate([errors * by_row, scores.T @ units])
        self.outputs.descend(np.append(meant, negatives), gradients, pace * _SPARSE_RATE / 2)
        gradients = (back @ self.hidden[:-1].T).reshape(neighbours.size, -1)
        self.inputs.descend(neighbours.ravel(), gradients, pace * _SPARSE_RATE)
        gradient = np.vstack([inputs.T @ back, back.sum(axis=0)])
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        self.hidden -= pace * _DENSE_RATE * self._mean / (np.sqrt(self._square) + 1e-6)

    def arrays(self) -> dict[str, np.ndarray]:
        """As bytes. Few steps pack better, and the outputs have a scale each."""
        inputs, hidden, outputs = self.inputs.weights, self.hidden[:, :-1], self.outputs.weights
        step, hidden_step = inputs.std() / 5, np.abs(hidden[:-1]).max() / 127
        scales = np.abs(outputs[:, :-1]).max(axis=1) / 15 + 1e-9
        return {
            "inputs": (inputs / step).round().clip(-127, 127).astype(np.int8),
            "hidden": (hidden[:-1] / hidden_step).round().astype(np.int8),
            "bias": (hidden[-1] / step / hidden_step).round(),
            "outputs": (outputs[:, :-1] / scales[:, None]).round().astype(np.int8),
            "scales": scales * step * hidden_step,
            "offsets": outputs[:, -1].copy(),
        }


def fit_context_network(
    names: Sequence[str],
    texts: tuple[np.ndarray, np.ndarray],
    shares: Confusions,
    meanings: dict[str, str],
    profile: Profile,
    seed: int,
    progress: Progress,
) -> ContextNetwork:
    """From the symbols of the clean and the noisy text.

    ``shares`` has a guess for each word that may be confused, and ``meanings`` the shared outputs.
    """
    counts = np.array([np.bincount(text, minlength=len(names)) for text in texts])
    totals = counts.sum(axis=0)
    totals[: len(SPECIAL_SYMBOLS)] = 0
    common = np.argsort(-totals, kind="stable")[: profile.context_words]
    words = [*SPECIAL, *pick(names, common[totals[common] >= MIN_COUNT])]
    numbers = {word: number for number, word in enumerate(words)}

    def output(word: str) -> int:
        return numbers.get(meanings.get(word, word), 0)

    options = [{output(text): s for text, s in shares.get(n, {n: 1}).items()} for n in names]
    is_stressed = (lengths(options) > 1) | [meanings.get(name, RARE) != RARE for name in names]
    stressed = max(_COMMON_IF_STRESSED, _STRESSED_USES / totals.sum())
    limits = np.where(is_stressed, stressed, _COMMON)
    sampled = np.minimum(1, (limits * totals.sum() / (totals + 1)) ** 0.75) * (totals > 0)
    # An output that is shared learns from its plain members: a number's from 3 and 5, not from 2.
    sampled[(lengths(options) > 1) & [name in meanings for name in names]] = 0
    channel = _Channel(options, list(map(output, names)), counts, sampled)
    masses = channel.masses.mean(axis=0)
    against = np.log(channel.masses * _NEGATIVES / masses.sum()).astype(np.float32)

    random, symbols = np.random.default_rng(seed), np.concatenate(texts)
    is_accented = list(map(str.__ne__, by_line(drop_accents, names), names))
    is_bare = totals @ is_accented > _ACCENTED * totals.sum()
    bare = list(dict.fromkeys(by_line(drop_accents, words))) if is_bare else []
    learner = _Learner(len(bare or words), len(words), profile.context_units, random)
    inputs = as_inputs(names, ContextNetwork(words, {}, {}, learner.arrays(), bare))[symbols]
    chances = sampled.astype(np.float32)[symbols]
    chances *= min(profile.context_windows / chances.sum(), MAX_EPOCHS) / _ROUNDS
    for done in progress(range(_ROUNDS), "Training the context network"):
        places = np.flatnonzero(random.random(len(symbols), np.float32) < chances)
        batches = np.array_split(random.permutation(places), 1 + len(places) // _BATCH)
        negatives = random.choice(len(masses), (len(batches), _NEGATIVES), p=masses / masses.sum())
        for batch, drawn in zip(batches, negatives, strict=True):
            groups = Groups(channel.groups.sizes[symbols[batch]])
            rows = spread(channel.groups.starts[symbols[batch]], groups.sizes)
            text, meant = (batch >= len(texts[0])).astype(int)[groups.of_row], channel.meant[rows]
            logs, pace = (channel.log_joint[text, rows], against[text, meant]), 1 - done / _ROUNDS
            learner.step(windows(inputs, batch, batch + 1), groups, meant, logs, drawn, pace)
    meanings = {word: meaning for word, meaning in meanings.items() if word in numbers}
    return ContextNetwork(words, meanings, {}, learner.arrays(), bare)


def as_inputs(names: Sequence[str], network: ContextNetwork) -> np.ndarray:
    inputs = np.array(network.inputs(names), np.int32)
    inputs[[START, END]] = EDGE_INPUT
    return inputs
