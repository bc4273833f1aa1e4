"""Fit the tagger that finds kaomoji, on listed faces that are put into Japanese sentences.

python scripts/build_kaomoji.py DATA
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import regex
from scipy.sparse import csr_array
from sklearn.neural_network import MLPClassifier
from sources import text_files

from monoise_py.languages.ja.kaomoji import WEIGHTS, Alphabet, plain
from monoise_py.storage.lines import Lines

LISTS = ("mozc_categorized", "splatmoji", "kaomoji_proj")
# Some entries of the lists come with words, which are no part of a face.
_WORDS = regex.compile(
    r"[ぁ-ん\p{Han}]{2}|[ァ-ヺ][ァ-ヺー]{2}|^(?![くへつっ])[ぁ-ん]|[ぁ-ち]$|[A-Za-z]{4}"
)
_BRACKETS = regex.compile(r"[(（][^)）]{1,25}[)）]")
_PROSE = regex.compile(r"[\wー々。、！？!?「」『』…〜～・ ]+")
_NEIGHBOURS = [
    *"。。！！？、…!?笑w」 ",
    "！！",
    "!!",
    "www",
    "😊",
    "😭😭",
    "✨",
    "(笑)",
    "〜",
    "ー",
]
EXAMPLES = 50_000


def listed(data: Path, name: str) -> set[str]:
    lines = Lines(data / f"emotion/kaomoji.{name}.tsv")
    return {line.partition("\t")[0].strip() for line in lines} - {""}


def held_out(data: Path) -> dict[str, set[str]]:
    """The faces that the tagger is measured on."""
    own = listed(data, "mozc").difference(*(listed(data, name) for name in LISTS))
    return {
        "an eighth of splatmoji's": set(sorted(listed(data, "splatmoji"))[4::8]),
        "half of those that only Mozc's full list has": set(sorted(own)[1::2]),
    }


def examples(faces: list[str], prose: list[str], edited: list[str]) -> list[tuple[str, str, str]]:
    """The text before a face, the face, which may be empty, and the text after it."""
    draw = random.Random(0)

    def context() -> str:
        line = draw.choice(prose)
        start = draw.choice([0, draw.randrange(len(line))])
        return line[start : start + 11] if draw.random() < 0.5 else line.rstrip("。")[-11:]

    def neighbour(chance: float) -> str:
        return draw.choice(_NEIGHBOURS) if draw.random() < chance else ""

    found = []
    for _ in range(EXAMPLES):
        face = draw.choice(faces)
        if draw.random() < 0.3:  # a part that no list has
            place = draw.randrange(len(face))
            face = face.replace(face[place], draw.choice(draw.choice(faces)).strip() or face[place])
        elif draw.random() < 0.1 and (core := _BRACKETS.search(face)):  # other arms
            face = _BRACKETS.sub(lambda _, core=core: core[0], draw.choice(faces))
        before = context() + neighbour(0.3) if draw.random() < 0.85 else ""
        after = neighbour(0.15) + (context() if draw.random() < 0.6 else "")
        found.append((before, face, after))
    for line in draw.choices(edited, k=EXAMPLES // 2):
        marks = [m.start() for m in regex.finditer(r"[^\wー々。、]", line)] or [0]
        start = max(0, draw.choice(marks) - draw.randint(0, 12))
        found.append((line[start : start + draw.randint(8, 32)], "", ""))
    for _ in range(EXAMPLES // 7):
        marks = draw.choice([*"♪☆★♡ー〜…！？・･.→←＞>_", "ｗ"]) * draw.randint(1, 4)
        if draw.random() < 0.4:
            marks = "".join(draw.choices("ｱｲｳｶｷｸｻｼｽﾀﾁﾂﾃﾄﾅﾆﾊﾋﾌﾏﾐﾗﾘﾙﾛﾜﾝｯｬｰﾞ", k=draw.randint(2, 7)))
        found.append(
            (context() + marks + neighbour(0.3) + context()[: draw.choice([0, 9])], "", "")
        )
    return found


def main(data: Path, left_out: set[str]) -> None:
    mozc = listed(data, "mozc") - {"", *left_out}
    others = set().union(*(listed(data, name) for name in LISTS)) - left_out
    # Mozc's are the everyday ones.
    faces = sorted(f for f in others if not _WORDS.search(f) and len(f) < 30)
    faces += 5 * sorted(face for face in mozc if not _WORDS.search(face))
    lines = {
        kind: [line.strip() for path in text_files(data, "ja", kind) for line in Lines(path)]
        for kind in ("clean", "noisy")
    }
    prose = [line for line in lines["noisy"][::5] + lines["clean"][::20] if _PROSE.fullmatch(line)]
    edited = [line for line in lines["clean"] if line and not _PROSE.fullmatch(line)]
    asides = [line for line in lines["noisy"] if any(map(_WORDS.search, _BRACKETS.findall(line)))]
    triples = examples(faces, prose, edited + asides)

    counts = Counter(plain(character) for face in set(faces) for character in set(face))
    characters = "".join(sorted(character for character, count in counts.items() if count >= 4))
    alphabet = Alphabet(characters)
    texts = ["".join(triple) for triple in triples]
    columns = np.concatenate([alphabet.features(text, 0, len(text)) for text in texts])
    labels = np.concatenate([np.repeat([0, 1, 0], list(map(len, triple))) for triple in triples])
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    rows = csr_array(
        (np.ones(columns.size, np.float32), columns.ravel().astype(np.int32), starts),
        (len(columns), alphabet.size),
    )
    network = MLPClassifier(
        (64,), alpha=0.02, batch_size=1024, learning_rate_init=0.003, max_iter=7, random_state=0
    ).fit(rows, labels)
    np.savez_compressed(
        WEIGHTS,
        characters=np.array(list(map(ord, characters))),
        hidden=network.coefs_[0].round(2).astype(np.float16),
        bias=network.intercepts_[0],
        output=network.coefs_[1][:, 0],
        threshold=network.intercepts_[1],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), set().union(*held_out(Path(sys.argv[1])).values()))
