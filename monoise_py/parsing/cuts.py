"""Where a treebank's words differ from our tokens: ``do`` ``n't``, ``de`` ``el`` and ``Mr.``."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from monoise_py.formats.conllu import FORM, Sentence, written_tokens
from monoise_py.text.clitics import cut_like
from monoise_py.text.keys import fold, fold_marks
from monoise_py.text.privacy import is_private, private_spans
from monoise_py.text.tokenizer import MAX_WORD_LENGTH, Tokenizer, locate

MOST_JOINED = 4
_LONGEST_AFFIX = 6
# What a treebank does in this share of the cases is its habit. That takes so many uses of a token,
# since one may be a slip, or so many different tokens with an affix or a mark.
_USUAL, _LEAST_USES, _LEAST_TYPES = 0.6, 2, 4


@dataclass
class Cuts:
    """``words`` has the folded tokens that the affixes and marks would cut wrongly.

    ``joined`` counts the runs of tokens that are one word, as written but for spaces between them.
    """

    words: dict[str, list[str]] = field(default_factory=dict)
    joined: dict[str, int] = field(default_factory=dict)
    prefixes: list[str] = field(default_factory=list)
    suffixes: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)

    def cut(self, token: str, norm: str) -> Sequence[str]:
        """A token's words. It is cut as its norm is, so ``ur`` for ``you're`` is ``u`` ``r``."""
        if len(token) > MAX_WORD_LENGTH or not any(map(str.isalnum, token)):
            return [token]
        words = self.words_of(fold(token if " " in norm or not norm else norm))
        if len(words) == 1:
            return [token]
        if "".join(words) not in (fold(token), fold(norm)):  # they spell no token: del is de el
            return [words[0].capitalize() if token[0].isupper() else words[0], *words[1:]]
        if len(token) == sum(map(len, words)) and fold(token) == "".join(words):
            ends = accumulate(map(len, words))
            return [token[end - len(word) : end] for word, end in zip(words, ends, strict=True)]
        has_no_mark = all(any(map(str.isalnum, word)) for word in words)  # xray has none to cut at
        if has_no_mark and all(pieces := cut_like(tuple(words), token)):
            return pieces
        return self.cut(token, token) if norm != token else [token]

    def words_of(self, token: str) -> list[str]:
        if token in self.words:
            return self.words[token]
        if not token:
            return []
        for mark in self.marks:
            if mark in token[1:-1] and not any(private_spans(token)):  # as a phone number is
                before, _, after = token.partition(mark)
                return [*self.words_of(before), mark, *self.words_of(after)]
        for suffix in self.suffixes:
            if token.endswith(suffix) and token != suffix:
                return [*self.words_of(token.removesuffix(suffix)), suffix]
        for prefix in self.prefixes:
            if token.startswith(prefix) and token != prefix:
                return [prefix, *self.words_of(token.removeprefix(prefix))]
        return [token]


class _Aligned(NamedTuple):
    """One of our tokens, the words that end in it, and whether its ends are those of words."""

    text: str
    words: list[str]
    opens: bool
    closes: bool


def _runs(sentence: Sentence, tokenizer: Tokenizer) -> Iterator[list[_Aligned]]:
    """Our tokens of a sentence, in runs that have no space in them."""
    text, words, ends = "", list[str](), list[int]()
    for index, form in written_tokens(sentence):
        size = sentence.fused.get(index, ("", 1))[1]
        words += (fold(row[FORM]) for row in sentence.rows[index : index + size])
        ends += [len(text := text + form)] * size
        text += " " * (not sentence.attached[index])
    tokens, run, done, opens = tokenizer.split(text), list[_Aligned](), 0, True
    for token, start in zip(tokens, locate(text, tokens), strict=True):
        first, done = done, bisect_right(ends, end := start + len(token))
        closes = first < done and ends[done - 1] == end
        run.append(_Aligned(fold_marks(token), words[first:done], opens, closes))
        opens = closes
        if not text[end : end + 1].strip():
            yield run
            run = []


def _usual(cut: Counter[str], found: Counter[str]) -> list[str]:
    usual = (key for key, n in cut.items() if n >= max(_LEAST_TYPES, _USUAL * found[key]))
    return sorted(usual, key=lambda key: (-len(key), key))


def _learn_rules(types: dict[str, list[str]]) -> Cuts:
    """Affixes need a character that is no letter, or they would cut into unseen words."""
    spelled = {token: words for token, words in types.items() if token == "".join(words)}
    several = [words for words in spelled.values() if len(words) > 1]
    sizes = [(token, n) for token in spelled for n in range(1, min(len(token), _LONGEST_AFFIX + 1))]
    prefixes = _usual(Counter(words[0] for words in several), Counter(t[:n] for t, n in sizes))
    suffixes = _usual(Counter(words[-1] for words in several), Counter(t[-n:] for t, n in sizes))
    marks = _usual(
        Counter(word for words in several for word in set(words[1:-1]) if len(word) == 1),
        Counter(mark for token in spelled for mark in set(token[1:-1])),
    )
    rules = (
        [rule for rule in own if not rule.isalnum() and len(rule) <= _LONGEST_AFFIX]
        for own in (prefixes, suffixes, marks)
    )
    return Cuts({}, {}, *rules)


def learn_cuts(sentences: Iterable[Sentence], tokenizer: Tokenizer) -> Cuts:
    """Each token is cut, and each run joined, as the treebank usually does."""
    ways: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    joined, seen = Counter[str](), Counter[str]()
    for run in (run for sentence in sentences for run in _runs(sentence, tokenizer)):
        for place, (text, words, opens, closes) in enumerate(run):
            if opens and closes:
                ways[fold(text)][tuple(words)] += 1
            for end in range(place + 2, min(place + MOST_JOINED, len(run)) + 1):
                tokens = [token.text for token in run[place:end]]
                seen[key := " ".join(tokens)] += 1
                joined[key] += opens and run[end - 1].words == [fold("".join(tokens))]
    usual = {token: own.most_common(1)[0] for token, own in ways.items()}
    cuts = _learn_rules({token: list(words) for token, (words, _) in usual.items()})
    cuts.words = {
        token: list(words)
        for token, (words, count) in usual.items()
        if count >= _LEAST_USES and cuts.words_of(token) != list(words) and not is_private(token)
    }
    cuts.joined = {
        key: count
        for key, count in joined.items()
        if count >= max(_LEAST_USES, _USUAL * seen[key])
        and not any(private_spans(key.replace(" ", "")))
    }
    return cuts
