"""The Japanese gold also restyles. By default, what an editor would let stand is left."""

from monoise_py.languages.ja.categories import category


def restyles(word: str, replacement: str) -> bool:
    return category(word, replacement) in ("sentence-endings",)
