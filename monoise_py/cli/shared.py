"""Options that several commands take, and their progress bars."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from monoise_py.errors import require
from monoise_py.progress import Progress, silent

if TYPE_CHECKING:
    from monoise_py.normalizer import Normalizer
    from monoise_py.parsing.parser import Parser

FORMATS = ("text", "tokens", "norm", "conllu", "jsonl", "csv", "tsv")
_OPTIONS: dict[str, dict[str, Any]] = {
    "--min-confidence": {
        "type": float,
        "default": 0.0,
        "metavar": "P",
        "help": "make only the edits with this probability or more",
    },
    "--oov-only": {"action": "store_true", "help": "change only words outside the lexicon"},
    "--keep": {"metavar": "FILE", "help": "words to leave as they are, one a line"},
    "--replace": {
        "metavar": "FILE",
        "help": "your own pairs, 'word TAB replacement' or a table from suggest",
    },
    "--protect": {
        "action": "append",
        "metavar": "REGEX",
        "help": "leave whatever this regular expression matches; may be repeated",
    },
    "--only": {
        "action": "append",
        "metavar": "CATEGORY,...",
        "help": "make only the edits of these categories or groups",
    },
    "--skip": {
        "action": "append",
        "metavar": "CATEGORY,...",
        "help": "make all edits but those of these categories or groups",
    },
    "--as-annotated": {
        "action": "store_true",
        "help": "lift the guards and follow the gold data, even into slurs",
    },
    "--emotion-tokens": {
        "action": "store_true",
        "help": "replace emoji and emoticons with <joy>, <anger> and so on",
    },
    "--number-tokens": {"action": "store_true", "help": "replace numbers with <num>"},
    "--preset": {
        "metavar": "NAME",
        "help": "'sentiment': both kinds of token, and pronunciation variations left alone",
    },
}


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="utf-8", help="of the files (default: utf-8)")


def add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="plain or compressed (default: standard input)",
    )
    add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
    add("-f", "--format", choices=FORMATS, help="of the input (default: by its extension, or text)")
    add_column(parser)
    add("-j", "--jobs", type=int, default=1, help="processes to use, or -1 for all cores")


def add_column(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field to read (default: text); may be repeated",
    )


def add_case(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--case-sensitive",
        action=BooleanOptionalAction,
        help=f"whether letter case is scored (default: {default})",
    )


def add_normalizer(
    parser: ArgumentParser,
    models: str = "a bundled model, a folder, or auto to choose one for each post (default: en)",
) -> None:
    parser.add_argument("-m", "--model", metavar="NAME_OR_DIR", help=models)
    add_encoding(parser)
    group = parser.add_argument_group("what to change")
    for flag, settings in _OPTIONS.items():
        group.add_argument(flag, **settings)


def load_normalizer(
    arguments: Namespace, n_best: int | None = None, default: str = "en"
) -> "Normalizer":
    from monoise_py.normalizer import Normalizer

    names = (flag[2:].replace("-", "_") for flag in _OPTIONS)
    options = {name: getattr(arguments, name) for name in names}
    model = default if arguments.model is None else arguments.model
    return Normalizer.load(model, encoding=arguments.encoding, n_best=n_best, **options)


def load_parser(arguments: Namespace) -> "Parser":
    require("spacy", "parse")
    from monoise_py.parsing.parser import Parser

    return Parser(arguments.parser, lambda own: load_normalizer(arguments, default=own))


def file_progress(arguments: Namespace) -> Progress:
    """None where the posts are typed or shown, since a bar would run through them."""
    is_shown = arguments.output == "-" and sys.stdout.isatty()
    return silent if is_shown or ("-" in arguments.files and sys.stdin.isatty()) else progress


def progress(items: Iterable[Any], step: str) -> Iterable[Any]:
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, step, leave=False)
