"""Posts on their way through the pipeline."""

from collections.abc import Iterator, Sequence
from typing import Any

from monoise_py.text.code import Fenced
from monoise_py.text.edits import Cover, Edit, apply_edits, share_edits
from monoise_py.text.escapes import Unescaped, may_be_escaped
from monoise_py.text.token import Analysis
from monoise_py.text.tokenizer import MAX_PASSAGE_LENGTH, Tokenizer

_MAX_PASSAGE_TOKENS = MAX_PASSAGE_LENGTH // 5


class Document:
    """``written`` is a post, with a space between its tokens if it came as tokens.

    ``text`` is how it reads, which differs if ``view`` is set.
    """

    __slots__ = ("analysis", "edits", "post", "text", "view", "whole", "written")

    def __init__(self, post: str | list[str], analyze: bool) -> None:
        self.post = post
        self.written = text = post if isinstance(post, str) else " ".join(post)
        is_escaped = may_be_escaped(text) and not isinstance(text, Fenced)
        self.view = Unescaped(text) if is_escaped else None
        self.text = self.view.text if self.view else text
        self.edits: list[Edit] = []
        self.analysis = Analysis(text) if analyze else None
        self.whole: Cover | None = None  # what stays whole in it, once the guards have looked

    def passages(self, tokenizer: Tokenizer) -> Iterator[tuple[int, str | list[str]]]:
        """Its stretches of text or tokens, with their offsets. Only a very long post has two."""
        if isinstance(self.post, str):
            for start, end in tokenizer.passages(self.text):
                yield start, self.text[start:end]
            return
        tokens, offset = [Unescaped(t).text for t in self.post] if self.view else self.post, 0
        for start in range(0, len(tokens), _MAX_PASSAGE_TOKENS):
            yield offset, (some := tokens[start : start + _MAX_PASSAGE_TOKENS])
            offset += len(some) + sum(map(len, some))

    def as_written(self, start: int, end: int) -> tuple[int, int]:
        return (self.view.offset(start), self.view.offset(end)) if self.view else (start, end)

    def result(self) -> Analysis | str | list[str]:
        if self.analysis is not None:
            return self.analysis
        if isinstance(self.post, str):
            return apply_edits(self.post, self.edits)
        return share_edits(self.post, self.edits)


class Documents(dict[int, Document]):
    """Some posts, by number. Most are one passage that stays as it is, and never need an object.

    ``texts``, ``owners`` and ``offsets`` have a row for each passage. A missing value has none.
    """

    def __init__(self, posts: Sequence[Any], tokenizer: Tokenizer, analyze: bool) -> None:
        self._posts, self._analyze = posts, analyze
        self.texts: list[str | list[str]] = []
        self.owners: list[int] = []
        self.offsets: dict[int, int] = {}  # where they are not 0
        for number, post in enumerate(posts):
            if (
                isinstance(post, str)
                and len(post) <= MAX_PASSAGE_LENGTH
                and not may_be_escaped(post)
            ):
                self.texts.append(post)
                self.owners.append(number)
            elif isinstance(post, str | list):
                for offset, text in self[number].passages(tokenizer):
                    self.offsets[len(self.texts)] = offset
                    self.texts.append(text)
                    self.owners.append(number)

    def __missing__(self, number: int) -> Document:
        document = self[number] = Document(self._posts[number], self._analyze)
        return document

    def results(self) -> list[Any]:
        results = list(self._posts)
        for number, document in self.items():
            results[number] = document.result()
        return results
