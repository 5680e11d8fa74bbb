"""Ways to store weights in few bytes. A matrix takes one byte a number, and a scale for each row."""

import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from summarizers.scoring import Floats


def quantize(name: str, matrix: Floats) -> dict[str, NDArray[Any]]:
    """The arrays that store a matrix under a name."""
    scales = np.maximum(np.abs(matrix).max(axis=-1, keepdims=True), 1e-12).astype(np.float32) / 127
    return {name: np.rint(matrix / scales).astype(np.int8, order="C"), f"{name}.scales": scales}


def restore(name: str, arrays: Mapping[str, NDArray[Any]]) -> Floats:
    """The matrix that `quantize` stored, in 32 bits."""
    matrix: Floats = arrays[name] * arrays[f"{name}.scales"]
    return matrix


def deflate(table: NDArray[Any]) -> NDArray[np.uint8]:
    """For a hash table, most of whose slots are unused."""
    return np.frombuffer(zlib.compress(table.tobytes()), np.uint8)


def inflate(stored: NDArray[Any], dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
    """The table that `deflate` stored. No more is unpacked than the shape holds."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(zlib.decompressobj().decompress(stored.tobytes(), size), dtype).reshape(shape)


def store_weights(network: str, weights: Mapping[str, Floats], in_bytes: Sequence[str]) -> dict[str, NDArray[Any]]:
    """The arrays that store a network: the large weights that `in_bytes` names, and its others in 16 bits."""
    others = (name for name in weights if name not in in_bytes)
    arrays: dict[str, NDArray[Any]] = {
        f"{network}.{name}": np.ascontiguousarray(weights[name], np.float16) for name in others
    }
    for name in in_bytes:
        arrays |= quantize(f"{network}.{name}", weights[name])
    return arrays


def restore_weights(network: str, names: Iterable[str], arrays: Mapping[str, NDArray[Any]]) -> dict[str, Floats]:
    """The weights that `store_weights` stored, in 32 bits."""

    def weights(stored_as: str) -> Floats:
        return restore(stored_as, arrays) if f"{stored_as}.scales" in arrays else arrays[stored_as].astype(np.float32)

    return {name: weights(f"{network}.{name}") for name in names}
