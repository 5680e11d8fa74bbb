"""The encoder of SALTIER's autoencoder and context encoder (sections 5.1.6 and 5.1.7)."""

import torch
from torch import Tensor, nn

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.rankers.papers.networks.shared import with_weights, word_table
from summarizers.rankers.papers.representations.encoders import READINGS

WORDS_AT_ONCE = 4096


class Encoder(nn.Module):
    """`centre` is the mean vector of the training sentences.

    It is subtracted from each result, because what all sentences share only blurs their cosines.
    """

    centre: Tensor

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True)
        self.register_buffer("centre", torch.zeros(hidden))

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """The state after each sequence's last word; what pads it comes later and so has no effect."""
        states: Tensor = self.lstm(words)[0]
        return states[torch.arange(len(states), device=states.device), lengths - 1] - self.centre


def build(placement: Placement, name: str) -> Forward:
    model, device, dtype = placement
    table, part = word_table(model, device), model.part(name)
    encoder = with_weights(Encoder(table.shape[1], part.config["hidden"]), part, device, dtype)
    width = READINGS[name].words

    def run(rows: Tensor, lengths: Tensor, windows: Tensor) -> Tensor:
        """Sentence `i` has `lengths[i]` of the rows, and is the sum of its first `windows[i]` windows."""
        owners = torch.repeat_interleave(windows)
        shifts = (lengths.cumsum(0) - lengths) - (windows.cumsum(0) - windows)
        starts = torch.arange(len(owners), device=device) + shifts[owners]
        widths = lengths.clamp(max=width)[owners]
        sums = torch.zeros(len(lengths), len(encoder.centre), device=device, dtype=dtype)
        for chunk in widths.argsort().split(WORDS_AT_ONCE // width) if len(owners) else ():
            places = starts[chunk, None] + torch.arange(int(widths[chunk[-1]]), device=device)
            words = table[rows[places.clamp(max=len(rows) - 1)]].to(dtype)
            sums.index_add_(0, owners[chunk], encoder(words, widths[chunk]))
        return sums

    return run
