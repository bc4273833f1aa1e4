"""What a user gets from their own text, with maintenance work orders standing for it."""

import random
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from measure_languages import edited_lines, false_changes
from sources import text_files

from monoise_py import Normalizer, evaluate, suggest, train
from monoise_py.formats.gold_files import read_gold
from monoise_py.text.gold import Post

DOMAIN = "gold/en-maintnorm"
WITHOUT_GOLD = ("es", "tr", "da", "nl", "de", "it")


def timed(gold: Path | None, output: Path, **options: Any) -> Path:
    start = time.perf_counter()
    train(gold, output, **options)
    print(f"  (trained in {time.perf_counter() - start:.0f} s)")
    return output


def with_gold(posts: list[Post], folder: Path) -> Path:
    rows = (zip(post.raw, post.norms, strict=True) for post in posts)
    text = "\n".join("".join(f"{raw}\t{norm}\n" for raw, norm in own) for own in rows)
    (folder / "gold.norm").write_text(text, "utf-8")
    return timed(folder / "gold.norm", folder / "model", base="en")


def corrected_rows(posts: list[Post]) -> dict[str, str]:
    """The first 100 rows of ``suggest``, each with its commonest reading in the gold."""
    readings = defaultdict(Counter[str])
    for post in posts:
        for raw, norm in zip(post.raw, post.norms, strict=True):
            readings[raw.lower()][norm.lower() or raw.lower()] += 1
    rows = suggest((" ".join(post.raw) for post in posts), top=100)
    return {row.word: (readings[row.word].most_common(1) or [(row.word,)])[0][0] for row in rows}


def domain(data: Path, folder: Path) -> None:
    posts, dev = read_gold(data / DOMAIN / "train.norm"), data / DOMAIN / "dev.norm"
    print(f"en on the domain: {evaluate(dev, 'en').err:.1f}")
    for seed, size in (*((seed, 100) for seed in range(5)), (0, len(posts))):
        model = with_gold(random.Random(seed).sample(posts, size), folder)
        report, rocs = evaluate(dev, model), evaluate(data / "gold/en-rocs/dev.norm", model)
        changed = false_changes(Normalizer.load(model), edited_lines(data, "en"))
        print(f"{size} posts: {report.err:.1f} (MFR {report.baselines['mfr']['err']:.1f})", end="")
        print(f"; en-rocs {rocs.err:.1f}; edited {changed:.3f}%", flush=True)
    glossary = corrected_rows(posts)
    replaced = evaluate(dev, "en", replace=glossary)
    covered = sum(row.raw in glossary for row in replaced.changes) / len(replaced.changes)
    print(f"100 rows cover {covered:.1%} of the changes; with --replace: {replaced.err:.1f}")
    (folder / "raw.txt").write_text("\n".join(" ".join(post.raw) for post in posts), "utf-8")
    model = timed(None, folder / "model", base="en", noisy=folder / "raw.txt", glossary=glossary)
    print(f"As a glossary, with the raw text: {evaluate(dev, model).err:.1f}", flush=True)


def new_languages(data: Path, folder: Path) -> None:
    errs = []
    for name in WITHOUT_GOLD:
        text = {kind: text_files(data, name, kind) for kind in ("clean", "noisy")}
        model = timed(None, folder / "model", lang=name, without=["glossary"], **text)
        errs.append(evaluate(data / "gold" / name / "dev.norm", model, case_sensitive=False).err)
        print(f"{name} with no gold and no glossary: {errs[-1]:.1f}", flush=True)
    print(f"Mean: {sum(errs) / len(errs):.1f}")


def adaptation(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        domain(data, Path(folder))
        new_languages(data, Path(folder))
