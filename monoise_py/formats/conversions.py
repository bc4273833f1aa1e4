"""``--to``: a post's analysis, written in another format than it was read in."""

import json
from collections.abc import Callable
from typing import NamedTuple

from monoise_py.formats.conllu import escape
from monoise_py.formats.word_graph import word_graph
from monoise_py.text.edits import apply_edits, share_edits
from monoise_py.text.token import Token, edits_of
from monoise_py.text.tokenizer import Tokenizer, locate


class Analysis(NamedTuple):
    post: str | list[str]
    tokens: list[Token]
    number: int
    tokenizer: Tokenizer

    @property
    def text(self) -> str:
        return self.post if isinstance(self.post, str) else " ".join(self.post)

    def pairs(self) -> list[tuple[str, str]]:
        """Each token with its norm, as ``normalize_tokens`` gives them."""
        if isinstance(self.post, list):
            return list(zip(self.post, share_edits(self.post, edits_of(self.tokens)), strict=True))
        pairs = []
        for token in self.tokens:
            head, *tails = token.text.split() if token.category else [token.text]
            pairs += [(head, token.norm), *((tail, "") for tail in tails)]
        return pairs


def _text(analysis: Analysis) -> str:
    return apply_edits(analysis.text, edits_of(analysis.tokens)).replace("\n", " ") + "\n"


def _tokens(analysis: Analysis) -> str:
    return " ".join(norm for _, norm in analysis.pairs() if norm) + "\n"


def _norm(analysis: Analysis) -> str:
    return "".join(f"{raw}\t{norm}\n" for raw, norm in analysis.pairs()) + "\n"


def _jsonl(analysis: Analysis) -> str:
    record = {
        "text": analysis.text,
        "norm": apply_edits(analysis.text, edits_of(analysis.tokens)),
        "tokens": [token.to_dict() for token in analysis.tokens],
    }
    # Characters at which some readers would break the line are escaped.
    return json.dumps(record, ensure_ascii=not analysis.text.isprintable()) + "\n"


def _conllu(analysis: Analysis) -> str:
    text, pairs = analysis.text, analysis.pairs()
    if not pairs:
        return ""
    lines = [f"# sent_id = {analysis.number}", f"# text = {' '.join(text.split())}"]
    tags = analysis.tokenizer.parts_of_speech(text)
    starts = locate(text, [raw for raw, _ in pairs])
    for number, ((raw, norm), start) in enumerate(zip(pairs, starts, strict=True), 1):
        attached = text[start + len(raw) : start + len(raw) + 1].strip()
        misc = f"Norm={escape(norm)}" + "|SpaceAfter=No" * bool(attached)
        lines.append("\t".join([str(number), raw, "_", tags.get(start, "_"), *"_____", misc]))
    return "\n".join(lines) + "\n\n"


WRITERS: dict[str, Callable[[Analysis], str]] = {
    "text": _text,
    "tokens": _tokens,
    "norm": _norm,
    "conllu": _conllu,
    "jsonl": _jsonl,
    "fst": lambda analysis: word_graph(analysis.tokens) + "\n",
}
