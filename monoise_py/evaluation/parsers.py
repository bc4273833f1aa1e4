"""LAS and UAS of a parser that tags and parses a treebank's own words, for ``impact``."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from monoise_py.errors import InputError, require
from monoise_py.formats import conllu
from monoise_py.parsing.tree import Given, join_trees
from monoise_py.storage.lines import Lines, PathLike

if TYPE_CHECKING:
    from monoise_py.parsing.parser import Parser
    from monoise_py.parsing.words import Words

# Each word's head, by its number from 1 or 0 for a root, and its relation.
Arcs = list[tuple[int, str]]
# A sentence's number, and a norm for each of its words.
Version = tuple[int, tuple[str, ...]]


class TreeScorer(ABC):
    def __init__(self, treebank: PathLike, encoding: str) -> None:
        trees = list(conllu.read_trees(lines := Lines(treebank, encoding)))
        self.posts = [post for post, _ in trees]
        for post, sentence in trees:
            for line, row in zip(post.lines, sentence.rows, strict=True):
                if not (row[conllu.HEAD].isdecimal() and len(row[conllu.HEAD]) < 10):
                    raise lines.error("no HEAD to score the parser on", line)
        self._gold = [
            [(int(row[conllu.HEAD]), row[conllu.RELATION]) for row in sentence.rows]
            for _, sentence in trees
        ]
        self._parsed: dict[Version, Arcs] = {}

    @abstractmethod
    def _parse(self, versions: list[Version]) -> Iterable[Arcs]: ...

    def _counts(self, parsed: Iterable[Arcs]) -> np.ndarray:
        rows = []
        for ours, gold in zip(parsed, self._gold, strict=True):
            attached = [(a[1], b[1]) for a, b in zip(ours, gold, strict=True) if a[0] == b[0]]
            labelled = sum(a.partition(":")[0] == b.partition(":")[0] for a, b in attached)
            rows.append((len(gold), labelled, len(attached)))
        return np.array(rows)

    def statistics(self, posts: Sequence[Sequence[str]]) -> np.ndarray:
        versions = list(enumerate(map(tuple, posts)))
        new = [version for version in versions if version not in self._parsed]
        self._parsed.update(zip(new, self._parse(new), strict=True))
        return self._counts(map(self._parsed.__getitem__, versions))

    def metrics(self, totals: np.ndarray) -> Mapping[str, float]:
        return {"LAS": 100 * totals[1] / totals[0], "UAS": 100 * totals[2] / totals[0]}


class UDPipeScorer(TreeScorer):
    def __init__(self, model: PathLike, treebank: PathLike, encoding: str = "utf-8") -> None:
        if not os.path.exists(model):
            raise InputError(f"there is no parser {model}: make one with monoise train-parser")
        self._udpipe, self._name = require("ufal.udpipe", "impact"), os.fspath(model)
        self._model = self._udpipe.Model.load(self._name)
        if self._model is None:
            raise InputError(f"{model} is neither a UDPipe model nor a folder from train-parser")
        super().__init__(treebank, encoding)

    def _parse(self, versions: list[Version]) -> Iterator[Arcs]:
        for number, norms in versions:
            sentence, error = self._udpipe.Sentence(), self._udpipe.ProcessingError()
            for norm, raw in zip(norms, self.posts[number].raw, strict=True):
                sentence.addWord(norm or raw)  # the tree needs the tail of a merge too
            for step in (self._model.tag, self._model.parse):
                step(sentence, self._udpipe.Model.DEFAULT, error)
                if error.occurred():
                    raise InputError(f"UDPipe failed with {self._name}: {error.message}")
            yield [(word.head, word.deprel) for word in sentence.words][1:]


class FolderScorer(TreeScorer):
    """The parser may find several trees in a sentence only if the treebank does, as Tweebank."""

    def __init__(self, parser: "Parser", treebank: PathLike, encoding: str = "utf-8") -> None:
        super().__init__(treebank, encoding)
        self._parser = parser
        self._given = [Given(post.raw, post.attached) for post in self.posts]
        self._has_one_root = all(sum(not head for head, _ in arcs) <= 1 for arcs in self._gold)

    def _arcs(self, posts: list["Words"]) -> Iterator[Arcs]:
        for words in self._parser.parse(posts):
            if self._has_one_root:
                join_trees(words)
            numbers = {word: number for number, word in enumerate([None, *words])}
            yield [(numbers[word.head], word.relation) for word in words]

    def _parse(self, versions: list[Version]) -> Iterator[Arcs]:
        with_norms = self._parser.finder.with_norms
        return self._arcs([with_norms(self._given[number], norms) for number, norms in versions])

    def integrated(self) -> np.ndarray:
        """As ``statistics``, when the parser reads every candidate."""
        return self._counts(self._arcs(self._parser.finder.find(self._given)))
