"""N-gram models, scored by KenLM."""

import locale
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import kenlm

from monoise_py.errors import ModelError

_DAMAGED = "one of the model's n-gram files is damaged: copy or train it again"
_LOCALE = Lock()


@contextmanager
def _narrow(path: Path) -> Iterator[bytes]:
    """The path as KenLM's narrow-character ``open`` must have it.

    On Windows these bytes are UTF-8, which the C runtime reads as such only in a UTF-8 locale.
    """
    name = os.fsencode(path)
    if os.name != "nt" or name.isascii():
        yield name
        return
    with _LOCALE:
        before = locale.setlocale(locale.LC_CTYPE)
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
        try:
            yield name
        finally:
            locale.setlocale(locale.LC_CTYPE, before)


def load_arpa(arpa: bytes) -> kenlm.Model:
    if not re.match(rb"\s*\\data\\", arpa):  # KenLM would map anything else as a trusted binary
        raise ModelError(_DAMAGED)
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")  # KenLM reads from files only
        path.write_bytes(arpa)
        try:
            with _narrow(path) as name:
                return kenlm.Model(name, config)
        except OSError as error:
            raise ModelError(_DAMAGED) from error
