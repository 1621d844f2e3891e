"""The exercises on two classes, from lectures 4, 5, 9 and 10."""

from collections.abc import Callable

import numpy as np

import lib
from lib.practice import slips
from lib.practice.exercise import Case, Exercise

_ONE_TERM = "Examples with y = 0 cost nothing here. Add their term, -(1 - y) log(1 - p)."


def _log_cost_mistakes(to_p: Callable[[np.ndarray], np.ndarray]) -> list[tuple[str, Callable]]:
    """Wrong binary cross-entropies, of predictions that `to_p` makes into probabilities."""
    cost = lib.binary_cross_entropy
    return [
        (slips.BROADCAST, lambda y, v: slips.all_pairs(cost, y, to_p(v))),
        (slips.SIGMOID_TWICE, lambda y, v: cost(y.ravel(), lib.sigmoid(to_p(v)))),
        (_ONE_TERM, lambda y, v: np.mean(y * lib.log_cost(to_p(v)))),
        (
            "The sign is flipped on one term. The leading minus applies to both.",
            lambda y, v: np.mean(y * lib.log_cost(to_p(v)) + (1 - y) * np.log(1 - to_p(v))),
        ),
    ]


SIGMOID = Exercise(
    name="sigmoid",
    parameters="z",
    answer=lib.sigmoid,
    cases=[
        Case([-2.0, 0.0, 1.0]),
        Case([-9.0, -0.3, 0.1, 4.0, 12.0]),
        Case([-1000.0, 1000.0], if_broken=slips.OVERFLOW),
    ],
    mistakes=[
        ("The sign is flipped. The denominator is 1 + exp(-z).", lambda z: lib.sigmoid(-z)),
        ("The sign is flipped. The denominator is 1 + exp(-z).", lambda z: 1 / (1 - np.exp(-z))),
        ("Brackets are missing: divide by all of 1 + exp(-z).", lambda z: 1 + np.exp(-z)),
        (slips.SIGMOID_TWICE, lambda z: lib.sigmoid(lib.sigmoid(z))),
    ],
    factors=[slips.FLIPPED],
)

BINARY_CROSS_ENTROPY = Exercise(
    name="binary_cross_entropy",
    parameters="y, p",
    answer=lib.binary_cross_entropy,
    cases=[
        Case([1, 0, 1], [0.9, 0.2, 0.4]),
        Case([0, 0, 1, 0, 1], [0.7, 0.05, 0.5, 0.99, 0.6]),
        Case([1, 0], [1e-30, 0.5], if_wrong=slips.CLIPPED),
        Case([1, 0, 1], [1.0, 0.0, 0.5], if_wrong=slips.ZERO_LOG_ZERO),
    ],
    mistakes=[
        *_log_cost_mistakes(np.asarray),
        (slips.SWAPPED_CLASSES, lambda y, p: lib.binary_cross_entropy(1 - y, p)),
    ],
    factors=slips.LOG_FACTORS,
)

LOGISTIC_GRADIENT = Exercise(
    name="logistic_gradient",
    parameters="theta, X, y",
    answer=lib.logistic_gradient,
    cases=[
        Case([0.5, -1.0], [[1.0, 2.0], [1.0, -1.0], [1.0, 0.25]], [1, 0, 1]),
        Case([-1.0, 0.5, 2.0], [[1.0, 2.0, -1.0], [1.0, 0.5, 1.0]], [0, 1]),
        Case([0.0, 500.0], [[1.0, 2.0], [1.0, -2.0]], [0, 1], if_broken=slips.OVERFLOW),
    ],
    mistakes=[
        (slips.BIAS, lambda t, X, y: lib.logistic_gradient(slips.without_bias(t), X, y)),
        (slips.BIAS, lambda t, X, y: slips.without_bias(lib.logistic_gradient(t, X, y))),
        (slips.BIAS, lambda t, X, y: lib.logistic_gradient(t, X, y)[1:]),
        (slips.SIGN, lambda t, X, y: lib.logistic_gradient(-t, X, y)),
        (slips.NO_PROBABILITIES, lambda t, X, y: lib.mse_gradient(t, X, y) / 2),
        (slips.BROADCAST, lambda t, X, y: X.T @ (lib.sigmoid(X @ t) - y[:, None]) / len(y)),
        (slips.BROADCAST, lambda t, X, y: X.T @ (lib.sigmoid(X @ t)[:, None] - y) / len(y)),
        (slips.SIGMOID_TWICE, lambda t, X, y: X.T @ (lib.sigmoid(lib.sigmoid(X @ t)) - y) / len(y)),
        (
            "This averages along the wrong axis. Average over the examples, which is axis=0.",
            lambda t, X, y: X.mean(axis=1) * (lib.sigmoid(X @ t) - y),
        ),
        (
            "There is an extra factor p(1 - p). With cross-entropy, the log cancels it.",
            lambda t, X, y: lib.sigmoid_mse_gradient(t, X, y) / 2,
        ),
    ],
    factors=[
        slips.FLIPPED,
        slips.SUMMED,
        ("There is an extra factor of 2, which belongs to squared error.", lambda *_: 2.0),
    ],
    errors=slips.product_errors(slips.HAS_CONSTANT),
)

BINARY_CROSS_ENTROPY_FROM_LOGITS = Exercise(
    name="binary_cross_entropy_from_logits",
    parameters="y, z",
    answer=lambda y, z: lib.binary_cross_entropy_from_logits(y.ravel(), z),
    cases=[
        Case([1, 0, 1], [2.0, -1.0, -0.5], if_broken="z holds scores, not probabilities."),
        Case(
            [[1], [0], [1]],
            [2.0, -1.0, -0.5],
            if_wrong=slips.BROADCAST,
            if_broken=slips.COLUMN,
        ),
        Case(
            [0, 1, 1, 0],
            [1000.0, -800.0, 900.0, -1000.0],
            if_wrong=slips.CLIPPED,
            if_broken="Large scores cause overflow, or round the sigmoid to exactly 0 or 1. "
            "Work from the scores: np.logaddexp(0, t) is a safe log(1 + exp(t)).",
        ),
    ],
    mistakes=[
        *_log_cost_mistakes(lib.sigmoid),
        (slips.SIGN, lambda y, z: lib.binary_cross_entropy_from_logits(y.ravel(), -z)),
        (
            "The margin needs labels of -1 and +1: it is (2y - 1) z, not y z.",
            lambda y, z: np.mean(lib.logistic_loss(y * z)),
        ),
    ],
    factors=slips.LOG_FACTORS,
)


def _brier(y: np.ndarray, p: np.ndarray) -> float:
    return lib.mse_cost([1], p.reshape(-1, 1), y.ravel())


BRIER_SCORE = Exercise(
    name="brier_score",
    parameters="y, p",
    answer=_brier,
    cases=[
        Case([1, 0, 1], [0.9, 0.2, 0.4]),
        Case([0, 1, 1, 0, 0], [0.0, 1.0, 0.0, 0.5, 0.75]),
    ],
    mistakes=[
        (slips.BROADCAST, lambda y, p: slips.all_pairs(_brier, y, p)),
        (slips.SWAPPED_CLASSES, lambda y, p: _brier(1 - y, p)),
        (slips.SIGN, lambda y, p: _brier(-y, p)),
        (slips.SIGMOID_TWICE, lambda y, p: _brier(y, lib.sigmoid(p))),
        ("The gaps are not squared.", lambda y, p: np.mean(np.abs(p - y))),
        ("Leave out the square root.", lambda y, p: np.sqrt(_brier(y, p))),
        ("This is log loss. The Brier score is a squared error.", lib.binary_cross_entropy),
        ("Score the probabilities themselves, unrounded.", lambda y, p: _brier(y, p.round())),
    ],
    factors=[
        slips.FLIPPED,
        slips.SUMMED,
        ("This counts both classes. Use only p, the probability of y = 1.", lambda *_: 2.0),
    ],
)

EXERCISES = [
    SIGMOID,
    BINARY_CROSS_ENTROPY,
    LOGISTIC_GRADIENT,
    BINARY_CROSS_ENTROPY_FROM_LOGITS,
    BRIER_SCORE,
]
