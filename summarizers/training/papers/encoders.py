"""Trains the parts `autoencoder` and `context-encoder` (SALTIER, sections 5.1.6 and 5.1.7)."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from summarizers.model import Model, save_part
from summarizers.rankers.papers.networks.lstm import Encoder
from summarizers.rankers.papers.networks.shared import as_part, word_table
from summarizers.rankers.papers.representations import word_vectors
from summarizers.rankers.papers.representations.encoders import AUTOENCODER, READINGS, known_rows
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job
from summarizers.training.loop import Schedule, fit, start

HIDDEN = 128
MOST_ARTICLES = 3000
SENTENCES_FOR_CENTRE = 1000
SCHEDULE = Schedule(epochs=2, batch_size=32, learning_rate=5e-3, decay=True, mixed_precision=True)


class Autoencoder(nn.Module):
    """The decoder starts from the encoder's last state and says the words again.

    It tells them from the batch's other words by their vectors, so it needs no layer as large as a vocabulary.
    """

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.encoder = Encoder(inputs, HIDDEN)
        self.decoder = nn.LSTM(inputs, HIDDEN, batch_first=True)
        self.output = nn.Linear(HIDDEN, inputs)

    def forward(self, table: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
        """The loss for padded sequences of words."""
        words = table[rows]
        code = self.encoder(words, lengths)[None].float()
        states, _ = self.decoder(nn.functional.pad(words[:, :-1], (0, 0, 1, 0)), (code, code))
        present = torch.arange(rows.shape[1], device=rows.device) < lengths[:, None]
        choices, answers = rows[present].unique(return_inverse=True)
        return nn.functional.cross_entropy((self.output(states[present]) @ table[choices].T).float(), answers)


def train_encoder(part: str, job: Job) -> None:
    model, device = Model(job.out), start(job)
    table = word_table(model, device)
    network = Autoencoder(table.shape[1]).to(device)
    sequences = partial(_sequences, READINGS[part].words, device)
    with job.workspace(part, model.checksum(word_vectors.PART)) as folder:
        examples = Examples(folder / "examples", _examples(job, model))
        checkpoint = folder / f"{part}.safetensors"
        fit(network, lambda batch: network(table, *sequences(batch)), examples, SCHEDULE, job, checkpoint)
        sample = np.random.default_rng(job.seed).permutation(len(examples))[:SENTENCES_FOR_CENTRE]
        rows, lengths = sequences(list(examples.read(sample)))
        with torch.no_grad():
            network.encoder.centre += network.encoder(table[rows], lengths).mean(dim=0)
        config: dict[str, object] = {"hidden": HIDDEN, "sentences": len(examples), "seed": job.seed}
        save_part(job.out, part, as_part(network.encoder, config), built_on=[word_vectors.PART])


def _examples(job: Job, model: Model) -> Iterator[Example]:
    longest = READINGS[AUTOENCODER].words
    for _, document in job.documents(MOST_ARTICLES):
        yield from ({"rows": rows[:longest].astype(np.int32)} for rows in known_rows(document, model) if len(rows))


def _sequences(width: int, device: torch.device, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """The sentences cut into pieces of up to `width` words and padded, and the pieces' lengths."""
    pieces = [piece for example in batch for piece in torch.tensor(example["rows"]).split(width)]
    rows = nn.utils.rnn.pad_sequence(pieces, batch_first=True)
    return rows.to(device), torch.tensor(list(map(len, pieces)), device=device)
