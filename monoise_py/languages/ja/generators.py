"""Japanese candidates. Like every generator, each is made from a language and an annotation."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import log10

from monoise_py.candidates.annotation import SPAN, Annotation
from monoise_py.candidates.generator import Candidate
from monoise_py.languages.ja.full_stops import FULL_STOP
from monoise_py.languages.ja.kana import drop_inserted, enlarge, spell_long_vowels
from monoise_py.languages.ja.morphology import hiragana, katakana, morphemes, reading
from monoise_py.lexicon.language import Language
from monoise_py.text.keys import shorten_runs

_WORDS_BY_READING = 12_000
_ENDINGS = 5


class Reading:
    """Other spellings with the same reading: ``ホント`` -> ``本当``, ``辿っ`` -> ``たどっ``."""

    name = "reading"

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._lexicon = language.lexicon

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self._lexicon.common[:_WORDS_BY_READING]:
            index[reading(word)].append(word)
        return index

    def propose(self, word: str) -> Iterator[Candidate]:
        sound = reading(word)
        same = [other for other in self._index.get(sound, ()) if other != word]
        lemmas = [entry.lemma.partition("-")[0] for entry in morphemes(word)]
        for other in dict.fromkeys([*same[:2], hiragana(sound), *lemmas[: len(lemmas) == 1]]):
            if other != word and other in self._lexicon:
                yield Candidate(other, other in lemmas)


class Kana:
    """Half-width and small kana, long-vowel marks, inserted sounds and repeats, in spans too."""

    name = "kana"
    any_token = True

    def __init__(self, language: Language, annotation: Annotation) -> None:
        self._lexicon = language.lexicon

    def propose(self, word: str) -> Iterator[Candidate]:
        joined = word.replace(SPAN, "")
        wide = re.sub("[ｦ-ﾟ]+", lambda run: unicodedata.normalize("NFKC", run[0]), joined)
        short = re.sub(r"(..+?)\1{2,}", r"\1\1", shorten_runs(wide))
        single = re.sub(r"(.)\1+", r"\1", short)
        forms = [
            wide,
            short,
            *drop_inserted(single),
            enlarge(single),
            spell_long_vowels(single),
            single,
        ]
        forms += [hiragana(short), katakana(short)]
        for form in dict.fromkeys(forms):
            known = form in self._lexicon
            if form and form != word and (known or form in (wide, short)):
                yield Candidate(form, known + (form in (wide, short)) / 2)


class Ending:
    """The token deleted, or followed by what the gold often inserts, such as a particle."""

    name = "ending"
    any_token = True

    def __init__(self, language: Language, annotation: Annotation) -> None:
        added = Counter(
            gold[len(word) :] for word, gold, _ in annotation.changes if gold.startswith(f"{word} ")
        )
        self._endings = [ending for ending, _ in added.most_common(_ENDINGS)]
        # In a model of format 1, the full stop is part of a word's candidates.
        self._counts = {} if language.profile.full_stop else annotation.counts
        self._stop = f" {FULL_STOP}"

    def propose(self, word: str) -> Iterator[Candidate]:
        if SPAN not in word:
            yield from (Candidate(word + ending) for ending in self._endings)
            yield Candidate("", 0)
        # A word's other edits do not depend on whether a sentence ends after it.
        for gold, count in self._counts.get(word, {}).items():
            bare = gold.removesuffix(self._stop)
            if bare not in ("", word):
                yield Candidate(bare if bare != gold else gold + self._stop, 2 + log10(count))
