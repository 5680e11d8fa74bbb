"""Any sentence-transformers model, which needs the extra `transformers`."""

from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.errors import ConfigurationError, missing_extra

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

SENTENCES_AT_ONCE = 32


def load_encoder(name: str, device: torch.device, dtype: torch.dtype) -> "SentenceTransformer":
    """`name` is a folder, or a model on huggingface.co."""
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar
    except ImportError as error:
        raise missing_extra("a transformer", "transformers") from error
    is_folder = Path(name).is_dir()
    if not is_folder and (name.startswith((".", "~")) or Path(name).is_absolute()):
        raise ConfigurationError(f"there is no sentence-transformers model in {name}: it is not a folder")
    disable_progress_bar()
    try:
        encoder = SentenceTransformer(name, device=str(device), local_files_only=is_folder)
        encoder.to(dtype)
    except Exception as error:  # Its hub client and file formats have no kind of error in common.
        cause = str(error).partition("\n")[0]
        raise ConfigurationError(f"the sentence-transformers model '{name}' cannot be loaded: {cause}") from error
    return encoder


def build(placement: Placement, name: str) -> Forward:
    encoder = load_encoder(name, placement.device, placement.dtype)

    def run(characters: Tensor, offsets: Tensor) -> Tensor:
        data = characters.cpu().numpy().tobytes()
        texts = [data[start:end].decode() for start, end in pairwise(offsets.tolist())]
        vectors: Tensor = encoder.encode(
            texts, batch_size=SENTENCES_AT_ONCE, convert_to_tensor=True, show_progress_bar=False
        )
        return vectors

    return run
