"""The errors that name a cause which the user can mend."""

from importlib import import_module
from typing import Any


class MonoiseError(Exception):
    """Base of this package's errors. The message is one line: the cause, and what to do."""


class InputError(MonoiseError, ValueError):
    """A file or an option cannot be used as given."""


class ModelError(MonoiseError, ValueError):
    """A model is missing, damaged or too new."""


class MissingExtraError(MonoiseError, ImportError):
    """An optional dependency is not installed."""


def require(module: str, extra: str) -> Any:
    """Import an optional dependency, or fail with the command that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the extra '{extra}' ({error}): "
            f'run pip install ".[{extra}]" in the monoise-py checkout'
        ) from error
