"""The figures that the bundled models must keep. These need the data folder."""

import random
from functools import cache
from statistics import fmean

import pytest
from measure_adaptation import DOMAIN, with_gold
from measure_damage import altered, code_lines, foreign_posts, spoiled_by_entities
from measure_english import numbers_changed, unseen
from measure_languages import (
    EDITED,
    accents_restored,
    chosen_rightly,
    edited_lines,
    false_changes,
    slips_mended,
)
from measure_parsing import DEV, TRAIN, TWEETS, from_raw_text, on_given_words

from monoise_py import Normalizer, evaluate, train, train_parser
from monoise_py.formats.gold_files import read_gold
from monoise_py.parsing.parser import Parser
from monoise_py.storage.folder import bundled_names
from monoise_py.storage.lines import Lines

TWELVE = ["da", "de", "en", "es", "hr", "iden", "it", "nl", "sl", "sr", "tr", "trde"]
ACCENTS = {"vi": 80, "es": 85, "it": 80, "de": 90, "fr": 85, "pt": 85}
NOT_YET = pytest.mark.xfail(reason="the target is not reached yet", raises=AssertionError)


@cache
def report(path, name, as_annotated=True):
    return evaluate(path, name, as_annotated=as_annotated)


def dev(data, name, as_annotated=True):
    return report(data / "gold" / name / "dev.norm", name, as_annotated)


def figure(data, name):
    if name == "mean":
        return sum(dev(data, each).err for each in TWELVE) / 12
    if name in ("en-rocs", "en-jfleg", "en-sms", "en-holbrook", "en-ewt"):
        found = report(data / "gold" / name / "dev.norm", "en", as_annotated=False)
        return found.recall if name == "en-ewt" else found.err
    if name.endswith(", cross-validated"):
        models = [Normalizer.load(each).model for each in (TWELVE if "mean" in name else ["en"])]
        return fmean(model.manifest.scores["cross_validated"]["err"] for model in models)
    if name in ("fr", "pt-reviews"):
        return report(data / "gold" / name / "dev.norm", name[:2], as_annotated=False).err
    if name == "en-owoputi":
        return report(data / "gold/en-owoputi/test.norm", "en").err
    return dev(data, name).f1 if name == "en-expand" else dev(data, name).err


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("mean", 65),
        ("fr", 35),
        ("id", 70),
        ("vi", 80),
        ("en", 73),
        ("en-rocs", 64),
        ("en-holbrook", 33),
        ("en-expand", 87),
    ],
)
def test_targets_that_are_met(data, name, target):
    assert figure(data, name) >= target


# For each figure that falls short: the target, and a floor that it must not sink below meanwhile.
SHORT = {
    "en, cross-validated": (76, 75),
    "en-jfleg": (78, 72),
    "en-ewt": (58, 49),
    "en-sms": (72, 70),
    "en-owoputi": (52, 48),
    "mean, cross-validated": (68.5, 68),
    "pt-reviews": (65, 62),
    "it": (35, 27),
    "gsw": (90, 89.5),
    "ja": (60, 55),
    "th": (52, 46),
}


@NOT_YET
@pytest.mark.parametrize("name", SHORT)
def test_targets_that_are_not_met(data, name):
    assert figure(data, name) >= SHORT[name][0]


@pytest.mark.parametrize("name", SHORT)
def test_no_figure_gets_worse(data, name):
    assert figure(data, name) >= SHORT[name][1]


def test_numbers_in_posts_stay(data, en):
    assert numbers_changed(en, unseen(data)) <= 0.5


def test_english(data):
    annotated = dev(data, "en")
    assert annotated.baselines["mfr"]["err"] == pytest.approx(61.93, abs=0.005)
    assert annotated.calibration_error <= 0.05
    assert annotated.category_accuracy >= 91
    assert (
        report(data / "gold/en-rocs/dev.norm", "en", as_annotated=False).calibration_error <= 0.07
    )


@pytest.mark.parametrize("name", [name for name in bundled_names() if name not in EDITED])
def test_edited_text_is_left_alone_and_mended(data, name):
    normalizer, lines = Normalizer.load(name), edited_lines(data, name)
    # The Thai news has so many real misspellings.
    assert false_changes(normalizer, lines) <= {"en": 0.04, "th": 0.3}.get(name, 0.15)
    assert name in ("ja", "th") or slips_mended(normalizer, lines[::4]) >= 70
    if name in ACCENTS:
        assert accents_restored(normalizer, lines[::2]) >= ACCENTS[name]


def test_auto_finds_the_language(data):
    auto = Normalizer.load("auto")
    assert fmean(chosen_rightly(auto, data, name) for name in bundled_names()) >= 94


def test_a_hundred_posts_of_a_domain_help_there_and_do_no_harm_elsewhere(data, tmp_path):
    posts = random.Random(0).sample(read_gold(data / DOMAIN / "train.norm"), 100)
    model = with_gold(posts, tmp_path)
    assert evaluate(data / DOMAIN / "dev.norm", model).err >= 58
    assert evaluate(data / "gold/en-rocs/dev.norm", model).err >= figure(data, "en-rocs") - 2
    assert false_changes(Normalizer.load(model), edited_lines(data, "en")) <= 0.05


def test_a_language_from_ten_thousand_tokens_alone(data, tmp_path):
    lines = filter(str.strip, (data / "gold/gsw/train.norm").read_text("utf-8").split("\n"))
    (tmp_path / "gold.norm").write_text("\n".join(list(lines)[:10_000]), "utf-8")
    train(tmp_path / "gold.norm", tmp_path / "model", lang="xx")
    result = evaluate(data / "gold/gsw/dev.norm", tmp_path / "model")
    assert result.err - result.baselines["mfr"]["err"] >= 10


@pytest.mark.parametrize("name", ["de", "en", "es", "nl"])
def test_code_escapes_and_other_languages_are_left_alone(data, name):
    normalizer = Normalizer.load(name)  # scripts/measure.py reads all lines, for every model
    assert altered(normalizer, code_lines()[::5]) <= 0.1
    assert altered(normalizer, foreign_posts(data, name)[::5]) <= 2
    assert spoiled_by_entities(normalizer, data / "edited" / f"{name}.txt") == 0


def quick_parser(data, lang, step, folder):
    """From part of the treebank, read once. scripts/measure_parsing.py trains it in full."""
    sentences = "".join(Lines(data / "treebanks" / TRAIN[lang])).split("\n\n")
    (folder / "part.conllu").write_text("\n\n".join(sentences[::step]) + "\n\n", "utf-8")
    return Parser(train_parser(folder / "part.conllu", folder / "parser", epochs=1))


def test_a_quick_parser_reads_tweets(data, tmp_path):
    parser = quick_parser(data, "en", 2, tmp_path)
    _, raw, normalized, integrated, *_ = on_given_words(parser, data / "treebanks" / TWEETS[0])
    assert integrated >= max(57, raw + 5, normalized - 0.5)


def test_a_quick_parser_reads_raw_japanese(data, tmp_path):
    scores = from_raw_text(quick_parser(data, "ja", 3, tmp_path), data / "treebanks" / DEV["ja"])
    assert scores["UPOS"] >= 95 and scores["LAS"] >= 82
