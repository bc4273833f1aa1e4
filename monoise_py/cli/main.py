"""The entry point."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from monoise_py.errors import MonoiseError

_SIGNALLED, _PIPE_CLOSED = 128, 141  # as a shell reports signals


def _exit_on_signals() -> list[int]:
    """Signals unwind the stack, so that drafts are removed. The list gains each one's status."""
    statuses: list[int] = []

    def stop(number: int, frame: object) -> None:
        statuses.append(_SIGNALLED + number)
        sys.exit(statuses[0])

    for number in signal.Signals:
        is_ignored = signal.getsignal(number) is signal.SIG_IGN  # as under nohup
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and not is_ignored:
            signal.signal(number, stop)
    return statuses


def main(argv: Sequence[str] | None = None) -> int:
    signalled = _exit_on_signals()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices, threads only cost time
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from monoise_py.cli.grammar import make_parser  # only now, so that Ctrl-C is quiet

        arguments = make_parser().parse_args(argv)
        arguments.run(arguments)
        sys.stdout.flush()
    except Exception as error:
        if signalled:  # an extension that is interrupted as it loads raises an error of its own
            return signalled[0]
        if not isinstance(error, MonoiseError | OSError):
            raise
        if isinstance(error, OSError):  # or Python would try the failed write again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        print("monoise:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    return 0
