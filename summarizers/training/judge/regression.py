"""Logistic regression for the judge's two questions at once: does a caption pass, and is it good?"""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from summarizers.captions.judge.judge import blend
from summarizers.scoring import Floats, Ints

_MOST_STEPS = 60
_SHARES = [twentieths / 20 for twentieths in range(21)]


def answers(grades: Ints) -> Floats:
    """A row for each grade, with 1 or 0 for "passes" and for "good"."""
    return (grades[:, None] > np.arange(2)).astype(np.float64)


def best_share(first: Floats, second: Floats, targets: Floats) -> float:
    """The second opinion's share in the blend of log odds that fits the targets best."""
    return min(_SHARES, key=lambda share: _log_loss(blend(first, second, share), targets))


def fit_weights(inputs: csr_array | Floats, targets: Floats, penalty: float, offset: Floats) -> Floats:
    """A row of weights for each column of `inputs`, which `penalty` pulls towards zero.

    `offset` holds the log odds that each example has already, so the weights are a change to an earlier model.
    """
    shape = (inputs.shape[1], targets.shape[1])
    # Rare and common columns curve the loss very differently. Evening that out saves most of the steps.
    step = (penalty + 0.1 * (inputs * inputs).sum(axis=0))[:, None] ** -0.5

    def loss_and_slope(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(shape) * step
        scores = inputs @ weights.astype(inputs.dtype) + offset
        loss = _log_loss(scores, targets) + penalty / 2 * (weights**2).sum()
        slope = inputs.T @ (expit(scores) - targets).astype(inputs.dtype) + penalty * weights
        return loss, (slope * step).ravel()

    options = {"maxiter": _MOST_STEPS, "maxcor": 5}
    best = minimize(loss_and_slope, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options)
    weights: Floats = best.x.reshape(shape) * step
    return weights


def _log_loss(log_odds: Floats, targets: Floats) -> float:
    return float((np.logaddexp(0, log_odds) - log_odds * targets).sum())
