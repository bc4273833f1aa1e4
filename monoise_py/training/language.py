"""Building a language's resources from raw text and word lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from math import log10

import numpy as np
from gensim.models import KeyedVectors

from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.language import ENDING_LENGTHS, LONGEST_AFFIX, SHORTEST_BASE, Language
from monoise_py.lexicon.words import FREQUENCY_STEPS, SHARE_STEPS, Facts, Lexicon
from monoise_py.progress import Progress
from monoise_py.storage.parts import Parts
from monoise_py.training import vectors as word2vec
from monoise_py.training.confusions import learn_context
from monoise_py.training.corpus import (
    CAPITALIZED,
    END,
    SPECIAL_SYMBOLS,
    START,
    UPPER,
    Corpus,
    Vocabulary,
)
from monoise_py.training.kneser_ney import estimate
from monoise_py.training.word_lists import WordLists

# These trade accuracy against a model's size and the time that it takes to load.
MAX_BIGRAMS = 400_000
MIN_BIGRAMS = 60_000
TOKENS_PER_BIGRAM = 20
CHARACTER_ORDER = 6
MAX_CHARACTER_NGRAMS = 110_000
SPELLING_SAMPLE = 120_000
# Below this many tokens, a word that occurs once is still worth keeping.
SMALL_CORPUS = 300_000
# With less clean text than this, the gold data's normalized side is added to it.
MIN_CLEAN_TOKENS = 5000
# word2vec is for noisy words, so it reads no more clean text than this.
CLEAN_TOKENS_FOR_VECTORS = 3_000_000
# With less text, a context network knows less than the bigrams do.
MIN_TOKENS_FOR_CONTEXT = 500_000
_AFFIXES = 40


class LanguageBuilder:
    """Reads the text once. If it has no clean text, each ``build`` takes some in its place."""

    def __init__(
        self,
        blank: Language,
        noisy_lines: Iterable[str],
        clean_lines: Iterable[str],
        lists: WordLists,
        glossary: Glossary,
        misspellings: Iterable[Iterable[tuple[str, str]]],
        seed: int,
        progress: Progress,
        min_pair_count: int = 1,
    ) -> None:
        """``misspellings`` has lists of folded pairs, some of which may be confused words.

        A pair of words that is seen fewer than ``min_pair_count`` times is not stored.
        """
        self._min_pair_count = min_pair_count
        self._glossary, self._misspellings = glossary, misspellings
        self._blank, self._lists, self._seed, self._progress = blank, lists, seed, progress
        self._vocabulary = Vocabulary(blank.profile.tokenizer)
        self._noisy = self._vocabulary.read(noisy_lines)
        self._clean = self._vocabulary.read(clean_lines)
        self._built: Language | None = None

    def build(self, stand_in: Iterable[str]) -> Language:
        if self._built:
            return self._built
        if len(self._clean.symbols) < MIN_CLEAN_TOKENS:
            extra = self._vocabulary.read(stand_in)
            both = zip(vars(self._clean).values(), vars(extra).values(), strict=True)
            # Each fold builds its own, so they are packed for speed.
            return self._build(Corpus(*map(np.concatenate, both)), Parts(level=3))
        self._built = self._build(self._clean, Parts())
        return self._built

    @cached_property
    def _vectors(self) -> tuple[KeyedVectors, dict[str, int], np.ndarray]:
        """Word2vec, each word's class, and the classes' affinities, from the raw text alone."""
        clean, names = self._clean.symbols, list(self._vocabulary.numbers)
        stride = 1 + len(clean) // CLEAN_TOKENS_FOR_VECTORS
        text = np.concatenate(
            [clean[np.arange(len(clean)) // 5000 % stride == 0], self._noisy.symbols]
        )
        for _ in self._progress([text], "Training word2vec"):
            vectors = word2vec.train_vectors(text, names, self._seed)
        classes = word2vec.word_classes(vectors, self._seed)
        return vectors, classes, _affinity(np.array([classes.get(name, 0) for name in names])[text])

    @cached_property
    def _noisy_model(self) -> bytes:
        return _bigram_model(self._noisy, list(self._vocabulary.numbers), self._min_pair_count)

    def _build(self, clean: Corpus, parts: Parts) -> Language:
        names = list(self._vocabulary.numbers)
        parts.put("language/noisy.arpa", self._noisy_model)
        parts.put("language/clean.arpa", _bigram_model(clean, names, self._min_pair_count))
        vectors, classes, affinity = self._vectors
        lexicon = _lexicon(names, self._noisy, clean, self._lists, classes)
        lexicon.save(parts)
        parts.put_arrays("language/neighbours.npz", **word2vec.neighbour_table(vectors, lexicon))
        parts.put_arrays("language/classes.npz", affinity=affinity)
        parts.put_json("language/endings.json", _endings(lexicon))
        parts.put("language/characters.arpa", _character_model(lexicon))
        parts.put_json("language/affixes.json", _affixes(lexicon))
        texts = self._clean.symbols, self._noisy.symbols
        if clean is self._clean and sum(map(len, texts)) >= MIN_TOKENS_FOR_CONTEXT:
            known = self._blank.profile, self._glossary, self._misspellings
            learn_context(*known, names, texts, lexicon, self._seed, self._progress).save(parts)
        return self._blank.with_parts(parts)


def _bigram_model(corpus: Corpus, names: list[str], min_pair_count: int) -> bytes:
    size = len(corpus.symbols)
    bigrams = min(MAX_BIGRAMS, MIN_BIGRAMS + size // TOKENS_PER_BIGRAM)
    min_count = 1 + (size > SMALL_CORPUS / 4) + (size > SMALL_CORPUS) + 2 * (size > 4_000_000)
    # KenLM needs a bigram to load, so there is always that of an empty line.
    symbols = np.append(corpus.symbols, np.array([START, END] * min_pair_count, np.int32))
    return estimate(symbols, names, 2, bigrams, min_count, 1, min_pair_count)


def _steps(frequencies: Sequence[float] | np.ndarray) -> np.ndarray:
    return np.round(FREQUENCY_STEPS * np.log10(np.maximum(np.asarray(frequencies) * 1e9, 1)))


def _case_counts(corpus: Corpus, names: list[str], back: int = 0) -> np.ndarray:
    """How often each word has each case, where no rule of position or of a headline gave it.

    With ``back``, a case is counted for the word that many places before it.
    """
    inside = np.array([name[0].isalnum() or name == "," for name in names])
    places = 1 + np.flatnonzero(inside[corpus.symbols[:-1]])
    places = places[corpus.cases[places - 1] != UPPER]
    keys = corpus.symbols[places - back].astype(np.int64) * 3 + corpus.cases[places]
    return np.bincount(keys, minlength=3 * len(names)).reshape(-1, 3)


def _share(cases: np.ndarray, case: int) -> np.ndarray:
    total = cases.sum(axis=1)
    return (1 + np.round(SHARE_STEPS * cases[:, case] / np.maximum(total, 1e-9))) * (total > 0)


def _lexicon(
    names: list[str], noisy: Corpus, clean: Corpus, lists: WordLists, classes: dict[str, int]
) -> Lexicon:
    in_clean = np.bincount(clean.symbols, minlength=len(names))
    in_noisy = np.bincount(noisy.symbols, minlength=len(names))
    large = len(clean.symbols) > SMALL_CORPUS
    attested = (in_clean + in_noisy >= 2) if large else (in_clean >= 1) | (in_noisy >= 2)
    seen = [names[number] for number in np.flatnonzero(attested)]
    words = sorted({*seen, *lists.dictionary, *lists.listed})
    numbers = {name: number for number, name in enumerate(names)}
    rows = np.array([numbers.get(word, -1) for word in words], int)

    def by_word(values: np.ndarray) -> np.ndarray:
        return np.concatenate([values, np.zeros_like(values[:1])])[rows]

    clean_steps = _steps(by_word(in_clean) / max(1, len(clean.symbols)))
    noisy_steps = _steps(by_word(in_noisy) / max(1, len(noisy.symbols)))
    at_home = by_word(in_clean) >= (3 if large else 1)
    at_home &= (clean_steps + 2 >= noisy_steps) | (not large)
    at_home &= np.array([word[0].isalpha() for word in words], bool)
    in_dictionary = np.array([word in lists.dictionary for word in words], bool)

    # Careless capitals count for little, and the dictionary speaks where the text does not.
    in_posts = by_word(_case_counts(noisy, names))
    cases = by_word(_case_counts(clean, names)) + 0.1 * in_posts
    following = by_word(_case_counts(clean, names, 1) + 0.3 * _case_counts(noisy, names, 1))
    is_name = np.array([word in lists.names for word in words], bool)
    cases[:, CAPITALIZED] += 0.3 * is_name
    cases[:, 0] += 0.3 * (in_dictionary & ~is_name & bool(lists.names))
    columns = {
        "clean": clean_steps,
        "noisy": noisy_steps,
        "listed": _steps([lists.listed.get(word, 0) for word in words]),
        "foreign": _steps([lists.foreign.get(word, 0) for word in words]),
        "standard": np.maximum(2 * in_dictionary, at_home),
        "capitalized": _share(cases, CAPITALIZED),
        "upper": np.maximum(_share(cases, UPPER) - 1, 0),
        "capitalized_in_posts": _share(in_posts, CAPITALIZED),
        "next_capitalized": _share(
            following * (following.sum(axis=1, keepdims=True) >= 2), CAPITALIZED
        ),
        "word_class": np.array([classes.get(word, 0) for word in words]),
    }
    return Lexicon.of(
        words, np.column_stack([columns[name] for name in Facts._fields]).astype(np.uint8)
    )


def _affinity(classes: np.ndarray) -> np.ndarray:
    size = word2vec.WORD_CLASSES
    pairs = np.bincount(classes[:-1] * size + classes[1:], minlength=size * size).reshape(size, -1)
    expected = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / max(1, pairs.sum())
    return np.log10((pairs + 3) / (expected + 3)).astype(np.float16)


def _endings(lexicon: Lexicon) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for word in lexicon.common:
        facts = lexicon.facts(word)
        if facts.word_class and facts.capitalized:
            for length in ENDING_LENGTHS:
                groups[word[-length:]].append((facts.word_class, facts.capitalized))
    tables = {ending: np.array(rows) for ending, rows in sorted(groups.items()) if len(rows) >= 5}
    return {
        ending: [int(np.bincount(rows[:, 0]).argmax()), round(rows[:, 1].mean())]
        for ending, rows in tables.items()
    }


def _affixes(lexicon: Lexicon) -> list[dict[str, float]]:
    common, openings, endings = set(lexicon.common), Counter[str](), Counter[str]()
    for word in lexicon.common:
        for size in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_BASE - 1) + 1):
            openings[word[:size]] += size > 1 and word[size:] in common
            endings[word[-size:]] += word[:-size] in common
    return [
        {affix: round(log10(count), 1) for affix, count in own.most_common(_AFFIXES) if count > 9}
        for own in (openings, endings)
    ]


def _character_model(lexicon: Lexicon) -> bytes:
    weight = 1 + lexicon.column("clean") + lexicon.column("listed")
    words = lexicon.ranked(weight * (lexicon.column("standard") > 0), SPELLING_SAMPLE)
    names = [*SPECIAL_SYMBOLS, *sorted(set("".join(words)))]
    numbers = {name: number for number, name in enumerate(names)}
    spelled = chain.from_iterable((START, *map(numbers.__getitem__, word), END) for word in words)
    return estimate(
        np.fromiter(spelled, np.int32), names, CHARACTER_ORDER, MAX_CHARACTER_NGRAMS, 1, 1
    )
