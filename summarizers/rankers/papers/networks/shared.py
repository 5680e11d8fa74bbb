"""What the kernels of the papers' methods have in common."""

from typing import TypeVar

import torch
from torch import Tensor, nn

from summarizers.model import Model, Part
from summarizers.rankers.papers.representations.word_vectors import joined_table

Network = TypeVar("Network", bound=nn.Module)


def word_table(model: Model, device: torch.device) -> Tensor:
    """The vectors of all languages, sent to the device once. They stay in 32 bits."""
    return model.load(_send_table, device)


def _send_table(model: Model, device: torch.device) -> Tensor:
    return torch.from_numpy(joined_table(model)).to(device)


def embed(table: Tensor, rows: Tensor, weights: Tensor, offsets: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
    """Sums bags of words into padded documents by sentences by dimensions. Also gives where the sentences are."""
    sums = nn.functional.embedding_bag(rows, table, offsets[:-1], mode="sum", per_sample_weights=weights.float())
    present = torch.arange(int(sizes.max()), device=sizes.device) < sizes[:, None]
    padded = weights.new_zeros(*present.shape, table.shape[1])
    padded[present] = sums.to(weights.dtype)
    return padded, present


def with_weights(network: Network, part: Part, device: torch.device, dtype: torch.dtype) -> Network:
    network.load_state_dict({name: torch.tensor(array) for name, array in part.arrays.items()})
    return network.to(device, dtype).eval()


def as_part(network: nn.Module, config: dict[str, object]) -> Part:
    """The network's weights in 16 bits."""
    return Part(config, {name: weight.half().cpu().numpy() for name, weight in network.state_dict().items()})
