from collections.abc import Iterator

from monoise_py.candidates.generator import Candidate
from monoise_py.lexicon.language import Language


class Confused:
    """The words that writers put this one for: ``its`` -> ``it's``, ``2`` -> ``to``.

    These always reach the context network, which passes on those that may fit where they stand.
    """

    name = "confused"
    any_token = True

    def __init__(self, language: Language) -> None:
        self._confusions = language.confusions

    def propose(self, word: str) -> Iterator[Candidate]:
        for text, share in self._confusions.get(word, {}).items():
            if text != word:
                yield Candidate(text, share)
