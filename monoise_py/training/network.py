"""Fitting the network: Adam, on a softmax loss over each token's candidates."""

import numpy as np

from monoise_py.ranking.network import Groups, Network

MODEL_FOLDS = 5
HIDDEN_UNITS = 40
GROUPS_PER_STEP = 64
EPOCHS = 10
MIN_STEPS, MAX_STEPS = 400, 3000
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.1
DROPOUT = 0.1


def _fit(rows: np.ndarray, groups: Groups, targets: np.ndarray, chosen: np.ndarray, seed: int) -> Network:
    random = np.random.default_rng(seed)
    batches = []
    for members in np.array_split(random.permutation(chosen), 1 + len(chosen) // GROUPS_PER_STEP):
        batch = Groups(groups.sizes[members])
        picked = np.arange(len(batch.of_row)) + (groups.starts[members] - batch.starts)[batch.of_row]
        batches.append((rows[picked], batch, targets[picked], batch.total(targets[picked])))

    width = rows.shape[1]
    weights = [
        random.normal(0, 0.5 / np.sqrt(width), (width, HIDDEN_UNITS)).astype(np.float32),
        np.zeros(HIDDEN_UNITS, np.float32),
        random.normal(0, 0.1, HIDDEN_UNITS).astype(np.float32),
        np.zeros(width, np.float32),
    ]
    hidden, bias, output, direct = weights
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    steps = int(np.clip(EPOCHS * len(batches), MIN_STEPS, MAX_STEPS))
    for step in range(steps):
        inputs, batch, wanted, mass = batches[step % len(batches)]
        units = np.maximum(inputs @ hidden + bias, 0)
        units *= (random.random(HIDDEN_UNITS) > DROPOUT) / np.float32(1 - DROPOUT)
        error = (mass * batch.softmax(units @ output + inputs @ direct) - wanted) / GROUPS_PER_STEP
        back = np.outer(error, output) * (units > 0)
        gradients = [inputs.T @ back, back.sum(axis=0), error @ units, error @ inputs]
        rate = LEARNING_RATE * min((step + 1) / 30, 1 - step / steps)
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-5) + WEIGHT_DECAY * weight)
    return Network(*weights)


def fit_networks(
    features: np.ndarray, groups: Groups, targets: np.ndarray, folds: np.ndarray, seed: int
) -> tuple[list[Network], np.ndarray]:
    """For each fold a network that has not seen it, and each row's out-of-fold score.

    ``targets`` weighs each row as a right answer; ``folds`` gives each group's fold.
    """
    rows = features.astype(np.float32)
    mean, deviation = rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float)
    # A feature that never varied is ignored, and one that seldom did must not be blown up.
    scale = (deviation > 0) / np.maximum(deviation, 0.1)
    rows -= mean
    rows *= scale
    labelled = np.add.reduceat(targets, groups.starts) > 0
    networks, scores = [], np.zeros(len(rows))
    for fold in range(MODEL_FOLDS):
        chosen = np.flatnonzero((folds != fold) & labelled)
        fitted = _fit(rows, groups, targets.astype(np.float32), chosen, seed + fold)
        hidden = fitted.hidden * scale[:, None]
        networks.append(Network(hidden, fitted.bias - mean @ hidden, fitted.output, fitted.direct * scale))
        held_out = folds[groups.of_row] == fold
        scores[held_out] = fitted.scores(rows[held_out])
    return networks, scores


def average(networks: list[Network]) -> Network:
    """One wider network whose score is the mean of theirs."""
    return Network(
        np.hstack([network.hidden for network in networks]),
        np.hstack([network.bias for network in networks]),
        np.hstack([network.output for network in networks]) / len(networks),
        np.mean([network.direct for network in networks], axis=0),
    )
