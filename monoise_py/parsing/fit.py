"""Fitting a tagger and a parser on a treebank, and on copies of it that read like posts."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from math import ceil
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam
from threadpoolctl import threadpool_limits

from monoise_py.normalizer import Normalizer
from monoise_py.parsing.conventions import conventions_of
from monoise_py.parsing.copies import Copier
from monoise_py.parsing.cuts import Cuts
from monoise_py.parsing.folder import use_numpy
from monoise_py.parsing.pipeline import blank_pipeline
from monoise_py.parsing.tree import Given, Word
from monoise_py.parsing.vectors import Table, add_vectors
from monoise_py.parsing.words import WordFinder
from monoise_py.progress import Progress

# Smaller batches learn more from each word, and take longer. A small treebank gets smaller ones.
BATCH_WORDS, _LEAST_BATCHES = 500, 30
RATE, DROPOUT, DECAY = 0.003, 0.1, 0.05
_WARM_UP = 0.03  # the rate rises for this share of the training, and then falls to 0
_POSTS_AT_ONCE = 1000  # through the normalizer


def _examples(posts: Iterable[list[Word]], finder: WordFinder) -> Iterator[Example]:
    for some in minibatch(posts, _POSTS_AT_ONCE):
        given = [Given([w.form for w in post], [w.attached for w in post]) for post in some]
        for post, words in zip(some, finder.find(given), strict=True):
            doc, places = finder.doc(words), {word: place for place, word in enumerate(post)}
            gold = Doc(
                doc.vocab,
                words.forms,
                [not attached for attached in words.attached],
                pos=[word.tag for word in post],
                heads=[places[word.head or word] for word in post],
                deps=[word.relation if word.head else "ROOT" for word in post],
            )
            yield Example(doc, gold)


@threadpool_limits.wrap(limits=1)  # so that sums, and with them parsers, do not depend on the cores
def fit_parser(
    trees: list[list[Word]],
    normalizer: Normalizer,
    cuts: Cuts,
    tables: list[Table],
    epochs: int,
    seed: int,
    progress: Progress,
) -> Language:
    fix_random_seed(seed)
    model, size = normalizer.model, sum(map(len, trees))
    has_tags = normalizer.tokenizer_of(None).tags([]) is not None
    nlp = use_numpy(blank_pipeline(model.name, size, bool(tables), has_tags))
    finder = cast(WordFinder, nlp.tokenizer)
    finder.normalizer, finder.cuts = normalizer, cuts
    if tables:
        add_vectors(nlp.vocab, tables)
    symbols = model.language.guard_lists.symbol_relation
    copier = Copier(trees, model, conventions_of(symbols), random.Random(seed))
    nlp.initialize(cache(lambda: list(_examples(list(copier.epoch()), finder))))
    optimizer = Adam(RATE, L2=DECAY)
    words = min(BATCH_WORDS, ceil(size / _LEAST_BATCHES))
    for epoch in progress(range(epochs), "Training the parser"):
        posts, done = list(copier.epoch()), 0
        for batch in minibatch_by_words(_examples(posts, finder), words):
            share = (epoch + (done + len(batch) / 2) / len(posts)) / epochs
            optimizer.learn_rate = RATE * min(share / _WARM_UP, 1 - share)
            nlp.update(batch, drop=DROPOUT, sgd=optimizer)
            done += len(batch)
    nlp.add_pipe("monoise_conventions", config={"symbols": symbols})
    return nlp
