"""The figures that the bundled models must keep. These need the data folder."""

import pytest

from monoise_py import Normalizer, evaluate, train

TWELVE = ["da", "de", "en", "es", "hr", "iden", "it", "nl", "sl", "sr", "tr", "trde"]


def dev(data, name, **options):
    return evaluate(data / "gold" / name / "dev.norm", name, **options)


def test_english(data):
    annotated = dev(data, "en", as_annotated=True)
    assert annotated.err >= 73
    assert annotated.baselines["mfr"]["err"] == pytest.approx(61.93, abs=0.005)
    assert annotated.calibration_error <= 0.05
    assert annotated.category_accuracy >= 91
    assert dev(data, "en").err >= 67
    assert evaluate(data / "gold/en-owoputi/test.norm").err >= 53


def test_multilexnorm_mean(data):
    assert sum(dev(data, name, as_annotated=True).err for name in TWELVE) / 12 >= 64


@pytest.mark.parametrize(
    ("name", "floor"), [("gsw", 90), ("id", 70), ("vi", 80), ("th", 52), ("ja", 60)]
)
def test_other_languages(data, name, floor):
    assert dev(data, name, as_annotated=True).err >= floor


def test_en_expand(data):
    assert dev(data, "en-expand", as_annotated=True).f1 >= 87


@pytest.mark.parametrize(
    "name", ["da", "de", "en", "es", "hr", "id", "it", "ja", "nl", "sl", "sr", "th", "tr", "vi"]
)
def test_edited_text_is_left_alone(data, name):
    lines = (data / "edited" / f"{name}.txt").read_text("utf-8").split("\n")
    lines = lines if name == "en" else lines[::5]  # scripts/measure.py reads them all
    tokens = [token for post in Normalizer.load(name).pipe(lines, analyze=True) for token in post]
    words = sum(any(map(str.isalnum, token.text)) for token in tokens)
    assert 100 * sum(token.norm != token.text for token in tokens) / words <= (
        0.03 if name == "en" else 0.3
    )


def test_a_language_from_ten_thousand_tokens_alone(data, write, tmp_path):
    lines = [
        line
        for line in (data / "gold/gsw/train.norm").read_text("utf-8").split("\n")
        if line.strip()
    ]
    model = train(
        write("gold.norm", "\n".join(lines[:10_000])), tmp_path / "model", lang="xx"
    ).folder
    report = evaluate(data / "gold/gsw/dev.norm", model)
    assert report.err >= report.baselines["mfr"]["err"] + 10
