"""Examples under our own convention that are made from raw text."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import resolve
from monoise_py.text.casing import case_of, in_case
from monoise_py.text.gold import Post
from monoise_py.text.keys import fold
from monoise_py.training.augment import resegment
from monoise_py.training.convention import labelled_post, trusting_edited_text
from monoise_py.training.evidence import Evidence
from monoise_py.training.examples import FOLDS, Example, Source, make_example
from monoise_py.training.noise import Noise, as_themselves

# Of the careful sentences, the shares that get synthetic noise and that lose their capitals.
NOISY, LOWER_CASED = 0.6, 0.2
# Of those with noise, the share that also lose short words: who misspells seldom writes perfectly.
UNGRAMMATICAL = 0.4
# In raw posts, a word that is nearly always right is taken to be so. The errors that this misses
# are outweighed by putting in this many times as many.
_NEARLY_ALWAYS, _CONFUSION_BOOST = 0.9, 5


def synthetic_examples(
    sentences: Iterable[tuple[int, list[str]]],
    language: Language,
    evidence: Evidence,
    noise: Noise,
    chance: random.Random,
) -> Iterator[Example]:
    """Careful sentences, each given with its fold: as they are, or with noise."""
    profile, tokenizer = language.profile, language.profile.tokenizer
    for number, words in sentences:
        if is_lower_cased := chance.random() < LOWER_CASED:  # as in chat, names too
            words = list(map(fold, words[:-1] if words[-1] == "." else words)) or words
        # Edited text writes most of its lone letters as capitals.
        small = [w.lower() if len(w) == 1 and place else w for place, w in enumerate(words)]
        swaps, is_noisy = as_themselves(small, language, chance, True), chance.random() < NOISY
        words = [swaps.get(place) or noise.coined(word) for place, word in enumerate(words)]
        if is_noisy and chance.random() < UNGRAMMATICAL and tokenizer.joint:
            words = [word for word in words if len(word) > 3 or chance.random() > 0.25] or words
        post = noise.added(words) if is_noisy else Post(words, words)
        if is_noisy and profile.noise:
            post = resolve(profile.noise)(post, chance)
        if is_noisy and not tokenizer.joint:
            post = resegment(post, tokenizer)
        if typed := noise.keyboard():
            post = replace(post, raw=list(map(typed, post.raw)))
        example = make_example(post, tokenizer)
        example.separate_stops(profile.full_stop)
        example.fold, example.as_annotated = number, False
        example.source = Source.MADE if is_noisy or typed else Source.EDITED
        example.teaches_case = not (is_lower_cased or is_noisy or swaps)
        yield trusting_edited_text(example, language.lexicon, evidence)


def _unclear(gold: Iterable[Example], language: Language, evidence: Evidence) -> set[str]:
    """The standard words that are often meant for others."""
    balance = Counter[str]()
    for word, answer in (pair for example in gold for pair in example.pairs()):
        balance[word] += 4 if word != answer else -1
    confusions = language.confusions
    doubtful = (word for word, own in confusions.items() if own.get(word, 0) < _NEARLY_ALWAYS)
    return {*doubtful, *+balance, *(evidence.listed.keys() - confusions.keys())}


def post_examples(
    posts: Iterable[list[str]],
    labels: Mapping[str, str] | None,
    gold: Iterable[Example],
    language: Language,
    evidence: Evidence,
    noise: Noise,
    chance: random.Random,
) -> Iterator[Example]:
    """Raw posts, which have names and misspellings in their true proportions.

    Most of their plain numbers become a digit that could be a word, and some words get confused.
    """
    tokenizer, unclear = language.profile.tokenizer, _unclear(gold, language, evidence)
    for number, words in enumerate(posts):
        swaps, post = as_themselves(words, language, chance, False), Post(list(words), list(words))
        typed = noise.keyboard()
        for place, word in enumerate(words):
            if place in swaps:
                post.raw[place] = post.norms[place] = swaps[place]
            elif typed and word != typed(word) and fold(word) in language.lexicon:
                if fold(word) not in evidence.glossary.readings:
                    post.raw[place] = swaps[place] = typed(word)
            elif (wrong := noise.confusion(fold(word), _CONFUSION_BOOST)) and wrong not in unclear:
                post.raw[place] = swaps[place] = in_case(wrong, case_of(word))
        example = make_example(post, tokenizer)
        known = {s: gold for s, gold in example.answers.items() if example.origins[s[0]] in swaps}
        example = labelled_post(example, labels, unclear, language, evidence)
        example.answers |= known
        example.as_annotated = example.teaches_case = example.teaches_stops = False
        yield replace(example, fold=number % FOLDS, source=Source.MADE)
