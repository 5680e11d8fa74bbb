"""The LSTMs of `captions/shortening/lstm.py` in torch."""

import torch
from torch import Tensor, nn

from summarizers.scoring import Floats


class TrainableLstm(nn.Module):
    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.lstms = nn.ModuleList(nn.LSTM(inputs, units, batch_first=True) for _ in range(2))

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        # Each sentence is reversed within its own length, so that its padding stays at the end.
        sentences, size = vectors.shape[:2]
        reverse = torch.arange(sentences)[:, None], (lengths[:, None] - 1 - torch.arange(size)) % size
        forwards, backwards = self.lstms[0](vectors)[0], self.lstms[1](vectors[reverse])[0]
        return torch.cat([forwards, backwards[reverse]], dim=2)

    def stored(self, layer: str) -> dict[str, Tensor]:
        """Its weights by their names in `Weights`, which start with the layer's."""
        lstms = [lstm.state_dict() for lstm in self.lstms]
        return {
            f"{layer}_inputs": torch.stack([lstm["weight_ih_l0"].T for lstm in lstms]),
            f"{layer}_memory": torch.stack([lstm["weight_hh_l0"].T for lstm in lstms]),
            f"{layer}_bias": torch.stack([lstm["bias_ih_l0"] + lstm["bias_hh_l0"] for lstm in lstms])[:, None],
        }

    def start_from(self, inputs: Floats, memory: Floats, bias: Floats) -> None:
        for lstm, own_inputs, own_memory, [own_bias] in zip(self.lstms, inputs, memory, bias, strict=True):
            arrays = {
                "weight_ih": own_inputs.T,
                "weight_hh": own_memory.T,
                "bias_ih": own_bias,
                "bias_hh": 0 * own_bias,
            }
            lstm.load_state_dict({f"{name}_l0": torch.tensor(array) for name, array in arrays.items()})
