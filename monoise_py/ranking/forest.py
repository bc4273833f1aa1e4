"""A scikit-learn random forest, run by ONNX Runtime."""

import os

import numpy as np

from monoise_py.errors import ModelError

# ONNX Runtime reads this once, as it starts, whoever imports it. Without it, it keeps a device id
# and a queue of events under the home folder, and uploads them.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


class Forest:
    def __init__(self, onnx: bytes) -> None:
        import onnxruntime  # not before a forest is needed: it is a tenth of start-up

        onnxruntime.disable_telemetry_events()  # some Windows builds ignore the variable
        options = onnxruntime.SessionOptions()
        # One thread is quickest on small batches, and adds the trees up in one order.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_cpu_mem_arena = False
        # ONNX can name other files to read. Below this module's file, none can exist.
        options.add_session_config_entry(
            "session.model_external_initializers_file_folder_path", __file__
        )
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no common base
            raise ModelError("one of the model's forests is damaged: copy it again") from error

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """A row of class probabilities for each row of features."""
        return self._session.run(["votes"], {"rows": np.ascontiguousarray(rows, np.float32)})[0]
