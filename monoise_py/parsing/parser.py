"""A trained parser, with the normalizer whose candidates it reads."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.training.batchers import minibatch_by_words

from monoise_py.blas import one_thread
from monoise_py.errors import InputError, ModelError
from monoise_py.normalizer import Normalizer
from monoise_py.parsing.conventions import words_of
from monoise_py.parsing.folder import read_parser
from monoise_py.parsing.tree import Word
from monoise_py.parsing.words import WordFinder, Words
from monoise_py.storage.lines import PathLike

# A longer post is parsed in pieces, which keeps the cost linear. No arc crosses a cut.
MAX_WORDS = 400
_WORDS_AT_ONCE = 3000  # through the network, which takes some tens of kilobytes for each
_STOPS = frozenset(".!?…。！？")


def _pieces(forms: Sequence[str]) -> Iterator[slice]:
    """Cut after a stop, where there is one."""
    start = 0
    while start < len(forms):
        end = start + MAX_WORDS
        if end < len(forms):
            end = next((n for n in range(end, start, -1) if forms[n - 1][-1] in _STOPS), end)
        yield slice(start, start := end)


class Parser:
    """``load_normalizer`` is given the name of the model that the parser was trained with."""

    def __init__(
        self, folder: PathLike, load_normalizer: Callable[[str], Normalizer] = Normalizer.load
    ) -> None:
        self._folder = Path(folder).resolve()
        self._nlp, lang = read_parser(folder)
        if not isinstance(finder := self._nlp.tokenizer, WordFinder):
            raise ModelError(f"the parser in {folder} has another tokenizer: train it again")
        self.finder = finder
        self.normalizer = finder.normalizer = load_normalizer(finder.model)
        if not {*lang.split("+")} & {*(other := self.normalizer.model.language.code).split("+")}:
            raise InputError(
                f"the parser is for {lang}, and the model for {other}: name another with -m"
            )

    def parse(self, posts: Sequence[Words]) -> list[list[Word]]:
        """Each post's words, with a root for each of its sentences."""
        trees: list[list[Word]] = [[] for _ in posts]
        pieces = (
            (tree, post, some)
            for tree, post in zip(trees, posts, strict=True)
            for some in _pieces(post.forms)
        )
        for batch in minibatch_by_words(
            pieces, _WORDS_AT_ONCE, get_length=lambda piece: len(piece[1].forms[piece[2]])
        ):
            # Outside such a zone, spaCy remembers every word that it has met.
            with self._nlp.memory_zone(), one_thread():
                docs = self._nlp.pipe([self.finder.doc(post, some) for _, post, some in batch])
                for (tree, _, _), doc in zip(batch, docs, strict=True):
                    tree += words_of(doc)
        return trees

    def __reduce__(self) -> tuple[Any, ...]:
        """A process opens each parser once."""
        return _reopen, (self._folder, self.normalizer)


@lru_cache(1)
def _reopen(folder: Path, normalizer: Normalizer) -> Parser:
    return Parser(folder, lambda _: normalizer)
