"""N-gram models, scored by KenLM."""

import os
import re
import tempfile
import threading
from pathlib import Path

import kenlm

from monoise_py.errors import ModelError

_LOADING = threading.Lock()


def load_arpa(arpa: bytes) -> kenlm.Model:
    if not re.match(rb"\s*\\data\\", arpa):  # KenLM would map anything else as a trusted binary
        raise ModelError("one of the model's n-gram files is not in ARPA format")
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    with _LOADING, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")  # KenLM reads from files only
        path.write_bytes(arpa)
        return kenlm.Model(os.fspath(path), config)
