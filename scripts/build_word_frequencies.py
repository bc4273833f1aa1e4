"""Build the table by which posts in other languages are recognized.

    python scripts/build_word_frequencies.py DATA

It holds wordfreq's lists. For the bundled languages it also holds the slang of their models' noisy
text and of their training gold.
"""

import sys
from collections import Counter
from math import log10
from pathlib import Path

import numpy as np
import regex
import wordfreq

from monoise_py import Normalizer
from monoise_py.formats.gold_files import read_gold
from monoise_py.lexicon.foreign import TABLE, word_hashes
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.text.keys import fold

# More words recognize shorter posts, and take more room. Most models read the Latin script, where
# languages are hardest to tell apart.
LATIN_WORDS, OTHER_WORDS = 25_000, 5000
MODELS = {code: [code] for code in ("da", "de", "en", "es", "id", "it", "nl", "sl", "tr", "vi")}
MODELS |= {"sh": ["hr", "sr"], "gsw": ["gsw"]}
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'-]*")


def sources(data: Path, code: str) -> list[dict[str, float]]:
    """A language's lists of words with their relative frequencies."""
    lists = [wordfreq.get_frequency_dict(code, "small")] if code != "gsw" else []
    for name in MODELS.get(code, ()):
        posts = read_gold(data / "gold" / name / "train.norm")
        counts = Counter(fold(token) for post in posts for token in post.raw)
        total = counts.total()
        lists.append({word: (count - 0.7) / total for word, count in counts.items()})
        if name != "gsw":  # its text is German
            lexicon = Normalizer.load(name).model.language.lexicon
            noisy = 10 ** (lexicon.column("noisy") / FREQUENCY_STEPS - 9)
            lists.append(dict(zip(lexicon.words, noisy.tolist(), strict=True)))
    return lists


def main(data: Path) -> None:
    codes, rows = sorted({*wordfreq.available_languages("small"), *MODELS}), []
    for number, code in enumerate(codes):
        lists, totals = sources(data, code), Counter[int]()
        for listed in lists:
            words = [word for word in listed if _WORD.fullmatch(word)]
            for word, key in zip(words, word_hashes(words).tolist(), strict=True):
                totals[key] += listed[word] / len(lists)
        is_latin = sum(map(str.isascii, list(lists[0])[:100])) > 30
        rows += (
            (key, number, round(FREQUENCY_STEPS * log10(total * 1e9)))
            for key, total in totals.most_common(LATIN_WORDS if is_latin else OTHER_WORDS)
        )
    keys, languages, frequencies = np.array(sorted(rows)).T
    np.savez_compressed(
        TABLE,
        codes=codes,
        # Sorted keys pack better as differences, and those a byte at a time.
        steps=np.diff(keys, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4).T.copy(),
        languages=languages.astype(np.uint8),
        frequencies=frequencies.astype(np.uint8),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
