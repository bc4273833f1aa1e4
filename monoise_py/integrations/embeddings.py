"""Word vectors that carry the uncertainty of a normalization."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from monoise_py.text.token import Token


def weighted_embeddings(tokens: Sequence[Token], vectors: Any) -> np.ndarray:
    """A row for each token: its candidates' gensim ``KeyedVectors``, averaged by probability.

    Several words give their mean. Candidates without a vector are left out, and a token with none
    gets zeros.
    """
    rows = np.zeros((len(tokens), vectors.vector_size), np.float32)
    for row, token in zip(rows, tokens, strict=True):
        total = 0.0
        for text, probability in token.candidates:
            words = [word if word in vectors else word.lower() for word in text.split()]
            if known := [vectors[word] for word in words if word in vectors]:
                row += probability * np.mean(known, axis=0)
                total += probability
        row /= total or 1
    return rows
