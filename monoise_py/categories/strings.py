"""The categories that follow from the strings alone, for languages with no annotated taxonomy."""

from monoise_py.text.keys import is_subsequence, squeeze, unaccent

STRING_CATEGORIES = ("accents", "repetition", "split", "merge", "shortening", "other")


def string_category(word: str, replacement: str) -> str:
    """``split`` and ``merge`` name what the writer did, not the repair."""
    if word.count(" ") != replacement.count(" "):
        return "split" if word.count(" ") > replacement.count(" ") else "merge"
    bare, other = unaccent(word), unaccent(replacement)
    if bare == other:
        return "other" if word.isascii() and replacement.isascii() else "accents"
    if len(bare) > len(other) and squeeze(word) == squeeze(replacement):
        return "repetition"
    return "shortening" if is_subsequence(bare, other) else "other"
