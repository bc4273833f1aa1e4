from collections.abc import Iterator

from monoise_py.candidates.generator import Candidate


class Original:
    """The word as it was written. To rank it first is to decide that the word needs no change."""

    name = "original"
    any_token = True

    def propose(self, word: str) -> Iterator[Candidate]:
        yield Candidate(word)
