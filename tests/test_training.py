import gzip
import json
import os
import random
import re
import stat
import subprocess
import sys
import tempfile

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from spellchecker import SpellChecker

from monoise_py import InputError, Normalizer, evaluate, train
from monoise_py.candidates.spelling import Spelling
from monoise_py.lexicon.ngrams import load_arpa
from monoise_py.ranking.forest import Forest
from monoise_py.storage.folder import read_model, write_model
from monoise_py.training.corpus import END, SPECIAL_SYMBOLS, START
from monoise_py.training.forest import to_onnx
from monoise_py.training.kneser_ney import estimate

RARE_WORDS = ("horse", "table", "candle", "forest", "monk", "sword", "bread", "cloak", "garden")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.zst")}


def test_gold_alone_teaches_words_rules_and_categories(toy_model):
    normalizer = Normalizer.load(toy_model)
    assert normalizer.normalize("Ye kyng fynds ye shyp.") == "The king finds the ship."
    assert [token.category for token in normalizer.analyze("ye kyng")] == [
        "abbreviation",
        "spelling",
    ]
    assert Normalizer.load(toy_model, only="spelling").normalize("ye kyng") == "ye king"


def test_a_few_hundred_tokens_without_blank_lines_beat_mfr(cli, write, toy_text):
    output = cli(
        "train",
        write("gold.norm", toy_text(25).replace("\n\n", "\n")),
        "--lang",
        "enm",
        "-o",
        "model",
    )
    err, mfr = map(float, re.search(r"Cross-validated ERR (\S+); MFR (\S+)\.", output).groups())
    assert err > mfr > 0


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home and temporary folder for child processes, which inherit no opt-out."""
    (folder := tmp_path / "home").mkdir()
    for name in list(os.environ):
        if name.startswith(("ORT_", "PYTHAINLP_", "XDG_")):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "TMPDIR"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_training_gives_the_same_model_and_leaves_nothing_else(
    process, toy_gold, toy_model, tmp_path, home
):
    again = tmp_path / "again"
    result = process("train", toy_gold, "--lang", "xx", "-o", again, env={"PYTHONHASHSEED": "7"})
    assert result.stderr == b""
    assert contents(again) == contents(toy_model)
    assert not list(home.iterdir())


@pytest.mark.parametrize("own", [{}, {"PYTHAINLP_READ_MODE": "1"}])
def test_normalizing_leaves_the_home_folder_and_pythainlp_s_settings_alone(home, own):
    program = (
        "import os, sys, monoise_py;"
        "monoise_py.Normalizer.load('th').normalize('ไปไหนมาค้าบ เค้าหิว');"
        "assert 'onnxruntime' in sys.modules;"
        "print(*(name for name in os.environ if name.startswith('PYTHAINLP')))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], env={**os.environ, **own})
    assert output.decode().split() == list(own)
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    "name", ["Zoë 一時", *["caf\udce9"] * (sys.platform == "linux")], ids=ascii
)
def test_the_temporary_folder_may_have_any_name(toy_model, tmp_path, monkeypatch, name):
    (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / name))
    assert Normalizer.load(toy_model).normalize("ye kyng") == "the king"
    assert not list((tmp_path / name).iterdir())


def test_a_replaced_model_keeps_its_permissions(toy_model, tmp_path):
    model, folder = read_model(toy_model), tmp_path / "model"
    write_model(model.manifest, model.parts, folder, "")
    modes = {folder: 0o750, folder / "language": 0o700, folder / "lookup.json.zst": 0o600}
    for path, mode in modes.items():
        path.chmod(mode)
    write_model(model.manifest, model.parts, folder, "")
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in modes} == modes


def test_duplicate_posts_do_not_give_away_their_answers(write, tmp_path):
    chance = random.Random(0)

    def word():
        return "".join(chance.choices("bdfgklmnprst", k=6))

    posts = [f"we\twe\nu\tyou\n{word()}\t{word()}\nnow\tnow\n.\t.\n" for _ in range(48)]
    text = "".join(f"@fan{copy}\t@fan{copy}\n{post}\n" for copy in range(4) for post in posts)
    result = train(write("gold.norm", text), tmp_path / "model", lang="xx")
    assert result.mfr == 50 and result.err <= 50
    unbroken = write("unbroken.norm", "".join(posts) * 4)
    assert evaluate(unbroken, result.folder, folds=2).baselines["mfr"]["err"] == 50


def test_raw_text_and_word_lists_reach_words_outside_the_gold(write, toy_gold, tmp_path):
    clean = "".join(
        f"the {noun} finds a {other} {n} .\n"
        for n in range(200)
        for noun in ("prince", "pilgrim")
        for other in ("fish", "ship")
    )
    noisy = "ye prynce fynds a fysh @ann_private http://secret.example/x call 555-0142-991\n" * 50
    resources = {
        "clean": write("clean.gz", gzip.compress(clean.encode())),
        "noisy": write("noisy.txt", noisy),
        "words": write("words.txt", "minister\nfish 30\n"),
    }
    folder = train(toy_gold, tmp_path / "model", lang="xx", **resources).folder
    assert (
        Normalizer.load(folder).normalize("ye pylgrym fynds a mynyster")
        == "the pilgrim finds a minister"
    )
    assert not re.search(
        b"ann_private|secret|0142", b"".join(map(zstandard.decompress, contents(folder).values()))
    )


PRIVATE = [
    "@zqann",
    "＠zqann",
    "u/zqann",
    "#zqann",
    "zqann@zqmail.example",
    "zqann.health",
    "zqann/zqbob",
    "/home/zqann/zqnotes",
    "C:\\zqann\\zqnotes",
    "sk_live_zqkey",
    "zqA7fk29Lm3x",
    "zqAbcDefGhiJkl",
    "4929 7731 8846 2207",
    "(555) 7731 - 8846",
    "7731-8846",
]


def test_private_strings_are_stored_nowhere(write, toy_text, tmp_path):
    def post(opening, text, change=lambda chunk: chunk):
        rows = "".join(f"{chunk}\t{change(chunk)}\tslang\n" for chunk in text.split())
        return f"{opening}\t{opening.title()}\n{rows}ye\tthe\n\n"

    private = "".join(
        post("see", text) + post("ask", text) + post("tell", text, lambda chunk: chunk + "x")
        for text in PRIVATE
    )
    lines = write("lines.txt", "".join(f"ask {text} now\n" for text in PRIVATE) * 5)
    folder = train(
        write("gold.norm", toy_text(30) + private + "ask\task\nher\t@zqann\tslang\n"),
        tmp_path / "model",
        lang="xx",
        noisy=lines,
        clean=lines,
        related=write("related.norm", private.replace("ye\t", "da\t")),
    ).folder
    stored = {name: zstandard.decompress(data) for name, data in contents(folder).items()}
    assert {"cases.json.zst", "categories.json.zst"} <= stored.keys()
    for name, data in stored.items():
        if not name.endswith((".npz.zst", ".onnx.zst")):
            assert not re.search(rb"(?i)zq|(?<![.\d])(4929|7731|8846|2207)", data), name


def test_a_word_that_one_post_has_unchanged_is_counted_but_not_stored(
    write, toy_model, toy_text, tmp_path
):
    rare = "ye\tthe\nzqname\tzqname\n\n" * 2 + "a\ta\nwidget\twidget\n\nye\tthe\nwidget\twidget\n"
    folder = train(
        write("gold.norm", toy_text(30) + rare), tmp_path / "m", base=toy_model, gold_only=True
    ).folder
    assert b"zqname" not in b"".join(map(zstandard.decompress, contents(folder).values()))
    model = Normalizer.load(folder).model
    assert "widget" in model.annotation.counts and "widget" not in model.baseline
    report = evaluate(write("dev.norm", "zqname\tzqname\nye\tthe\nother\tother\n"), folder)
    assert [row["tokens"] for row in report.familiarity.values()] == [2, 0, 1]


def test_gold_only_copies_the_base_s_language_and_a_generator_can_be_left_out(
    write, toy_model, toy_text, tmp_path
):
    unlabelled = re.sub(r"\t(spelling|abbreviation)", "", toy_text(40, seed=1))
    folder = train(
        write("gold.norm", unlabelled),
        tmp_path / "model",
        base=toy_model,
        gold_only=True,
        without=["prefix"],
    ).folder
    assert contents(folder / "language") == contents(toy_model / "language")
    assert "prefix" not in json.loads((folder / "manifest.json").read_text())["generators"]
    assert Normalizer.load(folder).analyze("kyng")[0].category == "spelling"


def test_related_gold_brings_replacements_but_not_the_gold_s_own_posts(write, toy_text, tmp_path):
    rare = "".join(f"a\ta\n{word[::-1]}\t{word}\n.\t.\n\n" for word in RARE_WORDS)
    gold = write("gold.norm", toy_text(40) + rare[: rare.index("a\ta\nnedrag")])
    related = write("related.norm", toy_text(40) + rare.replace(".\t.", "!\t!"))
    normalizer = Normalizer.load(train(gold, tmp_path / "model", lang="xx", related=related).folder)
    assert normalizer.normalize("a nedrag .") == "a garden ."
    assert normalizer.generators("nedrag", "garden") == ["related"]
    assert "kyng" not in normalizer.model.annotation.related.counts


def test_capitals_in_the_gold_are_learned(write, toy_text, tmp_path):
    gold = write(
        "gold.norm",
        re.sub(r"(\A|\n\n)(\w+)\tthe", r"\1\2\tThe", toy_text(60)).replace("\tking", "\tKing"),
    )
    folder = train(gold, tmp_path / "model", lang="xx").folder
    assert Normalizer.load(folder).normalize("the ship finds ye king") == "The ship finds the King"
    assert evaluate(gold, folder).signature["case_sensitive"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("u\tyou\n", "too little gold data: 1 tokens"),
        ("u\tyou\nok\tok\n\n" * 500, "not counting repeated text"),
        ("ok\tok\n" * 500, "0 of them changed"),
        ("a\ta\nu you\n", "line 2: spaces but no tab"),
        ("a\tb\tc\td\n", "line 1: 4 columns"),
        ("u\nr\n", "no token has a normalization"),
        ("", "holds no tokens"),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_gold_is_named(write, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        train(write("gold.norm", content), tmp_path / "model", lang="xx")
    assert not (tmp_path / "model").exists()


@given(
    st.lists(st.lists(st.integers(3, 8), max_size=7), min_size=1, max_size=25),
    st.integers(2, 4),
    st.sampled_from([8, 1000]),
    st.integers(1, 3),
)
def test_kneser_ney_probabilities_sum_to_one_in_kenlm(lines, order, max_ngrams, min_count):
    names = [*SPECIAL_SYMBOLS, *"abcdef"]
    lines += [[3, 4, 5]] * 30
    symbols = np.array([symbol for line in lines for symbol in (START, *line, END)])
    model = load_arpa(estimate(symbols, names, order, max_ngrams, min_count, decimals=6))
    words = [name for name in names[3:] if name in model] + ["<unk>", "</s>"]
    for line in lines[:4]:
        for length in range(len(line) + 1):
            context = " ".join(names[symbol] for symbol in line[:length])
            total = sum(
                10 ** list(model.full_scores(f"{context} {word}", eos=False))[-1][0]
                for word in words
            )
            assert total == pytest.approx(1, abs=1e-3)


def test_the_exported_forest_votes_as_scikit_learn_does():
    rows = np.random.default_rng(0).normal(size=(300, 4)).astype(np.float32)
    forest = RandomForestClassifier(10, min_samples_leaf=5, random_state=0).fit(
        rows, (rows[:, :2] > 0).sum(axis=1)
    )
    assert Forest(to_onnx(forest, [0, 1, 2])).predict(rows) == pytest.approx(
        forest.predict_proba(rows), abs=0.003
    )


@pytest.mark.parametrize(
    "word", ["teh", "becuase", "hte", "xhouse", "ouse", "frend", "wuld", "anoying"]
)
def test_spelling_finds_what_pyspellchecker_finds_at_one_edit(en, word):
    lexicon = en.model.language.lexicon
    checker = SpellChecker(distance=1)
    expected = checker.known(checker.edit_distance_1(word)) & set(lexicon.common) - {word}
    found = {text for _, text, _ in Spelling(lexicon, limit=100).propose_all([word])}
    assert expected and expected <= found
