"""What stands in for gold data: a glossary, and the misspellings that raw text gives away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from rapidfuzz.distance import OSA

from monoise_py.candidates.annotation import SPAN
from monoise_py.errors import InputError
from monoise_py.lexicon.glossary import Glossary, load_glossary
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS, SHARE_STEPS
from monoise_py.text.gold import Post
from monoise_py.text.keys import fold, is_subsequence, likeness, squeeze, unaccent
from monoise_py.training.glossaries import in_tokens
from monoise_py.training.material import Material
from monoise_py.training.noise import KINDS
from monoise_py.training.terms import listed_terms

# So many tokens of each kind of text are learned from. More take longer, and gain little.
NOISED_TOKENS, _POST_TOKENS = 60_000, 30_000
_MIN_CLEAN_LINES = 20
_MINED_WORDS, _SHORT = 30_000, 4
_ALIKE = 0.4  # the cosine of two words that are used alike


def glossary_for(blank: Language, pairs: Mapping[str, str], adds_ours: bool) -> Glossary:
    """A user's pairs, on top of the package's own glossary of the language if that is wanted."""
    ours = load_glossary(blank.code.partition("+")[0]) if adds_ours else Glossary({}, {})
    stored = listed_terms(pairs, blank)
    own = {
        (form := fold(term).replace(SPAN, blank.profile.tokenizer.joint)): {fold(new or form): 100}
        for term, (new, _) in stored.items()
    }
    return Glossary(ours.readings | own, ours.categories)


def _is_short_for(word: str, other: str) -> bool:
    """Whether it is the other with some letters or accents left out, or drawn out."""
    own, full = squeeze(word), squeeze(other)
    return bool(own) and own[:1] == full[:1] and is_subsequence(own, full)


def mined_misspellings(language: Language) -> dict[str, str]:
    """Words of the posts that are used like a commoner standard word, and look like it."""
    lexicon, found = language.lexicon, dict[str, tuple[float, str]]()
    words = lexicon.ranked(lexicon.column("noisy"), _MINED_WORDS)
    for number, other, cosine in zip(*language.neighbours(words), strict=True):
        word, own, meant = words[number], lexicon.facts(words[number]), lexicon.facts(other)
        is_casual = own.noisy - own.clean >= FREQUENCY_STEPS * (1 + (own.standard > 0) / 2)
        # A longer word that edited text has too is rather another form of the word.
        is_odd = not own.clean or len(word) <= _SHORT or unaccent(word) == unaccent(other)
        is_slip = not own.standard and len(word) > _SHORT and OSA.distance(word, other) == 1
        is_near = is_odd and (_is_short_for(word, other) or is_slip)
        is_usual = meant.standard and meant.clean + 2 >= meant.noisy >= own.noisy
        is_other = own.foreign > own.listed + 1 or own.capitalized_in_posts > SHARE_STEPS / 2
        if is_casual and is_usual and is_near and cosine >= _ALIKE and not is_other:
            score = cosine + meant.frequency / 10 + likeness(word, other) / 2, other
            found[word] = max(score, found.get(word, score))
    return {word: other for word, (_, other) in found.items() if unaccent(word).isalpha()}


def first_lines(lines: Sequence[str], tokens: int) -> Sequence[str]:
    """Those that hold about so many tokens."""
    sizes = accumulate(len(line.encode()) / 6 for line in lines)
    return lines[: 1 + sum(size < tokens for size in sizes)]


def with_own_convention(
    material: Material, posts: list[Post], glossary: Glossary, noisy_lines: Sequence[str]
) -> Material:
    """For a model that follows a glossary and mends typos, whatever any gold does."""
    if not posts and len(material.clean_lines) < _MIN_CLEAN_LINES:
        raise InputError("too little edited text to train without gold: give 2,000 lines or more")
    language = material.language_of(posts)
    glossary = in_tokens(glossary, language.profile.tokenizer)
    mined = {} if posts else mined_misspellings(language)
    listed = {word: (meant, 1) for word, meant in mined.items() if word not in glossary.readings}
    return replace(
        material,
        manifest=replace(material.manifest, own_convention=True),
        clean_lines=first_lines(material.clean_lines, NOISED_TOKENS),
        evidence=replace(
            material.evidence, glossary=glossary, listed=listed, hides_glossary=not posts
        ),
        noisy_lines=first_lines(noisy_lines, _POST_TOKENS),
        noised_tokens=NOISED_TOKENS,
        noise={**KINDS, "clipped": 4, "drawn out": 12},
    )
