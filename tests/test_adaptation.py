"""A user's path with their own text: suggest, correct, train and check."""

import csv
import io
import itertools
import random
import re

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from monoise_py import InputError, Normalizer, evaluate, suggest, train
from monoise_py.storage.word_lists import read_replace
from monoise_py.suggestions import Suggestion, as_table

ACTIONS = ["replace", "inspect", "grease", "tighten", "clean"]
PARTS = ["cylinder", "bearing", "frobulator", "gearbox", "spindle", "zorbex", "nozzle"]
PLACES = ["on crane", "at winch", "in hopper", "near boiler"]
SHORT = {"replace": "REP", "cylinder": "cyl", "bearing": "brg", "left hand": "L/H"}
SHORT |= {"park brake": "p/brake"}
ORDINARY = {
    "social ppl r anoying": "social people are annoying",
    "i think its too late to get a reciept": "i think it's too late to get a receipt",
    "she said that the rep would call us back after the weekend": None,
}


def orders(count):
    """Work orders, as pairs of what is written and what is meant."""
    chance = random.Random(0)
    combinations = list(
        itertools.product(ACTIONS, ["left hand", "park brake", "rear"], PARTS, PLACES)
    )
    for *words, place in chance.sample(combinations, count):
        pairs = [(SHORT[w] if w in SHORT and chance.random() < 0.8 else w, w) for w in words]
        yield [
            (word, word if raw == norm else norm)
            for raw, norm in [*pairs, (place, place)]
            for word in raw.split()
        ]


def as_gold(posts):
    return "".join("".join(f"{raw}\t{norm}\n" for raw, norm in post) + "\n" for post in posts)


@pytest.fixture(scope="module")
def here(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    rare = [("ask", "ask"), ("Zqname", "Zqname"), ("at", "at"), ("zq@zq.example", "mail")]
    (folder / "gold.norm").write_text(as_gold([*orders(60), rare]))
    lines = [" ".join(raw for raw, _ in post) for post in [*orders(300), rare]]
    (folder / "raw.txt").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def from_gold(here):
    return train(here / "gold.norm", here / "from-gold", base="en")


@pytest.fixture(scope="module")
def from_text(here):
    glossary = {"cyl": "cylinder", "brg": "bearing", "assy": "assembly", "k8s": "Kubernetes"}
    glossary["IT"] = "the help desk"
    return train(None, here / "from-text", base="en", noisy=here / "raw.txt", glossary=glossary)


def test_the_base_keeps_what_it_knew(from_gold, from_text):
    for result in (from_gold, from_text):
        normalizer = Normalizer.load(result.folder)
        for text, expected in ORDINARY.items():
            assert normalizer.normalize(text) == (expected or text)
        assert normalizer.normalize("pls grease cyl tmrw") == "please grease cylinder tomorrow"


def test_annotations_win_over_the_guards_but_do_not_reach_into_code(from_gold):
    normalize = Normalizer.load(from_gold.folder).normalize
    assert normalize("grease L/H p/brake") == "grease left hand park brake"
    assert normalize("clean and REP rear cyl").lower() == "clean and replace rear cylinder"
    assert normalize("clean cyl.id and f(cyl) `cyl`") == "clean cyl.id and f(cyl) `cyl`"
    assert Normalizer.load(from_gold.folder, keep=["cyl"]).normalize("clean cyl") == "clean cyl"


def test_the_scores_are_those_of_both_models_on_the_gold(from_gold, from_text, here):
    assert from_gold.base_err == pytest.approx(evaluate(here / "gold.norm", "en").err, abs=0.01)
    assert from_gold.err > 90 > from_gold.base_err
    assert (from_text.err, from_text.mfr, from_text.base_err) == (None, None, None)


def test_raw_text_teaches_jargon_and_its_typos(from_text, en):
    normalize = Normalizer.load(from_text.folder).normalize
    assert normalize("inspect rear frobulator at winch") == "inspect rear frobulator at winch"
    assert normalize("inspect rear frobulaotr at winch") == "inspect rear frobulator at winch"
    assert normalize("we bought a new frobluator today") == "we bought a new frobulator today"
    assert "frobulator" not in en.normalize("inspect rear frobulaotr at winch")


def test_the_glossary_carries_over_to_plurals_and_possessives(from_text):
    normalize = Normalizer.load(from_text.folder).normalize
    assert normalize("two cyls, the brg's seal, assys") == (
        "two cylinders, the bearing's seal, assemblies"
    )
    assert normalize("it runs on k8s") == "it runs on Kubernetes"
    assert normalize("inspect it on crane or ask IT") == "inspect it on crane or ask the help desk"


def test_nothing_that_one_post_has_is_stored(from_gold, from_text):
    for result in (from_gold, from_text):
        for path in result.folder.glob("domain1/**/*.zst"):
            assert not re.search(
                rb"(?i)zqname|zq\.example", zstandard.decompress(path.read_bytes())
            )


def test_a_few_lines_are_enough_and_a_model_can_be_adapted_again(cli, write, from_text):
    gold = write("few.norm", "the\tthe\nwdgt\twidget\nngr\tnigger\n")
    output = cli("train", gold, "--base", from_text.folder, "-o", "again")
    assert re.search(r"Cross-validated ERR .*\n.*the base .* has an ERR of", output)
    text = write("text.txt", "the wdgt and cyl, thx ngr")
    assert cli("normalize", "-m", "again", text) == "the widget and cylinder, thanks ngr"


def test_the_gold_teaches_what_becomes_of_a_mark_between_words(write, tmp_path):
    posts = [
        [(f"{one}&{two}", f"{one} and {two}"), ("&", "and")]
        for one, two in itertools.pairwise(ACTIONS)
    ]
    normalizer = Normalizer.load(
        train(write("a.norm", as_gold(posts)), tmp_path / "m", base="en").folder
    )
    assert normalizer.normalize("clean&inspect") == "clean and inspect"
    assert normalizer.normalize_tokens(["clean", "&", "inspect"]) == ["clean", "and", "inspect"]


def test_a_model_of_format_1_can_be_a_base(tmp_path, request):
    base = min((request.path.parent / "cases/format-1").glob("*/manifest.json")).parent
    folder = train(None, tmp_path / "own", base=base, glossary={"wdgt": "widget"}).folder
    assert Normalizer.load(folder).normalize("wdgt") == "widget"


def test_the_suggested_table_is_valid_for_replacing_and_training(cli, here, write):
    cli("suggest", here / "raw.txt", "-o", "terms.tsv")
    with open("terms.tsv", newline="") as file:
        rows = {row["word"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert {"cyl", "brg", "l/h", "p/brake", "frobulator"} <= rows.keys()
    assert not {"replace", "crane", "zq@zq.example"} & rows.keys()
    assert int(rows["cyl"]["count"]) == (here / "raw.txt").read_text().split().count("cyl")
    assert "cyl" in rows["cyl"]["example"].split() and "cylinder" in str(rows["cyl"].values())
    assert "may hold your corrections" in cli(
        "suggest", here / "raw.txt", "-o", "terms.tsv", fails=True
    )

    rows["brg"]["reading"], rows["p/brake"]["reading"], rows["cyl"]["reading"] = (
        "bearing",
        "park brake",
        "",
    )
    saved = io.StringIO()  # as a German spreadsheet saves it, with the columns moved
    writer = csv.DictWriter(saved, list(reversed(rows["cyl"])), delimiter=";")
    writer.writeheader()
    writer.writerows(rows.values())
    table, text = (
        write("terms.csv", "\ufeffMy terms\r\n" + saved.getvalue()),
        write("a.txt", "p/brake brg cyl"),
    )
    assert cli("normalize", text, "--replace", table) == "park brake bearing cyl"
    assert "no score" in cli("train", "--base", "en", "--glossary", table, "-o", "model")
    assert cli("normalize", text, "-m", "model") == "park brake bearing cyl"


def test_suggest_reads_tables_and_gives_the_model_s_readings(cli, write):
    table = write("a.csv", "id,body,body_norm\n1,see u tmrw,x\n2,tmrw then,y\n3,tmrw,z\n")
    first = cli("suggest", table, "--column", "body").splitlines()[1].split("\t")
    assert first[:3] == ["tmrw", "tomorrow", "3"] and first[4] == "see u tmrw"
    assert [row.word for row in suggest(["thx thx ppl", None], top=1)] == ["thx"]


CELLS = st.text("'=+-@ab1/e.\" ,;\t", min_size=1, max_size=6).filter(lambda s: s == s.strip())


@given(CELLS, CELLS, st.sampled_from("\t,"))
def test_text_stays_text_in_the_table_and_comes_back(tmp_path, word, reading, delimiter):
    table = as_table([Suggestion(word, reading, 1, 0.5, "=1+1", ["@a"])], delimiter)
    _, cells = csv.reader(io.StringIO(table), delimiter=delimiter)
    for cell in (*cells[:2], *cells[4:]):
        assert cell[0] not in "=+-@" and not re.fullmatch(r"[\d/.]*\d(e\d)?", cell)
    (tmp_path / "table").write_text(table)
    assert read_replace(tmp_path / "table") == {word: reading}


def test_a_language_with_no_gold_and_a_profile_of_one_s_own(cli, write):
    chance = random.Random(0)
    words = [*PARTS, *ACTIONS, "sméagol", "crane", "winch", "hopper", "boiler", "grobnik"]
    clean = "".join(" ".join(chance.choices(words, k=7)) + " .\n" for _ in range(2500))
    profile = write("xx.toml", "slurs = ['grobnik']\nbeam_size = 4\n")
    cli(
        "train",
        "--lang",
        "xx",
        "--clean",
        write("clean.txt", clean),
        "--profile",
        profile,
        "-o",
        "m",
    )
    profile.unlink()
    normalizer = Normalizer.load("m")
    assert normalizer.normalize("clean crane spindel grobnk") == "clean crane spindle grobnk"
    assert normalizer.model.language.profile.beam_size == 4
    assert Normalizer.load("m", as_annotated=True).normalize("clean grobnk") == "clean grobnik"


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ("slur = ['a']", "'slur', which is unknown"),
        ("slurs = 'a'", "must be list"),
        ("slurs = ['(']", "cannot be read"),
        ("beam_size = 0", "above 0"),
        ("beam_size = ", "no profile in TOML"),
        ("extends = 'xx'", "has no profile"),
        ("beam_size = 2", "can only add to the guards"),
    ],
)
def test_a_wrong_profile_is_named(write, tmp_path, profile, message):
    with pytest.raises(InputError, match=message):
        train(
            None, tmp_path / "m", base="en", glossary={"a": "b"}, profile=write("p.toml", profile)
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"base": "en"}, "nothing to learn from"),
        ({"lang": "xx"}, "needs edited text"),
        ({"base": "en", "gold_only": True}, "needs a gold file"),
        ({"base": "en", "glossary": {"home": "https://a.example/b"}}, "give it to --replace"),
    ],
)
def test_what_cannot_be_trained_is_named(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        train(None, tmp_path / "model", **options)
    assert not (tmp_path / "model").exists()
