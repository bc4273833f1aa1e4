"""UniDic, through fugashi."""

import re
import threading
from functools import lru_cache
from typing import NamedTuple

from monoise_py.errors import require

# MeCab takes quadratic time on long runs, and cannot read these characters.
MAX_LENGTH = 1000
UNREADABLE = r"\x00-\x1f\ud800-\udfff"

_FORMATS = {
    "tags": r'-F "%m\t%f[0]-%f[1]-%f[2]-%f[5]-%f[17]\t" -U "%m\t%f[0]-%f[1]---\t"',
    "entries": (
        r'-F "%m\t%f[0]\t%f[1]\t%f[5]\t%f[17]\t%f[9]\t%f[7]\t%f[12]\n" -U "%m\t%f[0]\t\t\t\t\t'
        r'\t\n"'
    ),
}
_taggers = threading.local()  # a tagger holds the state of its last parse


class Morpheme(NamedTuple):
    surface: str
    pos: str
    subclass: str
    conjugation: str
    reading: str
    pronunciation: str
    lemma: str
    origin: str


def _parse(text: str, output: str) -> str:
    if not hasattr(_taggers, output):
        folder = require("unidic_lite", "ja").DICDIR
        arguments = f'-d "{folder}" -r "{folder}/mecabrc" -O "" -E "." {_FORMATS[output]}'
        setattr(_taggers, output, require("fugashi", "ja").GenericTagger(arguments))
    return getattr(_taggers, output).parse(text)[:-1]


@lru_cache(50_000)
def _tag(features: str) -> str:
    """Part of speech and conjugation; for function words and marks, the reading too."""
    return features if features.startswith(("助", "接尾")) else features.rpartition("-")[0]


def segment(text: str) -> tuple[list[str], list[str]]:
    """Short-unit words and their tags, for a short text without white space."""
    fields = _parse(text, "tags").split("\t")
    return fields[:-1:2], list(map(_tag, fields[1::2]))


@lru_cache(5000)
def morphemes(text: str) -> list[Morpheme]:
    text = re.sub(rf"[\s{UNREADABLE}]", "", text[:MAX_LENGTH])
    return [Morpheme(*line.split("\t")) for line in _parse(text, "entries").split("\n") if line]


def reading(text: str) -> str:
    """In katakana, as far as UniDic knows the words."""
    return "".join(word.reading or katakana(word.surface) for word in morphemes(text))


_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {other: code for code, other in _TO_KATAKANA.items()}


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)
