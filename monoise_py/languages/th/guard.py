"""Thai edits that are not made by default."""

from monoise_py.lexicon.words import Facts


def misreads(word: str, replacement: str, facts: Facts) -> bool:
    """A lost repetition mark, or a word made of one letter's run, as in laughter."""
    is_run = len(set(word)) == 1 < len(word) and not set(replacement) <= set(word)
    return is_run or ("ๆ" in word and "ๆ" not in replacement)
