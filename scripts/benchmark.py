"""Speed, memory, start-up and ERR, beside other tools in the same run.

    python scripts/benchmark.py DATA [SECTION ...] [--plot docs/speed.svg] [--parsers FOLDER]

Each figure is the median of five runs, each in a new process with empty caches and no thread
settings. Seconds are CPU time, unless a row says otherwise. The posts are those of unseen/,
shuffled, with no line repeated. It needs Linux. The section "parsing" times the parsers that
measure_parsing.py has left in FOLDER.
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
from statistics import median
from typing import Any

from benchmark_jobs import SYMSPELL, peer_err, time_call, time_model, time_peer
from sources import RECIPES, text_files
from tabulate import tabulate

from monoise_py.formats.gold_files import read_gold
from monoise_py.storage.lines import Lines

COMMAND = [sys.executable, "-m", "monoise_py"]
RUNS = 5
LOOKUP, COMPOUND = "symspellpy lookup", "symspellpy lookup_compound"
# A child counts the memory that its parent had, so commands start from a small process.
MEASURE = """import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, time.perf_counter() - start)
sys.exit(bool(status))"""


def fresh(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run(*command: Any) -> tuple[float, ...]:
    """A command's CPU seconds, peak megabytes and seconds on the clock."""
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)])
    return tuple(map(float, output.split()))


def medians(jobs: dict[Any, tuple[Any, ...]], runs: int = RUNS) -> dict[Any, list[float]]:
    """A job is a function and its arguments. They take turns, so a busy spell slows all alike."""
    rounds = [{name: job[0](*job[1:]) for name, job in jobs.items()} for _ in range(runs)]
    return {n: [median(v) for v in zip(*(own[n] for own in rounds), strict=True)] for n in jobs}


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
    def __init__(self, data: Path, folder: Path, plot: Path | None, parsers: Path | None) -> None:
        self.data, self.folder, self.plot, self.parsers = data, folder, plot, parsers
        self.posts = distinct(sorted((data / "unseen").iterdir()))
        self.file = self.write("all.txt", self.posts)

    def write(self, name: str, lines: list[str]) -> Path:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return self.folder / name

    def peers(self) -> None:
        sizes = {
            "monoise-py": None,
            LOOKUP: None,
            f"{LOOKUP} behind lru_cache": None,
            COMPOUND: 2000,
            "pyspellchecker": 30,
            "MFR": None,
        }
        found = medians({n: (fresh, time_peer, n, self.posts[:size]) for n, size in sizes.items()})
        rates = {name: count(self.posts[: sizes[name]]) / found[name][0] for name in sizes}
        dev = self.data / "gold/en-rocs/dev.norm"
        rows = [
            [n, round(rates[n]), rates[n] / rates[LOOKUP], round(memory), fresh(peer_err, n, dev)]
            for n, (_, memory) in found.items()
        ]
        show("Peers, after loading", rows, ["", "tokens/s", "× lookup", "peak MB", "en-rocs ERR"])
        if self.plot:
            draw(rows, self.plot)

    def sizes(self) -> None:
        rows = []
        for size in (2000, 20_000):
            jobs = {
                name: (fresh, time_peer, name, self.posts[:size]) for name in ("monoise-py", LOOKUP)
            }
            (ours, _), (peer, _) = medians(jobs).values()
            rows.append([size, ours, peer, peer / ours])
        show("Fewer posts", rows, ["posts", "pipe, s", "lookup, s", "× lookup"])

    def interfaces(self) -> None:
        calls, sample = ("normalize", "normalize_tokens", "analyze", "pipe"), self.posts[:2000]
        jobs = {call: (fresh, time_call, call, self.posts) for call in calls}
        found = medians({**jobs, COMPOUND: (fresh, time_peer, COMPOUND, sample)})
        compound = count(sample) / found[COMPOUND][0]
        rates = {call: count(self.posts) / found[call][0] for call in calls}
        rows = [[call, round(rate), rate / compound] for call, rate in rates.items()]
        show("Interfaces, after loading", rows, ["", "tokens/s", "× lookup_compound"])

    def command(self) -> None:
        normalize = run, *COMMAND, "normalize"
        larger = distinct(text_files(self.data, "en", "noisy"))[: 6 * len(self.posts)]
        found = medians(
            {
                "loading symspellpy": (run, sys.executable, "-c", SYMSPELL),
                "one post": (*normalize, self.write("one.txt", ["social ppl r anoying"])),
                "with a new word": (*normalize, self.write("new.txt", ["ppl r annnoyying"])),
                "all posts": (*normalize, self.file),
                "six times as many": (*normalize, self.write("larger.txt", larger)),
                "the same, -j 2": (*normalize, self.folder / "larger.txt", "-j", 2),
            }
        )
        rows = [[name, *figures] for name, figures in found.items()]
        show("The command", rows, ["", "CPU s", "peak MB", "s on the clock"])

    def line(self) -> None:
        """Each model's dev posts, shuffled word by word until they make one line of 10 MB."""
        rows = []
        for name in RECIPES:
            words = [word for post in self.dev_posts(name)[0] for word in post.split()]
            text = " ".join(random.Random(0).choices(words, k=3_000_000)).encode()[:10_000_000]
            path = self.write("line.txt", [text.decode(errors="ignore")])
            rows.append([name, *run(*COMMAND, "normalize", "-m", name, "--n-best", 3, path)[:2]])
        show("One line of 10 MB with --n-best, one run each", rows, ["", "s", "peak MB"])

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
        jobs = {name: (run, *COMMAND, "normalize", "-f", name, files[name]) for name in files}
        times = {name: figures[0] for name, figures in medians(jobs).items()}
        show(
            "Formats",
            [[name, round(count(posts) / s), times["text"] / s] for name, s in times.items()],
            ["", "tokens/s", "× text"],
        )

    def training(self) -> None:
        large = self.data / "gold/en/train.norm"
        small = self.write("small.norm", large.read_text("utf-8").split("\n")[:2000])
        rows = [
            [f"{command[0]}, {size}", *run(*COMMAND, *command, gold)[:2]]
            for command in (["evaluate"], ["train", "--base", "en", "-o", self.folder / "model"])
            for size, gold in (("2,000 lines", small), ("en/train.norm", large))
        ]
        show("Evaluating, and training with --base en, one run each", rows, ["", "s", "peak MB"])

    def dev_posts(self, name: str) -> tuple[list[str], int]:
        """As raw text, and the number of their tokens."""
        gold = read_gold(self.data / "gold" / name / "dev.norm")
        joint = "" if name in ("ja", "th") else " "
        posts = [joint.join(post.raw).replace("_", " " if name == "th" else "_") for post in gold]
        return posts, sum(len(post.raw) for post in gold)

    def languages(self) -> None:
        """No other language has unseen posts, so its dev posts stand in, English too."""
        rows = []
        for name in sorted(RECIPES, key=lambda name: name != "en"):
            posts, tokens = self.dev_posts(name)
            start, cold, warm, memory = medians({name: (fresh, time_model, name, posts)})[name]
            rows.append([name, start, round(tokens / cold), round(tokens / warm), round(memory)])
        for row in rows:
            row[3:3] = [row[2] / rows[0][2]]
        show(
            "Languages, on their dev posts",
            rows,
            ["", "start, s", "tokens/s", "× en", "tokens/s again", "peak MB"],
        )

    def japanese(self) -> None:
        posts = distinct(text_files(self.data, "ja", "noisy"))[:20_000]
        jobs = {name: (fresh, time_peer, name, posts, "ja") for name in ("fugashi", "monoise-py")}
        (peer, _), (ours, _) = medians(jobs).values()
        show(
            "Japanese after loading, on 20,000 posts of text/ja",
            [[peer, ours, peer / ours]],
            ["fugashi, s", "pipe, s", "× fugashi"],
        )

    def parsing(self) -> None:
        if not self.parsers:
            return
        japanese, rows = distinct(text_files(self.data, "ja", "noisy")), []
        sample, output = self.posts[:2000], self.folder / "trees.conllu"
        compound = count(sample) / fresh(time_peer, COMPOUND, sample)[0]
        for name, posts in (("en", self.posts), ("ja", japanese)):
            for size, jobs in ((1, 1), (10_000, 1), (10_000, 2)):
                path = self.write("posts.txt", posts[:size])
                command = "parse", "--parser", self.parsers / name, path, "-o", output, "-j", jobs
                _, memory, seconds = medians({name: (run, *COMMAND, *command)}, 3)[name]
                rate = sum(line[0].isdigit() for line in Lines(output)) / seconds
                rows.append([name, size, jobs, seconds, round(rate), rate / compound, memory])
        headers = ["", "posts", "jobs", "s on the clock", "words/s", "× lookup_compound", "peak MB"]
        show("Parsing, loading included, the median of three runs", rows, headers)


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
        xscale="log", xlabel="tokens a second, on one core", ylabel="ERR on Reddit posts (en-rocs)"
    )
    axes.margins(0.15)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    sections = ["peers", "sizes", "interfaces", "command", "formats", "training"]
    sections += ["languages", "japanese", "line", "parsing"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", default=sections, help=", ".join(sections))
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--parsers", type=Path)
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.endswith("_NUM_THREADS")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(arguments.data, Path(folder), arguments.plot, arguments.parsers)
        print(f"{len(benchmark.posts):,} posts, {count(benchmark.posts):,} tokens between spaces")
        for section in arguments.sections:
            getattr(benchmark, section)()


if __name__ == "__main__":
    main()
