"""The measurements that benchmark.py runs in processes of their own."""

import re
import tempfile
from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

import monoise_py

SYMSPELL = """from importlib.resources import files
from symspellpy import SymSpell
speller = SymSpell()
speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)"""


def peak_memory() -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def word_corrector(name: str) -> Callable[[str], str]:
    """A peer, on one lower-case token. The spell-checkers are spared all but words."""
    if name == "MFR":
        table = monoise_py.Normalizer.load().model.baseline
        return lambda word: table.get(word, [word])[0]
    if name == "pyspellchecker":
        from spellchecker import SpellChecker

        checker = SpellChecker()
        return lambda word: (word.isalpha() and checker.correction(word)) or word
    from symspellpy import Verbosity

    lookup = symspell().lookup
    return lambda word: lookup(word, Verbosity.TOP, 2, True)[0].term if word.isalpha() else word


def symspell() -> Any:
    names: dict[str, Any] = {}
    exec(SYMSPELL, names)
    return names["speller"]


def time_peer(name: str, posts: list[str], model: str = "en") -> tuple[float, float]:
    """Seconds after loading, and peak megabytes. Word-level peers get their tokens ready-made."""
    work: Any
    if name == "monoise-py":
        normalizer = monoise_py.Normalizer.load(model)
        normalizer.normalize("u r ok")
        work = normalizer.pipe(posts)
    elif name == "fugashi":
        import fugashi

        tagger = fugashi.Tagger()
        work = ([word.feature for word in tagger(post)] for post in posts)
    elif name == "symspellpy lookup_compound":
        speller = symspell()
        work = (speller.lookup_compound(post, 2) for post in posts)
    else:
        from monoise_py.text.tokenizer import Tokenizer

        split = Tokenizer().split
        work = map(word_corrector(name), [token.lower() for post in posts for token in split(post)])
    start = perf_counter()
    deque(work, 0)
    return perf_counter() - start, peak_memory()


def peer_err(name: str, gold: Path) -> float | None:
    if name == "monoise-py":
        return monoise_py.evaluate(gold).err
    if name == "symspellpy lookup_compound":  # its output cannot be aligned with the tokens
        return None
    correct = cache(word_corrector(name))
    tokens = [line.partition("\t")[0] for line in gold.read_text("utf-8").split("\n")]
    with tempfile.TemporaryDirectory() as folder:
        predictions = Path(folder, "predictions.norm")
        predictions.write_text(
            "\n".join(t and f"{t}\t{correct(t.lower())}" for t in tokens), "utf-8"
        )
        return monoise_py.evaluate(gold, predictions=predictions).err


def timed(work: Callable[[], Any]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def time_library(model: str, call: str, posts: list[str]) -> Any:
    start = perf_counter()
    normalizer = monoise_py.Normalizer.load(model)
    if call == "new words":
        split = normalizer.model.language.profile.tokenizer.split
        words = {token.lower() for post in posts for token in split(post) if token.isalpha()}
        new = sorted(word for word in words if word not in normalizer.model.precomputed)
        return len(new), timed(lambda: deque(map(normalizer.model.shortlist, new), 0))
    if call == "cold and warm":
        # Made-up words, so that every table is unpacked before the clock starts.
        normalizer.normalize(f"{posts[0]} abcdefgh ちょっとぉぉ")
        loaded = perf_counter() - start
        return (
            loaded,
            *(timed(lambda: deque(normalizer.pipe(posts[1:]), 0)) for _ in range(2)),
            peak_memory(),
        )
    if call == "pipe":
        deque(normalizer.pipe(posts), 0)
    else:
        deque(
            map(
                getattr(normalizer, call),
                map(str.split, posts) if call == "normalize_tokens" else posts,
            ),
            0,
        )
    return perf_counter() - start
