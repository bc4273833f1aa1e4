"""The word vectors that a parser starts from, so that it knows words that its treebank lacks."""

from collections.abc import Iterable

import numpy as np
from spacy.vectors import Vectors
from spacy.vocab import Vocab

from monoise_py.errors import InputError, require
from monoise_py.text.tokenizer import Tokenizer

Table = tuple[list[str], np.ndarray]
# Rarer words get no vector, which keeps the folder small.
_MOST_WORDS = 100_000
_DEVIATION = 0.3  # of each dimension


def word2vec(lines: Iterable[str], tokenizer: Tokenizer, seed: int) -> Table:
    require("gensim", "train")
    from monoise_py.training.corpus import Vocabulary
    from monoise_py.training.vectors import train_vectors

    vocabulary = Vocabulary(tokenizer)
    vectors = train_vectors(vocabulary.read(lines).symbols, list(vocabulary.numbers), seed)
    if not len(vectors):
        raise InputError("the text has too few words to learn vectors from: give more, or none")
    return vectors.index_to_key[:_MOST_WORDS], vectors.get_normed_vectors()[:_MOST_WORDS]


def add_vectors(vocab: Vocab, tables: list[Table]) -> None:
    """The tables side by side, on one scale. A word that one of them lacks has zeros there."""
    words = list(dict.fromkeys(word for own, _ in tables for word in own))
    rows, blocks = {word: row for row, word in enumerate(words)}, []
    for own, vectors in tables:
        block = np.zeros((len(words), vectors.shape[1]), np.float32)
        scaled = (vectors - vectors.mean(axis=0)) / (vectors.std(axis=0) + 1e-6)
        block[[rows[word] for word in own]] = scaled * _DEVIATION
        blocks.append(block)
    vocab.vectors = Vectors(strings=vocab.strings, data=np.hstack(blocks), keys=words)
    ignore_case(vocab)


def ignore_case(vocab: Vocab) -> None:
    """Look the vectors up by a word's lower case. spaCy does not save that setting."""
    if len(old := vocab.vectors):
        keys = sorted(old.key2row, key=old.key2row.__getitem__)
        vocab.vectors = Vectors(strings=vocab.strings, data=old.data, keys=keys, attr="LOWER")
