"""Emoji, emoticons and marks such as ``(笑)``, as tokens for Plutchik's eight emotions."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from monoise_py.text.tokenizer import Kind

EMOTIONS = ("anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust")
TABLE = Path(__file__).with_name("emotions.json")

# Conventions that need no learning. A Western emoticon is read by its mouth.
_CONVENTIONS = {
    "anger": r">[:;=].?[(\[]+|[:;=].?@|\(怒り?\)",
    "sadness": r"[:;=].?.?[(\[c]+|(?:<|&lt;)/3+|orz|OTL|\((?:泣き?|涙|悲|号泣)\)|T[_.]+T|;_+;",
    "disgust": r"[:;=].?[/\\|]+|-[_.]+-|\(呆\)",
    "fear": r"[:;=].?[sS$]+|D:|\((?:汗|冷汗|怖|焦)\)",
    "surprise": r"[:;=].?[oO]+|[oO0][_.][oO0]|\(驚\)",
    "joy": (
        r">?[:;=xX].?.?[)\]DdPp3*xXv]+|\([-']?[:;]|(?:<|&lt;)3+|[wW]+"
        r"|\([苦爆微]?[笑爆喜照嬉]\)|[☆★♪♫♡]+"
    ),
}
_CONVENTION = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in _CONVENTIONS.items())
)
# Only a face, a heart or a gesture shows a feeling by its name, and only if the name says more.
_EXPRESSIVE = re.compile(r"\b(?:(?<!CLOCK )FACE|HEARTS?|HANDS?|FINGER|FIST|KISS|ANGER)\b")
_NEUTRAL_PARTS = {"a", "and", "face", "hand", "hands", "in", "of", "one", "with", "symbo"}
_SIGNS = re.compile("[☆★♪♫♡]+")


def face_parts(face: str) -> list[str]:
    """The features of a kaomoji: its characters, and pairs of them."""
    text = "".join(unicodedata.normalize("NFKC", face).split())
    return sorted({*text, *(text[i : i + 2] for i in range(len(text) - 1))})


def name_parts(emoji: str) -> list[str]:
    """The features of an emoji: the beginnings of the words in its Unicode name."""
    names = " ".join(unicodedata.name(character, "") for character in emoji)
    return sorted({word[:5] for word in names.lower().split()})


class Emotions:
    """Known emoji are looked up. Other faces and gestures go to linear models of their parts."""

    def __init__(self, table: dict[str, dict]) -> None:
        self._table = table
        self._emotion = lru_cache(5000)(self._classify)

    @staticmethod
    @cache
    def bundled() -> "Emotions":
        return Emotions(json.loads(TABLE.read_text("utf-8")))

    def token(self, text: str, kind: Kind) -> tuple[str, str] | None:
        """The token for an emotional expression, and its category."""
        if kind not in (Kind.EMOJI, Kind.EMOTICON) and not _SIGNS.fullmatch(text):
            return None
        if text[0] in "©®™#*0123456789" and kind is Kind.EMOJI:  # signs that only count as emoji
            return None
        is_mark = re.fullmatch(r"[wｗWＷ]+|[(（][一-龥]\w?[)）]", text)
        category = (
            "emotional-symbols" if is_mark else "emoticons" if kind is Kind.EMOTICON else "emojis"
        )
        emotion = self._emotion(text[:100], kind)
        return (f"<{emotion}>", category) if emotion else None

    def _classify(self, text: str, kind: Kind) -> str | None:
        if match := _CONVENTION.fullmatch(unicodedata.normalize("NFKC", text)):
            return str(match.lastgroup)
        if kind is Kind.EMOTICON:
            return self._best("faces", face_parts(text))
        if known := self._table["emoji"].get(text[0]):
            return known
        name = " ".join(unicodedata.name(character, "") for character in text)
        parts = [part for part in name_parts(text) if part in self._table["names"]]
        is_expressive = _EXPRESSIVE.search(name) and not set(parts) <= _NEUTRAL_PARTS
        return self._best("names", parts) if is_expressive else None

    def _best(self, model: str, parts: Iterable[str]) -> str:
        weights = self._table[model]
        rows = [weights[part] for part in ("", *parts) if part in weights]  # "" is the bias
        totals = [sum(column) for column in zip(*rows, strict=True)]
        return EMOTIONS[totals.index(max(totals))]
