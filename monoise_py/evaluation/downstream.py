"""The tools whose scores ``impact`` measures."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol

import numpy as np

from monoise_py.errors import InputError, require
from monoise_py.formats import conllu
from monoise_py.formats.table import Table, find_column
from monoise_py.scoring import percent
from monoise_py.storage.lines import Lines, PathLike, extension
from monoise_py.text.gold import Post
from monoise_py.text.tokenizer import Tokenizer


class Scorer(Protocol):
    """Scores one version of a fixed list of posts."""

    def statistics(self, posts: Sequence[Sequence[str]]) -> np.ndarray:
        """A row of counts for each post.

        Posts have a string a token, as ``normalize_tokens`` gives.
        """
        ...

    def metrics(self, totals: np.ndarray) -> Mapping[str, float]:
        """Named scores from the sum of any rows, the main one first."""
        ...


class ParserScorer:
    """LAS and UAS of a UDPipe model that tags and parses the treebank's own tokens."""

    def __init__(self, model: PathLike, treebank: PathLike, encoding: str = "utf-8") -> None:
        self._udpipe = require("ufal.udpipe", "impact")
        self._name = os.fspath(model)
        self._model = self._udpipe.Model.load(self._name)
        if self._model is None:
            raise InputError(f"{model} is not a UDPipe model: scripts/train_parser.py makes one")
        trees = list(conllu.read_trees(Lines(treebank, encoding)))
        self.posts = [post for post, _ in trees]
        self._trees = [
            [(row[conllu.HEAD], row[conllu.RELATION]) for row in s.rows] for _, s in trees
        ]
        for post, tree in zip(self.posts, self._trees, strict=True):
            for line, (head, _) in zip(post.lines, tree, strict=True):
                if not head.isdecimal():
                    raise InputError(f"{treebank}, line {line}: no HEAD to score the parser on")
        self._parse = cache(self._parse_once)

    def _parse_once(self, forms: tuple[str, ...]) -> list[tuple[str, str]]:
        sentence = self._udpipe.Sentence()
        for form in forms:
            sentence.addWord(form)
        error = self._udpipe.ProcessingError()
        for step in (self._model.tag, self._model.parse):
            step(sentence, self._udpipe.Model.DEFAULT, error)
            if error.occurred():
                raise InputError(f"UDPipe failed with {self._name}: {error.message}")
        return [(str(word.head), word.deprel) for word in sentence.words][1:]

    def statistics(self, posts: Sequence[Sequence[str]]) -> np.ndarray:
        rows = []
        for norms, post, tree in zip(posts, self.posts, self._trees, strict=True):
            # The tree needs every token, so the tail of a merge keeps its form.
            parsed = self._parse(
                tuple(norm or raw for norm, raw in zip(norms, post.raw, strict=True))
            )
            attached = [
                (ours[1], gold[1])
                for ours, gold in zip(parsed, tree, strict=True)
                if ours[0] == gold[0]
            ]
            labelled = sum(a.partition(":")[0] == b.partition(":")[0] for a, b in attached)
            rows.append((len(tree), labelled, len(attached)))
        return np.array(rows)

    def metrics(self, totals: np.ndarray) -> Mapping[str, float]:
        return {"LAS": 100 * totals[1] / totals[0], "UAS": 100 * totals[2] / totals[0]}


def _ngrams(tokens: Sequence[str]) -> list[str]:
    words = " ".join(tokens).lower().split()
    return words + [f"{first} {second}" for first, second in zip(words, words[1:], strict=False)]


class SentimentScorer:
    """Quadratic weighted kappa of a linear classifier, cross-validated on each version."""

    FOLDS = 5

    def __init__(self, path: PathLike, tokenizer: Tokenizer, encoding: str = "utf-8") -> None:
        require("sklearn", "impact")
        lines = Lines(path, encoding)
        table = Table(lines, "text", ",;" if extension(path) == "csv" else "\t")
        if not table.header or not (places := find_column(table.names, "label")):
            raise InputError(f"{lines.name} needs the columns label and text")
        self.posts, labels = [], []
        for cells in (cells for _, cells in table if any(cells)):
            try:
                labels.append(int(cells[places[0]]))
                tokens = tokenizer.split(cells[table.place])
            except (ValueError, IndexError):
                raise lines.error("expected a whole number as the label, and a text") from None
            self.posts.append(Post(tokens, tokens))
        self._values, self._labels = np.unique(labels, return_inverse=True)
        if len(self._values) < 2 or np.bincount(self._labels).min() < self.FOLDS:
            raise InputError(f"{lines.name} needs two labels or more, with {self.FOLDS} posts each")

    def statistics(self, posts: Sequence[Sequence[str]]) -> np.ndarray:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.model_selection import StratifiedKFold, cross_val_predict
        from sklearn.pipeline import make_pipeline
        from sklearn.svm import LinearSVC

        classifier = make_pipeline(
            TfidfVectorizer(analyzer=_ngrams, sublinear_tf=True),
            LinearSVC(C=0.5, class_weight="balanced", random_state=0),
        )
        folds = StratifiedKFold(self.FOLDS, shuffle=True, random_state=0)
        predicted = cross_val_predict(classifier, list(posts), self._labels, cv=folds)
        return np.eye(len(self._values) ** 2)[self._labels * len(self._values) + predicted]

    def metrics(self, totals: np.ndarray) -> Mapping[str, float]:
        observed = totals.reshape(len(self._values), -1)
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
        costs = np.subtract.outer(self._values, self._values) ** 2
        return {"QWK": 100 - (percent((costs * observed).sum(), (costs * expected).sum()) or 0)}
