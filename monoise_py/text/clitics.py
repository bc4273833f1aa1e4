"""Words that another tokenizer has cut up (``do`` + ``nt``), normalized whole and cut again."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise

from rapidfuzz.distance import LCSseq

from monoise_py.text.keys import fold

_MAX_PIECES = 3
_APOSTROPHES = "'’"


def glue(forms: list[str], attached: Sequence[bool]) -> tuple[list[str], list[int]]:
    """The words that some tokens make up, and the number of tokens in each."""
    if not any(attached):
        return forms, [1] * len(forms)
    words, sizes = forms[:1], [1]
    for form, joined in zip(forms[1:], attached, strict=False):
        inside_word = (
            joined and words[-1][-1:].isalpha() and form.lstrip(_APOSTROPHES)[:1].isalpha()
        )
        if inside_word and sizes[-1] < _MAX_PIECES:
            words[-1] += form
            sizes[-1] += 1
        else:
            words.append(form)
            sizes.append(1)
    return words, sizes


def unglue(forms: Sequence[str], sizes: Sequence[int], norms: Sequence[str]) -> list[str]:
    """A norm for each token, from one for each word."""
    shares: list[str] = []
    for size, norm in zip(sizes, norms, strict=True):
        pieces = tuple(forms[len(shares) : len(shares) + size])
        shares += cut_like(pieces, norm)
    return shares


def cut_like(pieces: tuple[str, ...], text: str) -> Sequence[str]:
    """Another spelling of a word, in as many pieces. If it cannot be cut, the first gets it all.

    >>> cut_like(("gon", "na"), "going to")
    ['going', 'to']
    """
    return [text] if len(pieces) == 1 else pieces if text == "".join(pieces) else _cut(pieces, text)


@lru_cache(1000)
def _cut(pieces: tuple[str, ...], norm: str) -> list[str]:
    def shares(cuts: tuple[int, ...]) -> list[str]:
        return [norm[start:end].strip() for start, end in pairwise((0, *cuts, len(norm)))]

    def fit(cuts: tuple[int, ...]) -> float:
        kept = sum(map(LCSseq.similarity, map(fold, pieces), map(fold, shares(cuts))))
        natural = sum(1.5 * (norm[cut] == " ") + 0.5 * (norm[cut] in _APOSTROPHES) for cut in cuts)
        return kept + natural + sum(cuts) / 1000 if all(shares(cuts)) else -1

    places = range(1, min(len(norm), 60)) if len(pieces) <= _MAX_PIECES else ()
    best = max(combinations(places, len(pieces) - 1), key=fit, default=None)
    return shares(best) if best else [norm, *[""] * (len(pieces) - 1)]


def cut_contraction(word: str, norm: str, clitics: Mapping[str, str]) -> list[tuple[str, str]]:
    """A non-standard contraction's pieces with their norms, as a treebank has them, or nothing.

    >>> cut_contraction("dont", "don't", {"n't": "not"})
    [('do', 'do'), ('nt', 'not')]
    """
    for clitic, full in clitics.items():
        bare = clitic.replace("'", "")
        ending = clitic if bare != clitic else f" {full}"
        if word.isalpha() and word.endswith(bare) and norm.endswith(ending) and word != bare:
            return [(word.removesuffix(bare), norm.removesuffix(ending)), (bare, full)]
    return []
