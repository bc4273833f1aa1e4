"""Thai: words as PyThaiNLP segments them."""

import os
import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from threading import Lock

from monoise_py.errors import require
from monoise_py.languages.th.marks import MISTYPED, mend, mended
from monoise_py.text.tokenizer import Kind, Segmenter, Tags, Tokenizer

_THAI = re.compile("([\u0e01-\u0e4e]{1,500})")  # bounded: the segmenter is slow on long runs
_ATTACHED = re.compile("ๆ+|[\u0e30-\u0e3a\u0e45-\u0e4e].*")
_READ_ONLY = "PYTHAINLP_READ_ONLY"
_IMPORTING = Lock()


@cache
def _segmenter() -> Callable[[str], list[str]]:
    """PyThaiNLP makes a folder in the home as it is imported, unless it is read-only just then."""
    with _IMPORTING:
        # It refuses to have both names set, and the user's own setting stands.
        ours = os.environ.keys().isdisjoint({_READ_ONLY, "PYTHAINLP_READ_MODE"})
        if ours:
            os.environ[_READ_ONLY] = "1"
        try:
            return require("pythainlp.tokenize.newmm", "th").segment
        finally:
            if ours:
                del os.environ[_READ_ONLY]


def _words(run: str) -> list[str]:
    """The segmenter is shown the marks as they were meant, or it would not know the words."""
    if (meant := mend(run)) == run:
        return _segmenter()(run)
    offsets = list(range(len(run) + 1))  # where each character of ``meant`` is in the run
    for match in reversed(list(MISTYPED.finditer(run))):
        del offsets[match.start() + len(mended(match)) : match.end()]
    cuts = [offsets[end] for end in accumulate(map(len, _segmenter()(meant)), initial=0)]
    return [run[start:end] for start, end in pairwise(cuts)]


class ThaiTokenizer(Segmenter):
    def chunks(self, text: str) -> tuple[list[str], Tags]:
        chunks: list[str] = []
        for spaced in text.split():
            for token, kind in Tokenizer.tokens(self, spaced):
                for run in (
                    filter(None, _THAI.split(token)) if self._is_prose(token, kind) else [token]
                ):
                    chunks += self._rejoin(_words(run)) if _THAI.fullmatch(run) else [run]
        return chunks, None

    @staticmethod
    def _is_prose(token: str, kind: Kind) -> bool:
        """Thai runs on without spaces, so length alone does not make it something else."""
        return kind is Kind.WORD or (kind is Kind.OTHER and _THAI.search(token) is not None)

    @staticmethod
    def _rejoin(pieces: list[str]) -> list[str]:
        """Give a word back its repetition mark, stray vowels and drawn-out last letter."""
        words: list[str] = []
        for piece in pieces:
            if words and (_ATTACHED.fullmatch(piece) or not piece.strip(words[-1][-1] + "ๆ")):
                words[-1] += piece
            else:
                words.append(piece)
        return words
