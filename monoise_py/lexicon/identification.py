"""Naming the bundled model for a post: by its script, or by naive Bayes on word frequencies."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import regex

from monoise_py.arrays import RowCache, lengths
from monoise_py.lexicon.foreign import MOST_EVIDENCE, UNLISTED, word_frequencies
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.text.escapes import Unescaped, may_be_escaped
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind, Tokenizer

# In powers of ten. The likeliest language must lead all but its relatives by this much. More
# leaves more short posts, and sends fewer to the wrong model.
MARGIN = 0.75
# What is added for a language that has a model, since the user expects those, and taken away for
# Swiss German, whose model damages standard German.
_EXPECTED, _DIALECT = 0.75, 3
_RELATIVES = ({"hr", "sr"}, {"de", "gsw"}, {"id", "ms"})
_MOST_CHARACTERS = 2000  # of a post, no more are read
_KANA, _JAPANESE = regex.compile(r"[ぁ-ゖァ-ヺｦ-ﾝ]"), regex.compile(r"[\p{Han}ぁ-ヿｦ-ﾟ]")
_THAI = regex.compile(r"[ก-๎]")
_LETTERS_A_CHARACTER = 3  # a character of those scripts says as much as so many letters


class Identifier:
    def __init__(self, names: Sequence[str]) -> None:
        """``names`` are those of the models."""
        self._names, self._codes = names, word_frequencies().codes
        self._prior = FREQUENCY_STEPS * np.array(
            [_EXPECTED * (code in names) - _DIALECT * (code == "gsw") for code in self._codes]
        )
        families = [next((r for r in _RELATIVES if c in r), {c}) for c in self._codes]
        self._related = np.array([[code in own for code in self._codes] for own in families])
        self._tokens, self._rows = Tokenizer().tokens, RowCache[str](self._evidence)
        self._words = lru_cache(50_000)(self._words_of)

    def _words_of(self, chunk: str) -> list[str]:
        return [fold(text) for text, kind in self._tokens(chunk) if kind is Kind.WORD]

    @staticmethod
    def _evidence(words: list[str]) -> np.ndarray:
        table = np.maximum(word_frequencies().of(words), UNLISTED * FREQUENCY_STEPS)
        return (table - table.max(axis=1, keepdims=True)).clip(-MOST_EVIDENCE * FREQUENCY_STEPS)

    def _by_script(self, text: str, words: list[str]) -> str | None:
        letters = sum(len(word) for word in words if word.isascii())
        counts = {
            "ja": len(_JAPANESE.findall(text)) * bool(_KANA.search(text)),
            "th": len(_THAI.findall(text)),
        }
        name = max(counts, key=counts.__getitem__)
        return name if _LETTERS_A_CHARACTER * counts[name] > max(letters, 3) else None

    def names(self, texts: Sequence[str]) -> list[str | None]:
        """None for a post whose language has no model, or is unclear."""
        texts = [text[:_MOST_CHARACTERS] for text in texts]
        texts = [Unescaped(text).text if may_be_escaped(text) else text for text in texts]
        posts = [["", *(w for chunk in text.split() for w in self._words(chunk))] for text in texts]
        rows, sizes = self._rows([word for words in posts for word in words]), lengths(posts)
        scores = np.add.reduceat(rows, sizes.cumsum() - sizes, dtype=np.int32) + self._prior
        best = scores.argmax(axis=1)
        leads = scores.max(axis=1) - np.where(self._related[best], -np.inf, scores).max(axis=1)
        found: list[str | None] = []
        for text, words, column, lead in zip(texts, posts, best.tolist(), leads, strict=True):
            name = None if text.isascii() else self._by_script(text, words)
            code = self._codes[column]
            if not name and lead >= MARGIN * FREQUENCY_STEPS and code not in ("ja", "th"):
                name = code
            found.append(name if name in self._names else None)
        return found
