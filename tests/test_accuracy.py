"""The figures that the bundled models must keep. These need the data folder."""

from functools import cache

import pytest
from measure_damage import altered, code_lines, foreign_posts, spoiled_by_entities
from measure_english import numbers_changed, unseen

from monoise_py import Normalizer, evaluate, train

TWELVE = ["da", "de", "en", "es", "hr", "iden", "it", "nl", "sl", "sr", "tr", "trde"]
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
    if name == "en, cross-validated":
        return Normalizer.load("en").model.manifest.scores["cross_validated"]["err"]
    if name == "en-owoputi":
        return report(data / "gold/en-owoputi/test.norm", "en").err
    return dev(data, name).f1 if name == "en-expand" else dev(data, name).err


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("mean", 64),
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
    "en, cross-validated": (76, 72.5),
    "en-jfleg": (78, 72),
    "en-ewt": (58, 49),
    "en-sms": (72, 70),
    "en-owoputi": (52, 48),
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


@pytest.mark.parametrize(
    "name", ["da", "de", "en", "es", "hr", "id", "it", "ja", "nl", "sl", "sr", "th", "tr", "vi"]
)
def test_edited_text_is_left_alone(data, name):
    lines = (data / "edited" / f"{name}.txt").read_text("utf-8").split("\n")
    lines = lines if name == "en" else lines[::5]  # scripts/measure.py reads them all
    tokens = [token for post in Normalizer.load(name).pipe(lines, analyze=True) for token in post]
    words = sum(any(map(str.isalnum, token.text)) for token in tokens)
    changed = sum(token.norm != token.text for token in tokens)
    assert 100 * changed / words <= (0.04 if name == "en" else 0.3)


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
