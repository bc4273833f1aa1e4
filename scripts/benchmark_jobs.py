"""The measurements that benchmark.py runs in processes of their own."""

import re
import tempfile
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from time import process_time
from typing import Any

import monoise_py

SYMSPELL = """from importlib.resources import files
from symspellpy import SymSpell
speller = SymSpell()
speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)"""


BARE = 10  # the megabytes of Python alone


def memory(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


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

    def correct(word: str) -> str:
        return lookup(word, Verbosity.TOP, 2, True)[0].term if word.isalpha() else word

    return lru_cache(None)(correct) if "lru_cache" in name else correct


def symspell() -> Any:
    names: dict[str, Any] = {}
    exec(SYMSPELL, names)
    return names["speller"]


def loaded(model: str, post: str = "u r ok") -> Any:
    """With made-up words, so that every table is unpacked before the clock starts."""
    normalizer = monoise_py.Normalizer.load(model)
    normalizer.normalize(f"{post} abcdefgh annnoyying ちょっとぉぉ")
    return normalizer


def time_peer(name: str, posts: list[str], model: str = "en") -> tuple[float, float]:
    """CPU seconds after loading, and peak megabytes without those of the posts and tokens.

    Word-level peers get their tokens ready-made.
    """
    work: Any
    tokens = []
    if name not in ("monoise-py", "fugashi", "symspellpy lookup_compound"):
        from monoise_py.text.tokenizer import Tokenizer

        split = Tokenizer().split
        tokens = [token.lower() for post in posts for token in split(post)]
    harness = memory("VmRSS") - BARE
    if name == "monoise-py":
        work = loaded(model).pipe(posts)
    elif name == "fugashi":
        import fugashi

        tagger = fugashi.Tagger()
        work = ([word.feature for word in tagger(post)] for post in posts)
    elif name == "symspellpy lookup_compound":
        speller = symspell()
        work = (speller.lookup_compound(post, 2) for post in posts)
    else:
        work = map(word_corrector(name), tokens)
    return timed(work), memory("VmHWM") - harness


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


def timed(work: Iterable[Any]) -> float:
    start = process_time()
    deque(work, 0)
    return process_time() - start


def time_call(call: str, posts: list[str]) -> tuple[float]:
    """CPU seconds after loading, for the English model."""
    method = getattr(loaded("en"), call)
    if call == "pipe":
        return (timed(method(posts)),)
    return (timed(map(method, map(str.split, posts) if call == "normalize_tokens" else posts)),)


def time_model(model: str, posts: list[str]) -> tuple[float, ...]:
    """CPU seconds to load, for the posts, and for them again; and peak megabytes."""
    start = process_time()
    normalizer = loaded(model, posts[0])
    loading = process_time() - start
    return loading, *(timed(normalizer.pipe(posts[1:])) for _ in range(2)), memory("VmHWM")
