"""Train a model on gold data.

examples:
  monoise train gold.norm --base en -o my-model
  monoise train gold.norm --lang xx -o my-model
  monoise train gold.norm --lang fi --noisy posts.txt.gz --clean news.txt -o my-model
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", nargs="+", metavar="GOLD", help="'raw TAB norm' files, or CoNLL-U with Norm=")
    add("-o", "--output", required=True, metavar="DIR", help="the model's folder")
    add("--base", metavar="MODEL", help="reuse this model's language resources")
    add("--lang", metavar="CODE", help="the language, or two as in tr+de; any code will do")
    for flag, content in (
        ("--noisy", "social text, a post a line"),
        ("--clean", "edited text, a sentence a line"),
        ("--words", "a standard word a line, or a word and its count"),
        ("--related", "gold data of a close language, or with other conventions"),
    ):
        add(flag, nargs="+", action="extend", default=[], metavar="FILE", help=content)
    add("--without", action="append", default=[], metavar="NAME", help="leave out a generator")
    add("--seed", type=int, default=0, metavar="N")
    shared.add_case(parser, "if the gold's normalized side has capitals")
    shared.add_encoding(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.training.train import train

    options = {name: value for name, value in vars(arguments).items() if name != "run"}
    options["without"] = [name for names in arguments.without for name in names.split(",")]
    result = train(**options, progress=shared.progress)
    print(f"Wrote {result.folder}. Cross-validated ERR {result.err:.2f}; MFR {result.mfr:.2f}.")
