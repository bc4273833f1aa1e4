"""N-gram models, scored by KenLM."""

import os
import re
import tempfile
from pathlib import Path

import kenlm

from monoise_py.errors import ModelError

_DAMAGED = "one of the model's n-gram files is damaged: copy or train it again"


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
            return kenlm.Model(os.fspath(path), config)
        except OSError as error:
            raise ModelError(_DAMAGED) from error
