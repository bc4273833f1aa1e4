"""The examples in the README and the docs run, and say what they print."""

import doctest
import re
from pathlib import Path

import pytest

from monoise_py import ModelError, Normalizer, train

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


ECHOES = [
    match
    for page in PAGES
    for block in blocks(page, "console")
    for match in re.findall(r'echo "(.*)" \| monoise (.*)\n([^$]*)', block)
]


@pytest.mark.parametrize(("text", "arguments", "output"), ECHOES)
def test_shell_examples(cli, write, text, arguments, output):
    assert cli(*arguments.split(), write("input", text + "\n")).strip() == output.strip()


def test_a_generator_of_ones_own(write, tmp_path, monkeypatch):
    page = ROOT / "docs/extending.md"
    write("leet.py", blocks(page, "python")[0])
    (tmp_path / "leet-1.dist-info").mkdir()
    write("leet-1.dist-info/METADATA", "Name: leet\nVersion: 1\n")
    entry_points = write(
        "leet-1.dist-info/entry_points.txt",
        blocks(page, "toml")[0].replace("project.entry-points.", "").replace('"', ""),
    )
    monkeypatch.syspath_prepend(tmp_path)

    words = [
        "state",
        "taste",
        "toast",
        "least",
        "steal",
        "table",
        "stone",
        "notes",
        "tales",
        "boast",
        "beast",
        "stale",
        "slate",
        "roast",
        "oasis",
        "salute",
        "estate",
        "isolate",
    ]
    leet = str.maketrans("aeiost", "431057")
    gold = "".join(
        f"the\tthe\n{word.translate(leet)}\t{word}\nis\tis\na\ta\n{word}\t{word}\n.\t.\n\n"
        for word in words
    )
    folder = train(
        write("gold.norm", gold),
        tmp_path / "model",
        lang="xx",
        words=write("words.txt", "\n".join([*words, "resist"])),
        without=["rules"],
    ).folder
    normalizer = Normalizer.load(folder)
    assert normalizer.normalize("the r3s1st is") == "the resist is"
    assert "leet" in normalizer.generators("r3s1st", "resist")

    entry_points.unlink()
    with pytest.raises(ModelError, match="generator 'leet'"):
        Normalizer.load(folder)
