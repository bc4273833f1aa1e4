"""How strings are used in the language."""

from collections.abc import Sequence
from itertools import chain, repeat

import kenlm
import numpy as np

from monoise_py.arrays import Groups, lengths
from monoise_py.features.columns import Columns
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import COLUMN, Lexicon

_SHORTEST_STEM = 4
_FACTS = (
    *("clean", "noisy", "listed", "foreign", "standard"),
    *("capitalized", "upper", "capitalized_in_posts"),
)
_FACT_COLUMNS = np.array([COLUMN[name] for name in _FACTS])


def _ngram_scores(model: kenlm.Model, texts: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(model.score, texts, repeat(False), repeat(False)), float)


def words_of(texts: Sequence[str]) -> tuple[list[str], Groups]:
    """The words of each text. An empty text has one empty word."""
    split = [text.split() or [""] for text in texts]
    return list(chain.from_iterable(split)), Groups(lengths(split))


def usage_columns(
    texts: Sequence[str], words: list[str], groups: Groups, language: Language
) -> Columns:
    """Of several words, the rarest speaks."""
    if language.profile.proclitics:  # no lexicon has every word after every elided one
        known = language.lexicon.are_standard(words).tolist()
        words = [
            w if is_known else language.host(w) for w, is_known in zip(words, known, strict=True)
        ]
    facts, sizes, word_sizes = language.lexicon.describe(words), lengths(texts), lengths(words)
    commonness = facts[:, COLUMN["clean"]] + facts[:, COLUMN["listed"]]
    facts = facts[groups.starts + groups.winners(~commonness)]
    spelled = np.fromiter(map(language.characters.score, map(" ".join, words)), float)
    spelling = np.add.reduceat(spelled * (word_sizes > 0), groups.starts)
    unknown = (facts[:, COLUMN["standard"]] == 0).nonzero()[0]
    longest = (groups.starts + groups.winners(word_sizes))[unknown]
    stems, compounds = np.ones(len(texts)), np.zeros(len(texts))
    stems[unknown], compounds[unknown] = _stems(
        [words[place] for place in longest.tolist()], language.lexicon
    )
    return {
        _FACTS: facts[:, _FACT_COLUMNS],
        "clean_score": _ngram_scores(language.clean, texts),
        **(
            {}
            if language.relies_on_network
            else {"noisy_score": _ngram_scores(language.noisy, texts)}
        ),
        "spelling_score": np.maximum(spelling, -40),
        "letter_score": spelling / (sizes + 1),
        "length": np.log1p(sizes),
        "words": np.minimum(groups.sizes, 4) * (word_sizes[groups.starts] > 0),
        "accents": ~np.fromiter(map(str.isascii, texts), bool),
        "apostrophe": np.fromiter(map(str.__contains__, texts, repeat("'")), bool),
        "stem": stems,  # the share of it that is a standard word, from its start
        "compound": compounds,  # and the rest is one too
    }


def _stems(words: list[str], lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    sizes, cuts = lengths(words), np.zeros(len(words), int)
    tried = Groups(np.maximum(sizes - _SHORTEST_STEM, 0))
    stems = [word[:cut] for word in words for cut in range(_SHORTEST_STEM, len(word))]
    found = lexicon.are_standard(stems).nonzero()[0]
    owners = tried.of_row[found]
    cuts[owners] = _SHORTEST_STEM + found - tried.starts[owners]  # the longest comes last
    rests = [word[cut:] for word, cut in zip(words, cuts.tolist(), strict=True)]
    has_room = (cuts > 0) & (sizes - cuts >= _SHORTEST_STEM)
    return cuts / np.maximum(sizes, 1), has_room & lexicon.are_standard(rests)
