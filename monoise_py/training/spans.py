"""Learning which neighbouring tokens may be one edit."""

from collections import Counter
from functools import lru_cache

from monoise_py.candidates.annotation import SPAN, Annotation
from monoise_py.lexicon.language import Language
from monoise_py.ranking.spans import Spans

_WORDS_TO_CUT = 12_000
# A whole word must be this much likelier than its halves side by side, in log10.
_MARGIN = 0.5


@lru_cache(1)
def halves(language: Language) -> list[str]:
    """Pairs of tokens that are likelier to be one common word, written apart."""
    lexicon, score = language.lexicon, language.clean.score
    return [
        f"{word[:cut]}{SPAN}{word[cut:]}"
        for word in lexicon.common[:_WORDS_TO_CUT]
        for cut in range(2, len(word) - 1)
        if lexicon.facts(word[:cut]).noisy
        and lexicon.facts(word[cut:]).noisy
        and score(word, False, False) > score(f"{word[:cut]} {word[cut:]}", False, False) + _MARGIN
    ]


def learn_spans(annotation: Annotation, language: Language, merges: bool) -> Spans:
    phrases = [word for word in annotation.counts if SPAN in word]
    listed = [word for word in annotation.glossary.counts if SPAN in word]
    if not phrases or not merges:
        return Spans(phrases + listed, [])
    joined = Counter(phrase.split(SPAN)[1] for phrase in phrases if phrase.count(SPAN) == 1)
    tails = [
        tail
        for tail, count in joined.items()
        if count >= max(2, 0.1 * sum(annotation.counts.get(tail, {}).values()))
    ]
    return Spans([*phrases, *listed, *halves(language)], tails)
