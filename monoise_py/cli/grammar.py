"""The command line's grammar, gathered from the commands."""

import argparse
from typing import NoReturn

from monoise_py import __version__
from monoise_py.cli import (
    evaluate,
    explain,
    impact,
    models,
    normalize,
    parse,
    suggest,
    train,
    train_parser,
)

_COMMANDS = (normalize, explain, suggest, train, evaluate, parse, train_parser, impact, models)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"monoise: {message}; see {self.prog} --help\n")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="monoise",
        description="Turn non-standard words into standard ones.",
        epilog='example: echo "social ppl r anoying" | monoise normalize',
    )
    parser.add_argument("--version", action="version", version=f"monoise {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        summary, _, examples = (module.__doc__ or "").partition("\n\n")
        command = commands.add_parser(
            module.__name__.rpartition(".")[2].replace("_", "-"),
            help=summary,
            description=summary,
            epilog=examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
