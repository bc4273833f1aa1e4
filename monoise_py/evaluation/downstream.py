"""What ``impact`` needs of a tool, and the sentiment classifier that it has built in."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from monoise_py.errors import InputError, require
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
