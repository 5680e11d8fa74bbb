"""Matrices stored at one byte a number, with a scale for each row."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from summarizers.scoring import Floats


def quantize(name: str, matrix: Floats) -> dict[str, NDArray[Any]]:
    """The arrays that store a matrix under a name."""
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12).astype(np.float32) / 127
    return {name: np.rint(matrix / scales).astype(np.int8, order="C"), f"{name}.scales": scales}


def restore(name: str, arrays: Mapping[str, NDArray[Any]]) -> Floats:
    """The matrix that `quantize` stored, in 32 bits."""
    matrix: Floats = arrays[name] * arrays[f"{name}.scales"]
    return matrix
