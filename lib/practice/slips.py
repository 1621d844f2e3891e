"""Mistakes that several exercises share, and what to tell the student about each."""

from collections.abc import Callable
from functools import partial

import numpy as np

import lib

SIGN = "The sign is flipped. Check each minus sign, and the order of each subtraction."
SUM = "This is a sum, not a mean. Divide by the number of examples, m."
LOG_BASE = "The log has the wrong base. Use the natural log, np.log, not log2 or log10."
AXIS = (
    "This works along the wrong axis. Rows are examples and columns are classes, "
    "so use axis=1 to work across the classes."
)
KEEPDIMS = (
    "The shapes do not line up, which suggests the wrong axis or a dropped one. To divide each "
    "row by its own sum, or subtract its own maximum, use axis=1 with keepdims=True."
)
EVERY_ENTRY = (
    "This averages along the wrong axis: over all m × K entries. "
    "Sum over the classes (axis=1), then average over the examples."
)
OVERFLOW = (
    "Large scores cause overflow: exp(z) is inf above about 709, and exp(-z) rounds to 0. "
    "Arrange the formula so that exp is only given numbers of 0 or less."
)
SOFTMAX_OVERFLOW = (
    "Large scores cause overflow: exp(z) is inf above about 709, and exp(-z) rounds to 0. "
    "Subtract each row's own largest score before calling exp."
)
ZERO_LOG_ZERO = (
    "0·log 0 should count as 0, but numpy makes it 0 × -inf, which is NaN. "
    "Pick out the true class's probability first, and take the log of that alone."
)
CLIPPED = (
    "The loss of a very confident mistake is off. Clipping, or adding an epsilon, "
    "caps a loss that should keep growing: leave it out."
)
BIAS = "The bias is forgotten. It is the first parameter, and it is added to every score."
NO_CONSTANT = (
    "The shapes do not match, so the bias may be forgotten. Here X has no constant column: "
    "put a column of ones first, or add the bias separately."
)
HAS_CONSTANT = (
    "The shapes in a matrix product do not match. X already has its constant column and a row "
    "for each example, so the scores are X @ theta; X.T @ ... sums over the examples."
)
BIAS_LAST = "The bias is in the wrong place. It comes first, at index 0, not last."
SOFTMAX_TWICE = (
    "Softmax is applied twice, which flattens the probabilities. "
    "Apply it once to scores, and never to probabilities."
)
SIGMOID_TWICE = "The sigmoid is applied twice. Apply it once to scores, and never to probabilities."
BROADCAST = (
    "An (m, 1) column has met an (m,) vector, and numpy has broadcast them to (m, m), "
    "pairing every label with every prediction. Flatten the column with .ravel()."
)
COLUMN = "Here y is a column, of shape (m, 1). Flatten it with .ravel()."
SWAPPED_CLASSES = "The classes are swapped. The prediction is for y = 1, not for y = 0."
NO_PROBABILITIES = "The error uses raw scores. Turn them into probabilities first."
FROM_ONE = "The classes are off by one. In code they count from 0, not from 1."

FLIPPED = (SIGN, lambda *_: -1.0)
SUMMED = (SUM, lambda *arguments: len(arguments[-1]))
LOG_FACTORS: list[tuple[str, Callable[..., float]]] = [
    FLIPPED,
    SUMMED,
    (LOG_BASE, lambda *_: 1 / np.log(2)),
    (LOG_BASE, lambda *_: 1 / np.log(10)),
]


def product_errors(message: str) -> dict[str, str]:
    """One message for the ways in which `@` and np.dot report mismatched shapes."""
    return {"matmul": message, "not aligned": message}


def all_pairs(cost: Callable[..., float], y: np.ndarray, predictions: np.ndarray) -> float:
    """The cost when a column of labels broadcasts against a vector of predictions."""
    return cost(*np.broadcast_arrays(y.reshape(-1, 1), predictions))


def without_bias(theta: np.ndarray) -> np.ndarray:
    """The parameters with the bias set to zero."""
    return np.concatenate([0 * theta[:1], theta[1:]])


def softmax_down_columns(Z: np.ndarray) -> np.ndarray:
    """Softmax over the examples."""
    return lib.softmax(Z.T).T


def softmax_over_everything(Z: np.ndarray) -> np.ndarray:
    """Softmax with no axis given."""
    return lib.softmax(Z.ravel()).reshape(Z.shape)


WRONG_SOFTMAXES: list[tuple[str, Callable[[np.ndarray], np.ndarray]]] = [
    (AXIS, softmax_down_columns),
    (AXIS, softmax_over_everything),
    (AXIS, lambda Z: lib.softmax(Z - Z.max(axis=0))),
    (SOFTMAX_TWICE, lambda Z: lib.softmax(lib.softmax(Z))),
    (SIGN, lambda Z: lib.softmax(-Z)),
]


def with_wrong_softmaxes(formula: Callable[..., object]) -> list[tuple[str, Callable]]:
    """The mistakes that come of giving `formula` a wrong softmax as its first argument."""
    return [(message, partial(formula, softmax)) for message, softmax in WRONG_SOFTMAXES]
