from collections.abc import Iterator

from monoise_py.candidates.annotation import SPAN
from monoise_py.candidates.generator import Candidate


class Merge:
    """Neighbouring tokens as one word: ``pre order`` -> ``preorder``."""

    name = "merge"
    any_token = True

    def propose(self, word: str) -> Iterator[Candidate]:
        if SPAN in word:
            for joint in ("", "'", "-"):
                yield Candidate(word.replace(SPAN, joint))
