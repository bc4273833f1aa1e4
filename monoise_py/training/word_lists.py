"""Dictionaries and frequency lists: the user's, pyspellchecker's and wordfreq's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import regex
import wordfreq
from spellchecker import SpellChecker

from monoise_py.lexicon.language import Language
from monoise_py.lexicon.profile import load_profile
from monoise_py.storage.lines import Lines, PathLike
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import MAX_WORD_LENGTH

# Words that only a frequency list knows are mostly noise beyond this rank.
LISTED_WORDS = 140_000
_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)*'?")


@dataclass
class WordLists:
    dictionary: set[str]
    names: set[str]  # the dictionary's words that it has only with a capital
    listed: dict[str, float]  # relative frequencies
    foreign: dict[str, float]


def _is_word(text: str) -> bool:
    return len(text) <= MAX_WORD_LENGTH and (text.isalpha() or _WORD.fullmatch(text) is not None)


def _frequencies(code: str) -> dict[str, float]:
    if code not in wordfreq.available_languages():
        return {}
    return wordfreq.get_frequency_dict(code)


def read_word_lists(language: Language, paths: Sequence[PathLike], encoding: str) -> WordLists:
    """A line that ends in a number gives a frequency; any other line gives a standard word."""
    codes = language.code.split("+")
    written: set[str] = set()
    lists = [_frequencies(language.profile.wordfreq or codes[0])]
    for path in paths:
        counts: Counter[str] = Counter()
        for fields in map(str.split, Lines(path, encoding)):
            if len(fields) == 2 and fields[1].isdecimal():
                counts[fold(fields[0])] += int(fields[1])
            else:
                written.update(fields)
        total = counts.total()
        lists.append({word: count / total for word, count in counts.items() if count > 2})

    dictionary = set(map(fold, written))
    names = dictionary - {fold(word) for word in written if not word[0].isupper()}
    for known in sorted(set(codes) & set(SpellChecker.languages())):
        words = SpellChecker(language=known).word_frequency.dictionary
        dictionary.update(map(fold, sorted(words, key=words.__getitem__)[-LISTED_WORDS:]))
    dictionary = set(filter(_is_word, dictionary))

    lists = [frequencies for frequencies in lists if frequencies]
    listed: dict[str, float] = {}
    for frequencies in lists:
        for word, frequency in frequencies.items():
            listed[word] = listed.get(word, 0) + frequency / len(lists)
    commonest = set(sorted(listed, key=listed.__getitem__, reverse=True)[:LISTED_WORDS])
    listed = {
        w: f for w, f in listed.items() if w in dictionary or (w in commonest and _is_word(w))
    }
    second = codes[1] if len(codes) > 1 else "en"
    has_second = second != codes[0] and listed
    foreign = _frequencies(load_profile(second).wordfreq or second) if has_second else {}
    return WordLists(dictionary, names, listed, {w: f for w, f in foreign.items() if f > 5e-7})
