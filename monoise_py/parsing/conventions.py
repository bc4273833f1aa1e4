"""Handles, links, hashtags and emoji in a tree, as Tweebank and TWEEBANK-JA annotate them.

The parser says whether such a word is part of the syntax, as in ``lunch with @ann``. If it is not,
it hangs from the root of its sentence, with a tag and a relation that its kind decides.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import regex
from spacy.attrs import DEP, HEAD, POS
from spacy.language import Language
from spacy.tokens import Doc

from monoise_py.parsing.tree import ROOT, Word, roots_of
from monoise_py.parsing.words import KINDS
from monoise_py.text.tokenizer import RETWEET, UNIVERSAL_TAGS, Kind

# The tag and the relation of each kind of word, outside the syntax.
Conventions = Mapping[Kind, tuple[str, str]]
_MARKS = regex.compile(r"[\p{Terminal_Punctuation}…]+|・{2,}")
_RELATIONS = {Kind.HANDLE: "vocative", Kind.LINK: "list"}
_IN_SYNTAX = {"nsubj", "obj", "iobj", "obl", "nmod", "compound", "conj", "amod", "flat", "appos"}
_IN_SYNTAX |= {"xcomp", "ccomp", "advcl", "acl"}
# A word with one of these under it is surely part of the syntax.
_FUNCTIONS = {"case", "det", "cop", "cc", "aux", "mark", "nsubj"}


def conventions_of(symbols: str) -> Conventions:
    """``symbols`` is the relation of links and emoji, if the language has one of its own."""
    own = {kind: symbols for kind, tag in UNIVERSAL_TAGS.items() if tag == "SYM"}
    relations = _RELATIONS | (own | {Kind.LINK: symbols} if symbols else {})
    return {kind: (tag, relations.get(kind, "discourse")) for kind, tag in UNIVERSAL_TAGS.items()}


def _retweets(words: list[Word], kinds: Sequence[Kind]) -> dict[Word, Word]:
    """Each word of an ``RT @user:``, with its RT."""
    found = {}
    for place, word in enumerate(words[:-1]):
        is_sign = word.form == RETWEET or (word.form.upper() == RETWEET and not place)
        if is_sign and kinds[place + 1] is Kind.HANDLE:
            colons = [other for other in words[place + 2 : place + 3] if other.form in ":："]
            found.update(dict.fromkeys([word, words[place + 1], *colons], word))
    return found


def _asides(words: list[Word], kinds: Sequence[Kind], retweets: dict[Word, Word]) -> set[Word]:
    """The words that are no part of the syntax."""
    marked = {word.head for word in words if word.universal in _FUNCTIONS}
    prose = [
        place
        for place, (word, kind) in enumerate(zip(words, kinds, strict=True))
        if kind not in UNIVERSAL_TAGS and kind is not Kind.PUNCTUATION and word not in retweets
    ]
    first, last = (prose[0], prose[-1]) if prose else (len(words), -1)
    asides = set(retweets)
    for place, (word, kind) in enumerate(zip(words, kinds, strict=True)):
        if kind not in UNIVERSAL_TAGS:
            continue
        is_name = kind in (Kind.HANDLE, Kind.HASHTAG)
        if place < first:
            is_used = is_name and word.universal in ("nsubj", "compound", "nmod")
        elif place > last:
            is_used = is_name and word.universal in ("obj", "conj", "appos")
        else:
            is_used = is_name and word.universal in _IN_SYNTAX
        if not (prose and (is_used or word in marked)):
            asides.add(word)
    return asides


def _lift_out(words: list[Word], asides: set[Word]) -> None:
    """What hangs from an aside moves up. If the aside is a root, a dependent takes its place."""
    heirs: dict[Word, Word] = {}
    for word in sorted(words, key=lambda word: word.universal in ("punct", "discourse")):
        top = word
        while word not in asides and top.head in asides:
            top = top.head
        if top is not word:
            word.head = top.head or heirs.get(top)
            if not word.head:
                heirs[top], word.relation = word, ROOT


def apply_conventions(words: list[Word], kinds: Sequence[Kind], conventions: Conventions) -> None:
    for word in words:  # posts have runs of marks that no treebank has shown the tagger
        if _MARKS.fullmatch(word.form):
            word.tag, word.relation = "PUNCT", "punct" if word.head else ROOT
    retweets = _retweets(words, kinds)
    asides = _asides(words, kinds, retweets)
    _lift_out(words, asides)
    rest = [word for word in words if word not in asides]
    roots = roots_of(rest)
    # Punctuation alone makes no sentence.
    trees = {roots[word]: None for word in rest if word.tag != "PUNCT"}
    asides.update(word for word in rest if roots[word] not in trees)
    root = next(iter(trees), words[0])
    waiting: list[Word] = []
    for word, kind in zip(words, kinds, strict=True):
        if word not in asides:
            root = roots[word]
            if kind in (Kind.HANDLE, Kind.LINK) or (kind in conventions and word.tag == "PUNCT"):
                word.tag = conventions[kind][0]
            for sign in waiting:
                sign.head = root
            waiting.clear()
        elif (sign := retweets.get(word, word)) is not word:
            is_handle = kind is Kind.HANDLE
            word.head = sign
            word.tag, word.relation = ("X", "discourse") if is_handle else ("PUNCT", "punct")
        else:
            other = ("X", "discourse") if word in retweets else ("PUNCT", "punct")
            word.tag, word.relation = conventions.get(kind, other)
            word.head = root
            # A retweet belongs to the sentence that follows it.
            if waiting or word in retweets:
                waiting.append(word)
    if not trees:
        words[0].head, words[0].relation = None, ROOT


def words_of(doc: Doc) -> list[Word]:
    words = [Word(t.text, not t.whitespace_, t.pos_ or "X", t.dep_ or "dep") for t in doc]
    for word, token in zip(words, doc, strict=True):
        if token.head.i == token.i:
            word.relation = ROOT
        else:
            word.head = words[token.head.i]
            word.relation = "dep" if word.relation.lower() == ROOT else word.relation
    return words


def _annotate(conventions: Conventions, doc: Doc) -> Doc:
    if not (words := words_of(doc)):
        return doc
    apply_conventions(words, list(map(Kind, doc.user_data[KINDS])), conventions)
    places, add = {word: place for place, word in enumerate(words)}, doc.vocab.strings.add
    offsets = np.array([places[word.head or word] - places[word] for word in words])
    labels = [(add(word.relation if word.head else "ROOT"), add(word.tag)) for word in words]
    columns: Any = np.column_stack([offsets.astype(np.uint64), np.array(labels, np.uint64)])
    return doc.from_array([HEAD, DEP, POS], columns)


@Language.factory("monoise_conventions", default_config={"symbols": ""})
def make_component(nlp: Language, name: str, symbols: str) -> Callable[[Doc], Doc]:
    return partial(_annotate, conventions_of(symbols))
