"""Adapt a model to your own text, or train one for a new language.

examples:
  monoise train --base en --noisy tickets.txt --glossary terms.tsv -o my-model
  monoise train gold.norm --base en -o my-model
  monoise train gold.norm --lang xx -o my-model
  monoise train --lang fi --noisy posts.txt.gz --clean news.txt -o my-model
"""

from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", nargs="*", metavar="GOLD", help="'raw TAB norm' files, or CoNLL-U with Norm=")
    add("-o", "--output", required=True, metavar="DIR", help="the model's folder")
    add("--base", metavar="MODEL", help="the model to adapt, which keeps all that it knows")
    add("--gold-only", action="store_true", help="take only the base's language resources")
    add("--glossary", metavar="FILE", help="'word TAB reading', or a table from monoise suggest")
    add("--profile", metavar="FILE", help="a language's settings and guards, in TOML")
    add("--lang", metavar="CODE", help="the language, or two as in tr+de; any code will do")
    for flag, content in (
        ("--noisy", "text like your input, a post a line"),
        ("--clean", "edited text, a sentence a line"),
        ("--words", "a standard word a line, or a word and its count"),
        ("--related", "gold data of a close language, or with other conventions"),
    ):
        add(flag, nargs="+", action="extend", default=[], metavar="FILE", help=content)
    shared.add_column(parser)
    add("--without", action="append", default=[], metavar="NAME", help="leave out a generator")
    add("--seed", type=int, default=0, metavar="N")
    shared.add_case(parser, "as in the base, or if the gold's normalized side has capitals")
    shared.add_encoding(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.training.train import train

    options = {name: value for name, value in vars(arguments).items() if name != "run"}
    options["without"] = [name for names in arguments.without for name in names.split(",")]
    result = train(**options, progress=shared.progress)
    if result.err is None:
        scores = "With no gold that changes a word, it has no score: read its edits with --report."
    else:
        scores = f"Cross-validated ERR {result.err:.2f}; MFR {result.mfr:.2f}."
    print(f"Wrote {result.folder}. {scores}")
    if result.base_err is not None:
        print(f"On the same gold, the base {arguments.base} has an ERR of {result.base_err:.2f}.")
