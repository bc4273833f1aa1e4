import bz2
import csv
import gzip
import io
import json
import lzma
import os

import conllu
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from monoise_py.formats.gold_files import read_gold
from monoise_py.formats.stream import normalize_files

TREE = (
    "# text = ppl dont go\n"
    "1\tppl\t_\tNOUN\t_\t_\t4\tnsubj\t_\t_\n"
    "2-3\tdont\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\tdo\t_\tAUX\t_\t_\t4\taux\t_\t_\n"
    "3\tnt\t_\tPART\t_\t_\t4\tadvmod\t_\tNorm=old|Note=x\n"
    "3.1\tppl\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "4\tgo\t_\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n"
    "5\t|\t_\tSYM\t_\t_\t4\tpunct\t_\t_\n\n"
)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "", ""),
        (
            "a.txt",
            "\ufeffppl\r\n\r\nx\u2028ppl\x0c\rok",
            "\ufeffpeople\r\n\r\nx\u2028people\x0c\rok",
        ),
        ("a.txt", "cafe\u0301 ppl\n", "cafe\u0301 people\n"),
        ("a.tokens", " u  can pre order\tit\n", " you  can preorder\tit\n"),
        (
            "a.norm",
            "ppl\tx\ty\r\nalot\r\n\t\r\n\r\nok",
            "ppl\tpeople\r\nalot\ta lot\r\n\t\r\n\r\nok\tok",
        ),
        (
            "a.csv",
            'id,text\n007,"ppl, ""ok""\nthx"\n\n8,\n9\n',
            'id,text,text_norm\n007,"ppl, ""ok""\nthx","people, ""ok""\nthanks"\n\n8,,\n9,,\n',
        ),
        (
            "a.csv",
            "\ufeffMy export\r\n\r\nid; TEXT\r\n1,5;ppl, ok",
            "\ufeffMy export\r\n\r\nid; TEXT;TEXT_norm\r\n1,5;ppl, ok;people, ok",
        ),
        (
            "a.tsv",
            'text\tid\n"so\t0\n"ppl said\t1\nok"\t2\n',
            'text\tid\ttext_norm\n"so\t0\t"so\n"ppl said\t1\t"people said\nok"\t2\tok"\n',
        ),
        (
            "a.tsv",
            'n\ttext\n7\t"ppl\nsize\tcost"\n',
            'n\ttext\ttext_norm\n7\t"ppl\nsize\tcost"\t"people\nsize\tcost"\n',
        ),
        pytest.param(
            "a.tsv",
            'text\n"' + "ok\n" * 300 + 'ppl"\n',
            'text\ttext_norm\n"' + "ok\n" * 300 + 'ppl"\t"' + "ok\n" * 300 + 'people"\n',
            id="a cell of many lines",
        ),
        ("a.csv", '"Your\nage",text\n9,ppl\n', '"Your\nage",text,text_norm\n9,ppl,people\n'),
        ("a.csv", 'n, "text"\n7, "ok, ppl"\n', 'n, "text",text_norm\n7, "ok, ppl","ok, people"\n'),
        ("a.csv", "n,text\n  \n7,ppl\n", "n,text,text_norm\n  \n7,ppl,people\n"),
        ("a.csv", ",kind,text\n0,text,ppl\n", ",kind,text,text_norm\n0,text,ppl,people\n"),
        (
            "a.json",
            '{"by": "u", "text": "ppl"}',
            '{"by": "u", "text": "ppl", "text_norm": "people"}',
        ),
        ("a.txt", "\ufeffcafé ppl\r\n".encode("utf-16-le"), "\ufeffcafé people\r\n"),
        ("a.tsv", "\ufefftext\nppl".encode("utf-16-be"), "\ufefftext\ttext_norm\nppl\tpeople"),
        ("a.txt", "ppl".encode("utf-32"), "\ufeffpeople"),
        ("a.txt.zst", zstandard.compress(b"ppl\n") * 2, "people\npeople\n"),
        ("a.tsv", 'id\ttext\n1\t"ppl\nok"\n', 'id\ttext\ttext_norm\n1\t"ppl\nok"\t"people\nok"\n'),
        (
            "a.jsonl",
            '{"n":1.10,"big":1e999,"Text":"ppl é"}\n\n{"Text": null}\n{"other": 1}\n'
            '{"Text":"\\ud83d ppl"}',
            '{"n":1.10,"big":1e999,"Text":"ppl é", "Text_norm": "people é"}\n\n{"Text": '
            'null, "Text_norm": null}\n{"other": 1}\n{"Text":"\\ud83d ppl", "Text_norm": '
            '"\\ud83d people"}',
        ),
    ],
)
def test_only_the_words_change(cli, write, name, content, expected):
    assert cli("normalize", write(name, content)) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"ok\ncaf\xe9\n", "line 2: not utf-8 text: name its encoding with --encoding"),
        ("a.txt.gz", gzip.compress(b"ok\n" * 99)[:-9], "cannot read"),
        ("a.txt.zst", zstandard.compress(b"see you at noon\n")[:-3], "cannot read"),
        ("a.txt", "ok\nok".encode("utf-16")[:-1], "line 2: not utf-16-le text: its byte-order"),
        ("a.csv", "Kind,text,\n\nn,by,text\n1,u,r\n", "line 3: both this line and line 1"),
        ("a.json", '[\n{"text": "u"}\n]\n', "but an array"),
        ("a.norm", "u\tyou\rr\tare\r", "carriage returns"),
        ("a.conllu", TREE.replace("\n", "\r"), "carriage returns"),
        ("a.norm", "ok\nu you\n", "line 2: spaces but no tab"),
        ("a.csv", "id,body\n1,u\n", "no column 'text'"),
        ("a.csv", 'id,text\n1,"u\n2,r\n', "line 2: not valid CSV"),
        ("a.csv", "id,text\n1,u,r\n", "line 2: 3 cells under 2"),
        ("a.csv", "text,text\nu,r\n", "2 columns are called"),
        ("a.csv", "text,text_norm\nu,r\n", "--new-column"),
        ("a.csv", "id,text\r1,u\r", "carriage returns"),
        ("a.jsonl", '{"text": "u"}\n{"text": \n', "line 2: not JSON"),
        ("a.jsonl", "[" * 100_000, "line 1: not JSON"),
        ("a.jsonl", '{"body": "u"}\n', "no field 'text'"),
        ("a.jsonl", '{"text": 3}\n', "holds no text"),
        ("a.conllu", "1\tu\t_\n", "line 1: expected a comment, or ten columns"),
        ("a.norm", "u\n\tyou\n", "line 2: the first column is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause_and_leaves_the_output_alone(
    cli, write, tmp_path, name, content, message
):
    output = write("out", "precious")
    assert message in cli("normalize", write(name, content), "-o", output, fails=True)
    assert output.read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 2


def test_conllu_gains_norms_and_keeps_the_rest(cli, write):
    output = cli("normalize", write("a.conllu", TREE))
    words = [word for word in conllu.parse(output)[0] if isinstance(word["id"], int)]
    assert [word["misc"]["Norm"] for word in words] == ["people", "do", "n't", "go", "\\p"]
    assert words[2]["misc"]["Note"] == "x"
    assert [line.split("\t")[:9] for line in output.split("\n")] == [
        line.split("\t")[:9] for line in TREE.split("\n")
    ]
    assert json.loads(cli("evaluate", write("gold.conllu", output), "--json"))["err"] == 100


def treebank(*rows):
    return "".join("\t".join([n, form, *"_______", misc]) + "\n" for n, form, misc in rows) + "\n"


def test_words_that_do_not_spell_their_token_stay(cli, write):
    tree = treebank(("1-2", "pl", "_"), ("1", "p", "_"), ("2", "pl", "_"), ("3", "thx", "_"))
    words = conllu.parse(cli("normalize", write("a.conllu", tree)))[0][1:]
    assert [word["misc"]["Norm"] for word in words] == ["p", "pl", "thanks"]


def test_a_correct_form_is_gold_unless_there_is_a_norm(write):
    tree = treebank(
        ("1", "teh", "CorrectForm=the"),
        ("2", "the", "CorrectForm=_"),
        ("3", "ppl", "CorrectForm=persons|Norm=people"),
        ("4", "_", "_"),
    )
    assert read_gold(write("a.conllu", tree))[0].norms == ["the", "", "people", "_"]


def test_zstandard_with_the_largest_window(cli, write):
    settings = zstandard.ZstdCompressionParameters(window_log=31)
    packer = zstandard.ZstdCompressor(compression_params=settings).compressobj()
    packed = packer.compress(b"ppl\n") + packer.flush()
    assert cli("normalize", write("a.txt.zst", packed)) == "people\n"


def test_gzip_output_stores_no_name_and_no_time(cli, write, tmp_path):
    cli("normalize", write("a.txt", "ppl\n"), "-o", "b.txt.gz")
    assert (tmp_path / "b.txt.gz").read_bytes()[3:8] == bytes(5)


def test_an_open_file_is_written_where_it_stands(cli, write, tmp_path):
    table = write("a.csv", "text\nppl\n")
    with open(write("log", "before\n"), "a") as log, open(table, "a") as same:
        os.symlink(f"/dev/fd/{log.fileno()}", tmp_path / "link")
        cli("normalize", write("a.txt", "ppl\n"), "-o", "link")
        assert "both input" in cli("normalize", table, "-o", f"/dev/fd/{same.fileno()}", fails=True)
    assert (tmp_path / "log").read_text() == "before\npeople\n"


@pytest.mark.parametrize(
    "content",
    [
        "lol\rppl\r",
        '"ppl"\t40\r\n',
        "ppl\narea 51\n",
        'ppl\n,\n1,000\n"\n;)\n',
        "area 51\t\ngate 9\t\nppl\n",
        "ppl\n".encode("utf-16"),
    ],
)
def test_keep_files_as_people_save_them(cli, write, content):
    keep = write("keep.txt", content)
    assert cli("normalize", write("a.txt", "ppl thx"), "--keep", keep) == "ppl thanks"


@pytest.mark.parametrize(
    "content",
    [
        "ppl 40\nlol 2\n",
        "  40 ppl\n",
        "40\tppl\n",
        "ppl,40\n",
        "lol; ppl",
        "a\nb\n" + "ppl " * 5000,
    ],
    ids=lambda value: value[:12],
)
def test_a_keep_file_with_several_entries_a_line_is_refused(cli, write, content):
    assert "write one word" in cli("normalize", "--keep", write("keep.txt", content), fails=True)


def test_a_replace_file_may_be_quoted(cli, write):
    pairs = write("pairs.tsv", '"thx"\t"""ta"""\t\r"ppl"\t"all"\r')
    assert cli("normalize", write("a.txt", "thx ppl"), "--replace", pairs) == '"ta" all'


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compression_follows_the_extension(cli, write, tmp_path, suffix, module):
    cli("normalize", write(f"a.csv.{suffix}", module.compress(b"text\nppl\n")), "-o", "b.csv.zst")
    cli("normalize", "b.csv.zst", "--new-column", "x", "--to", "text", "-o", f"c.txt.{suffix}")
    assert module.decompress((tmp_path / f"c.txt.{suffix}").read_bytes()) == b"people\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_output_has_the_encoding_of_the_input(cli, write, tmp_path, encoding):
    keep = write("keep.txt", "thx\n".encode(encoding))
    cli(
        "normalize",
        write("a.txt", "café ppl thx\n".encode(encoding)),
        "--encoding",
        encoding,
        "--keep",
        keep,
        "-o",
        "b.txt",
    )
    assert (tmp_path / "b.txt").read_text(encoding) == "café people thx\n"


def test_several_files_stay_apart(cli, write):
    assert (
        cli("normalize", write("a.txt", "ppl"), write("b.txt", "\ufeffthx\n")) == "people\nthanks\n"
    )
    assert (
        cli("normalize", write("a.norm", "ppl\n"), write("b.norm", "thx\n"))
        == "ppl\tpeople\n\nthx\tthanks\n"
    )
    assert (
        cli("normalize", write("a.csv", "text\nppl"), write("b.csv", "text\nthx\n"))
        == "text,text_norm\nppl,people\nthx,thanks\n"
    )
    assert "differs" in cli("normalize", "a.csv", write("c.csv", "id,text\n1,u\n"), fails=True)


def test_an_input_is_overwritten_only_if_nothing_is_lost(cli, write):
    text, table = write("a.txt", "ppl\n"), write("a.csv", "text\nppl\n")
    assert "both input and output" in cli("normalize", text, "-o", "./a.txt", fails=True)
    cli("normalize", table, "-o", table)
    assert (text.read_text(), table.read_text()) == ("ppl\n", "text,text_norm\nppl,people\n")


def test_no_cell_becomes_a_formula(cli, write):
    output = cli(
        "normalize",
        write("a.csv", "text\neq 1+1\n@ann hi\n"),
        "--replace",
        write("pairs.tsv", "\ufeffeq\t=\r\n\r\n"),
    )
    assert output == "text,text_norm\neq 1+1,'= 1+1\n@ann hi,@ann hi\n"


def test_a_malformed_replace_file_names_the_line(cli, write):
    assert "line 2" in cli(
        "normalize", write("a.txt", "u"), "--replace", write("pairs.tsv", "a\tb\nc d\n"), fails=True
    )


def test_n_best(cli, write):
    record = json.loads(cli("normalize", write("a.txt", "see ur face\n"), "--n-best", 2))
    token = record["tokens"][1]
    assert (record["norm"], token["start"], token["end"]) == ("see your face", 4, 6)
    assert len(token["candidates"]) == 2 and token["candidates"][0] == {
        "text": "your",
        "probability": token["confidence"],
    }
    record = json.loads(
        cli("normalize", write("a.jsonl", '{"id": 1, "text": "ppl"}\n'), "--n-best", 1)
    )
    assert (record["id"], record["text_norm"], record["text_norm_tokens"][0]["norm"]) == (
        1,
        "people",
        "people",
    )


def test_conversions(cli, write):
    path = write("a.txt", "u can pre order, ppl\n")
    assert (
        cli("normalize", path, "--to", "norm")
        == "u\tyou\ncan\tcan\npre\tpreorder\norder\t\n,\t,\nppl\tpeople\n\n"
    )
    assert cli("normalize", path, "--to", "tokens") == "you can preorder , people\n"
    assert "cannot write text as csv" in cli("normalize", path, "--to", "csv", fails=True)


@given(
    st.lists(st.lists(st.text('u ,;"\n\r=é', max_size=6), min_size=2, max_size=2), max_size=4),
    st.sampled_from(",;"),
)
def test_any_csv_keeps_its_cells(en, tmp_path, rows, delimiter):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([["text", "note"], *rows])
    (tmp_path / "in.csv").write_bytes(buffer.getvalue().encode())
    normalize_files(en, [tmp_path / "in.csv"], tmp_path / "out.csv")
    with open(tmp_path / "out.csv", newline="", encoding="utf-8") as file:
        assert list(csv.reader(file, delimiter=delimiter))[1:] == [
            [*row, en.normalize(row[0])] for row in rows
        ]
