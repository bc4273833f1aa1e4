"""The English model on today's text, beside symspellpy, and what it does to text that is right."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from tabulate import tabulate

from monoise_py import Normalizer, Token, evaluate
from monoise_py.storage.lines import Lines

SETS = ("en-rocs", "en-jfleg", "en-sms", "en-holbrook", "en-ewt")
_NUMBER = re.compile(r"(?<!\S)[135-9](?= [A-Za-z]+\b)")


def unseen(data: Path) -> list[str]:
    return [line.strip() for path in sorted((data / "unseen").iterdir()) for line in Lines(path)]


def edits(normalizer: Normalizer, posts: list[str]) -> Iterator[tuple[str, Token]]:
    for post, tokens in zip(posts, normalizer.pipe(posts, analyze=True), strict=True):
        yield from ((post, token) for token in tokens if token.norm != token.text)


def numbers_changed(normalizer: Normalizer, posts: list[str]) -> float:
    """The percentage of lone digits before a word that change, once they are made a 2 or a 4."""
    chance = random.Random(0)
    places = {
        post[: match.start()] + chance.choice("24") + post[match.end() :]: match.start()
        for post in posts
        if (match := _NUMBER.search(post))
    }
    changed = sum(token.start == places[post] for post, token in edits(normalizer, list(places)))
    return 100 * changed / len(places)


def english(data: Path) -> None:
    from benchmark_jobs import peer_err

    normalizer, rows = Normalizer.load("en"), []
    for name in SETS:
        report = evaluate(gold := data / "gold" / name / "dev.norm", normalizer)
        interval = "{:.1f} to {:.1f}".format(*report.intervals["err"])
        scores = report.err, interval, report.precision, report.recall, report.calibration_error
        rows.append([name, *scores, peer_err("symspellpy lookup", gold)])
    headers = ["dev set", "ERR", "interval", "precision", "recall", "calibration", "symspellpy"]
    print(tabulate(rows, headers, "github", floatfmt=("", ".1f", "", ".1f", ".1f", ".3f", ".1f")))
    for name in ("en/dev.norm", "en-owoputi/test.norm", "en-lexnorm/test.norm"):
        report = evaluate(data / "gold" / name, "en", as_annotated=True)
        print(
            f"{name} as annotated: ERR {report.err:.1f}, categories {report.category_accuracy:.1f}"
        )
    print(f"Numbers changed: {numbers_changed(normalizer, unseen(data)):.2f}%")
    news = list(Lines(data / "edited/en.txt"))
    print("In edited text:", *(f"{t.text} > {t.norm};" for _, t in edits(normalizer, news)))


def sample(data: Path) -> None:
    """Edits to judge: 150 in unseen/, and 150 in held-out chat, game chat and IRC."""
    from monoise_py.training.train import held_out_lines

    names = "cmu_dog", "conda", "gametox", "ubuntu_irc"
    chat = held_out_lines([data / f"text/en/noisy.{name}.txt.xz" for name in names], "utf-8", 0)
    for posts in (unseen(data), [post.strip() for post in chat]):
        for post, t in random.Random(0).sample(list(edits(Normalizer.load("en"), posts)), 150):
            print(f"{post[: t.start][-25:]}[{t.text} > {t.norm}]{post[t.end :][:20]}")
