"""Words with their heads, as treebanks hold them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from monoise_py.errors import InputError
from monoise_py.formats import conllu
from monoise_py.storage.lines import Lines

ROOT = "root"
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root vocative xcomp"""
_ASIDES = ("X", "SYM")
TAGS, RELATIONS = frozenset(_TAGS.split()), frozenset(_RELATIONS.split())


class Given(NamedTuple):
    """Words that someone else has cut, and whether each is attached to the next."""

    forms: Sequence[str]
    attached: Sequence[bool]


@dataclass(eq=False, slots=True)
class Word:
    """A root has no head. ``attached`` means that no space follows."""

    form: str
    attached: bool = False
    tag: str = ""
    relation: str = ROOT
    head: "Word | None" = None

    @property
    def universal(self) -> str:
        """Its relation without the subtype."""
        return self.relation.partition(":")[0]


def copied(words: list[Word]) -> list[Word]:
    copies = {word: replace(word) for word in words}
    for copy in copies.values():
        copy.head = copy.head and copies[copy.head]
    return list(copies.values())


def roots_of(words: list[Word]) -> dict[Word, Word]:
    """Each word's root. A word that is in a cycle or under one has none."""
    dependents: dict[Word | None, list[Word]] = {}
    for word in words:
        dependents.setdefault(word.head, []).append(word)
    found = list(dependents.get(None, ()))
    roots = dict(zip(found, found, strict=True))
    for word in found:
        found += (own := dependents.get(word, []))
        roots.update(dict.fromkeys(own, roots[word]))
    return roots


def _tree(sentence: conllu.Sentence, numbers: list[int], lines: Lines) -> list[Word]:
    words = [
        Word(row[conllu.FORM], attached, row[conllu.TAG].strip("_"), row[conllu.RELATION])
        for row, attached in zip(sentence.rows, sentence.attached, strict=True)
    ]
    for word, row, number in zip(words, sentence.rows, numbers, strict=True):
        head = row[conllu.HEAD]
        if not (head.isdecimal() and len(head) < 10 and int(head) <= len(words)):
            raise lines.error(f"HEAD is {head[:20]!r}, and must be 0 or a word's number", number)
        if word.tag and word.tag not in TAGS:
            raise lines.error(f"{word.tag[:20]!r} is no tag of Universal Dependencies 2", number)
        word.head = words[int(head) - 1] if int(head) else None
        if not word.head:
            word.relation = ROOT
        elif word.universal == ROOT:  # a slip of the annotator's, as Tweebank has
            word.relation = "dep"
        elif word.universal not in RELATIONS:
            problem = "is no relation of Universal Dependencies 2"
            raise lines.error(f"{word.relation[:20]!r} {problem}", number)
    if len(roots_of(words)) < len(words):
        raise lines.error("the heads of this sentence go round in a cycle", numbers[0])
    return words


def read_treebank(lines: Lines) -> Iterator[tuple[list[Word], conllu.Sentence]]:
    is_empty = True
    for post, sentence in conllu.read_trees(lines):
        is_empty = False
        yield _tree(sentence, post.lines, lines), sentence
    if is_empty:
        raise InputError(f"{lines.name} has no sentences")


def join_trees(words: list[Word]) -> None:
    """Make one tree of several, as Universal Dependencies joins clauses that stand side by side."""
    roots = dict.fromkeys(word for word in words if not word.head)
    main = min(roots, key=lambda root: root.tag == "INTJ")
    last = next((word for word in reversed(words) if word.tag not in _ASIDES), None)
    for word in words:
        if word in roots and word is not main:
            word.head, word.relation = main, "discourse" if word.tag == "INTJ" else "parataxis"
        elif word.head in roots and (
            (word.tag in _ASIDES and word.relation in ("discourse", "list", "dep"))
            or (word is last and word.tag == "PUNCT")
        ):
            word.head = main  # they belong to the sentence as a whole


def sentences_of(words: list[Word], inside_token: set[int]) -> Iterator[slice]:
    """Each run of words that is one tree. Trees that overlap, or share a token, are joined."""
    roots = roots_of(words)
    lasts = {roots[word]: place for place, word in enumerate(words)}
    start = reach = 0
    for place, word in enumerate(words):
        reach = max(reach, lasts[roots[word]])
        if place == reach and place + 1 not in inside_token:
            join_trees(words[start : place + 1])
            yield slice(start, start := place + 1)
