"""A treebank's sentences, rewritten at random as posts. Their trees change with them."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from monoise_py.lexicon.glossary import ABBREVIATION, Glossary, load_glossary
from monoise_py.lexicon.profile import resolve
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.model import Model
from monoise_py.parsing.conventions import Conventions
from monoise_py.parsing.tree import Word, copied, join_trees
from monoise_py.text.tokenizer import RETWEET, Kind
from monoise_py.training.evidence import Evidence
from monoise_py.training.noise import KINDS, KINDS_WITHOUT_SPACES, Noise

# The share of the posts that are rewritten. More costs accuracy on edited text.
REWRITTEN = 0.6
_SENTENCES = (1, 1, 2, 2, 3)  # in a post
_LONG_POST = 40  # words, after which it gets no more sentences
# For each habit, the share of the rewritten posts that have it.
_LOWER_CASE, _UPPER_CASE, _TITLE_CASE = 0.5, 0.05, 0.06
_MISSPELLS, _NO_APOSTROPHES, _GLUES_WORDS = 0.7, 0.4, 0.15
_NO_STOPS, _NO_COMMAS, _TERSE = 0.5, 0.5, 0.3
# No word is written apart, which a treebank would have to mark. Clipped words leave the normalizer
# in doubt, and so teach the parser to weigh candidates.
_KINDS = {**KINDS, "apart": 0, "clipped": 40}
_PASSES = 3  # of that noise over a sentence: more suits noisier posts
# In a terse post, how often a word with each relation is left out. A subject must be a pronoun.
_DROPPED = {"nsubj": 0.5, "cop": 0.35, "aux": 0.35, "det": 0.3, "case": 0.05, "mark": 0.05}
# How often each of these comes before a post, and after a sentence.
_RETWEETS, _ADDRESSED, _OPENS_WITH_INTERJECTION = 0.15, 0.3, 0.15
_AFTER = {Kind.WORD: 0.15, Kind.EMOJI: 0.1, Kind.EMOTICON: 0.1, Kind.HANDLE: 0.05}
_AFTER |= {Kind.HASHTAG: 0.15, Kind.LINK: 0.15}
# How often a name is a handle, and a name or a noun is a hashtag.
_AS_HANDLE, _AS_HASHTAG = 0.15, 0.03
_FORMS = {Kind.EMOJI: "😀", Kind.EMOTICON: ":)", Kind.HANDLE: "@user", Kind.LINK: "http://url"}
_STOPS = (".", ".", "...", "..", "!", "!", "!!", "!!!", "....")


def _interjections(trees: Sequence[list[Word]], model: Model) -> dict[str, float]:
    """The treebank's, and the glossary's laughter and abbreviated clauses, each with a weight."""
    own = [word.form.lower() for tree in trees for word in tree if word.tag == "INTJ"]
    glossary, facts = load_glossary(model.language.code, True), model.language.lexicon.facts
    forms = [
        form
        for form, readings in glossary.readings.items()
        if glossary.categories.get(form) == ABBREVIATION
        and all(text.count(" ") > 1 for text in readings)
        and " " not in form
    ]
    weights = {form: 10 ** (facts(form).noisy / FREQUENCY_STEPS / 2) for form in [*own, *forms]}
    return {form: weight for form, weight in weights.items() if weight > 1} or {"haha": 1}


def _without(words: list[Word], dropped: set[Word]) -> list[Word]:
    dropped -= {word.head for word in words} | {word for word in words if not word.head}
    for before, word in pairwise(words):
        if word in dropped:
            before.attached &= word.attached
    return [word for word in words if word not in dropped]


def _merge(words: list[Word], some: list[Word], form: str) -> list[Word]:
    """Several words as one, which stands for the first of them whose head is another."""
    top = next(word for word in some if word.head not in some)
    top.form, top.attached = form, some[-1].attached
    for word in words:
        if word.head in some:
            word.head = top
    return [word for word in words if word is top or word not in some]


def _is_unit(some: list[Word]) -> bool:
    """Whether some words hang from one place, so that merging them leaves a tree."""
    return len({word.head for word in some if word.head not in some}) == 1


class Copier:
    def __init__(
        self,
        trees: Sequence[list[Word]],
        model: Model,
        conventions: Conventions,
        chance: random.Random,
    ) -> None:
        self._trees, self._conventions, self._chance = trees, conventions, chance
        self._profile = model.language.profile
        self._is_spaced = bool(self._profile.tokenizer.joint)
        kinds = _KINDS if self._is_spaced else KINDS_WITHOUT_SPACES
        evidence = Evidence(glossary=Glossary(model.annotation.glossary.counts, {}))
        self._noise = Noise(model.language, evidence, kinds, chance)
        weights = _interjections(trees, model)
        self._interjections, self._weights = list(weights), list(accumulate(weights.values()))
        self._nouns = [w.form for tree in trees for w in tree if w.tag in ("NOUN", "PROPN")]
        self._nouns = list(filter(str.isalpha, self._nouns)) or ["tag"]

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share

    def epoch(self) -> Iterator[list[Word]]:
        """Every sentence once, in posts of one or more."""
        trees = self._chance.sample(self._trees, len(self._trees))
        while trees:
            sentences, size = [copied(trees.pop())], self._chance.choice(_SENTENCES)
            while trees and len(sentences) < size and sum(map(len, sentences)) < _LONG_POST:
                sentences.append(copied(trees.pop()))
            for sentence in sentences:
                sentence[-1].attached = not self._is_spaced
            if self._happens(REWRITTEN):
                yield self._post(sentences)
            else:
                yield [word for sentence in sentences for word in sentence]

    def _post(self, sentences: list[list[Word]]) -> list[Word]:
        has_stops, post, start = not self._happens(_NO_STOPS), list[Word](), 0
        change_case = self._chance.choices(
            (str.lower, str.upper, str.capitalize, str),
            (_LOWER_CASE, _UPPER_CASE, _TITLE_CASE, 1 - _LOWER_CASE - _UPPER_CASE - _TITLE_CASE),
        )[0]
        for sentence in sentences:
            words = self._respelled(self._shortened(sentence, has_stops))
            root = next(word for word in words if not word.head)
            ends_sentence = words[-1].tag == "PUNCT"
            words = self._with_asides(words, root, not post)
            for word in words:
                word.form = change_case(word.form) if word.tag != "X" else word.form
            # Tweebank starts a new tree only after a stop, or with a retweet.
            start = len(post) if words[0].form == RETWEET else start
            post += words
            join_trees(post[start:])
            start = len(post) if ends_sentence else start
        return post

    def _shortened(self, words: list[Word], has_stops: bool) -> list[Word]:
        dropped = set[Word]()
        if words[-1].tag == "PUNCT" and not has_stops:
            dropped.add(words[-1])
        elif words[-1].form == ".":
            words[-1].form = self._chance.choice(_STOPS)
        if self._happens(_NO_COMMAS):
            dropped |= {word for word in words if word.form in ",、"}
        if self._happens(_TERSE):
            dropped |= {
                word
                for word in words
                if self._happens(_DROPPED.get(word.universal, 0))
                and (word.universal != "nsubj" or (word.tag == "PRON" and word is words[0]))
                and not (self._is_spaced and word.attached)
            }
        return _without(words, dropped)

    def _respelled(self, words: list[Word]) -> list[Word]:
        if self._is_spaced and self._happens(_GLUES_WORDS):
            for one, other in list(pairwise(words)):
                is_word = (one.form + other.form).replace("'", "").isalpha()
                if one.attached and is_word and one in words and _is_unit([one, other]):
                    words = _merge(words, [one, other], one.form + other.form)
        for _ in range(_PASSES) if self._happens(_MISSPELLS) else ():
            words = self._misspelled(words)
        drops_apostrophes = self._happens(_NO_APOSTROPHES)
        for word in words:
            if drops_apostrophes and word.tag != "PUNCT":
                word.form = word.form.replace("'", "").replace("’", "") or word.form
            if word.tag == "PROPN" and word.universal != "flat" and self._happens(_AS_HANDLE):
                word.form = _FORMS[Kind.HANDLE]
            elif word.tag in ("PROPN", "NOUN") and word.form.isalpha():
                word.form = "#" * self._happens(_AS_HASHTAG) + word.form
        return words

    def _misspelled(self, words: list[Word]) -> list[Word]:
        forms = ["_".join(word.form.split()) for word in words]
        post, place, old = self._noise.added(forms), 0, list(words)
        if self._profile.noise:
            post = resolve(self._profile.noise)(post, self._chance)
        if " ".join(filter(None, post.norms)).split() != forms:
            return words
        typed = self._noise.keyboard() or str
        for raw, norm in zip(post.raw, post.norms, strict=True):
            some = old[place : (place := place + len(norm.split()))]
            if len(some) == 1:
                some[0].form = typed(raw if raw != norm else some[0].form) or some[0].form
            elif some and _is_unit(some):
                words = _merge(words, some, raw)
        return words

    def _aside(self, kind: Kind, head: Word) -> Word:
        if kind is Kind.WORD:
            (form,) = self._chance.choices(self._interjections, cum_weights=self._weights)
            return Word(form, False, "INTJ", "discourse", head)
        form = _FORMS.get(kind) or "#" + self._chance.choice(self._nouns)
        return Word(form, False, *self._conventions[kind], head)

    def _with_asides(self, words: list[Word], root: Word, opens_post: bool) -> list[Word]:
        """With what stands around a sentence in a post, and is no part of its syntax."""
        before, after = [], []
        if self._happens(_RETWEETS if opens_post else _RETWEETS / 4):
            before.append(sign := Word(RETWEET, False, "X", "discourse", root))
            before.append(Word(_FORMS[Kind.HANDLE], True, "X", "discourse", sign))
            before.append(Word(":", False, "PUNCT", "punct", sign))
        while opens_post and self._happens(_ADDRESSED):
            before.append(self._aside(Kind.HANDLE, root))
        if opens_post and self._happens(_AS_HASHTAG):
            before.append(self._aside(Kind.HASHTAG, root))
        if self._happens(_OPENS_WITH_INTERJECTION):
            before.append(self._aside(Kind.WORD, root))
        for kind, share in _AFTER.items():
            while self._happens(share):
                after.append(self._aside(kind, root))
        words[-1].attached &= not after
        return [*before, *words, *after]
