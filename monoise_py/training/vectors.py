"""Word2vec, and the two things kept from it: each word's neighbours and its class."""

from collections.abc import Iterator, Sequence

import numpy as np
from gensim.models import KeyedVectors, Word2Vec
from rapidfuzz.distance import Indel
from sklearn.cluster import KMeans

from monoise_py.lexicon.words import ABSENT, Lexicon
from monoise_py.text.keys import squeeze

WORD_CLASSES = 64
MIN_COUNT = 4
# Small corpora are read more often, up to about this many tokens in all.
TOKENS_TO_READ = 14_000_000
_NEAREST = 150  # searched for words that are also spelled alike
_ALIKE, _UNALIKE = 3, 1  # how many of each kind are kept


class _Passages:
    def __init__(self, symbols: np.ndarray, names: Sequence[str]) -> None:
        self._symbols, self._names = symbols, np.array(names, object)

    def __iter__(self) -> Iterator[list[str]]:
        for start in range(0, len(self._symbols), 5000):
            yield self._names[self._symbols[start : start + 5000]].tolist()


def train_vectors(symbols: np.ndarray, names: Sequence[str], seed: int) -> KeyedVectors:
    if np.bincount(symbols, minlength=1).max() < MIN_COUNT:
        return KeyedVectors(1)
    return Word2Vec(
        _Passages(symbols, names),
        sg=1,
        window=2,
        vector_size=96,
        min_count=MIN_COUNT,
        sample=3e-4,
        alpha=0.04,
        epochs=int(np.clip(TOKENS_TO_READ // len(symbols), 3, 8)),
        seed=seed,
        workers=1,  # more would make the result depend on timing
    ).wv


def word_classes(vectors: KeyedVectors, seed: int) -> dict[str, int]:
    """Classes from 1 up. With a narrow window they come close to parts of speech."""
    if len(vectors) < 4 * WORD_CLASSES:
        return {}
    points = vectors.get_normed_vectors()
    # Weighted by frequency, so that function words are not all put in one class.
    weights = np.array([vectors.get_vecattr(word, "count") for word in vectors.index_to_key]) ** 0.7
    clusters = KMeans(WORD_CLASSES - 1, n_init=1, max_iter=30, random_state=seed)
    clusters.fit(points[:20_000], sample_weight=weights[:20_000])
    return dict(zip(vectors.index_to_key, (clusters.predict(points) + 1).tolist(), strict=True))


def neighbour_table(vectors: KeyedVectors, lexicon: Lexicon) -> dict[str, np.ndarray]:
    """Commoner neighbours, for each word that is more at home in noisy text than in clean."""
    words = sorted(word for word in vectors.index_to_key if lexicon.row(word) != ABSENT)
    facts = [lexicon.facts(word) for word in words]
    squeezed = [squeeze(word) for word in words]
    weight = np.array([max(fact.clean, fact.noisy) for fact in facts])
    targets = np.flatnonzero([any(map(str.isalpha, word)) for word in words])
    sources = [i for i in targets if facts[i].noisy > facts[i].clean + 2 * bool(facts[i].standard)]
    counts = np.zeros(lexicon.size, np.uint8)
    rows, cosines = [], []
    points = np.array([vectors.get_vector(word, norm=True) for word in words])
    for start in range(0, len(sources), 500):
        block = sources[start : start + 500]
        for source, scores in zip(block, points[block] @ points[targets].T, strict=True):
            near = np.argpartition(-scores, min(_NEAREST, len(scores) - 1))[:_NEAREST]
            near = near[np.argsort(-scores[near], kind="stable")]
            near = near[(weight[targets[near]] >= weight[source]) & (targets[near] != source)]
            room = {True: _ALIKE, False: _UNALIKE}
            for rank, other in enumerate(targets[near].tolist()):
                alike = Indel.normalized_similarity(squeezed[source], squeezed[other]) >= 0.5
                if room[alike] and (alike or rank < 2):
                    room[alike] -= 1
                    counts[lexicon.row(words[source])] += 1
                    rows.append(lexicon.row(words[other]))
                    cosines.append(max(0, round(25 * scores[near[rank]]) * 4))
    return {
        "counts": counts,
        "rows": np.array(rows, np.int32),
        "cosines": np.array(cosines, np.uint8),
    }
