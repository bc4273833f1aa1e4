"""Gold posts, cut into the tokens that the normalizer will see, with the answer for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from monoise_py.candidates.annotation import SPAN
from monoise_py.text.gold import Post, edit_groups
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import EDITABLE, Kind, Tags, Tokenizer

MAX_SPAN = 6
FOLDS = 10  # features are cheap to hold out; networks and forests are fitted on pairs of these


class Source(Enum):
    GOLD = auto()  # the model's own gold data
    OTHER = auto()  # another corpus of its language
    EDITED = auto()  # text to leave alone
    MADE = auto()  # synthetic, or a copy: it teaches the rankers, and no list


@dataclass
class Example:
    """``answers[start, end]`` is the gold form of those tokens, in the gold's letter case.

    Tokens that are part of a longer edit, or whose share of the gold is unclear, have none.
    """

    chunks: list[str]
    tags: Tags
    tokens: list[tuple[str, Kind]] = field(default_factory=list)
    answers: dict[tuple[int, int], str] = field(default_factory=dict)
    origins: list[int] = field(default_factory=list)  # for each token, the first chunk of its edit
    fold: int = 0
    source: Source = Source.GOLD
    as_annotated: bool = True  # its convention is the gold's, not our own
    has_all_merges: bool = True
    teaches_case: bool = True
    teaches_stops: bool = True
    stops: set[int] = field(default_factory=set)  # the ends of the answers that a full stop follows

    def key(self, start: int, end: int) -> str:
        return SPAN.join(fold(text) for text, _ in self.tokens[start:end])

    def separate_stops(self, mark: str) -> None:
        """Take a language's full stop, if it restores one, off the answers that end with it."""
        for (start, end), gold in self.answers.items() if mark else ():
            if gold.endswith(f" {mark}") and self.tokens[end - 1][0] != mark:
                self.answers[start, end] = gold.removesuffix(f" {mark}")
                self.stops.add(end)

    def pairs(self) -> Iterator[tuple[str, str]]:
        for (start, end), gold in self.answers.items():
            yield self.key(start, end), fold(gold)

    def answer(self, start: int, end: int) -> str | None:
        """The folded answer. For a span that the gold does not make, it is the span itself."""
        if (start, end) in self.answers:
            return fold(self.answers[start, end])
        return self.key(start, end) if end - start > 1 and self.has_all_merges else None


def _shares(tokens: list[tuple[str, Kind]], norm: str) -> list[str] | None:
    """Each token's part of a norm that keeps all but the words: ``u,me`` -> ``you,me``."""
    if len(tokens) == 1:
        return [norm]
    pattern = "".join(
        "(.+?)" if kind is Kind.WORD else f"({re.escape(text)})" for text, kind in tokens
    )
    words = sum(kind is Kind.WORD for _, kind in tokens)
    match = re.fullmatch(pattern, norm, re.IGNORECASE) if words <= 4 and len(norm) < 200 else None
    return [share.strip() for share in match.groups()] if match else None


def make_example(post: Post, tokenizer: Tokenizer) -> Example:
    example = Example(post.raw, tokenizer.tags(post.raw))
    for first, last in edit_groups(post.raw, post.norms):
        tokens = [token for chunk in post.raw[first:last] for token in tokenizer.tokens(chunk)]
        start, norm = len(example.tokens), post.norms[first]
        example.tokens += tokens
        example.origins += [first] * len(tokens)
        shares = _shares(tokens, norm) if last - first == 1 else None
        if last - first == 1 and norm == post.raw[first]:
            shares = [text for text, _ in tokens]
        if shares is not None:
            for place, ((_, kind), share) in enumerate(zip(tokens, shares, strict=True), start):
                if kind in EDITABLE:
                    example.answers[place, place + 1] = share
        elif 0 < len(tokens) <= MAX_SPAN and all(kind in EDITABLE for _, kind in tokens):
            example.answers[start, start + len(tokens)] = norm
    return example
