"""Normalize files or standard input.

examples:
  echo "c u tmrw" | monoise normalize
  monoise normalize posts.txt.gz -o clean.txt.gz -j 2
  monoise normalize export.csv --column body -o clean.csv
  monoise normalize posts.txt --n-best 3 --skip slang
  monoise normalize mixed.txt -m auto --report changes.html
"""

import gc
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from monoise_py.cli import shared
from monoise_py.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    shared.add_input(parser)
    add(
        "--to", choices=(*shared.FORMATS, "fst"), help="format of the output (default: the input's)"
    )
    add(
        "--new-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field to add (default: COLUMN_norm); one for each --column",
    )
    add("--model-column", metavar="NAME", help="has each post's model or language code")
    add("--n-best", type=int, metavar="K", help="write JSON Lines, with offsets and K candidates")
    add("--report", metavar="FILE", help="also write an HTML page of what was changed")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    shared.add_normalizer(parser)


@contextmanager
def _reported(arguments: Namespace) -> Iterator[Any]:
    """What observes the run, if there is to be a report. A path that will not do fails first."""
    if arguments.report is None:
        yield None
        return
    from monoise_py.evaluation.changes import Changes
    from monoise_py.storage.output import refuse_overwriting, whole_file

    if os.path.realpath(arguments.report) == os.path.realpath(arguments.output):
        raise InputError("the report would overwrite the output: give it a file of its own")
    others = [*arguments.files, arguments.keep, arguments.replace]
    refuse_overwriting(others, arguments.report)
    names = (
        "standard input" if path == "-" else os.path.basename(path) for path in arguments.files
    )
    changes = Changes(f"{os.path.basename(arguments.model or 'en')} on {', '.join(names)}")
    with whole_file(arguments.report) as stream:
        yield changes.add
        stream.write(changes.to_html().encode("utf-8", "replace"))


def run(arguments: Namespace) -> None:
    from monoise_py.formats.stream import normalize_files
    from monoise_py.storage.output import refuse_overwriting

    if arguments.model_column is not None:
        if arguments.model not in (None, "auto"):
            raise InputError("--model-column names each post's model: leave out -m")
        arguments.model = "auto"
    refuse_overwriting([arguments.keep, arguments.replace], arguments.output)
    # The caches hold many objects and no cycles, so frequent collections would only cost time.
    gc.set_threshold(100_000)
    if arguments.scheduler:
        import logging

        logging.disable()  # Dask logs tracebacks for the failures that are reported in one line
    with _reported(arguments) as observe:
        normalize_files(
            shared.load_normalizer(arguments, arguments.n_best),
            arguments.files,
            arguments.output,
            source=arguments.format,
            target=arguments.to,
            columns=arguments.column,
            new_columns=arguments.new_column,
            model_column=arguments.model_column,
            encoding=arguments.encoding,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            progress=shared.file_progress(arguments),
            observe=observe,
        )
