"""The entry point."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from monoise_py import __version__
from monoise_py.cli import evaluate, explain, impact, models, normalize, train
from monoise_py.errors import MonoiseError

_COMMANDS = (normalize, explain, train, evaluate, impact, models)
_INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 130, 141, 143  # as a shell reports these signals


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"monoise: {message}; see {self.prog} --help\n")


def _parser() -> argparse.ArgumentParser:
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
            module.__name__.rpartition(".")[2],
            help=summary,
            description=summary,
            epilog=examples,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices, threads only cost time
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))  # so that drafts are removed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _parser().parse_args(argv)
        arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (MonoiseError, OSError) as error:
        if isinstance(error, OSError):  # or Python would try the failed write again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        print("monoise:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    return 0
