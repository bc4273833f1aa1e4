"""``monoise parse``, ``train-parser`` and ``impact --parser``, with tiny real parsers."""

import io
import json
import pickle
import re
import shutil
import subprocess
import unicodedata

import conllu
import pytest
import spacy
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from treebanks import ENGLISH, JAPANESE, sentence, treebank
from udtools import Validator

from monoise_py import train_parser
from monoise_py.formats.conllu import parse as parse_block
from monoise_py.parsing.cuts import learn_cuts
from monoise_py.parsing.parser import MAX_WORDS, Parser
from monoise_py.parsing.stream import parse_files
from monoise_py.text.tokenizer import Tokenizer

VALIDATOR = Validator("ud", 2, output=(REPORT := io.StringIO()))
PRIVATE = sentence("see/VERB/0/root ann@zq.example/X/1/obj 555-014-2999/NUM/1/obl") * 3


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    path = tmp_path_factory.mktemp("parsing") / "trees.conllu"
    path.write_text(treebank(ENGLISH, 350) + PRIVATE)
    return train_parser(path, path.parent / "parser", epochs=5)


@pytest.fixture(scope="module")
def parser(english):
    return Parser(english)


@pytest.fixture(scope="module")
def parse(parser, tmp_path_factory):
    """From a file's content to its sentences, which must be valid."""
    folder = tmp_path_factory.mktemp("parsed")

    def parse(content, name="posts.txt", parser=parser):
        (folder / name).write_bytes(content.encode())
        parse_files(parser, [folder / name], folder / "out.conllu")
        return checked((folder / "out.conllu").read_bytes().decode())

    return parse


def checked(output):
    state = VALIDATOR.validate_file_handle(io.StringIO(output, newline=None))
    assert state.passed(), f"{REPORT.getvalue()[-1000:]}{output}"
    return conllu.parse(output)


def arcs(tree):
    """Each word's tag, relation and head's form."""
    words = tree.filter(id=lambda number: isinstance(number, int))
    forms = [None, *(word["form"] for word in words)]
    return {w["form"]: (w["upos"], w["deprel"], forms[w["head"]]) for w in words}


def norms(tree):
    return [(word["form"], word["misc"]["Norm"] or "") for word in tree]


def test_a_post_is_parsed_on_its_own_tokens_as_if_it_were_standard(cli, write, english):
    (tree,) = checked(cli("parse", "--parser", english, write("a.txt", "u dont kno ppl\n")))
    assert tree.metadata == {"newdoc id": "1", "sent_id": "1-1", "text": "u dont kno ppl"}
    assert norms(tree) == [
        ("u", "you"),
        ("do", "do"),
        ("nt", "n't"),
        ("kno", "know"),
        ("ppl", "people"),
    ]
    assert arcs(tree) == {
        "u": ("PRON", "nsubj", "kno"),
        "do": ("AUX", "aux", "kno"),
        "nt": ("PART", "advmod", "kno"),
        "kno": ("VERB", "root", None),
        "ppl": ("NOUN", "obj", "kno"),
    }


def test_splits_and_merges_shift_no_token(parse):
    words = [pair for tree in parse("thx alot for the pre order\n") for pair in norms(tree)]
    assert words[1] == ("alot", "a lot") and words[-2:] == [("pre", "preorder"), ("order", "")]


def test_words_are_cut_as_the_treebank_cuts_them(parse):
    trees = parse("the zebra’s dog wasn&#39;t late\nur so funny\nI don&#39;t know\n")
    forms = [word["form"] for tree in trees for word in tree]
    assert forms[1:3] == ["zebra", "’s"] and forms[-3:-1] == ["do", "n&#39;t"]
    assert [("u", "you"), ("r", "'re")] in [norms(tree)[:2] for tree in trees]


def test_hyphens_and_abbreviations_follow_the_treebank():
    pairs = ("well known", "long term", "high end", "part time")
    words = [f"+{a}/X/0/root +-/X/1/dep {b}/X/1/dep Dr./X/1/dep" for a, b in map(str.split, pairs)]
    blocks = (sentence(own).splitlines()[:-1] for own in words)
    cuts = learn_cuts((parse_block(None, 1, block) for block in blocks), Tokenizer())
    assert cuts.cut("Sky-high", "Sky-high") == ["Sky", "-", "high"] and "Dr ." in cuts.joined
    assert cuts.cut("xray", "x-ray") == ["xray"]
    assert cuts.cut("555-014-2999", "555-014-2999") == ["555-014-2999"]


def test_a_post_has_several_sentences_and_keeps_its_number(parse):
    trees = parse("\nppl r gr8! I see the dog.\n")
    assert [(t.metadata["sent_id"], t.metadata["text"]) for t in trees] == [
        ("2-1", "ppl r gr8!"),
        ("2-2", "I see the dog."),
    ]


def test_the_conventions_of_tweebank(parse):
    (tree,) = parse("RT @ann: @bob we love the movie 😂 :) (^_^) #fun http://example.com/a\n")
    found = arcs(tree)
    assert found["@ann"] == ("X", "discourse", "RT") and found[":"] == ("PUNCT", "punct", "RT")
    assert found["@bob"] == ("PROPN", "vocative", "love")
    assert found["RT"] == found["#fun"] == ("X", "discourse", "love")
    assert found["😂"] == found[":)"] == found["(^_^)"] == ("SYM", "discourse", "love")
    assert found["http://example.com/a"] == ("X", "list", "love")


def test_any_run_of_stops_is_punctuation(parse):
    trees = parse("the ?????? is great\nI see the ・・・\nwe ,,,, the dog\n")
    marks = [word for tree in trees for word in tree if not word["form"].isalpha()]
    assert [word["upos"] for word in marks] == ["PUNCT"] * 3


def test_a_handle_may_be_part_of_the_sentence(parse):
    one, other = parse("I see you with @ann.\n@bob is great.\n")
    assert arcs(one)["@ann"] == ("PROPN", "obl", "see")
    assert arcs(other)["@bob"] == ("PROPN", "nsubj", "great")


def test_japanese_follows_its_own_conventions(parse, write, tmp_path):
    train_parser(write("ja.conllu", treebank(JAPANESE, 100)), tmp_path / "ja", epochs=3)
    post = "@ann 私は映画を見る(´；ω；｀)🐼🐼 #映画の日 https://example.com/a\n"
    (tree,) = parse(post, parser=Parser(tmp_path / "ja"))
    found = arcs(tree)
    assert found["映画"] == ("NOUN", "obj", "見る") and found["@ann"][:2] == ("PROPN", "vocative")
    assert found["(´；ω；｀)"] == found["🐼"] == ("SYM", "dep", "見る")
    assert found["https://example.com/a"] == ("X", "dep", "見る")
    assert (
        found["#映画の日"] == ("X", "discourse", "見る") and tree.metadata["text"] == post.strip()
    )


def test_words_that_spell_no_token_get_a_range(parse, write, tmp_path):
    words = "vengo/VERB/0/root de/ADP/4/case el/DET/4/det parque/NOUN/1/obl"
    trees = sentence(words).replace("2\tde", "2-3\tdel" + "\t_" * 8 + "\n2\tde") * 5
    train_parser(write("es.conllu", trees), tmp_path / "es", model="es", epochs=1)
    trees = parse("Del parque vengo (del)\n", parser=Parser(tmp_path / "es"))
    forms = [word["form"] for tree in trees for word in tree]
    assert forms == ["Del", "De", "el", "parque", "vengo", "(", "del", "de", "el", ")"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeffppl r gr8\r\n"),
        ("a.tokens", "ppl r gr8\n\n"),
        ("a.norm", "ppl\tx\nr\tx\ngr8\tx\n"),
        ("a.csv", 'id;text\n1;"ppl r\ngr8"\n'),
        ("a.tsv", "id\ttext\n1\tppl r gr8\n"),
        ("a.jsonl", '{"text": "ppl  r gr8"}\n{"text": null}\n'),
        ("a.conllu", sentence("ppl/_/_/_ r/_/_/_ gr8/_/_/_")),
        ("a.conllu", sentence("ppl/_/_/_ r/_/_/_ +gr8/_/_/_").replace("=No", "=\\n")),
        ("a.conllu", sentence("ppl/_/_/_ r/_/_/_ +gr8/_/_/_").replace("\n", " \r\n")),
    ],
)
def test_every_format_gives_the_same_tree(parse, name, content):
    (tree,) = parse(content, name)
    assert arcs(tree)["ppl"] == ("NOUN", "nsubj", "gr8") and norms(tree)[1] == ("r", "are")


def test_a_treebank_keeps_its_sentences_and_its_other_columns(parse):
    text = "# sent_id = a\n# note\n" + sentence(
        "ppl/X/0/root r/X/1/dep +gr8/X/1/dep !/X/1/dep +do/X/1/dep nt/X/1/dep"
    )
    text = text.replace(
        "ppl\t_\tX\t_\t_\t0\troot\t_", "ppl\tperson\tX\tNNS\tNumber=Plur\t0\troot\t0:root"
    )
    text = text.replace("5\tdo", "4.1\tis" + "\t_" * 8 + "\n5-6\tdont" + "\t_" * 8 + "\n5\tdo")
    (tree,) = parse(text.replace("dep\t_\tSpaceAfter=No\n6", "dep\t_\t_\n6"), "a.conllu")
    assert (tree.metadata["sent_id"], tree.metadata["text"]) == ("a", "ppl r gr8! dont")
    first = tree[0]
    assert (first["lemma"], first["xpos"], first["feats"]) == ("person", "NNS", {"Number": "Plur"})
    assert first["upos"] == "NOUN" and tree[-1]["misc"]["Norm"] == "n't"


PIECES = ["u", "ppl", "dont", "r", "RT", "@a", "#b", ":", ".", "!", "😂", "http://a.co", "|", "_"]
PIECES += [" ", " ", " ", "\n", "\t", "\u0338", "=", "e\u0301", "&#39;", "'s", "\ud800", "(^_^)"]


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join), min_size=8))
def test_any_post_gives_valid_trees_with_all_of_its_text(parse, posts):
    trees = parse("".join(json.dumps({"text": post}) + "\n" for post in posts), "a.jsonl")

    def letters(texts):
        text = re.sub("[\ud800-\udfff\ufffd]", "□", "".join(texts))
        return sorted(unicodedata.normalize("NFD", "".join(text.split())))

    assert letters(tree.metadata["text"] for tree in trees) == letters(posts)


@pytest.mark.parametrize("name", ["a.txt", "a.conllu"])
def test_a_very_long_post_is_parsed_in_pieces(parse, name):
    words = ["ppl", "r", "gr8"] * MAX_WORDS
    content = " ".join(words) if name == "a.txt" else sentence("/_/_/_ ".join([*words, ""]))
    assert [word["form"] for tree in parse(content, name) for word in tree] == words


def test_new_words_take_no_memory_for_good(parse, parser):
    before = len(parser._nlp.vocab.strings)
    parse("".join(f"I see the zq{number}x.\n" for number in range(300)))
    assert len(parser._nlp.vocab.strings) < before + 20


def test_two_jobs_give_the_same_output(cli, process, write, english):
    posts = write("a.txt", "".join(f"@u{n} ppl r gr8! i see {n} dogs lol\n" for n in range(60)))
    result = process("parse", "--parser", english, posts, "-j", 2)
    assert (result.stdout.decode(), result.stderr) == (
        cli("parse", "--parser", english, posts),
        b"",
    )


def test_a_line_is_answered_before_the_input_ends(command, english):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*command, "parse", "--parser", english], **pipes) as child:
        child.stdin.write(b"ppl r gr8\n")
        child.stdin.flush()
        assert child.stdout.readline() == b"# newdoc id = 1\n"
        child.stdin.close()


def test_the_options_of_normalizing_apply(cli, write, english):
    arguments = "parse", "--parser", english, write("a.txt", "ppl r gr8\n")
    output = cli(*arguments, "--keep", write("keep.txt", "ppl\n"))
    assert "Norm=ppl" in output and "Norm=are" in output


def test_spacy_opens_the_folder(english):
    nlp = spacy.load(english)
    doc = nlp("@ann ppl r gr8")
    assert [(t.norm_, t.pos_, t.dep_) for t in doc][:2] == [
        ("@ann", "PROPN", "vocative"),
        ("people", "NOUN", "nsubj"),
    ]
    assert [t.dep_ for t in pickle.loads(pickle.dumps(nlp))(doc.text)] == [t.dep_ for t in doc]
    assert len(nlp("")) == 0 and nlp.vocab.vectors.attr == spacy.attrs.LOWER


def test_a_parser_holds_no_address_or_phone_number(english):
    files = b"".join(path.read_bytes() for path in english.rglob("*") if path.is_file())
    assert b"zq.example" not in files and b"014-2999" not in files


def test_impact_reports_four_versions(cli, write, english):
    words = "u/PRON/2/nsubj/you c/VERB/0/root/see da/DET/4/det/the pic/NOUN/2/obj/picture"
    gold = write("gold.conllu", sentence(words) * 3)
    result = json.loads(cli("impact", gold, "--parser", english, "--json"))
    scores = {name: own["LAS"] for name, own in result["scores"].items()}
    assert list(scores) == ["raw", "normalized", "integrated", "gold"]
    assert scores["integrated"] == scores["gold"] == 100 and result["raw"]["LAS"] == scores["raw"]
    assert result["integration"]["LAS"]["value"] == 100 - scores["normalized"]
    assert "Integrated against normalized: LAS" in cli("impact", gold, "--parser", english)


def test_training_repeats_itself_and_learns_from_raw_text(cli, write, toy_model, tmp_path):
    trees, text = write("a.conllu", treebank(ENGLISH, 7)), write("a.txt", "ye kyng rode\n" * 50)

    def files(*more):
        cli("train-parser", trees, "-m", toy_model, "-o", "out", "--epochs", 1, *more)
        return {path: path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()}

    assert files() == files() != files("--text", text)
    assert len(spacy.load(tmp_path / "out").vocab.vectors) >= 3
    assert "Norm=king" in cli("parse", "--parser", "out", text)


@pytest.mark.parametrize(
    ("trees", "cause"),
    [
        ("", "has no sentences"),
        ("just some text\n", "line 1: expected a comment, or ten columns"),
        (sentence("a/X/0/root b/X/_/dep"), "line 2: HEAD is '_'"),
        (sentence("a/X/0/root b/X/3/dep"), "line 2: HEAD is '3'"),
        (sentence("a/X/2/dep b/X/1/dep"), "go round in a cycle"),
        (sentence("a/NN/0/root"), "'NN' is no tag"),
        (sentence("a/X/0/root b/X/1/dobj"), "'dobj' is no relation"),
        (sentence("a/_/0/root b/_/1/dep"), "no UPOS tags"),
        (
            sentence("minä/PRON/2/nsubj olen/VERB/0/root täällä/ADV/2/advmod"),
            "name a model with -m",
        ),
    ],
)
def test_a_bad_treebank_is_named(cli, write, tmp_path, trees, cause):
    assert cause in cli("train-parser", write("a.conllu", trees), "-o", "out", fails=True)
    assert not (tmp_path / "out").exists()


def test_training_replaces_nothing_but_a_parser(cli, write, english, toy_model, tmp_path):
    trees = write("a.conllu", treebank(ENGLISH, 7))
    assert "is not a parser" in cli("train-parser", trees, "-o", toy_model, fails=True)
    shutil.copytree(english, tmp_path / "old")
    write("old/notes.txt", "mine")
    assert "no part of a parser" in cli("train-parser", trees, "-o", "old", fails=True)


def test_a_wrong_parser_or_model_is_named(cli, write, english, toy_model, tmp_path):
    posts = write("a.txt", "ppl\n")

    def error(folder, *more):
        return cli("parse", "--parser", folder, posts, *more, fails=True)

    assert "is not a parser" in error("nowhere") and "is not a parser" in error(toy_model)
    assert "is for en, and the model for de" in error(english, "-m", "de")
    assert "needs one model" in error(english, "-m", "auto")
    assert "both input and output" in error(english, "-o", posts)
    shutil.copytree(english, tmp_path / "copy")
    write("copy/parser/model", b"\x85")
    assert "is damaged" in error("copy")
    write("copy/parser.json", '{"format_version": 99}')
    assert "upgrade monoise-py" in error("copy")
