"""The training loop of every network: seeded, resumable and stopped early, on a CPU or a GPU."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from summarizers.devices.torch_device import choose_device
from summarizers.errors import DeviceError
from summarizers.model import write_atomically
from summarizers.scoring import Ints
from summarizers.training.examples import Example, Examples
from summarizers.training.job import Job, say, track

HELD_OUT_SHARE = 0.05
MOST_HELD_OUT = 2000
STEPS_PER_CHECKPOINT = 200

Loss = Callable[[Sequence[Example]], Tensor]
"""The mean loss of a batch. It moves the batch to the device itself, and draws any chance from torch."""


@dataclass(frozen=True, slots=True)
class Schedule:
    """Training stops early after `patience` epochs in a row that lower the held-out loss by under `least_gain`."""

    epochs: int
    batch_size: int = 32
    learning_rate: float = 1e-3
    warm_up: float = 0.0
    """The share of all steps in which the learning rate rises from zero."""
    decay: bool = False
    """Whether the learning rate falls to zero, in a straight line."""
    weight_decay: float = 0.0
    clip: float = 5.0
    patience: int = 1
    least_gain: float = 0.0
    mixed_precision: bool = False
    """Whether to multiply in 16 bits on a device that is faster that way."""

    def rate_at(self, done: float) -> float:
        """The learning rate when this share of all steps is done."""
        rising = min(1, done / self.warm_up) if self.warm_up else 1
        return self.learning_rate * rising * (1 - done if self.decay else 1)


def start(job: Job) -> torch.device:
    """Seeds torch, and gives the device. Call it before making a network."""
    torch.manual_seed(job.seed)
    return choose_device(job.device)


def fit(network: nn.Module, loss: Loss, examples: Examples, schedule: Schedule, job: Job, checkpoint: Path) -> float:
    """Leaves the network at its best epoch, in evaluation mode, and returns that epoch's held-out loss.

    An interrupted run resumes from `checkpoint` and ends with the same weights as one that was not.
    """
    order = np.random.default_rng(job.seed).permutation(len(examples))
    held_out, training = np.split(order, [min(MOST_HELD_OUT, math.ceil(HELD_OUT_SHARE * len(order)))])
    run = _Run(network, loss, examples, schedule, job.seed, checkpoint)
    epochs = job.epochs or schedule.epochs
    while run.epoch < epochs and run.epochs_without_gain < schedule.patience:
        name = f"{checkpoint.stem}, epoch {run.epoch + 1} of {epochs}"
        run.train(training, epochs, name)
        say(f"{name}: held-out loss {run.end_epoch(held_out):.4f}")
    network.load_state_dict(run.best)
    network.eval()
    return run.best_loss


class _Run:
    """Everything that a checkpoint holds, and the steps that change it."""

    def __init__(
        self, network: nn.Module, loss: Loss, examples: Examples, schedule: Schedule, seed: int, checkpoint: Path
    ) -> None:
        self._network, self._loss, self._examples = network, loss, examples
        self._schedule, self._seed, self._checkpoint = schedule, seed, checkpoint
        self._weights = [weight for weight in network.parameters() if weight.requires_grad]
        self._optimizer = torch.optim.AdamW(self._weights, weight_decay=schedule.weight_decay, fused=True)
        self._step = self.epoch = self.epochs_without_gain = 0
        self.best_loss = math.inf
        self.best: dict[str, Tensor] = {}
        if checkpoint.exists():
            self._resume()

    def train(self, indices: Ints, epochs: int, name: str) -> None:
        """Runs one epoch, or what is left of it after an interruption."""
        random = np.random.default_rng([self._seed, self.epoch])
        batches = self._examples.batches(self._examples.epoch(indices, random), self._schedule.batch_size, random)
        self._network.train()
        for step in track(range(self._step, len(batches)), name):
            self._step = step
            if step % STEPS_PER_CHECKPOINT == 0:
                self._save()
                # A new seed at each checkpoint lets a resumed run draw the same numbers as an unbroken one.
                torch.manual_seed(int(np.random.default_rng([self._seed, self.epoch, step]).integers(2**62)))
            self._optimizer.param_groups[0]["lr"] = self._schedule.rate_at((self.epoch + step / len(batches)) / epochs)
            self._optimizer.zero_grad()
            self._loss_of(batches[step]).backward()
            nn.utils.clip_grad_norm_(self._weights, self._schedule.clip)
            self._optimizer.step()

    def end_epoch(self, held_out: Ints) -> float:
        """Gives the held-out loss, and keeps the weights if they are the best so far."""
        batches = self._examples.batches(held_out, self._schedule.batch_size, np.random.default_rng(0))
        self._network.eval()
        torch.manual_seed(self._seed)
        with torch.no_grad():
            loss = sum(float(self._loss_of(batch)) * len(batch) for batch in batches) / len(held_out)
        if not math.isfinite(loss):
            raise DeviceError(f"training of '{self._checkpoint.stem}' diverged: try another --seed")
        self.epochs_without_gain += 1
        if loss < self.best_loss - self._schedule.least_gain:
            self.best_loss, self.best, self.epochs_without_gain = loss, _copy(self._network.state_dict()), 0
        self.epoch, self._step = self.epoch + 1, 0
        self._save()
        return loss

    def _loss_of(self, batch: Ints) -> Tensor:
        device = self._weights[0].device
        with torch.autocast(device.type, torch.bfloat16, self._schedule.mixed_precision and _fast_in_16_bits(device)):
            return self._loss(list(self._examples.read(batch)))

    def _save(self) -> None:
        """Each tensor is named `group/name`. The groups are `now`, `best`, `run`, and a number for each weight."""
        groups = {"now": self._network.state_dict(), "best": self.best}
        groups |= {str(number): state for number, state in self._optimizer.state_dict()["state"].items()}
        tensors = {f"{group}/{name}": tensor for group, named in groups.items() for name, tensor in named.items()}
        progress = [self.epoch, self._step, self.epochs_without_gain, self.best_loss]
        tensors["run/progress"] = torch.tensor(progress, dtype=torch.double)
        write_atomically(self._checkpoint, safetensors.torch.save(_copy(tensors)))

    def _resume(self) -> None:
        groups: dict[str, dict[str, Tensor]] = {}
        for key, tensor in safetensors.torch.load(self._checkpoint.read_bytes()).items():
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = tensor
        *counts, self.best_loss = groups.pop("run")["progress"].tolist()
        self.epoch, self._step, self.epochs_without_gain = map(int, counts)
        self._network.load_state_dict(groups.pop("now"))
        self.best = groups.pop("best", {})
        state = {int(number): named for number, named in groups.items()}
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state})
        say(f"{self._checkpoint.stem}: resuming after {self.epoch} epochs and {self._step} steps")


def _copy(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}


def _fast_in_16_bits(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
