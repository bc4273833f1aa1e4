import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import monoise_py
from monoise_py import Normalizer

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=150,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent

# A toy dialect: the scribes write y for i and v for u, and shorten a few words.
NOUNS = [
    "king",
    "ship",
    "river",
    "mill",
    "bridge",
    "winter",
    "village",
    "silver",
    "hill",
    "kitchen",
    "church",
    "hunter",
    "butter",
    "summer",
    "uncle",
    "music",
]
VERBS = ["finds", "hides", "likes", "buys", "visits", "guards"]
SHORT = {
    "the": ("ye", "abbreviation"),
    "and": ("nd", "abbreviation"),
    "with": ("wth", "abbreviation"),
}


def toy_posts(count, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        one, two, three = chance.sample(NOUNS, 3)
        words = [
            "the",
            one,
            chance.choice(VERBS),
            "the",
            two,
            chance.choice(["and", "with"]),
            "a",
            three,
            ".",
        ]
        post = []
        for word in words:
            raw, category = SHORT.get(word, (word.replace("i", "y").replace("u", "v"), "spelling"))
            post.append(
                (raw, word, category) if raw != word and chance.random() < 0.7 else (word, word, "")
            )
        yield post


def as_norm(posts):
    return "".join(
        "".join("\t".join(row).rstrip("\t") + "\n" for row in post) + "\n" for post in posts
    )


@pytest.fixture(scope="session")
def toy_text():
    return lambda count, seed=0: as_norm(toy_posts(count, seed))


@pytest.fixture(scope="session")
def toy_gold(tmp_path_factory, toy_text):
    path = tmp_path_factory.mktemp("toy") / "gold.norm"
    path.write_text(toy_text(80))
    return path


@pytest.fixture(scope="session")
def toy_model(toy_gold):
    return monoise_py.train(toy_gold, toy_gold.parent / "model", lang="xx").folder


@pytest.fixture(scope="session")
def en():
    return Normalizer.load("en")


@pytest.fixture(scope="session")
def ja():
    return Normalizer.load("ja")


@pytest.fixture(scope="session")
def data():
    if "MONOISE_DATA" not in os.environ:
        pytest.skip("set MONOISE_DATA to the data folder")
    return Path(os.environ["MONOISE_DATA"])


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "monoise_py"]


@pytest.fixture(autouse=True)
def checkout_first(monkeypatch):
    """Child processes import the code under test, wherever they start."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def process(command):
    """Runs the command in a process of its own."""

    def run(*arguments, input=b"", env=(), **options):
        environment = {**os.environ, **dict(env)}
        return subprocess.run(
            [*command, *map(str, arguments)],
            input=input,
            capture_output=True,
            env=environment,
            timeout=120,
            **options,
        )

    return run


@pytest.fixture
def cli(capsysbinary, tmp_path, monkeypatch):
    """Runs the command in this process, inside a scratch folder.

    Returns its output, or its error.
    """
    from monoise_py.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsysbinary.readouterr()
        assert bool(status) == fails, err
        assert err.count(b"\n") == fails
        return (err if fails else out).decode("utf-8", "surrogateescape")

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
