"""The exercises on K classes, from lectures 6 to 9 and 11."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import lib
from lib.practice import slips
from lib.practice.exercise import Case, Exercise

_FAR_APART = [[1000.0, 1001.0, 0.0], [-1000.0, -999.0, -2000.0]]
_ONE_HOT = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
_DROPPED_AXIS = {"could not be broadcast": slips.KEEPDIMS}
_MEAN_FACTORS = [
    *slips.LOG_FACTORS,
    (slips.AXIS, lambda _, P: len(P) / P.shape[1]),
    (slips.EVERY_ENTRY, lambda _, P: 1 / P.shape[1]),
]

SOFTMAX = Exercise(
    name="softmax",
    parameters="Z",
    answer=lib.softmax,
    cases=[
        Case([[1.0, 2.0, 3.0], [0.5, -1.0, 2.0]]),
        Case([[0.0, 1.0], [3.0, -2.0], [-4.0, -4.0]]),
        Case(_FAR_APART, if_wrong=slips.SOFTMAX_OVERFLOW),
    ],
    mistakes=[
        *slips.WRONG_SOFTMAXES,
        ("Exponentiate the scores before dividing.", lambda Z: Z / Z.sum(axis=1, keepdims=True)),
        ("Divide each row by its sum.", np.exp),
        ("Divide each row by its sum.", lambda Z: np.exp(Z - Z.max(axis=1, keepdims=True))),
        ("This is a sigmoid of each score, so the rows do not sum to 1.", lib.sigmoid),
    ],
    errors=_DROPPED_AXIS,
)

ONE_HOT = Exercise(
    name="one_hot",
    parameters="y, K",
    answer=lib.one_hot,
    cases=[
        Case([2, 0, 1, 2], 3),
        Case([2, 0], 4, if_wrong="There should be K columns, even if some class never appears."),
    ],
    mistakes=[
        (slips.FROM_ONE, lambda y, K: lib.one_hot((y - 1) % K, K)),
        (slips.FROM_ONE, lambda y, K: lib.one_hot(y, K + 1)[:, 1:]),
        (
            "The classes lie along the wrong axis. Give each example a row.",
            lambda y, K: lib.one_hot(y, K).T,
        ),
        (
            "Y[:, y] fills whole columns. Pair each row with its own label: Y[np.arange(m), y].",
            lambda y, K: np.tile(lib.one_hot(y, K).max(axis=0), (len(y), 1)),
        ),
    ],
)


def _log_cost(Y: np.ndarray, P: np.ndarray) -> float:
    """Cross-entropy that does not ask for the rows of P to sum to 1."""
    return float(np.mean(lib.log_cost(P[Y == 1])))


CATEGORICAL_CROSS_ENTROPY = Exercise(
    name="categorical_cross_entropy",
    parameters="Y, P",
    answer=lib.categorical_cross_entropy,
    cases=[
        Case(_ONE_HOT, [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6], [0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]),
        Case([[0.0, 1.0], [1.0, 0.0]], [[1.0, 1e-30], [0.5, 0.5]], if_wrong=slips.CLIPPED),
        Case(_ONE_HOT[:2], [[1.0, 0.0, 0.0], [0.0, 0.5, 0.5]], if_wrong=slips.ZERO_LOG_ZERO),
    ],
    mistakes=[
        (slips.SOFTMAX_TWICE, lambda Y, P: lib.categorical_cross_entropy_from_logits(Y, P)),
        (slips.AXIS, lambda Y, P: np.mean(-np.log(np.sum(Y * P, axis=0)))),
        (
            "There is no (1 - y) term here. With K classes, only the true class is charged.",
            lambda Y, P: lib.binary_cross_entropy(Y, P) * P.shape[1],
        ),
    ],
    factors=_MEAN_FACTORS,
)


def _gradient(softmax: Callable, Theta: np.ndarray, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The gradient's formula, with any function in place of softmax."""
    return X.T @ (softmax(X @ Theta) - Y) / len(X)


SOFTMAX_GRADIENT = Exercise(
    name="softmax_gradient",
    parameters="Theta, X, Y",
    answer=lib.softmax_gradient,
    cases=[
        Case(
            [[0.5, 0.0, -0.5], [1.0, -1.0, 0.25]],
            [[1.0, 2.0], [1.0, -1.0], [1.0, 0.5], [1.0, 0.0]],
            _ONE_HOT,
        ),
        Case(_FAR_APART, [[1.0, 0.0], [1.0, 2.0]], _ONE_HOT[:2], if_wrong=slips.SOFTMAX_OVERFLOW),
    ],
    mistakes=[
        *slips.with_wrong_softmaxes(_gradient),
        (slips.NO_PROBABILITIES, lambda T, X, Y: _gradient(np.asarray, T, X, Y)),
        (slips.BIAS, lambda T, X, Y: lib.softmax_gradient(slips.without_bias(T), X, Y)),
        (slips.BIAS, lambda T, X, Y: slips.without_bias(lib.softmax_gradient(T, X, Y))),
        (slips.BIAS, lambda T, X, Y: lib.softmax_gradient(T, X, Y)[1:]),
    ],
    factors=[
        slips.FLIPPED,
        slips.SUMMED,
        (slips.EVERY_ENTRY, lambda T, X, Y: 1 / Y.shape[1]),
        (
            "This divides by the length of the wrong axis. Divide by m, the number of rows.",
            lambda T, X, Y: len(Y) / Y.shape[1],
        ),
    ],
    errors=_DROPPED_AXIS | slips.product_errors(slips.HAS_CONSTANT),
)

CATEGORICAL_CROSS_ENTROPY_FROM_LOGITS = Exercise(
    name="categorical_cross_entropy_from_logits",
    parameters="y, Z",
    answer=lib.categorical_cross_entropy_from_logits,
    cases=[
        Case([0, 2, 1, 2], [[2.0, 1.0, 0.0], [0.5, -1.0, 3.0], [1.0, 0.0, -2.0], [0.0, 1.5, 1.0]]),
        Case([1, 0], _FAR_APART, if_wrong=slips.SOFTMAX_OVERFLOW),
        Case(
            [2, 0],
            _FAR_APART,
            if_wrong=slips.CLIPPED,
            if_broken="The true class's probability underflows to 0, the mirror of overflow, and "
            "its log is -inf. Skip the probabilities: use log-sum-exp minus the true score.",
        ),
    ],
    mistakes=[
        *slips.with_wrong_softmaxes(
            lambda softmax, y, Z: _log_cost(lib.one_hot(y, Z.shape[1]), softmax(Z))
        ),
        (
            slips.FROM_ONE,
            lambda y, Z: lib.categorical_cross_entropy_from_logits((y - 1) % Z.shape[1], Z),
        ),
        (
            "Indexing with [:, y] pairs every row with every label. Use [np.arange(m), y].",
            lambda y, Z: -np.mean(lib.log_softmax(Z)[:, y]),
        ),
    ],
    factors=_MEAN_FACTORS,
    errors=_DROPPED_AXIS,
)


def _descend(
    gradient: Callable, X: np.ndarray, y: np.ndarray, K: int, rate: float, steps: int
) -> np.ndarray:
    """Theta after descent from zero along `gradient(Theta, X, Y)`."""
    X, Y = lib.add_bias(X), lib.one_hot(y, K)
    start = np.zeros((X.shape[1], K))
    return lib.gradient_descent(lambda Theta: gradient(Theta, X, Y), start, rate, steps)[-1]


def _train(*arguments: Any, change: Callable = np.asarray) -> np.ndarray:
    """Softmax regression, with `change` applied to each gradient."""
    return _descend(lambda *at: change(lib.softmax_gradient(*at)), *arguments)


_STEPS = "The number of steps is off by one. Update Theta exactly `steps` times."
_TRAINING_SET = [[2.0], [-1.0], [0.5], [1.5]], [0, 2, 1, 2], 3

SOFTMAX_REGRESSION = Exercise(
    name="softmax_regression",
    parameters="X, y, K, rate, steps",
    answer=_train,
    cases=[
        Case(
            *_TRAINING_SET,
            0.0,
            1,
            if_wrong="With rate 0, Theta should stay at its start, an (n+1, K) array of zeros.",
            if_broken="Even one step with rate 0 fails. Check the shape of each array.",
        ),
        Case(*_TRAINING_SET, 0.5, 3),
        Case(
            [[1.0, 2.0], [-1.0, 0.5], [0.0, -2.0]],
            [2, 0, 0],
            4,
            0.3,
            20,
            if_wrong="Allow for any number of features, and for K classes even if one is absent.",
        ),
        Case([[100.0], [-100.0], [50.0]], [0, 1, 1], 2, 1.0, 2, if_wrong=slips.SOFTMAX_OVERFLOW),
    ],
    mistakes=[
        (slips.BIAS, lambda *a: _train(*a, change=slips.without_bias)),
        (slips.BIAS, lambda *a: _train(*a, change=slips.without_bias)[1:]),
        (slips.BIAS_LAST, lambda *a: np.roll(_train(*a), -1, axis=0)),
        (slips.SIGN, lambda *a: _train(*a, change=np.negative)),
        (slips.SUM, lambda X, y, K, rate, steps: _train(X, y, K, rate * len(y), steps)),
        (slips.EVERY_ENTRY, lambda X, y, K, rate, steps: _train(X, y, K, rate / K, steps)),
        ("The learning rate is not used.", lambda X, y, K, _, steps: _train(X, y, K, 1, steps)),
        (_STEPS, lambda *a: _train(*a[:-1], a[-1] - 1)),
        (_STEPS, lambda *a: _train(*a[:-1], a[-1] + 1)),
        (
            "The gradient never changes. Compute the probabilities afresh inside the loop.",
            lambda *a: a[-1] * _train(*a[:-1], 1),
        ),
        (slips.NO_PROBABILITIES, partial(_descend, partial(_gradient, np.asarray))),
        *slips.with_wrong_softmaxes(lambda softmax, *a: _descend(partial(_gradient, softmax), *a)),
    ],
    errors=_DROPPED_AXIS | slips.product_errors(slips.NO_CONSTANT),
)

EXERCISES = [
    SOFTMAX,
    ONE_HOT,
    CATEGORICAL_CROSS_ENTROPY,
    SOFTMAX_GRADIENT,
    CATEGORICAL_CROSS_ENTROPY_FROM_LOGITS,
    SOFTMAX_REGRESSION,
]
