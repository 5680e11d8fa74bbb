import numpy as np
import pytest
import torch
from torch import nn

from summarizers.errors import DeviceError
from summarizers.inputs.corpora import CorpusError
from summarizers.training import loop
from summarizers.training.examples import Examples
from summarizers.training.job import Job
from summarizers.training.loop import Schedule, fit, start

SCHEDULE = Schedule(epochs=3, batch_size=4, learning_rate=0.05, decay=True, patience=3)


@pytest.fixture
def examples(tmp_path):
    return Examples(tmp_path / "examples", ({"x": x} for x in np.random.default_rng(0).random((60, 3), np.float32)))


def train(examples, folder, *, seed=0, stop_at=None, schedule=SCHEDULE, scale=1.0):
    """Learns to add three numbers. Gives the weights, the held-out loss and the number of steps."""
    job, steps = Job((), folder, folder, seed, "cpu"), []
    start(job)
    network = nn.Sequential(nn.Dropout(0.05), nn.Linear(3, 1))

    def loss(batch):
        if network.training:
            steps.append(len(batch))
        if len(steps) == stop_at:
            raise KeyboardInterrupt
        x = torch.tensor(np.stack([example["x"] for example in batch]))
        return scale * (network(x)[:, 0] - x.sum(dim=1)).square().mean()

    folder.mkdir(exist_ok=True)
    held_out = fit(network, loss, examples, schedule, job, folder / "sum.safetensors")
    return network[1].weight.tolist(), held_out, len(steps)


def test_a_network_learns_and_the_seed_decides_its_weights(examples, tmp_path):
    weights, loss, _ = train(examples, tmp_path / "a")
    assert loss < 0.1
    assert train(examples, tmp_path / "b")[0] == weights != train(examples, tmp_path / "c", seed=1)[0]


@pytest.mark.parametrize("stop_at", [2, 16, 23])
def test_an_interrupted_run_resumes_to_the_same_weights(examples, tmp_path, monkeypatch, stop_at):
    monkeypatch.setattr(loop, "STEPS_PER_CHECKPOINT", 5)
    weights, loss, steps = train(examples, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(examples, tmp_path / "parts", stop_at=stop_at)
    assert train(examples, tmp_path / "parts") == (weights, loss, steps - (stop_at - 1) // 5 * 5)


def test_training_stops_early_and_keeps_the_last_epoch_that_gained_enough(examples, tmp_path):
    weights, loss, steps = train(examples, tmp_path / "one", schedule=Schedule(epochs=1))
    assert train(examples, tmp_path / "many", schedule=Schedule(epochs=9, least_gain=99)) == (weights, loss, 2 * steps)


def test_a_run_that_diverges_fails_instead_of_saving(examples, tmp_path):
    with pytest.raises(DeviceError, match="diverged"):
        train(examples, tmp_path, scale=float("nan"))


def test_examples_are_prepared_once_and_keep_their_values(tmp_path):
    turned = np.arange(6).reshape(2, 3).T
    Examples(tmp_path / "examples", [{"x": turned}] * 2)
    again = Examples(tmp_path / "examples", (pytest.fail("prepared twice") for _ in range(1)))
    assert [example["x"].tolist() for example in again.read([1, 0])] == [turned.tolist()] * 2


def test_a_batch_holds_examples_of_like_length(tmp_path):
    examples = Examples(tmp_path / "examples", ({"x": np.zeros(1 + 50 * (i % 2))} for i in range(16)))
    batches = examples.batches(np.arange(16), 4, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(16))
    assert [len(set(batch % 2)) for batch in batches] == [1] * 4


def test_a_corpus_without_examples_is_refused(tmp_path):
    with pytest.raises(CorpusError, match="0 examples"):
        Examples(tmp_path / "examples", [])


def test_an_epoch_that_draws_some_examples_is_still_judged_on_all_that_are_held_out(examples, tmp_path, monkeypatch):
    untrained = Schedule(epochs=1, batch_size=1, learning_rate=0)
    _, loss, steps = train(examples, tmp_path / "all", schedule=untrained)
    monkeypatch.setattr(examples, "epoch", lambda indices, random: indices[::3])
    assert train(examples, tmp_path / "some", schedule=untrained)[1:] == (loss, steps / 3)
