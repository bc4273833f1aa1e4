"""Annotated posts."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import LCSseq

from monoise_py.text.keys import fold


@dataclass
class Post:
    """Tokens with their gold forms, their categories ("" for none) and their line numbers."""

    raw: list[str] = field(default_factory=list)
    norms: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    attached: list[bool] = field(default_factory=list)  # in a treebank: no space follows the token

    def add(self, raw: str, norm: str, category: str = "", line: int = 0) -> None:
        self.raw.append(raw)
        self.norms.append(" ".join(norm.split()))
        self.categories.append(category)
        self.lines.append(line)

    def pieces(self, longest: int) -> Iterator["Post"]:
        """The post in pieces of about ``longest`` tokens at most, with no merge cut in two."""
        start = 0
        while start < len(self.raw):
            end = start + longest
            while end < len(self.raw) and not self.norms[end]:
                end += 1
            yield Post(*(column[start:end] for column in vars(self).values()))
            start = end


def edit_groups(raw: Sequence[str], norms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each edit's tokens; an unchanged token is a group of its own.

    A token with an empty norm was merged into the one before it if it left letters there, or if
    that one was changed beyond recognition. Otherwise it was deleted.
    """
    start = 0
    while start < len(raw):
        end, target = start + 1, fold(norms[start])
        while end < len(raw) and target and not norms[end]:
            head = fold("".join(raw[start:end]))
            explained = LCSseq.similarity(head, target)
            if explained and LCSseq.similarity(head + fold(raw[end]), target) == explained:
                break
            end += 1
        yield start, end
        start = end


def compared(token: str, case_sensitive: bool) -> str:
    """A token as scoring sees it."""
    token = unicodedata.normalize("NFC", token)
    return token if case_sensitive else token.lower()
