"""``fst``: a post's candidates as a graph, so that the next tool can weigh them."""

from collections.abc import Iterable, Iterator
from math import log

from monoise_py.text.token import Token

EPSILON = "<eps>"
_TIE_BREAK = 1e-4  # OpenFst's weights are single precision, so a tie could fall either way


def word_graph(tokens: Iterable[Token]) -> str:
    """A transducer from raw to normalized words, in OpenFst's text format.

    Weights are negative log probabilities. The shortest path is the normalizer's own output, so
    candidates that ``min_confidence`` has held back are left out.
    """
    return "".join(graph_lines(tokens))


def graph_lines(tokens: Iterable[Token]) -> Iterator[str]:
    state, unused = 0, 1
    for token in tokens:
        target, unused = unused, unused + 1
        paths = {text: p for text, p in token.candidates if 0 < p <= token.confidence}
        for text, probability in {**paths, token.norm: token.confidence}.items():
            weight = -log(max(probability, 1e-12)) + _TIE_BREAK * (text != token.norm)
            raw, words = token.text.split(), text.split()
            length, source = max(len(raw), len(words)), state
            for step in range(length):
                last = step == length - 1
                following, unused = (target, unused) if last else (unused, unused + 1)
                labels = [
                    _label(side[step]) if step < len(side) else EPSILON for side in (raw, words)
                ]
                yield f"{source}\t{following}\t{labels[0]}\t{labels[1]}\t{max(0.0, weight):.6f}\n"
                source, weight = following, 0.0
        state = target
    yield f"{state}\n"


def _label(word: str) -> str:
    return f"\\{word}" if word == EPSILON else word
