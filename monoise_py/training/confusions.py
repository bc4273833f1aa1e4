"""Finding the words that writers put for one another, and how often they do."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import numpy as np
from jellyfish import metaphone
from rapidfuzz.distance import OSA

from monoise_py.lexicon.context_network import (
    DIGIT,
    LETTER,
    RARE,
    Confusions,
    ContextNetwork,
    windows,
)
from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.profile import Profile
from monoise_py.lexicon.words import Lexicon
from monoise_py.progress import Progress
from monoise_py.text.keys import by_line, drop_accents, unaccent
from monoise_py.training.context_network import as_inputs, fit_context_network

# Only words this common can be suspected, and a rival must have this share of a word's uses. Each
# word with a rival costs a run of the network wherever it stands.
COMMON_WORDS, MIN_SHARE = 4000, 0.0035
# With these frequencies in edited text, a lone letter or a form of the glossary is a word as it is.
_LETTER_AS_WORD, _SHORTHAND_AS_WORD = 1e-3, 8e-6
_MOST = 0.8  # of a standard word's uses, no more than this are errors
# Some writers drop all accents, however rare that is in the posts at hand. So this share of them is
# taken to be missing, and a rival is kept if it then has the second share of a word's uses.
_DROPPED_ACCENTS, _MIN_ACCENTED_SHARE = 0.2, 0.008
# A rival that fits this much better than the word, as a natural logarithm, is plainly meant.
_PLAIN = 6.5
_MIN_PLAIN_USES, _MIN_SENSITIVITY, _SAMPLE = 5, 0.1, 30_000


def learn_context(
    profile: Profile,
    glossary: Glossary,
    lists: Iterable[Iterable[tuple[str, str]]],
    names: Sequence[str],
    texts: tuple[np.ndarray, np.ndarray],
    lexicon: Lexicon,
    seed: int,
    progress: Progress,
) -> ContextNetwork:
    """The network with its confusions, from the symbols of the clean and the noisy text."""
    in_clean, in_posts = (dict(zip(names, np.bincount(t).tolist(), strict=False)) for t in texts)
    suspected = suspects(lexicon, lists)
    known = known_confusions(in_posts, lexicon, glossary)
    rivals = defaultdict(list, {word: list(others) for word, others in suspected.items()})
    for word, others in (*suspected.items(), *known.items()):
        for other in others if word in suspected or word not in glossary.readings else ():
            rivals[other] += [word] * (other != word)
    guesses = {w: {w: 1, **dict.fromkeys(others, MIN_SHARE)} for w, others in rivals.items()}
    guesses |= {word: guesses.get(word, {}) | {word: 0} | own for word, own in known.items()}
    meanings = _meanings(names, in_clean, lexicon, glossary, profile.numbers)
    network = fit_context_network(names, texts, guesses, meanings, profile, seed, progress)
    measured = measured_confusions(network, names, texts, suspected)
    measured = {word: own for word, own in measured.items() if word not in glossary.readings}
    found = known | measured
    for word, own in accent_confusions(in_clean, lexicon).items() if network.bare else ():
        others = {text: share for text, share in found.get(word, {}).items() if text != word}
        if word not in glossary.readings:
            found[word] = _with_own_share(word, others | own)
    network.confusions = {word: own for word, own in found.items() if len(own) > 1}
    return network


def _meanings(
    names: Sequence[str],
    in_clean: Mapping[str, int],
    lexicon: Lexicon,
    glossary: Glossary,
    numbers: list[str],
) -> dict[str, str]:
    """The words that share an output when they are meant as they stand.

    Shorthand is then some rare word. An output of its own would learn the places of its readings.
    """
    found, total = {}, sum(in_clean.values())
    for name in names:
        uses, readings = in_clean.get(name, 0), glossary.readings.get(name)
        if name in numbers or (len(name) == 1 and name.isdigit()):
            found[name] = DIGIT
        elif len(name) == 1 and name.islower() and uses < _LETTER_AS_WORD * total:
            found[name] = LETTER
        elif readings:
            is_word = uses >= _SHORTHAND_AS_WORD * total and lexicon.facts(name).capitalized < 5
            if set(readings) != {name} and not is_word:
                found[name] = RARE
        elif name.isalpha() and name not in lexicon:
            found[name] = RARE
    return found


def _with_own_share(word: str, shares: dict[str, float]) -> dict[str, float]:
    scale = min(1, _MOST / sum(shares.values()))
    shares = {text: round(scale * share, 4) for text, share in shares.items()}
    return {word: round(1 - sum(shares.values()), 4), **shares}


def known_confusions(
    in_posts: Mapping[str, int], lexicon: Lexicon, glossary: Glossary
) -> Confusions:
    """Those of the glossary, and standard words that are others without their marks.

    Posts are taken to drop those marks as often as they do where no standard word results.
    """
    marked = [word for word in lexicon.common if word != unaccent(word) and "-" not in word]
    plain = [word for word in marked if lexicon.facts(unaccent(word)).clean == 0]
    dropped = sum(in_posts.get(unaccent(word), 0) for word in plain)
    rate = dropped / (1 + sum(in_posts.get(word, 0) for word in plain))
    rivals: Confusions = defaultdict(dict)
    for word in marked:
        bare, uses = unaccent(word), in_posts.get(word, 0)
        if bare in lexicon and rate * uses >= max(
            _MIN_PLAIN_USES, MIN_SHARE * in_posts.get(bare, 0)
        ):
            rivals[bare][word] = rate * uses / (1 + in_posts.get(bare, 0))
    found = {word: _with_own_share(word, shares) for word, shares in rivals.items()}
    for form, readings in glossary.readings.items():
        found.pop(form, None)
        if set(readings) != {form} and all(in_posts.get(text) for text in readings):
            found[form] = {text: share / 100 for text, share in readings.items()}
    return found


def accent_confusions(in_clean: Mapping[str, int], lexicon: Lexicon) -> Confusions:
    """For each standard word, the shares of its uses that are others without their accents."""
    uses: Confusions = defaultdict(dict)
    for word, bare in zip(lexicon.common, by_line(drop_accents, lexicon.common), strict=True):
        if word != bare and bare in lexicon and in_clean.get(word, 0) >= _MIN_PLAIN_USES:
            uses[bare][word] = _DROPPED_ACCENTS * in_clean[word]
    found = {}
    for bare, own in uses.items():
        total = 1 + in_clean.get(bare, 0) + sum(own.values())
        if shares := {w: n / total for w, n in own.items() if n >= _MIN_ACCENTED_SHARE * total}:
            found[bare] = shares
    return found


def suspects(lexicon: Lexicon, lists: Iterable[Iterable[tuple[str, str]]]) -> dict[str, list[str]]:
    """Common words, each with those that it may be put for.

    A pair needs two signs: that a list has it, that it sounds alike, or that only marks differ.
    """
    common, alike = set(lexicon.common[:COMMON_WORDS]), defaultdict(list)
    for word in filter(unaccent, common):
        bare = unaccent(word)  # Metaphone is deaf to vowels, so the first is added
        alike[
            metaphone(bare) if bare.isascii() else bare, re.sub("[^aeiouy]", "", bare)[:1]
        ].append(word)
    signs = Counter(pair for own in lists for pair in set(own) if common.issuperset(pair))
    for pair in (pair for words in alike.values() for pair in permutations(words, 2)):
        distance = OSA.distance(*map(unaccent, pair))
        signs[pair] += (distance <= 3) + (distance == 0)
    found = defaultdict(list)
    for (word, other), count in sorted(signs.items()):
        if word != other and count > 1 and min(len(word), len(other)) > 1:
            found[word].append(other)
    return found


def measured_confusions(
    network: ContextNetwork,
    names: Sequence[str],
    texts: tuple[np.ndarray, np.ndarray],
    suspected: Mapping[str, list[str]],
) -> Confusions:
    """The suspects whose rival is plainly meant far more often in posts than in edited text.

    The network sees this in only a part of the errors: the part of the rival's own uses in which it
    plainly fits better. The share is scaled up by that.
    """
    numbers, inputs = {name: n for n, name in enumerate(names)}, as_inputs(names, network)
    lines = [(text, inputs[text], text.argsort(kind="stable")) for text in texts]
    lines = [(text[order], own, order) for text, own, order in lines]

    def leads(text: int, word: str, outputs: list[str]) -> np.ndarray:
        """For some uses of a word, how much better each output fits than the first."""
        symbols, own, order = lines[text]
        number = np.array(numbers.get(word, -1), symbols.dtype)
        places = order[symbols.searchsorted(number) : symbols.searchsorted(number, "right")]
        places = places[:: 1 + len(places) // _SAMPLE]
        if not len(places):
            return np.zeros((1, len(outputs)))
        wanted, sizes = (
            np.tile(network.outputs(outputs), len(places)),
            np.full(len(places), len(outputs)),
        )
        fits = network.fits(windows(own, places, places + 1), wanted, sizes).reshape(
            len(places), -1
        )
        return fits - fits[:, :1]

    found = {}
    for word, others in suspected.items():
        clean, noisy = (leads(text, word, [word, *others])[:, 1:] > _PLAIN for text in (0, 1))
        excess, shares = noisy.mean(axis=0) - 2 * (clean.sum(axis=0) + 1) / len(clean), {}
        for other, share in zip(others, excess.tolist(), strict=True):
            if share * len(noisy) >= _MIN_PLAIN_USES:
                sensitivity = np.mean(leads(1, other, [word, other])[:, 1] > _PLAIN)
                if sensitivity >= _MIN_SENSITIVITY and share >= MIN_SHARE * sensitivity:
                    shares[other] = float(share / sensitivity)
        if shares:
            found[word] = _with_own_share(word, shares)
    return found
