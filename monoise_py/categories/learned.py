"""Categories learned from a gold file's third column."""

from functools import cached_property

import jellyfish
from rapidfuzz.distance import OSA, LCSseq, Levenshtein, Postfix, Prefix

from monoise_py.features.columns import Columns, Inputs
from monoise_py.lexicon.language import Language
from monoise_py.ranking.forest import Forest
from monoise_py.storage.parts import Parts
from monoise_py.text.keyboard import key_distance
from monoise_py.text.keys import (
    is_subsequence,
    shorten_runs,
    skeleton,
    squeeze,
)

_VOWELS = frozenset("aeiou")


def edit_columns(word: str, replacement: str, language: Language) -> Columns:
    """One row, for an edit."""
    bare = replacement.replace("'", "").replace(" ", "")
    edits = Levenshtein.editops(word, bare)
    added = [bare[edit.dest_pos] for edit in edits if edit.tag == "insert"]
    swapped = [(word[e.src_pos], bare[e.dest_pos]) for e in edits if e.tag == "replace"]
    start, end = Prefix.similarity(word, bare), Postfix.similarity(word, bare)
    initials = "".join(part[0] for part in replacement.split())
    own, other = language.lexicon.facts(word), language.lexicon.facts(replacement)
    plain, _, plain_bare = (word + " " + bare).encode("ascii", "ignore").decode().rpartition(" ")
    features = {
        "length": len(word),
        "new_length": len(bare),
        "added_length": len(bare) - len(word),
        "length_ratio": len(word) / (len(bare) + 1),
        "spaces": word.count(" "),
        "new_spaces": replacement.count(" "),
        "added_apostrophes": replacement.count("'") - word.count("'"),
        "same_letters": word == bare,
        "is_initials": word == initials,
        "shared_initials": LCSseq.similarity(word, initials) / (len(initials) + 1),
        "distance": OSA.distance(word, bare),
        "relative_distance": Levenshtein.normalized_distance(word, bare),
        "is_anagram": sorted(word) == sorted(bare),
        "shared_start": start,
        "shared_end": end,
        "after_start": len(word) - start,
        "new_after_start": len(bare) - start,
        "before_end": len(word) - end,
        "new_before_end": len(bare) - end,
        "is_subsequence": is_subsequence(word, bare),
        "is_supersequence": is_subsequence(bare, word),
        "is_prefix": bare.startswith(word.rstrip("s")),
        "added": len(added),
        "removed": len(edits) - len(added) - len(swapped),
        "swapped": len(swapped),
        "added_vowels": sum(letter in _VOWELS for letter in added),
        "added_consonants": sum(letter not in _VOWELS for letter in added),
        "swapped_vowels": sum(a in _VOWELS and b in _VOWELS for a, b in swapped),
        "key_distance": max((key_distance(*pair) for pair in swapped), default=-1),
        "same_squeezed": squeeze(word) == squeeze(bare),
        "run": len(word) - len(shorten_runs(word)),
        "repeats": len(word) - len(squeeze(word)),
        "same_skeleton": skeleton(squeeze(word)) == skeleton(squeeze(bare)),
        "sound_distance": Levenshtein.distance(*map(jellyfish.metaphone, (plain, plain_bare))),
        "digits": any(map(str.isdigit, word)),
        "vowel_share": sum(letter in _VOWELS for letter in word) / (len(word) + 1),
        "last": ord(word[-1:] or " "),
        "new_last": ord(bare[-1:] or " "),
        "second_last": ord(word[-2:-1] or " "),
        "new_second_last": ord(bare[-2:-1] or " "),
        "standard": own.standard,
        "clean": own.clean,
        "noisy": own.noisy,
        "listed": own.listed,
        "new_noisy": other.noisy,
        "added_noisy": other.noisy - own.noisy,
        "letter_score": language.characters.score(" ".join(plain)) / (len(word) + 1),
    }
    return {tuple(features): [list(features.values())]}


class Classifier:
    """A pair that training saw keeps its commonest label. A forest labels the others."""

    def __init__(self, parts: Parts, language: Language, inputs: Inputs) -> None:
        self._parts, self._language, self._inputs = parts, language, inputs
        stored = parts.json("categories.json")
        self.names: list[str] = stored["names"]
        self._seen = {(word, replacement): name for word, replacement, name in stored["pairs"]}

    @cached_property
    def _forest(self) -> Forest:
        return Forest(self._parts.get("categories.onnx"))

    def category(self, word: str, replacement: str) -> str:
        if seen := self._seen.get((word, replacement)):
            return seen
        row = self._inputs.select(edit_columns(word, replacement, self._language))
        return self.names[self._forest.predict(row).argmax()]
