"""A scikit-learn transformer."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from monoise_py.errors import require
from monoise_py.normalizer import Normalizer
from monoise_py.parallel.batches import is_missing
from monoise_py.storage.lines import PathLike

_base = require("sklearn.base", "train")
_preprocessing = require("sklearn.preprocessing", "train")


# scikit-learn would make a table of every output, and a vectorizer reads a table as its header.
class NormalizerTransformer(
    _base.TransformerMixin,  # type: ignore[name-defined]
    _base.BaseEstimator,  # type: ignore[name-defined]
    auto_wrap_output_keys=None,  # type: ignore[call-arg]
):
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
        protect: str | Iterable[str] | None = None,
        replace: PathLike | Mapping[str, str] | None = None,
        only: str | Iterable[str] | None = None,
        skip: str | Iterable[str] | None = None,
        as_annotated: bool = False,
        emotion_tokens: bool = False,
        number_tokens: bool = False,
        preset: str | None = None,
        jobs: int | None = 1,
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

    def set_params(self, **params: Any) -> Self:
        """Nothing is learned from the texts, so new parameters apply without another ``fit``."""
        super().set_params(**params)
        if params.keys() - {"jobs"} and self.__dict__.pop("normalizer_", None):
            self.fit(None)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """The container for the result of a table. Other input always gives a list."""
        if transform is not None:
            self._sklearn_output_config = {"transform": transform}  # the name that clone copies
        return self

    def transform(self, texts: Any) -> Any:
        """A list for a list or a Series, and a column for a table of one column."""
        if getattr(texts, "ndim", 1) != 2:
            return self._normalize(texts)
        if texts.shape[1] != 1:
            raise ValueError(f"expected one column of texts, not {texts.shape[1]}")
        column = np.array(self._normalize(np.asarray(texts, object)[:, 0]), object)[:, None]
        container = _preprocessing.FunctionTransformer(
            lambda _: column, feature_names_out=lambda _, names: self.get_feature_names_out(names)
        )
        if config := getattr(self, "_sklearn_output_config", None):
            container.set_output(**config)
        return container.fit_transform(texts)

    def _normalize(self, texts: Any) -> list[str]:
        normalizer = getattr(self, "normalizer_", None) or self._load()
        return ["" if is_missing(norm) else norm for norm in normalizer.pipe(texts, self.jobs)]

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(["text"] if input_features is None else input_features, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags
