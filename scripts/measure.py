"""The accuracy figures of the docs that ``monoise evaluate`` does not print.

python scripts/measure.py DATA [models] [damage] [english] [sample] [japanese] [offensive]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path

from build_kaomoji import held_out
from measure_damage import damage
from measure_english import english, sample
from rapidfuzz.distance import Levenshtein
from tabulate import tabulate

from monoise_py import Normalizer, evaluate
from monoise_py.editing.guards import Guards
from monoise_py.formats.conllu import read_posts
from monoise_py.formats.gold_files import read_gold
from monoise_py.storage.folder import bundled_names
from monoise_py.storage.lines import Lines
from monoise_py.text.gold import edit_groups
from monoise_py.text.keys import fold

LABELS = Path(__file__).parent.parent / "tests/cases/ja_dev_categories.tsv"
EDITED = {"en-expand": "en", "iden": "id", "trde": "tr", "gsw": None}


def false_changes(data: Path, name: str) -> float | None:
    """The percentage of words that default settings change in edited text."""
    if not (language := EDITED.get(name, name)):
        return None
    posts = Normalizer.load(name).pipe(Lines(data / "edited" / f"{language}.txt"), analyze=True)
    tokens = [token for post in posts for token in post]
    words = sum(any(map(str.isalnum, token.text)) for token in tokens)
    return 100 * sum(token.norm != token.text for token in tokens) / words


def models(data: Path) -> None:
    rows = []
    for name in bundled_names():
        scores, gold = (
            Normalizer.load(name).model.manifest.scores,
            data / "gold" / name / "dev.norm",
        )
        reports = [evaluate(gold, name, as_annotated=lifted) for lifted in (False, True)]
        cells = ["{:.1f} ({:.1f} to {:.1f})".format(r.err, *r.intervals["err"]) for r in reports]
        rows.append(
            [
                name,
                *cells,
                scores["dev"]["mfr"],
                scores["cross_validated"]["err"],
                false_changes(data, name),
            ]
        )
    headers = [
        "model",
        "default",
        "as annotated",
        "MFR",
        "cross-validated",
        "% changed in edited text",
    ]
    print(tabulate(rows, headers, "github", floatfmt=("", "", "", ".1f", ".1f", ".3f")))


def character_error_rate(data: Path, normalize: Callable[[str], str]) -> float:
    pairs = [
        ("".join(post.raw), "".join(post.norms).replace(" ", ""))
        for post in read_gold(data / "gold/ja/dev.norm")
    ]
    errors = sum(Levenshtein.distance(normalize(raw).replace(" ", ""), gold) for raw, gold in pairs)
    return 100 * errors / sum(len(gold) for _, gold in pairs)


def boundary_f1(data: Path, split: Callable[[str], Iterable[str]]) -> float:
    def spans(words: Iterable[str]) -> set[tuple[int, int]]:
        return set(pairwise(accumulate((len("".join(word.split())) for word in words), initial=0)))

    shared = total = 0
    for post in read_posts(Lines(data / "treebanks/ja-gsd.dev.conllu")):
        text = "".join(
            raw + " " * (not attached)
            for raw, attached in zip(post.raw, post.attached, strict=True)
        )
        ours, gold = spans(split(text)), spans(post.raw)
        shared, total = shared + len(ours & gold), total + len(ours) + len(gold)
    return 200 * shared / total


def kaomoji_kept(faces: set[str], split: Callable[[str], list[str]]) -> float:
    return 100 * sum(face in split(f"駅に着いた{face}今から帰る") for face in faces) / len(faces)


def rule_agreement(data: Path) -> float:
    labels = dict(line.split() for line in Lines(LABELS) if not line.startswith("#"))
    category = Normalizer.load("ja").model.taxonomy.category
    agreed = sum(
        category(fold(" ".join(post.raw[start:end])), fold(post.norms[start])) == labels[line]
        for post in read_gold(data / "gold/ja/dev.norm")
        for start, end in edit_groups(post.raw, post.norms)
        if (line := str(post.lines[start])) in labels
    )
    return 100 * agreed / len(labels)


def japanese(data: Path) -> None:
    import fugashi
    import neologdn
    import sudachipy

    sudachi, tagger = sudachipy.Dictionary().tokenizer(), fugashi.Tagger()
    ours = Normalizer.load("ja", as_annotated=True)
    split = ours.model.language.profile.tokenizer.split
    systems = {
        "left as it is": str,
        "as annotated": ours.normalize,
        "default": Normalizer.load("ja").normalize,
        "neologdn": lambda text: neologdn.normalize(text, repeat=2),
        "Sudachi": lambda text: "".join(word.normalized_form() for word in sudachi.tokenize(text)),
    }
    for name, normalize in systems.items():
        print(f"Character error rate, {name}: {character_error_rate(data, normalize):.2f}")
    plain = boundary_f1(data, lambda text: [word.surface for word in tagger(text)])
    print(f"Word F1: {boundary_f1(data, split):.3f}; fugashi {plain:.3f}")
    for name, faces in held_out(data).items():
        print(f"Kaomoji kept whole, {name}: {kaomoji_kept(faces, split):.1f}% of {len(faces)}")
    print(f"The category rules agree with {rule_agreement(data):.1f}% of the model-labelled edits")


def offensive(data: Path) -> None:
    """Each replacement over unseen/ that gives an offensive word, then the commonest 500."""
    normalizer = Normalizer.load("en")
    guards = Guards(normalizer.model.language, normalizer.model.annotation)
    posts = (line for path in sorted((data / "unseen").iterdir()) for line in Lines(path))
    edits = Counter(
        (fold(t.text), fold(t.norm))
        for post in normalizer.pipe(posts, analyze=True)
        for t in post
        if t.category
    )
    rude = [
        edit
        for edit in edits.most_common()
        if guards.slurs.search(edit[0][1]) or guards.obscenities.search(edit[0][1])
    ]
    for chosen in (rude, edits.most_common(500)):
        print("; ".join(f"{word} > {norm} {count}" for (word, norm), count in chosen), end="\n\n")


if __name__ == "__main__":
    sections = {
        section.__name__: section
        for section in (models, damage, english, sample, japanese, offensive)
    }
    for name in sys.argv[2:] or sections:
        sections[name](Path(sys.argv[1]))
