"""``--to``: a post's analysis, written in another format than it was read in."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from monoise_py.formats.conllu import MISC, TAG, blank_row, with_norm
from monoise_py.formats.jsonl import post_fields
from monoise_py.formats.word_graph import graph_lines
from monoise_py.text.edits import share_edits
from monoise_py.text.token import Analysis
from monoise_py.text.tokenizer import Tokenizer, locate


class Analyzed(NamedTuple):
    post: str | list[str]
    analysis: Analysis
    number: int
    tokenizer: Tokenizer
    names_model: bool

    def pairs(self) -> Iterator[tuple[str, str]]:
        """Each token with its norm, as ``normalize_tokens`` gives them."""
        if isinstance(self.post, list):
            norms = share_edits(self.post, list(self.analysis.edits()))
            yield from zip(self.post, norms, strict=True)
            return
        for token in self.analysis:
            head, *tails = token.text.split() if token.category else [token.text]
            yield from [(head, token.norm), *((tail, "") for tail in tails)]


def _text(post: Analyzed) -> str:
    return post.analysis.norm.replace("\n", " ") + "\n"


def _tokens(post: Analyzed) -> str:
    return " ".join(norm for _, norm in post.pairs() if norm) + "\n"


def _norm(post: Analyzed) -> Iterable[str]:
    return chain((f"{raw}\t{norm}\n" for raw, norm in post.pairs()), "\n")


def _jsonl(post: Analyzed) -> Iterator[str]:
    text = post.analysis.text
    escapes = not text.isprintable()  # or some readers would break the line at such a character
    yield f'{{"text": {json.dumps(text, ensure_ascii=escapes)}, '
    yield from post_fields(post.analysis, post.names_model, escapes)
    yield "}\n"


def _conllu(post: Analyzed) -> str:
    text, pairs = post.analysis.text, list(post.pairs())
    if not pairs:
        return ""
    lines = [f"# sent_id = {post.number}", f"# text = {' '.join(text.split())}"]
    tags = post.tokenizer.parts_of_speech(text)
    starts = locate(text, [raw for raw, _ in pairs])
    for number, ((raw, norm), start) in enumerate(zip(pairs, starts, strict=True), 1):
        attached = text[start + len(raw) : start + len(raw) + 1].strip()
        row = blank_row(number, raw, bool(attached))
        row[TAG], row[MISC] = tags.get(start, "_"), with_norm(row[MISC], norm)
        lines.append("\t".join(row))
    return "\n".join(lines) + "\n\n"


WRITERS: dict[str, Callable[[Analyzed], Iterable[str]]] = {
    "text": _text,
    "tokens": _tokens,
    "norm": _norm,
    "conllu": _conllu,
    "jsonl": _jsonl,
    "fst": lambda post: chain(graph_lines(post.analysis), "\n"),
}
