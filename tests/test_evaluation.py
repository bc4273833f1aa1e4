import json
import re
import shutil

import numpy as np
import pytest
from browser import open_page
from sklearn.metrics import cohen_kappa_score
from ufal import udpipe

from monoise_py import InputError, evaluate, impact
from monoise_py.evaluation.downstream import SentimentScorer
from monoise_py.text.tokenizer import Tokenizer

GOLD = (
    "ppl\tpeople\tshortening-vowels\nlike\tlike\nu\tyou\tother-transformation\n\n"
    "Thx\tThx\nzork\tfriend\tslang\nfor\tfor\nthe\tthe\ncolour\tcolor\tspelling-error\n"
)
PREDICTIONS = (
    "ppl\tpeople\nlike\tlike\nu\tyour\n\nThx\tthx\nzork\tzork\nfor\tfour\nthe\tthe\ncolour\tcolor\n"
)


def test_scores_of_a_predictions_file(cli, write):
    arguments = [
        "evaluate",
        write("gold.norm", GOLD),
        "--predictions",
        write("p.norm", PREDICTIONS),
        "--json",
    ]
    report = json.loads(cli(*arguments))
    assert [report[key] for key in ("err", "accuracy", "precision", "recall", "f1")] == [
        25,
        62.5,
        50,
        50,
        50,
    ]
    assert report["baselines"]["leave_as_is"]["accuracy"] == 50
    assert {
        name: (row["support"], row["recall"]) for name, row in report["categories"].items()
    } == {
        "shortening-vowels": (1, 100),
        "other-transformation": (1, 0),
        "slang": (1, 0),
        "spelling-error": (1, 100),
    }
    assert report["unrequested_changes"] == 1
    assert json.loads(cli(*arguments, "--case-sensitive"))["err"] == 0


def test_misses_are_traced_to_their_stage(write):
    report = evaluate(
        write(
            "gold.norm", GOLD + "\nsee\tsee\nur\tyou're\ttypo\nface\tface\nhouse\thouses\tmerge\n"
        )
    )
    lost = {
        name: [miss for miss, count in row.misses.items() if count]
        for name, row in report.categories.items()
    }
    assert lost == {
        "shortening-vowels": [],
        "other-transformation": [],
        "slang": ["never_proposed"],
        "spelling-error": ["held_back"],
        "typo": ["ranked_too_low"],
        "merge": ["dropped_by_shortlist"],
    }
    assert report.candidate_recall["overall"] == pytest.approx(500 / 6)
    assert report.candidate_recall["generators"]["lookup"]["alone"] == pytest.approx(400 / 6)


@pytest.mark.parametrize(
    "variant",
    ["\ufeff" + GOLD, GOLD.replace("\n", "\r\n"), GOLD.strip(), GOLD.replace("\n\n", "\n\t\n\n\n")],
)
def test_gold_files_as_people_save_them(write, en, variant):
    clean, other = evaluate(write("a.norm", GOLD), en), evaluate(write("b.norm", variant), en)
    assert (other.scores, other.categories, len(other.posts)) == (clean.scores, clean.categories, 2)


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (PREDICTIONS.replace("zork\t", "zorg\t"), "line 6: the token is 'zorg'"),
        ("ppl\tpeople\n", "ends at line 1"),
        (PREDICTIONS + "x\tx\n", "line 10"),
    ],
)
def test_predictions_with_other_tokens_are_refused(write, predictions, message):
    with pytest.raises(InputError, match=message):
        evaluate(write("gold.norm", GOLD), predictions=write("p.norm", predictions))


def test_predicted_categories_are_said_to_be_so(cli, write):
    table = cli("evaluate", write("gold.norm", "soooo\tso\ndont\tdon't\n"))
    assert "are predicted" in table and "repetition" in table and "missing-apostrophe" in table


def test_folds_score_every_token_once(toy_gold, toy_model):
    report = evaluate(toy_gold, toy_model, folds=2)
    assert len(report.outcomes) == 80 * 9 and report.err > 90


def test_comparison_is_paired(toy_gold, toy_model, write):
    unchanged = write("p.norm", re.sub(r"(?m)^([^\t\n]+)\t.*", r"\1\t\1", toy_gold.read_text()))
    better = evaluate(toy_gold, toy_model, compare=unchanged).comparison
    assert better["err"] == 0 and better["p_value"] < 0.01
    assert evaluate(toy_gold, toy_model, compare=toy_model).comparison["p_value"] == 1


def test_gold_without_blank_lines_has_honest_intervals(write, toy_text, toy_model):
    text = toy_text(60).replace("\n\n", "\n")
    gold = write("gold.norm", text)
    one_wrong = write("one.norm", text.replace("ye\tthe", "ye\tye", 1))
    some_wrong = write("some.norm", text.replace("ye\tthe", "ye\tye"))
    assert evaluate(gold, toy_model, predictions=gold, compare=one_wrong).comparison["p_value"] == 1
    report = evaluate(gold, toy_model, predictions=some_wrong)
    low, high = report.intervals["err"]
    assert low + 2 < report.err < high - 2


def test_err_is_undefined_with_nothing_to_change(cli, write, tmp_path):
    gold = write("gold.norm", "see\tsee\nppl\tppl\n")
    output = cli("evaluate", gold, "--compare", gold, "--json")
    report = json.loads(output)
    assert "NaN" not in output and report["accuracy"] == 50
    assert report["err"] is report["intervals"]["err"] is report["comparison"]["p_value"] is None
    table = cli("evaluate", gold, "--compare", gold, "--html", "report.html")
    assert re.search(r"this system +undefined +50\.00", table)
    assert "ERR is undefined" in (tmp_path / "report.html").read_text()


def test_precision_is_undefined_for_a_category_that_the_model_lacks(write, en):
    gold = write("gold.norm", "ppl\tpeople\tmine\nu\tyou\tmine\nsooo\tso\trepetition\n")
    predictions = write("p.norm", "ppl\tpeople\nu\tyour\nsooo\tso\n")
    report = evaluate(gold, en, predictions=predictions)
    scores = {name: (row.recall, row.precision) for name, row in report.categories.items()}
    assert scores == {"mine": (50, None), "repetition": (100, 100)}
    assert report.category_accuracy == 100 and "undefined" in report.to_html()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_shows_posts_as_text_and_filters_errors(cli, write, tmp_path):
    attack = "<img/src=x/onerror=document.title='owned'>"
    cli(
        "evaluate",
        write("gold.norm", f"{GOLD}{attack}\t<b>x</b>\t</style><i>\n"),
        "--html",
        "report.html",
    )
    page = (tmp_path / "report.html").read_text()
    assert not re.search("<img|<i>|<script|https?:", page)
    # The page allows no script, so the probe is added to a copy without that rule.
    probe = """<script>
      const shown = () => [...document.querySelectorAll('.row')]
        .filter(row => row.offsetHeight).map(row => row.cells[1].innerText);
      const all = shown().length;
      [...document.querySelectorAll('label')]
        .find(label => label.innerText.includes('slang')).click();
      document.title = [all, shown(), document.body.textContent.includes('<img/src')].join('|');
    </script>"""
    copy = write("probe.html", re.sub("<meta http-equiv.*", "", page) + probe)
    dom = open_page(copy, "--dump-dom")
    assert "<title>4|slang|true</title>" in dom


class CountsYou:
    def statistics(self, posts):
        return np.array([[1, post.count("you") + 2 * post.count("friend")] for post in posts])

    def metrics(self, totals):
        return {"hits": totals[1] / totals[0]}


def test_impact_with_a_scorer_of_ones_own(write):
    result = impact(write("gold.norm", GOLD), CountsYou())
    gold, automatic = result.effects["gold"], result.effects["automatic"]
    assert (gold["all"].isolation["hits"].value, gold["slang"].ablation["hits"].value) == (1.5, 1)
    assert automatic["other-transformation"].isolation["hits"] == (0.5, 0, 1)
    assert result.share.value == pytest.approx(100 / 3)
    alone = impact([["see", "u"]], CountsYou()).effects["automatic"]["all"]
    assert alone.isolation["hits"] == (1, None, None)


@pytest.fixture
def reviews(write):
    rows = [
        f"{label}\tthat was {word} {n}0\n"
        for n in range(1, 8)
        for label, word in (
            (1, "go" + "o" * (n + 1) + "d"),
            (-1, "ba" + "a" * (n + 1) + "d"),
            (0, "there"),
        )
    ]
    return write("reviews.tsv", "label\ttext\n" + "".join(rows))


def test_impact_on_sentiment(cli, reviews, tmp_path):
    result = json.loads(cli("impact", reviews, "--json", "--chart", "chart.png"))
    assert result["effects"]["automatic"]["repetition"]["isolation"]["QWK"]["low"] > 0
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_kappa_is_scikit_learns(reviews):
    gold, predicted = np.random.default_rng(0).integers(3, size=(2, 50))
    ours = SentimentScorer(reviews, Tokenizer()).metrics(np.bincount(3 * gold + predicted))["QWK"]
    assert ours == pytest.approx(100 * cohen_kappa_score(gold, predicted, weights="quadratic"))


def test_impact_on_a_udpipe_parser(cli, write):
    def tree(*words):
        rows = (
            f"{i}\t{form}\t_\t{tag}\t{tag}\t_\t{head}\t{label}\t_\tNorm={norm}\n"
            for i, (form, norm, tag, head, label) in enumerate(words, 1)
        )
        return "".join(rows) + "\n"

    def clause(subject):
        return tree((subject, "people", "NOUN", 2, "nsubj"), ("run", "run", "VERB", 0, "root"))

    others = "".join(
        tree((word, word, "ADV", 2, "advmod"), ("run", "run", "VERB", 0, "root"))
        for word in ("well", "still", "al", "pl", "xpl")
    )
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText((clause("people") + others) * 60)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    settings = "none", "iterations=3;guesser_suffix_rules=6", "iterations=4;hidden_layer=100"
    model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *settings)
    write("parser", model)
    table = cli("impact", write("test.conllu", clause("ppl") * 5), "--parser", "parser")
    assert "Raw text: LAS 50.00" in table and "gets 100% of the gold's gain" in table
    assert "Normalized: LAS 100.00" in table and "Integrated" not in table
    headless = write("headless.conllu", tree(("run", "run", "VERB", "_", "_")))
    assert "line 1: no HEAD" in cli("impact", headless, "--parser", "parser", fails=True)


def test_a_udpipe_model_that_cannot_parse_is_named(cli, write):
    empty = udpipe.Sentences()
    write("idle", udpipe.Trainer.train("morphodita_parsito", empty, empty, "none", "none", "none"))
    treebank = write("test.conllu", "1\trun\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n")
    assert "UDPipe failed with idle" in cli("impact", treebank, "--parser", "idle", fails=True)
