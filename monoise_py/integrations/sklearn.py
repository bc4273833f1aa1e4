"""A scikit-learn transformer."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from monoise_py.batches import is_missing
from monoise_py.errors import require
from monoise_py.normalizer import Normalizer
from monoise_py.text.files import PathLike

_base = require("sklearn.base", "train")


class NormalizerTransformer(_base.TransformerMixin, _base.BaseEstimator):  # type: ignore[name-defined]
    """Texts in, normalized texts out, for the start of a ``Pipeline``. Missing values become "".

    The parameters are those of ``Normalizer.load``, and ``jobs`` is that of ``pipe``.
    """

    def __init__(
        self,
        model: PathLike = "en",
        *,
        min_confidence: float = 0.0,
        oov_only: bool = False,
        keep: PathLike | Iterable[str] | None = None,
        replace: PathLike | Mapping[str, str] | None = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        as_annotated: bool = False,
        emotion_tokens: bool = False,
        number_tokens: bool = False,
        preset: str | None = None,
        jobs: int = 1,
    ) -> None:
        # scikit-learn reads parameters from the signature, and wants each stored untouched.
        self.__dict__.update({name: value for name, value in locals().items() if name != "self"})

    def _load(self) -> Normalizer:
        options = self.get_params()
        del options["jobs"]
        return Normalizer.load(**options)

    def fit(self, texts: Any, y: Any = None) -> Self:
        self.normalizer_ = self._load()
        return self

    def transform(self, texts: Any) -> Any:
        """A list for a list or a Series, and a column for a table of one column."""
        normalizer = getattr(self, "normalizer_", None) or self._load()
        is_table = getattr(texts, "ndim", 1) == 2
        if is_table and texts.shape[1] != 1:
            raise ValueError(f"expected one column of texts, not {texts.shape[1]}")
        results = normalizer.pipe(np.asarray(texts, object)[:, 0] if is_table else texts, self.jobs)
        norms = ["" if is_missing(result) else result for result in results]
        return np.array(norms, object)[:, None] if is_table else norms

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(["text"] if input_features is None else input_features, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags
