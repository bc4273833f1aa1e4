"""Several columns, the report of a run, several gold files, and choosing a model for each post."""

import json
import pickle
import re
import shutil

import pytest
import spacy
from browser import open_page

from monoise_py import InputError, Normalizer, evaluate

TABLE = 'id,title,body\n1,thx,"see u, ppl"\n\n2,ok\n'


def test_several_columns(cli, write):
    both = ["--column", "title", "--column", "body"]
    assert cli("normalize", write("a.csv", TABLE), *both) == (
        'id,title,body,title_norm,body_norm\n1,thx,"see u, ppl",thanks,"see you, people"\n'
        "\n2,ok,,ok,\n"
    )
    records = write("a.jsonl", '{"title": "thx", "body": null}\n{"body": "ppl"}\n')
    assert cli("normalize", records, *both, "--new-column", "t", "--new-column", "b") == (
        '{"title": "thx", "body": null, "t": "thanks", "b": null}\n{"body": "ppl", "b": "people"}\n'
    )


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--column title --column nope", "'nope'"),
        ("--column title --column Title", "named twice"),
        ("--column title --column body --new-column a", "once for each"),
        ("--column title --model-column nope", "'nope'"),
        ("--column title --model-column body", "line .: 'see u, ppl' is no bundled model"),
        ("--column title --model-column id -m de", "leave out -m"),
    ],
)
def test_a_wrong_column_is_named(cli, write, name, arguments, message):
    content = TABLE if name == "a.csv" else '{"title": "thx", "body": "see u, ppl"}\n'
    assert re.search(
        message, cli("normalize", write(name, content), *arguments.split(), fails=True)
    )


def test_n_best_keeps_a_table_s_other_columns(cli, write):
    table = write("a.csv", "id,norm,body\n007,x,ppl\n")
    record = json.loads(cli("normalize", table, "--column", "body", "--n-best", 1))
    assert record.pop("tokens")[0]["norm"] == "people"
    assert record == {"id": "007", "norm_": "x", "text": "ppl", "norm": "people"}
    both = json.loads(cli("normalize", table, "--column", "body", "--column", "id", "--n-best", 1))
    assert (both["norm"], both["body_norm"], both["id_norm_tokens"][0]["text"]) == (
        "x",
        "people",
        "007",
    )


def test_a_replace_key_with_capitals_matches_only_those(cli, write):
    pairs = write("pairs.tsv", "IT\tinformation technology\nus\twe\nUS\tUnited States\n")
    text = write("a.txt", "ask IT if it is Us or the US")
    assert cli("normalize", text, "--replace", pairs) == (
        "ask information technology if it is We or the United States"
    )


def test_a_replaced_mark_is_not_glued_into_its_neighbours():
    assert (
        Normalizer.load(replace={"&": "and"}).normalize("rock & rock&roll") == "rock and rock&roll"
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "thx ppl\n"), ("a.csv", "text\nthx ppl\n"), ("a.norm", "thx\nppl\n\n")],
)
def test_a_report_changes_no_output(cli, write, tmp_path, name, content):
    path = write(name, content)
    assert cli("normalize", path, "--report", "r.html") == cli("normalize", path)
    assert "2 edits, in 1 of 1 posts" in (tmp_path / "r.html").read_text()
    assert "would be lost" in cli("normalize", path, "--report", path, fails=True)
    assert "its own" in cli("normalize", path, "--report", "x", "-o", "x", fails=True)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_report_in_a_browser(cli, write, tmp_path):
    posts = "ppl say <script>document.title='pwned'</script> <img src=x> ppl\nsoooo good, ppl\n"
    cli("normalize", write("<b>.txt", posts), "--report", "r.html")
    page = open_page(tmp_path / "r.html", "--dump-dom")
    assert "<title>What was changed</title>" in page and not re.search("<(script|img|b)[ >]", page)
    rows = [
        re.findall(r"<td.*?>(.*?)</td>", row, re.S)
        for row in re.findall(r'(?s)<tr class="row.*?</tr>', page)
    ]
    assert [rows[0][n] for n in (0, 2, 3, 4)] == ["3", "shortening-vowels", "ppl", "people"]
    assert len(rows) == 4 and float(rows[2][1]) <= float(rows[3][1])
    assert "<mark>soooo</mark> good" in page


def test_spacy_gets_the_text_the_confidence_and_the_category(en):
    nlp = spacy.blank("en")
    nlp.add_pipe("monoise", first=True)
    doc = nlp("Some ppl dont")
    assert doc._.monoise_text == "Some people don't"
    assert [token._.monoise_category for token in doc] == [
        None,
        "shortening-vowels",
        *["missing-apostrophe"] * 2,
    ]
    assert doc[1]._.monoise_confidence == en.analyze(doc.text)[1].confidence


def test_several_gold_files_and_a_comparison_by_category(cli, write):
    one, two = (
        write("1.norm", "ppl\tpeople\tshort\n"),
        write("2.norm", "ppl\tpeople\tshort\nzork\tfriend\tslang\n"),
    )
    assert evaluate([one, two]).mean["err"] == 75
    assert re.search(r"\nmean +75\.00", cli("evaluate", one, two))
    assert json.loads(cli("evaluate", one, two, "--json"))["mean"]["err"] == 75
    other = write("other.norm", "ppl\tppl\nzork\tfriend\n")
    assert re.search(r"\nslang +1 +0\.00 +\S+ +100\.00", cli("evaluate", two, "--compare", other))
    assert evaluate(two, compare=other).comparison["categories"]["short"]["recall"] == 0


def test_an_err_far_below_zero_hints_at_the_wrong_model(cli, write):
    assert "wrong model" in cli(
        "evaluate", write("a.norm", "thx\tthx\nppl\tppl\nzork\tfriend\n"), fails=False
    )
    assert "wrong model" not in cli("evaluate", write("b.norm", "ppl\tpeople\n"))


POSTS = {
    "thx for all the help, ppl": "en",
    "Ich komme vllt etwas später nach Hause": "de",
    "no voy a ir xq está lloviendo": "es",
    "je sais pas pk il est parti": "fr",
    "não sei se vc vai gostar disso": "pt",
    "やっぱ毎日見てるんです。": "ja",
    "วันนี้อากาศดีมากเลยค้าบ": "th",
    "nie wiem czy u nas będzie padać": None,
    "сегодня у нас очень холодно": None,
    "今天天气很好": None,
    "ok": None,
    "": None,
}


def test_auto_chooses_for_each_post_and_opens_only_what_it_needs(monkeypatch):
    auto = Normalizer.load("auto")
    assert {post: auto.model_for(post) for post in POSTS} == POSTS
    assert auto.normalize("thx for all the help, ppl") == "thanks for all the help, people"
    assert list(auto._router._opened) == ["en"]
    expected = [
        auto.for_model(name).normalize(post) if name else post for post, name in POSTS.items()
    ]
    assert list(pickle.loads(pickle.dumps(auto)).pipe([*POSTS, None])) == [*expected, None]
    assert [token.text for token in auto.analyze("сегодня у нас, холодно")][2:4] == ["нас", ","]


def test_the_model_may_come_from_a_column(cli, write):
    table = write("a.csv", "lang,text\nEN-gb,ppl\npl,thx for all the help\n,thx for all the help\n")
    assert cli("normalize", table, "--model-column", "lang").split("\n")[1:4] == [
        "EN-gb,ppl,people",
        "pl,thx for all the help,thx for all the help",
        ",thx for all the help,thanks for all the help",
    ]
    auto = Normalizer.load("auto")
    assert list(auto.pipe(["ppl", "ppl"], models=["en", "und"])) == ["people", "ppl"]
    with pytest.raises(InputError, match="no bundled model"):
        list(auto.pipe(["ppl"], models=["../my-model"]))


def test_the_choice_is_in_the_json(cli, write):
    text = write("a.txt", "thx for all the help\nok\n")
    lines = cli("normalize", text, "-m", "auto", "--to", "jsonl", "-j", 2).splitlines()
    assert [json.loads(line)["model"] for line in lines] == ["en", None]
    record = cli("normalize", write("a.jsonl", '{"text": "thx for all the help"}\n'), "-m", "auto")
    assert list(json.loads(record).values())[1:] == ["en", "thanks for all the help"]
    assert "needs one model" in cli(
        "evaluate", write("a.norm", "u\tyou\n"), "-m", "auto", fails=True
    )


def test_auto_takes_a_category_that_only_some_models_have():
    auto, german = Normalizer.load("auto", only="slang"), "Ich komme vllt etwas später nach Hause"
    assert list(auto.pipe(["i am late cuz of the ppl", german])) == [
        "i am late because of the ppl",
        german,
    ]
    with pytest.raises(InputError, match="category 'nope'"):
        Normalizer.load("auto", skip="nope")
