"""Gradient descent, and a check on the gradients that it follows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib import checks


@np.errstate(over="ignore", invalid="ignore")
def gradient_descent(
    gradient: Callable[[np.ndarray], ArrayLike],
    start: ArrayLike,
    rate: float,
    steps: int,
) -> np.ndarray:
    """The path of descent from start, as an array of steps + 1 points.

    Raises ValueError if the parameters stop being finite.
    """
    theta, rate, steps = checks.descent(start, rate, steps)
    path = [theta]
    for step in range(1, steps + 1):
        theta = theta - rate * checks.slope(gradient(theta), theta)
        path.append(checks.not_diverged(theta, step))
    return np.array(path)


def numerical_gradient(
    cost: Callable[[np.ndarray], ArrayLike],
    theta: ArrayLike,
) -> np.ndarray:
    """The gradient of cost at theta, estimated by central differences."""
    theta = checks.finite(theta, "theta")
    slopes = np.zeros_like(theta)
    for j in np.ndindex(theta.shape):
        nudge = np.zeros_like(theta)
        nudge[j] = 1e-6 * (1 + abs(theta[j]))
        rise = np.subtract(cost(theta + nudge), cost(theta - nudge))
        slopes[j] = rise / (2 * nudge[j])
    return slopes
