"""Training examples, prepared once and then read from disk, so that memory does not grow with the corpus."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from summarizers.inputs.corpora import CorpusError
from summarizers.model import write_atomically
from summarizers.scoring import Ints

Example = dict[str, NDArray[Any]]

_BATCHES_SORTED_TOGETHER = 50


class Examples:
    """Examples in a file. `examples` is read only if an earlier run has not written the whole file already."""

    def __init__(self, path: Path, examples: Iterable[Example]) -> None:
        self._path = path
        index = path.with_name(f"{path.name}.index")
        if not index.exists():
            with path.open("wb") as file:
                sizes = [file.write(safetensors.numpy.save(_contiguous(example))) for example in examples]
            write_atomically(index, safetensors.numpy.save({"sizes": np.array(sizes, np.int64)}))
        self._sizes = safetensors.numpy.load_file(index)["sizes"]
        self._starts = np.cumsum(self._sizes) - self._sizes
        if len(self) < 2:
            raise CorpusError(
                f"the corpus gives {len(self)} examples, and training needs two or more:"
                " do its articles have prose, and `references`, a `summary` or an `intro`?"
            )

    def __len__(self) -> int:
        return len(self._sizes)

    def read(self, indices: Iterable[int]) -> Iterator[Example]:
        with self._path.open("rb") as file:
            for index in indices:
                file.seek(self._starts[index])
                yield safetensors.numpy.load(file.read(self._sizes[index]))

    def epoch(self, indices: Ints, random: np.random.Generator) -> Ints:
        """Those of the indices that one epoch learns from."""
        return indices

    def batches(self, indices: Ints, size: int, random: np.random.Generator) -> list[Ints]:
        """The indices in shuffled batches of examples that are about equally long, which saves padding."""
        batches: list[Ints] = []
        for pool in _split(random.permutation(indices), size * _BATCHES_SORTED_TOGETHER):
            batches += _split(pool[np.argsort(self._sizes[pool], kind="stable")], size)
        return [batches[i] for i in random.permutation(len(batches))]


def _split(indices: Ints, size: int) -> list[Ints]:
    return [indices[start : start + size] for start in range(0, len(indices), size)]


def _contiguous(example: Example) -> Example:
    """safetensors writes an array's memory as it lies, whatever its strides."""
    return {name: np.asarray(array, order="C") for name, array in example.items()}
