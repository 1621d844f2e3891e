"""The exercises on linear models, from lectures 1 to 3."""

import numpy as np

import lib
from lib.practice import slips
from lib.practice.exercise import Case, Exercise

_LINE = [1.0, 2.0], [[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]]

MSE_COST = Exercise(
    name="mse_cost",
    parameters="theta, X, y",
    answer=lambda theta, X, y: lib.mse_cost(theta, X, y.ravel()),
    cases=[
        Case(*_LINE, [2.0, 1.0, 4.5]),
        Case(
            *_LINE,
            [[2.0], [1.0], [4.5]],
            if_wrong=slips.BROADCAST,
            if_broken=slips.COLUMN,
        ),
        Case([0.5, -1.0, 2.0], [[1.0, 2.0, -1.0], [1.0, 0.5, 3.0]], [-1.0, 2.5]),
    ],
    mistakes=[
        (slips.BROADCAST, lambda t, X, y: np.mean((X @ t - y.reshape(-1, 1)) ** 2)),
        (slips.BIAS, lambda t, X, y: lib.mse_cost(slips.without_bias(t), X, y.ravel())),
        (slips.SIGN, lambda t, X, y: lib.mse_cost(t, X, -y.ravel())),
        (
            "This is the root of the mean squared error. Leave out the square root.",
            lambda t, X, y: np.sqrt(lib.mse_cost(t, X, y.ravel())),
        ),
        ("The residuals are not squared.", lambda t, X, y: np.mean(np.abs(X @ t - y))),
        ("The residuals are not squared.", lambda t, X, y: np.mean(X @ t - y)),
        (
            "This squares the mean residual. Square first, then take the mean.",
            lambda t, X, y: np.mean(X @ t - y) ** 2,
        ),
    ],
    factors=[
        slips.FLIPPED,
        slips.SUMMED,
        ("This is half the cost. The course uses no factor of 1/2.", lambda *_: 0.5),
    ],
    errors=slips.product_errors(slips.HAS_CONSTANT),
)


def _signs(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    return lib.predict_sign(lib.linear_scores(theta, lib.add_bias(X)))


PREDICT_SIGN = Exercise(
    name="predict_sign",
    parameters="theta, X",
    answer=_signs,
    cases=[
        Case([-3.0, 2.0, 1.0], [[1.0, 0.5], [2.0, 1.0], [-1.0, -1.0], [0.5, 3.0], [3.0, -1.0]]),
        Case([0.5, -1.0], [[0.25], [2.0], [-3.0]]),
        Case(
            [-2.0, 1.0, 1.0],
            [[1.0, 1.0], [0.0, 1.0]],
            if_wrong="A score of exactly 0 should give +1. np.sign gives 0, and z > 0 is false.",
        ),
    ],
    mistakes=[
        (slips.BIAS, lambda t, X: _signs(slips.without_bias(t), X)),
        (slips.BIAS_LAST, lambda t, X: _signs(np.roll(t, 1), X)),
        ("The labels should be -1 and +1, not 0 and 1.", lambda t, X: _signs(t, X) > 0),
        ("These are the scores. Return their signs.", lambda t, X: lib.add_bias(X) @ t),
    ],
    factors=[slips.FLIPPED],
    errors=slips.product_errors(slips.NO_CONSTANT),
)

PREDICT_CLASS = Exercise(
    name="predict_class",
    parameters="Theta, X",
    answer=lambda Theta, X: lib.predict_argmax(lib.linear_scores(Theta, X)),
    cases=[
        Case(
            [[0.0, 2.0, -1.0], [-1.0, 0.0, 1.0]],
            [[1.0, -3.0], [1.0, 0.5], [1.0, 4.0], [1.0, -1.0]],
        ),
        Case(
            [[-5.0, -4.0], [1.0, 0.0], [0.0, 1.0]],
            [[1.0, 2.0, 0.0], [1.0, 0.0, 2.0], [1.0, -1.0, -3.0]],
        ),
    ],
    mistakes=[
        (slips.AXIS, lambda T, X: np.argmax(X @ T, axis=0)),
        (slips.AXIS, lambda T, X: np.argmax(X @ T)),
        (slips.BIAS, lambda T, X: lib.predict_argmax(X @ slips.without_bias(T))),
        (slips.FROM_ONE, lambda T, X: lib.predict_argmax(X @ T) + 1),
        (
            "The sign is flipped: this picks the smallest score, and the largest should win.",
            lambda T, X: lib.predict_argmax(-X @ T),
        ),
        (
            "These are the winning scores. Return where they are, with np.argmax.",
            lambda T, X: np.max(X @ T, axis=1),
        ),
    ],
    errors=slips.product_errors(slips.HAS_CONSTANT),
)


def _hinge(s: np.ndarray, z: np.ndarray) -> float:
    return float(np.mean(lib.hinge_loss(s * z)))


_MAXIMUM = "np.max finds the largest entry of one array. Compare entry by entry with np.maximum."

HINGE_COST = Exercise(
    name="hinge_cost",
    parameters="s, z",
    answer=_hinge,
    cases=[
        Case([1, -1, 1], [2.5, 0.7, 0.4]),
        Case([-1, -1, 1, 1, -1], [-3.0, -0.2, -1.5, 1.0, 0.0]),
    ],
    mistakes=[
        (slips.SIGN, lambda s, z: _hinge(-s, z)),
        (slips.SIGN, lambda s, z: np.mean(np.maximum(0, s * z - 1))),
        (slips.BROADCAST, lambda s, z: slips.all_pairs(_hinge, s, z)),
        ("The labels are ignored. The margin is s * z.", lambda s, z: _hinge(np.abs(s), z)),
        (
            "Margins above 1 earn a negative loss here. Floor each loss at 0 before averaging.",
            lambda s, z: np.mean(1 - s * z),
        ),
        (
            "The hinge is at margin 0 here. It belongs at 1: max(0, 1 - margin).",
            lambda s, z: np.mean(lib.hinge_loss(s * z + 1)),
        ),
        (
            "This is the squared hinge. Leave out the square.",
            lambda s, z: np.mean(lib.squared_hinge_loss(s * z)),
        ),
    ],
    factors=[slips.FLIPPED, slips.SUMMED],
    errors={"integer scalar arrays": _MAXIMUM},
)

EXERCISES = [MSE_COST, PREDICT_SIGN, PREDICT_CLASS, HINGE_COST]
