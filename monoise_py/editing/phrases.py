"""Finding a user's own words and phrases among a passage's tokens."""

from collections.abc import Container, Iterable, Iterator, Sequence

from monoise_py.errors import InputError

# Matching a phrase takes time that grows with its length.
MAX_PHRASE_TOKENS = 32
Phrase = tuple[str, ...]


class Phrases:
    """Of folded tokens. ``word in phrases`` says whether a word opens one."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases: Container[Phrase] = (known := set(phrases) - {()})
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(known, key=len)}
        if (longest := max(self._longest.values(), default=0)) > MAX_PHRASE_TOKENS:
            raise InputError(
                f"a phrase to keep or replace has {longest:,} tokens, and the limit is "
                f"{MAX_PHRASE_TOKENS}: give each word or phrase on its own"
            )

    def __contains__(self, word: str) -> bool:
        return word in self._longest

    def at(self, keys: Sequence[str], start: int) -> Iterator[Phrase]:
        """Those that begin at a place, the longest first."""
        for end in range(min(start + self._longest.get(keys[start], 0), len(keys)), start, -1):
            if (phrase := tuple(keys[start:end])) in self._phrases:
                yield phrase
