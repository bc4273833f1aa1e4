"""Raw text, streamed into an array of token numbers."""

import html
import zlib
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from monoise_py.text.privacy import private_places
from monoise_py.text.tokenizer import Kind, Tokenizer, symbol

UNKNOWN, START, END = range(3)
SPECIAL_SYMBOLS = ("<unk>", "<s>", "</s>")
LOWER, CAPITALIZED, UPPER = range(3)
# One line in this many stays out of the resources, so that the rankers meet it as new text.
HELD_OUT_EVERY = 50


def is_held_out(line: str) -> bool:
    return zlib.crc32(line.strip().encode()) % HELD_OUT_EVERY == 0


@dataclass
class Corpus:
    symbols: np.ndarray  # each line between START and END
    cases: np.ndarray


class Vocabulary:
    """Numbers the symbols of the corpora that it reads."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.numbers = {name: number for number, name in enumerate(SPECIAL_SYMBOLS)}
        self._tokenizer = tokenizer
        self._codes = lru_cache(1 << 20)(self._encode)

    def read(self, lines: Iterable[str]) -> Corpus:
        codes = array("I")
        for line in lines:
            if chunks := self._tokenizer.chunks(html.unescape(line))[0]:
                codes.append(START << 2)
                private = private_places(chunks, self._tokenizer)
                for place, chunk in enumerate(chunks):
                    codes.extend(self._codes(chunk, place in private))
                codes.append(END << 2)
        packed = np.asarray(codes, np.uint32)
        return Corpus((packed >> 2).astype(np.int32), (packed & 3).astype(np.uint8))

    def _encode(self, chunk: str, private: bool) -> list[int]:
        codes = []
        for text, kind in self._tokenizer.tokens(chunk):
            name = symbol(text, kind)
            if private and kind is Kind.NUMBER:
                name = f"<{kind}>"
            elif (
                (private and kind is Kind.WORD) or len(name.split()) != 1 or not name.isprintable()
            ):
                name = symbol(text, Kind.OTHER)
            case = LOWER
            if kind is Kind.WORD and text[0].isupper():
                case = UPPER if len(text) > 1 and text.isupper() else CAPITALIZED
            codes.append(self.numbers.setdefault(name, len(self.numbers)) << 2 | case)
        return codes
