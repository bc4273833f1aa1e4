"""Build the table by which posts in other languages are recognized.

    python scripts/build_word_frequencies.py DATA

It holds wordfreq's lists. For the bundled languages it also holds the slang of their noisy
text and of their training gold.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from math import log10
from pathlib import Path

import numpy as np
import regex
import wordfreq
from build_models import training_posts
from sources import DATED, text_files

from monoise_py.lexicon.foreign import LISTS, TABLE, word_hashes
from monoise_py.lexicon.words import FREQUENCY_STEPS
from monoise_py.storage.lines import Lines
from monoise_py.text.keys import fold
from monoise_py.text.tokenizer import Kind, Tokenizer

# More words recognize shorter posts, and take more room. Most models read the Latin script, where
# languages are hardest to tell apart.
LATIN_WORDS, OTHER_WORDS = 25_000, 5000
MODELS = "da de en es fr gsw hr id it nl pt sl sr tr vi".split()  # noqa: SIM905
SHARED_LIST = 3  # a list that two languages share counts this much less
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'-]*")


def sources(data: Path, code: str) -> list[dict[str, float]]:
    """A language's lists of words with their relative frequencies."""
    listed = next((whole for whole, own in LISTS.items() if code in own), code)
    lists = [wordfreq.get_frequency_dict(listed, "small")] if code != "gsw" else []
    if code in MODELS:
        gold = (" ".join(post.raw) for post in training_posts(data, code))
        noisy = (line for path in sorted(data.glob(f"text/{code}/noisy.*")) for line in Lines(path))
        lists += filter(None, map(shares, (gold, noisy)))
    if listed != code:  # only its own text tells it from its relative
        lists[0] = {word: share / SHARED_LIST for word, share in lists[0].items()}
        paths = [path for path in text_files(data, code, "clean") if DATED not in path.name]
        lists.append(shares(line for path in paths for line in Lines(path)))
    return lists


def shares(lines: Iterable[str]) -> dict[str, float]:
    tokens, counts = Tokenizer().tokens, Counter[str]()
    for chunk, count in Counter(chunk for line in lines for chunk in line.split()).items():
        counts.update({fold(text): count for text, kind in tokens(chunk) if kind is Kind.WORD})
    total = counts.total()
    return {word: (count - 0.7) / total for word, count in counts.items()}


def main(data: Path) -> None:
    codes, rows = sorted({*wordfreq.available_languages("small"), *MODELS} - LISTS.keys()), []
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
