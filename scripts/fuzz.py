"""Fuzz one of the file readers with Atheris. Any error but an InputError is a finding.

python scripts/fuzz.py csv -max_total_time=600
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["monoise_py.formats", "monoise_py.text"]):
    from monoise_py.errors import InputError
    from monoise_py.formats import conllu, norm
    from monoise_py.formats.record import Settings
    from monoise_py.formats.stream import READERS
    from monoise_py.storage.lines import Lines
    from monoise_py.storage.word_lists import read_keep, read_replace

SEEDS = {
    "text": "c u\r\nlater",
    "tokens": " c  u\tlater\n",
    "norm": "u\tyou\tslang\npre\tpreorder\norder\t\n\t\nok\tok\n",
    "conllu": (
        "# a\n1-2\tdont\t_\t_\t_\t_\t_\t_\t_\t_\n1\tdo\t_\t_\t_\t_\t0\tx\t_\tNorm=do\n2\tnt\t"
        "_\t_\t_\t_\t1\tx\t_\tSpaceAfter=No\n\n"
    ),
    "jsonl": '{"id": 1, "text": "u \\ud83d"}\n\n{"text": null}\n',
    "csv": 'title\nid;Text\n1;"a ""b""\nc"\n\n2\n',
    "tsv": 'id\ttext\n1\t"a\nb"\n2\t"c\n3\td\n',
    "lists": "u\tyou\n\nlil wayne\tLil Wayne\n",
}


def check(name: str, path: Path) -> None:
    if name == "lists":
        read_keep(path)
        read_replace(path)
        return
    records = list(READERS[name](Lines(path), Settings()))
    # With no edit made, a line goes out for each line that came in.
    output = "".join(record.render(record.post) for record in records)
    source = "".join(Lines(path))
    assert name in ("csv", "tsv") or output.count("\n") == source.count("\n")
    assert name not in ("text", "tokens") or output == source
    if name in ("norm", "conllu"):
        list((norm if name == "norm" else conllu).read_posts(Lines(path)))
        for record in READERS[name](Lines(path), Settings()):
            record.render(record.post and [token[::-1] + " x" for token in record.post])


def main(name: str, options: list[str]) -> None:
    folder = Path(tempfile.mkdtemp())
    (folder / "corpus").mkdir()
    (folder / "corpus" / "seed").write_text(SEEDS[name], "utf-8")

    def one_input(data: bytes) -> None:
        (folder / "input").write_bytes(data)
        with suppress(InputError):
            check(name, folder / "input")

    atheris.Setup([sys.argv[0], str(folder / "corpus"), *options], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
