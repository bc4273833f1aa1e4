"""Adapting a model to a user's own text. The base stays as it is, and gains a ``Domain``."""

import html
import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate, chain, islice

import numpy as np

from monoise_py.candidates.annotation import SPAN, Annotation
from monoise_py.domain import Domain, Terms
from monoise_py.editing.options import Options
from monoise_py.errors import InputError
from monoise_py.lexicon.full_forms import FullForms
from monoise_py.lexicon.glossary import Glossary
from monoise_py.lexicon.language import Language
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.model import Model, domain_folder
from monoise_py.normalizer import Normalizer
from monoise_py.progress import Progress, silent
from monoise_py.storage.manifest import Manifest
from monoise_py.storage.parts import Parts
from monoise_py.text.gold import Post
from monoise_py.text.keys import fold
from monoise_py.text.privacy import is_private, private_places
from monoise_py.text.tokenizer import Kind
from monoise_py.training import noise, terms
from monoise_py.training.baseline import add_baseline
from monoise_py.training.categories import fit_categories
from monoise_py.training.evidence import Evidence
from monoise_py.training.examples import FOLDS
from monoise_py.training.fit import cross_validate, fit_folds, precompute
from monoise_py.training.language import LanguageBuilder
from monoise_py.training.material import MIN_TOKENS, Material, assign_folds, other_folds
from monoise_py.training.redaction import MASK, MIN_POSTS, redacted
from monoise_py.training.shortlist import NothingToLearn
from monoise_py.training.word_lists import WordLists

# These bound the time to train and the size of the result, however much text there is.
MAX_POSTS, MAX_TEXT_TOKENS, MAX_LABELLED_TOKENS, MAX_WORDS = 500_000, 400_000, 15_000, 30_000
_BASE_WORDS, _PRECOMPUTED_WORDS = 50_000, 5000
# So many tokens of the user's sentences get synthetic noise.
_NOISED_TOKENS = 20_000
_LEAST_NOVELTY = 0.2
_HABIT = 0.3  # from this share of clippings in a glossary on, others like them are looked for


@dataclass
class Own:
    """What a user has of their domain."""

    gold: list[Post] = field(default_factory=list)
    glossary: Mapping[str, str] = field(default_factory=dict)
    noisy: Iterable[str] = ()
    clean: Iterable[str] = ()
    words: Iterable[str] = ()
    related: Annotation = field(default_factory=lambda: Annotation({}))


class _Text:
    """The different posts of some text, with masks for what is private."""

    def __init__(self, lines: Iterable[str], language: Language) -> None:
        self._tokenizer = tokenizer = language.profile.tokenizer
        distinct = {}
        for line in lines:
            distinct[fold(line.strip())] = html.unescape(line)
            if len(distinct) > MAX_POSTS:
                raise InputError(f"the text has over {MAX_POSTS:,} different posts: give a sample")
        self.posts = []
        for chunks in filter(None, (tokenizer.chunks(line)[0] for line in distinct.values())):
            private = private_places(chunks, tokenizer)
            masked = (MASK if place in private else chunk for place, chunk in enumerate(chunks))
            self.posts.append([text for chunk in masked for text, _ in tokenizer.tokens(chunk)])

    def counts(self) -> Counter[str]:
        """The number of posts that each word is in."""
        counts = Counter(word for post in self.posts for word in dict.fromkeys(map(fold, post)))
        tokens = self._tokenizer.tokens
        return Counter({word: n for word, n in counts.items() if tokens(word)[0][1] is Kind.WORD})


def _shares(counts: Counter[str], readings: terms.Readings, language: Language) -> dict[str, float]:
    """What is stored of a text's words: not those that could tell of one post."""
    kept = {
        word: count
        for word, count in counts.most_common(MAX_WORDS)
        if (count >= MIN_POSTS or word in language.lexicon or word in readings)
        and not is_private(word)
    }
    if kept:
        kept = {term: 1 for term, (new, _) in readings.items() if new and SPAN not in term} | kept
    novelty = max(_LEAST_NOVELTY, len(counts) / (1 + len(counts) + counts.total()))
    scale = (1 - novelty) / max(1, sum(kept.values()))
    return {word: float(f"{count * scale:.3g}") for word, count in sorted(kept.items())}


class Adapter:
    def __init__(self, base: Model, own: Own, manifest: Manifest, seed: int) -> None:
        """``manifest`` is for the domain's ranker, and says whether case is learned."""
        self._base, self._own, self._manifest, self._seed = base, own, manifest, seed
        self._language = language = base.language
        self._before = Normalizer(base, Options())
        self._noisy, self._clean = _Text(own.noisy, language), _Text(own.clean, language)
        self._counts = self._noisy.counts() + (edited := self._clean.counts())
        self._listed = terms.listed_terms(own.glossary, language)
        self._clipping = terms.clipping(self._listed)
        self._doubtful = self._doubtful_words()
        words = (field for line in own.words for field in line.split()[:1])
        vouched = [*(word for word, count in edited.items() if count >= MIN_POSTS), *words]
        self._jargon = {
            word
            for word in map(fold, [*(terms.jargon(self._counts, base) - self._doubtful), *vouched])
            if word not in language.lexicon and not is_private(word)
        } - {term for term, (reading, _) in self._listed.items() if reading}

    def _doubtful_words(self) -> set[str]:
        """The words of the raw text that may be slips or, if the writers clip words, clippings."""
        counts, lexicon = Counter(self._counts), self._language.lexicon
        for term, (reading, _) in self._listed.items():
            counts.update(dict.fromkeys(fold(reading or "").split(), self._counts[term]))
            counts[term] *= not reading
        unknown = [word for word in self._counts if word not in lexicon]
        found = set(terms.commoner_neighbours(counts, unknown))
        if self._clipping >= _HABIT:
            full_forms = FullForms(counts, self._language)
            common = self._counts.most_common(MAX_WORDS)
            found.update(word for word, _ in common if any(full_forms.of(word)))
        return found - self._listed.keys()

    def _terms(self, gold: list[Post]) -> Terms:
        language, outputs = self._language, self._before.process([post.raw for post in gold])
        annotated = terms.annotated_terms(gold, outputs, language, self._manifest.case_sensitive)
        readings: terms.Readings = dict.fromkeys(sorted(self._jargon), (None, 0.99))
        readings |= annotated | self._listed
        readings = terms.inflected(readings, language) | readings
        counts = self._counts + _Text((" ".join(post.raw) for post in gold), language).counts()
        counts.update(dict.fromkeys(self._jargon - counts.keys(), MIN_POSTS))
        return Terms(readings, _shares(counts, readings, language), terms.joints(gold, readings))

    def _labelled(self, known: Terms) -> Iterator[Post]:
        """The raw posts, with the readings that are sure. A doubtful word is masked."""
        lexicon, posts = self._language.lexicon, [*self._noisy.posts, *self._clean.posts]
        random.Random(self._seed).shuffle(posts)
        posts = posts[: 1 + bisect(list(accumulate(map(len, posts))), MAX_TEXT_TOKENS)]
        sampled = {fold(word) for words in posts for word in words}
        unknown = [word for word in self._counts if word in sampled and word not in lexicon]
        doubtful = set(self._doubtful)
        outputs = self._before.process([[word] for word in unknown])
        doubtful.update(w for w, (new,) in zip(unknown, outputs, strict=True) if fold(new) != w)
        for words in posts:
            post = Post()
            for word in words:
                key = fold(word)
                usual = known.readings.get(key, (None, key not in doubtful))
                reading, share = known.readings.get(word, usual)
                post.add(*((word, reading or word) if share > 0.5 else (MASK, MASK)))
            yield post

    def _word_lists(self) -> WordLists:
        """The base's commoner words, and the jargon."""
        lexicon = self._language.lexicon
        frequency = np.maximum(lexicon.column("clean"), lexicon.column("listed"))
        words = lexicon.ranked(frequency * (lexicon.column("standard") > 0), _BASE_WORDS)
        words += [word for word in self._counts if word in lexicon]
        facts = dict(zip(words, lexicon.all_facts(words), strict=True))
        listed = {word: 10 ** (own.frequency - 9) for word, own in facts.items()}
        total = max(1, self._counts.total())
        listed |= {word: max(1, self._counts[word]) / total for word in self._jargon}
        meant = (fold(new).split() for new, _ in self._listed.values() if new)
        foreign = {
            w: 10 ** (f.foreign / FREQUENCY_STEPS - 9) for w, f in facts.items() if f.foreign
        }
        names = {word for word, own in facts.items() if own.is_name}
        return WordLists({*listed, *chain.from_iterable(meant)}, names, listed, foreign)

    def _material(self, known: Terms, progress: Progress) -> tuple[list[Post], Material]:
        """The posts that the ranker learns from: the gold, or else some labelled raw posts."""
        language, posts, others = self._language, self._own.gold, list(self._labelled(known))
        if sum(len(post.raw) for post in posts) < MIN_TOKENS:
            sizes = np.cumsum([len(post.raw) for post in others])
            count = int(sizes.searchsorted(MAX_LABELLED_TOKENS))
            posts, others = posts + others[:count], others[count:]
        tokenizer = language.profile.tokenizer

        def line(chunks: Sequence[str]) -> str:
            """No word that could tell of one post reaches the language resources."""
            words = (text for chunk in chunks for text in tokenizer.split(chunk))
            return " ".join(word if is_storable(fold(word)) else MASK for word in words)

        def is_storable(word: str) -> bool:
            return word in known.shares or word in meant or not any(map(str.isalnum, word))

        meant = {w for new, _ in known.readings.values() for w in fold(new or "").split()}
        raw = [post.raw for post in (*redacted(posts, tokenizer), *others)]
        builder = LanguageBuilder(
            language.with_parts(Parts()),
            map(line, islice(dict.fromkeys(map(tuple, raw)), MAX_TEXT_TOKENS // 10)),
            (line(post.norms) for post in others),
            self._word_lists(),
            Glossary({}, {}),
            (),
            self._seed,
            progress,
            MIN_POSTS,
        )
        listed = {t: {fold(new or t): 100} for t, (new, _) in self._listed.items() if t.isalpha()}
        return posts, Material(
            lambda some: builder.build(
                dict.fromkeys(line(post.norms) for post in redacted(some, tokenizer))
            ),
            replace(self._manifest, case_sensitive=False),
            seed=self._seed,
            evidence=Evidence(self._own.related, Glossary(listed, {})),
            noised_tokens=_NOISED_TOKENS,
            noise={**noise.KINDS, "clipped": 100 * terms.clipping(known.readings), "listed": 0},
        )

    def fit(self, progress: Progress = silent) -> Model:
        base, gold = self._base, self._own.gold
        known = self._terms(gold)
        posts, material = self._material(known, progress)
        ranker, folds = None, assign_folds(gold, FOLDS, self._seed)
        held_out: Sequence[Model | None] = [None] * FOLDS
        if sum(len(post.raw) for post in posts) >= MIN_TOKENS and all(
            assign_folds(posts, FOLDS, self._seed)
        ):
            with suppress(NothingToLearn):  # then the terms do all the work
                fitted = fit_folds(posts, material, progress)
                precompute(ranker := fitted.model, _PRECOMPUTED_WORDS, progress)
                folds, held_out = fitted[1:] if posts is gold else (folds, held_out)

        def without(number: int) -> Normalizer:
            domain = Domain(self._terms(other_folds(folds, number)), held_out[number], base)
            return Normalizer(base, Options(), [*Domain.all_of(base), domain])

        cased = self._manifest.case_sensitive
        scores = cross_validate(folds, map(without, range(FOLDS)), cased)
        if scores:
            scores["base"] = cross_validate(folds, [self._before] * FOLDS, cased)["err"]

        manifest = replace(
            base.manifest,
            case_sensitive=cased,
            guards=self._manifest.guards,
            inputs=dict(base.manifest.inputs),
            scores={"adapted": scores} if scores else {},
            sources=self._manifest.sources,
            shares="",
            domains=[*base.manifest.domains, ranker and asdict(ranker.manifest)],
        )
        parts, folder = Parts(base.parts.files), domain_folder(len(base.manifest.domains))
        parts.put_json(f"{folder}terms.json", asdict(known))
        parts.files |= {
            folder + n: data for n, data in (ranker.parts.files if ranker else {}).items()
        }
        storable = list(redacted(gold, self._language.profile.tokenizer))
        add_baseline(storable, cased, parts)
        fit_categories(storable, Glossary({}, {}), self._language, self._seed, manifest, parts)
        return Model(manifest, parts)
