"""A polynomial with three minima, and the chords that test convexity."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import checks

POLYNOMIAL_MINIMA = (-2.5, -0.2, 2.5)
POLYNOMIAL_RIDGES = (-1.7, 0.9)

_SLOPE = np.poly(POLYNOMIAL_MINIMA + POLYNOMIAL_RIDGES)
_HEIGHT = np.polyint(_SLOPE)


@np.errstate(over="ignore")
def polynomial(t: ArrayLike) -> np.ndarray:
    """P(t), the integral of `polynomial_slope` that has P(0) = 0."""
    return np.polyval(_HEIGHT, checks.finite(t, "t"))


@np.errstate(over="ignore")
def polynomial_slope(t: ArrayLike) -> np.ndarray:
    """P'(t), which is zero at the three minima and the two ridges."""
    t = checks.finite(t, "t")
    return (t + 2.5) * (t + 1.7) * (t + 0.2) * (t - 0.9) * (t - 2.5)


def chord(f: Callable, a: Any, b: Any, t: ArrayLike) -> np.ndarray:
    """The height of the chord of f above the point t·a + (1 - t)·b."""
    t = checks.fractions(t)
    return t * f(a) + (1 - t) * f(b)
