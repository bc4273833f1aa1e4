"""Speed, memory, start-up and ERR, beside other tools in the same run.

    python scripts/benchmark.py DATA [SECTION ...] [--plot docs/speed.svg]

Each measurement runs in a new process, so its caches start empty, and on one core unless it says
otherwise. The posts are those of unseen/, shuffled, with no line repeated. It needs Linux.
"""

import argparse
import csv
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmark_jobs import SYMSPELL, peer_err, time_library, time_peer
from sources import RECIPES, text_files
from tabulate import tabulate

from monoise_py.storage.lines import Lines

COMMAND = [sys.executable, "-m", "monoise_py"]
CORES = sorted(os.sched_getaffinity(0))
# A child counts the memory that its parent had, so commands start from a small process.
MEASURE = """import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))"""


def fresh(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run(command: list[Any], cores: int = 1, repeats: int = 1) -> tuple[float, float]:
    """A command's seconds and peak megabytes, from its quickest run."""
    os.sched_setaffinity(0, CORES[:cores])
    outputs = [
        subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)])
        for _ in range(repeats)
    ]
    os.sched_setaffinity(0, CORES[:1])
    seconds, memory = min(tuple(map(float, output.split())) for output in outputs)
    return seconds, memory


def show(title: str, rows: list[list[Any]], headers: list[str]) -> None:
    print(
        f"\n## {title}\n\n{tabulate(rows, headers, 'github', floatfmt=',.2f', intfmt=',')}",
        flush=True,
    )


def distinct(paths: list[Path]) -> list[str]:
    posts = list(dict.fromkeys(" ".join(line.split()) for path in paths for line in Lines(path)))
    random.Random(0).shuffle(posts)
    return [post for post in posts if post]


def count(posts: list[str]) -> int:
    return sum(len(post.split()) for post in posts)


class Benchmark:
    def __init__(self, data: Path, folder: Path, plot: Path | None) -> None:
        self.data, self.folder, self.plot = data, folder, plot
        self.posts = distinct(sorted((data / "unseen").iterdir()))
        self.file = self.write("all.txt", self.posts)

    def write(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return self.folder / name

    def peers(self) -> None:
        dev, rows = self.data / "gold/en/dev.norm", []
        sizes = {
            "monoise-py": None,
            "symspellpy lookup": None,
            "symspellpy lookup_compound": 3000,
            "pyspellchecker": 100,
            "MFR": None,
        }
        for name, size in sizes.items():
            posts = self.posts[:size]
            seconds, memory = fresh(time_peer, name, posts)
            rows.append(
                [name, round(count(posts) / seconds), round(memory), fresh(peer_err, name, dev)]
            )
        for row in rows:
            row.insert(2, row[1] / rows[1][1])
        show("Peers", rows, ["", "tokens/s", "× lookup", "peak MB", "dev ERR"])
        if self.plot:
            draw(rows, self.plot)

    def interfaces(self) -> None:
        compound = (
            count(self.posts[:3000])
            / fresh(time_peer, "symspellpy lookup_compound", self.posts[:3000])[0]
        )
        rows = []
        for name in ("normalize", "normalize_tokens", "analyze", "pipe", "command"):
            times = [
                run([*COMMAND, "normalize", self.write("some.txt", posts)])[0]
                if name == "command"
                else fresh(time_library, "en", name, posts)
                for posts in (self.posts[:1], self.posts[:1000], self.posts)
            ]
            rate = count(self.posts) / times[2]
            rows.append([name, *times, round(rate), rate / compound])
        show(
            "Interfaces, loading included",
            rows,
            ["", "1 post, s", "1,000 posts, s", "all, s", "tokens/s", "× lookup_compound"],
        )
        first, again = fresh(time_library, "en", "new words", self.posts)
        show(
            "Words with no stored shortlist",
            [[first, round(1e6 * again / first), again]],
            ["words", "µs each", "s in all"],
        )

    def command(self) -> None:
        peer = run([sys.executable, "-c", SYMSPELL], repeats=3)[0]
        ours = run(
            [*COMMAND, "normalize", self.write("one.txt", ["social ppl r anoying"])], repeats=3
        )[0]
        new = run(
            [*COMMAND, "normalize", self.write("one.txt", ["social ppl r annnoyying"])], repeats=3
        )[0]
        one, memory = run([*COMMAND, "normalize", self.file], repeats=2)
        two = run([*COMMAND, "normalize", self.file, "-j", 2], cores=2, repeats=2)[0]
        larger = distinct(text_files(self.data, "en", "noisy"))[: 10 * len(self.posts)]
        more = run([*COMMAND, "normalize", self.write("larger.txt", larger)])[1]
        rows = [
            ["symspellpy's start against ours, s", peer, ours, peer / ours],
            ["the same, with a word that has no stored shortlist", peer, new, peer / new],
            ["-j 1 against -j 2, s", one, two, one / two],
            ["peak MB on ten times the posts, against once", more, memory, more / memory],
        ]
        show("The command", rows, ["", "", "", "ratio"])

    def formats(self) -> None:
        posts = self.posts
        files = {
            "text": self.file,
            "tokens": self.file,
            "norm": self.write(
                "a.norm", ["".join(f"{t}\t{t}\n" for t in post.split()) for post in posts]
            ),
            "conllu": self.write(
                "a.conllu",
                [
                    "".join(f"{i}\t{t}" + "\t_" * 8 + "\n" for i, t in enumerate(post.split(), 1))
                    for post in posts
                ],
            ),
            "jsonl": self.write(
                "a.jsonl", [json.dumps({"id": i, "text": post}) for i, post in enumerate(posts)]
            ),
        }
        for name, delimiter in (("csv", ","), ("tsv", "\t")):
            files[name] = self.folder / f"a.{name}"
            with open(files[name], "w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(posts)])
        times = {
            name: run([*COMMAND, "normalize", "-f", name, path])[0] for name, path in files.items()
        }
        show(
            "Formats",
            [[name, round(count(posts) / s), times["text"] / s] for name, s in times.items()],
            ["", "tokens/s", "× text"],
        )

    def training(self) -> None:
        large = self.data / "gold/en/train.norm"
        small = self.write("small.norm", large.read_text("utf-8").split("\n")[:2000])
        rows = [
            [f"{command[0]}, {size}", *run([*COMMAND, *command, gold])]
            for command in (["evaluate"], ["train", "--base", "en", "-o", self.folder / "model"])
            for size, gold in (("2,000 lines", small), ("en/train.norm", large))
        ]
        show("Evaluating, and training with --base en", rows, ["", "s", "peak MB"])

    def languages(self) -> None:
        """No other language has unseen posts, so its dev posts stand in, English too."""
        from monoise_py.formats.gold_files import read_gold

        rows = []
        for name in sorted(RECIPES, key=lambda name: name != "en"):
            gold = read_gold(self.data / "gold" / name / "dev.norm")
            joint = "" if name in ("ja", "th") else " "
            posts = [
                joint.join(post.raw).replace("_", " " if name == "th" else "_") for post in gold
            ]
            tokens = sum(len(post.raw) for post in gold)
            start, cold, warm, memory = fresh(time_library, name, "cold and warm", posts)
            rows.append([name, start, round(tokens / cold), round(tokens / warm), round(memory)])
        for row in rows:
            row[3:3] = [row[2] / rows[0][2]]
        show(
            "Languages, on their dev posts",
            rows,
            ["", "start, s", "tokens/s", "× en", "tokens/s again", "peak MB"],
        )

    def japanese(self) -> None:
        posts = distinct(text_files(self.data, "ja", "noisy"))[:50_000]
        peer, ours = (
            fresh(time_peer, "fugashi", posts)[0],
            fresh(time_peer, "monoise-py", posts, "ja")[0],
        )
        show(
            "Japanese after loading, on 50,000 posts of text/ja",
            [[peer, ours, peer / ours]],
            ["fugashi, s", "pipe, s", "× fugashi"],
        )


def draw(rows: list[list[Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, speed, _, _, err in rows:
        if err is not None:
            axes.scatter(speed, err, color="#d55e00" if name == "monoise-py" else "#0072b2")
            axes.annotate(name, (speed, err), (0, -14), textcoords="offset points", ha="center")
    axes.axhline(0, color="grey", linewidth=0.7)
    axes.set(
        xscale="log", xlabel="tokens a second, on one core", ylabel="ERR on the English dev set"
    )
    axes.margins(0.15)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    sections = ["peers", "interfaces", "command", "formats", "training", "languages", "japanese"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", default=sections, help=", ".join(sections))
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, CORES[:1])
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments.data, Path(folder), arguments.plot)
        print(f"{len(benchmark.posts):,} posts, {count(benchmark.posts):,} tokens between spaces")
        for section in arguments.sections:
            getattr(benchmark, section)()


if __name__ == "__main__":
    main()
