"""The accuracy figures of the docs that ``monoise evaluate`` does not print.

python scripts/measure.py DATA [SECTION ...]

The sections are models, edits, adaptation, damage, english, sample, japanese and offensive.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from build_kaomoji import held_out
from joblib import Parallel, delayed
from measure_adaptation import adaptation
from measure_damage import damage
from measure_english import english, sample
from measure_languages import (
    accents_restored,
    chosen_rightly,
    edited_lines,
    false_changes,
    slips_mended,
)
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
ACCENTED = ("de", "es", "fr", "it", "pt", "vi")
SAMPLE = 200


def _model_row(data: Path, name: str) -> list[Any]:
    normalizer, gold = Normalizer.load(name), data / "gold" / name / "dev.norm"
    scores, lines = normalizer.model.manifest.scores, edited_lines(data, name)
    annotated = scores["dev_as_annotated"]
    return [
        f"`{name}`",
        evaluate(gold, normalizer).err,
        "{:.1f} ({:.1f} to {:.1f})".format(annotated["err"], *annotated["interval"]),
        annotated["mfr"],
        scores.get("cross_validated", {}).get("err"),
        f"{false_changes(normalizer, lines):.2f}" if lines else None,
        slips_mended(normalizer, lines) if lines and name not in ("ja", "th") else None,
        accents_restored(normalizer, lines) if name in ACCENTED else None,
        chosen_rightly(Normalizer.load("auto"), data, name),
    ]


def models(data: Path) -> None:
    rows = Parallel(2)(delayed(_model_row)(data, name) for name in bundled_names())
    headers = ["Model", "Default", "As annotated", "MFR", "Cross-validated", "Edited", "Slips"]
    formats = ("", ".1f", "", ".1f", ".1f", ".2f", ".0f", ".0f", ".0f")
    print(tabulate(rows, [*headers, "Accents", "Auto"], "github", floatfmt=formats))
    print(f"pt on pt-reviews: {evaluate(data / 'gold/pt-reviews/dev.norm', 'pt').err:.1f}")


def edits(data: Path) -> None:
    """Random default edits of each model's dev posts, in context, to be judged."""
    for name in bundled_names():
        joint, found = " " * (name not in ("ja", "th")), []
        posts = [joint.join(post.raw) for post in read_gold(data / "gold" / name / "dev.norm")]
        for post, tokens in zip(
            posts, Normalizer.load(name).pipe(posts, analyze=True), strict=True
        ):
            found += [
                f"{post[: t.start][-50:]}[{t.text} > {t.norm}]{post[t.end :][:50]}"
                for t in tokens
                if t.category
            ]
        for line in random.Random(0).sample(found, min(SAMPLE, len(found))):
            print(name, line, sep="\t")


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
        for section in (models, edits, adaptation, damage, english, sample, japanese, offensive)
    }
    for name in sys.argv[2:] or sections:
        sections[name](Path(sys.argv[1]))
