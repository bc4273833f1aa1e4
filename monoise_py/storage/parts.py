"""A model's files, as compressed plain data: JSON, NumPy arrays, ARPA and ONNX. No pickles."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np

from monoise_py.errors import ModelError
from monoise_py.storage.lines import ZSTD

# Thirty times the largest bundled part; it stops a small file from unpacking to fill the memory.
MAX_PART_BYTES = 1 << 30
_zstd = import_module(ZSTD)


@contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # each decoder has errors of its own
        raise ModelError(f"the model's {name}.zst is damaged: copy or train it again") from error


class Parts:
    """Named blobs, held compressed. ``level`` trades the time to write them against their size."""

    def __init__(self, files: Mapping[str, bytes] | None = None, level: int = 19) -> None:
        self.files = dict(files or {})
        self._level = level

    def __contains__(self, name: str) -> bool:
        return f"{name}.zst" in self.files

    def put(self, name: str, data: bytes) -> None:
        self.files[f"{name}.zst"] = _zstd.compress(data, self._level)

    def under(self, folder: str) -> "Parts":
        """The files whose names begin with ``folder``, named without it."""
        files = self.files.items()
        return Parts({n.removeprefix(folder): data for n, data in files if n.startswith(folder)})

    def get(self, name: str) -> bytes:
        with _readable(name):
            packed = self.files[f"{name}.zst"]
            if not 0 <= _zstd.get_frame_info(packed).decompressed_size <= MAX_PART_BYTES:
                raise ModelError(f"the model's {name}.zst unpacks to over 1 GiB, the limit")
            unpacker = _zstd.ZstdDecompressor()  # which stops at the end of that one frame
            data = unpacker.decompress(packed)
            if not unpacker.eof:
                raise EOFError
            return data

    def put_json(self, name: str, value: Any) -> None:
        self.put(name, json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode())

    def json(self, name: str) -> Any:
        with _readable(name):
            return json.loads(self.get(name))

    def put_arrays(self, name: str, **arrays: Any) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)
        self.put(name, buffer.getvalue())

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        with _readable(name):
            return dict(np.load(io.BytesIO(self.get(name)), allow_pickle=False))
