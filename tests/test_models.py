import configparser
import io
import json
import re
import shutil

import numpy as np
import onnx
import pytest

from monoise_py import InputError, ModelError, Normalizer, train
from monoise_py.storage.folder import BUNDLED, bundled_names, read_model, write_model

EXAMPLES = {
    "da": ("Jeg ved ikk hvad det er", "Jeg ved ikke hvad det er"),
    "de": ("Das is nich so schlimm", "Das ist nicht so schlimm"),
    "en-expand": ("lol u r right", "laughing out loud you are right"),
    "es": ("Tambien te quiero muchooo", "También te quiero mucho"),
    "fr": ("Jai pas vu pk il est deja parti", "J'ai pas vu pourquoi il est déjà parti"),
    "gsw": ("Das isch nöd guet", "Das ist nicht gut"),
    "hr": ("Ne znam sto ces reci", "Ne znam što ćeš reći"),
    "id": ("Yg penting kita udah makan, @budi", "Yang penting kita sudah makan, @budi"),
    "iden": ("Aku jg dont know", "Aku juga don't know"),
    "it": ("Non so perchè nn viene", "Non so perché non viene"),
    "ja": ("やっぱ毎日見てるんです。", "やはり毎日見ているのです。"),
    "nl": ("Ik weet het ff nie", "Ik weet het even niet"),
    "pt": ("Vc nao vai hj?", "Você não vai hoje?"),
    "sl": ("Jst sm tud doma", "Jaz sem tudi doma"),
    "sr": ("Nista nece biti", "Ništa neće biti"),
    "th": ("ชอบมากๆ ไปมั้ย", "ชอบมากๆ ไปไหม"),
    "tr": ("Bugun cok guzel", "Bugün çok güzel"),
    "trde": ("Cok guzel, ich hab Zeit", "Çok güzel, ich habe Zeit"),
    "vi": ("Mình ko đi đc.", "Mình không đi được."),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_bundled_model_reads_raw_text(name):
    text, expected = EXAMPLES[name]
    assert Normalizer.load(name).normalize(text) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("da", "Jeg så Pia og Hans i LIDL."),
        ("de", "Das war es … Aber wir kommen wieder."),
        ("de", "Er fährt morgen nach Magdebu…"),
        ("en", "The NYT and the MLB said so."),
        ("es", "Mi hija ve Peppa en casa."),
        ("hr", "Rekao je 'naš grad' i otišao."),
        ("nl", "Gisteren sprak Mirren met de pers."),
        ("tr", "Bunu McGregor ile YouTube üzerinden izledik."),
        ("th", "พิธีกรคริสไปซานฟรานซิสโก"),
        ("vi", "Buồn cười quá lol"),
        ("it", "Ho scritto a INPS ieri."),
    ],
)
def test_names_quotations_and_foreign_or_cut_off_words_stay(name, text):
    assert Normalizer.load(name).normalize(text) == text


def test_a_split_is_whole_though_the_gold_keeps_only_its_first_word():
    assert Normalizer.load("sl").normalize("tega nevem") == "tega ne vem"
    assert Normalizer.load("sl", as_annotated=True).normalize("tega nevem") == "tega ne"


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_models_hold_nothing_private(name):
    parts = read_model(name).parts
    for file in parts.files:
        if not re.search("npz|onnx", file):
            text = parts.get(file.removesuffix(".zst")).decode()
            assert not re.search(r"@\w|://\w|www\.\w|\d{7}", re.sub(r"ngram \d=\d+", "", text)), (
                file
            )


def test_sizes():
    sizes = {
        name: sum(path.stat().st_size for path in (BUNDLED / name).rglob("*.zst"))
        for name in bundled_names()
    }
    assert (
        len(sizes) == 20
        and sizes["en"] < 20e6
        and sizes["ja"] < 12e6
        and sum(sizes.values()) < 91e6
    )


def test_a_wheel_gets_every_file_of_the_models(request):
    config = configparser.ConfigParser()
    config.read(request.config.rootpath / "setup.cfg")
    patterns = config["options.package_data"]["monoise_py.resources"].split(", ")
    packed = {path for pattern in patterns for path in BUNDLED.glob(pattern)}
    assert packed.issuperset(BUNDLED.rglob("*.zst"))


@pytest.fixture
def folder(toy_model, tmp_path):
    return shutil.copytree(toy_model, tmp_path / "model")


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("ranker.onnx.zst", lambda data: data[:-5], "ranker.onnx.zst is truncated or altered"),
        (
            "language/clean.arpa.zst",
            lambda data: data[::-1],
            "clean.arpa.zst is truncated or altered",
        ),
        ("manifest.json", lambda data: data[:50], "manifest.json is truncated or altered"),
        (
            "manifest.json",
            lambda data: data.replace(b'"xx"', b'"de"'),
            "manifest.json is truncated or altered",
        ),
        (
            "manifest.json",
            lambda data: json.dumps({**json.loads(data), "format_version": 9}).encode(),
            "version 9, newer",
        ),
    ],
)
def test_damage_is_named(folder, file, change, message):
    (folder / file).write_bytes(change((folder / file).read_bytes()))
    with pytest.raises(ModelError, match=message):
        Normalizer.load(folder)


def test_nothing_outside_the_folder_is_read(folder, tmp_path):
    (folder / "lookup.json.zst").rename(tmp_path / "outside")
    with pytest.raises(ModelError, match="lookup.json.zst is missing"):
        Normalizer.load(folder)
    (folder / "lookup.json.zst").symlink_to(tmp_path / "outside")
    with pytest.raises(ModelError, match="outside its folder"):
        Normalizer.load(folder)


def pickled_array(_):
    buffer = io.BytesIO()
    np.savez(buffer, hidden=np.array([print], object))
    return buffer.getvalue()


def graph_with_outside_data(data):
    model = onnx.load_from_string(data)
    tensor = model.graph.initializer.add(
        name="extra",
        data_type=onnx.TensorProto.FLOAT,
        dims=[1],
        data_location=onnx.TensorProto.EXTERNAL,
    )
    tensor.external_data.add(key="location", value="secret.bin")
    model.graph.node[0].output[0] = "plain"
    model.graph.node.append(onnx.helper.make_node("Add", ["plain", "extra"], ["votes"]))
    return model.SerializeToString()


@pytest.mark.parametrize(
    ("part", "craft"),
    [
        ("ranker.npz", pickled_array),
        ("ranker.onnx", graph_with_outside_data),
        ("lookup.json", lambda _: b"{"),
        ("language/clean.arpa", lambda _: b"\\data\\\nx"),
    ],
)
def test_crafted_parts_with_good_checksums_are_refused(
    toy_model, tmp_path, write, monkeypatch, part, craft
):
    monkeypatch.chdir(tmp_path)
    write("secret.bin", b"\0\0\0\0")
    model = read_model(toy_model)
    model.parts.put(part, craft(model.parts.get(part)))
    write_model(model.manifest, model.parts, tmp_path / "crafted", "")
    with pytest.raises(ModelError):
        Normalizer.load(tmp_path / "crafted").normalize("ye kyng wyth a newe worde")


def test_training_replaces_a_model_and_nothing_else(folder, toy_gold, write, tmp_path):
    write("manifest.json", "{}")
    with pytest.raises(InputError, match="is not a model"):
        train(toy_gold, tmp_path, lang="xx")
    notes = write("model/notes.txt", "mine")
    with pytest.raises(InputError, match="notes.txt is no part of a model"):
        train(toy_gold, folder, lang="xx")
    notes.unlink()
    train(toy_gold, folder, base=folder)
    assert Normalizer.load(folder).normalize("ye kyng") == "the king"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["manifest.json", "model"]
