"""The encoder-decoder of de Haas (2017), sections 5.2.2 and 5.4.1."""

import torch
from torch import Tensor, nn

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.rankers.papers.networks.shared import embed, with_weights, word_table

INPUT_DROPOUT = 0.3
TEACHER_FORCING = 0.5


class Seq2Seq(nn.Module):
    """One LSTM reads the article. Another then labels its sentences in turn, and sees each label that it gave."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(INPUT_DROPOUT)
        self.first_state = nn.Parameter(torch.zeros(2, 1, hidden))
        self.encoder = nn.LSTMCell(inputs, hidden)
        self.decoder = nn.LSTMCell(2 + inputs, hidden)
        self.head = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, 2))

    def forward(self, sentences: Tensor, sizes: list[int], labels: Tensor | None = None) -> Tensor:
        """Two logits for each sentence of padded documents, which come longest first. `labels` force the decoder.

        Each step serves all documents that have a sentence left, and those are always the first ones.
        """
        steps = [step[:n] for step, n in zip(self.dropout(sentences).unbind(1), _still_running(sizes), strict=True)]
        encoded, (hidden, cell) = self._encode(steps)
        previous = sentences.new_zeros(len(sizes), self.decoder.input_size)
        logits = []
        for position, (step, context) in enumerate(zip(steps, encoded, strict=True)):
            n = len(step)
            hidden, cell = self.decoder(previous[:n], (hidden[:n], cell[:n]))
            logits.append(self.head(torch.cat([hidden, context], dim=1)))
            label = logits[-1].softmax(dim=1).to(step.dtype)
            if labels is not None:
                forced = torch.rand(n, 1, device=step.device) < TEACHER_FORCING
                label = torch.where(forced, nn.functional.one_hot(labels[:n, position], 2), label)
            previous = torch.cat([label, step], dim=1)
        return nn.utils.rnn.pad_sequence(logits)

    def _encode(self, steps: list[Tensor]) -> tuple[list[Tensor], tuple[Tensor, Tensor]]:
        """The output at each step, and each document's last state."""
        hidden, cell = self.first_state.expand(-1, len(steps[0]), -1)
        outputs = []
        for step in steps:
            n = len(step)
            output, memory = self.encoder(step, (hidden[:n], cell[:n]))
            hidden, cell = torch.cat([output, hidden[n:]]), torch.cat([memory, cell[n:]])
            outputs.append(output)
        return outputs, (hidden, cell)


def _still_running(sizes: list[int]) -> list[int]:
    return [sum(size > position for size in sizes) for position in range(sizes[0])]


def build(placement: Placement, name: str) -> Forward:
    model, device, dtype = placement
    table, part = word_table(model, device), model.part(name)
    network = with_weights(Seq2Seq(table.shape[1], part.config["hidden"]), part, device, dtype)

    def run(rows: Tensor, weights: Tensor, offsets: Tensor, sizes: Tensor) -> Tensor:
        sentences, present = embed(table, rows, weights, offsets, sizes)
        logits: Tensor = network(sentences, sizes.tolist())
        return logits[present].softmax(dim=1)[:, 1]

    return run
