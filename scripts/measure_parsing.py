"""The figures of the parsers. Each is trained first, unless FOLDER has it already.

python scripts/measure_parsing.py DATA FOLDER [en en-text ja]
"""

import io
import sys
import tempfile
from pathlib import Path
from time import process_time

from sources import text_files
from tabulate import tabulate
from udtools import udeval

from monoise_py import impact, train_parser
from monoise_py.evaluation.parsers import FolderScorer
from monoise_py.parsing.parser import Parser
from monoise_py.parsing.stream import parse_files
from monoise_py.storage.lines import Lines

TRAIN = {"en": "en-ewt.train.conllu.xz", "ja": "ja-gsd.train.conllu.xz"}
DEV = {"en": "en-ewt.dev.conllu.xz", "ja": "ja-gsd.dev.conllu"}
TWEETS = ("en-monoise.test.conllu", "en-tweebank.dev.conllu", "en-aae.test.conllu")


def from_raw_text(parser: Parser, treebank: Path) -> dict[str, float]:
    """The F1 scores of the CoNLL 2018 shared task, with each sentence given as a post."""
    lines = list(Lines(treebank))
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    with tempfile.TemporaryDirectory() as scratch:
        posts, trees = Path(scratch, "posts.txt"), Path(scratch, "trees.conllu")
        posts.write_text("".join(texts), "utf-8")
        parse_files(parser, [posts], trees)
        gold, ours = (
            udeval.load_conllu(io.StringIO(text), "", {})
            for text in ("".join(lines), trees.read_text("utf-8"))
        )
    scores = udeval.evaluate(gold, ours)
    return {name: 100 * scores[name].f1 for name in ("Words", "Sentences", "UPOS", "UAS", "LAS")}


def on_given_words(parser: Parser, treebank: Path) -> list[object]:
    scorer = FolderScorer(parser, treebank)
    result = impact(scorer.posts, scorer, parser.normalizer)
    versions = ("raw", "normalized", "integrated", "gold")
    assert result.integration
    return [
        treebank.name,
        *(result.scores.get(version, {}).get("LAS") for version in versions),
        "{:+.2f} ({:+.2f} to {:+.2f})".format(*result.integration["LAS"]),
    ]


def main(data: Path, folder: Path, names: list[str]) -> None:
    treebanks = data / "treebanks"
    for name in names:
        lang, _, with_text = name.partition("-")
        if not (folder / name).exists():
            text = [path for kind in ("clean", "noisy") for path in text_files(data, lang, kind)]
            start = process_time()
            train_parser(
                treebanks / TRAIN[lang], folder / name, model=lang, text=text if with_text else ()
            )
            print(f"{name}: trained in {(process_time() - start) / 60:.1f} minutes")
        parser, files = Parser(folder / name), [*TWEETS * (lang == "en"), DEV[lang]]
        rows = [on_given_words(parser, treebanks / file) for file in files]
        headers = [name, "raw", "normalized", "integrated", "gold", "integrated - normalized"]
        print(tabulate(rows, headers, "github", floatfmt=".2f"))
        scores = from_raw_text(parser, treebanks / DEV[lang])
        print(
            "From raw text:", *(f"{key} {value:.2f}" for key, value in scores.items()), flush=True
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or ["en", "en-text", "ja"])
