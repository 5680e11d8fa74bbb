"""Two LSTMs that read one sentence, forwards and backwards.

A step has so few numbers that each call to numpy costs more than its arithmetic. So both LSTMs share every call, and
one `tanh` serves all gates: the logistic function of x is (1 + tanh(x / 2)) / 2.
"""

import numpy as np

from summarizers.scoring import Floats

_HALVED = np.array([0.5, 0.5, 1, 0.5], np.float32)
"""For the gates in torch's order: input, forget, cell, output. The cell's is a plain `tanh`."""


class TwoWayLstm:
    """Each array of weights holds those of the forward one first."""

    def __init__(self, inputs: Floats, memory: Floats, bias: Floats) -> None:
        self._units = memory.shape[1]
        self._scale = np.tile(_HALVED.repeat(self._units), (2, 1, 1))
        self._shift = 1 - self._scale
        self._inputs, self._memory, self._bias = (weights * self._scale for weights in (inputs, memory, bias))

    def states(self, vectors: Floats) -> Floats:
        """For each row of `vectors`, the states of both after they have read it."""
        inputs = np.stack([vectors, vectors[::-1]]) @ self._inputs + self._bias
        inputs_by_step = np.ascontiguousarray(inputs.transpose(1, 0, 2))[:, :, None]
        states = np.empty((len(vectors), 2, 1, self._units), np.float32)
        before, cell = np.zeros((2, 2, 1, self._units), np.float32)
        gates = np.empty_like(self._scale)
        takes_in, keeps, news, gives_out = gates.reshape(2, 1, 4, -1).transpose(2, 0, 1, 3)  # Views of `gates`.
        for own_inputs, state in zip(inputs_by_step, states, strict=True):
            np.matmul(before, self._memory, out=gates)
            gates += own_inputs
            np.tanh(gates, out=gates)
            gates *= self._scale
            gates += self._shift
            cell *= keeps
            cell += takes_in * news
            before = np.multiply(gives_out, np.tanh(cell), out=state)
        return np.hstack([states[:, 0, 0], states[::-1, 1, 0]])
