"""Normalize files or standard input.

examples:
  echo "c u tmrw" | monoise normalize
  monoise normalize posts.txt.gz -o clean.txt.gz -j 2
  monoise normalize export.csv --column body -o clean.csv
  monoise normalize posts.txt --n-best 3 --skip slang
"""

import gc
import sys
from argparse import ArgumentParser, Namespace

from monoise_py.cli import shared
from monoise_py.progress import silent

_FORMATS = ("text", "tokens", "norm", "conllu", "jsonl", "csv", "tsv")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="plain or compressed (default: standard input)",
    )
    add("-o", "--output", default="-", metavar="FILE", help="default: standard output")
    add(
        "-f", "--format", choices=_FORMATS, help="of the input (default: by its extension, or text)"
    )
    add("--to", choices=(*_FORMATS, "fst"), help="format of the output (default: the input's)")
    add("--column", metavar="NAME", help="the column or field to read (default: text)")
    add("--new-column", metavar="NAME", help="the column or field to add (default: COLUMN_norm)")
    add("--n-best", type=int, metavar="K", help="write JSON Lines, with offsets and K candidates")
    add("-j", "--jobs", type=int, default=1, help="processes to use, or -1 for all cores")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    shared.add_normalizer(parser)


def run(arguments: Namespace) -> None:
    from monoise_py.formats.stream import normalize_files
    from monoise_py.storage.output import refuse_overwriting

    refuse_overwriting([arguments.keep, arguments.replace], arguments.output)
    # The caches hold many objects and no cycles, so frequent collections would only cost time.
    gc.set_threshold(100_000)
    if arguments.scheduler:
        import logging

        logging.disable()  # Dask logs tracebacks for the failures that are reported in one line
    at_terminal = (arguments.output == "-" and sys.stdout.isatty()) or (
        "-" in arguments.files and sys.stdin.isatty()
    )
    normalize_files(
        shared.load_normalizer(arguments, arguments.n_best),
        arguments.files,
        arguments.output,
        source=arguments.format,
        target=arguments.to,
        column=arguments.column,
        new_column=arguments.new_column,
        encoding=arguments.encoding,
        jobs=arguments.jobs,
        scheduler=arguments.scheduler,
        progress=silent if at_terminal else shared.progress,
    )
