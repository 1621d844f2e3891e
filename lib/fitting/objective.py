"""The penalised softmax cost and its derivatives, laid out for speed.

This is `softmax_cost` and `softmax_gradient` transposed, sharing one pass of exponentials and
without their checks. Parameters U have shape (K, r+1), and probabilities P have shape (K, m).
"""

import numpy as np


def _centred(U: np.ndarray) -> np.ndarray:
    """U without the part common to all classes, which softmax ignores."""
    return U - U.mean(axis=0)


class Objective:
    """Mean cross-entropy of the scores `U @ design`, plus a quadratic penalty on U."""

    def __init__(self, design: np.ndarray, penalty: np.ndarray, y: np.ndarray, K: int) -> None:
        self.design, self.penalty, self.m = design, penalty, len(y)
        self.true_class = y * self.m + np.arange(self.m)  # Indices into a flattened P.
        self.start = np.zeros((K, len(design)))
        self.start[:, 0] = _centred(np.log(np.bincount(y)))  # The best fit with no features.

    def cost(self, U: np.ndarray) -> tuple[float, np.ndarray]:
        """The cost at U, and the probabilities, which the derivatives need."""
        Z = U @ self.design
        Z -= Z.max(axis=0)
        true_scores = Z.take(self.true_class)
        P = np.exp(Z, out=Z)
        totals = P.sum(axis=0)
        P /= totals
        cross_entropy = np.mean(np.log(totals) - true_scores)
        return float(cross_entropy + np.sum(U @ self.penalty * U) / 2), P

    def gradient(self, U: np.ndarray, P: np.ndarray) -> np.ndarray:
        """The gradient at U, where the probabilities are P."""
        errors = P.copy()
        errors.ravel()[self.true_class] -= 1
        return _centred(errors @ self.design.T / self.m + U @ self.penalty)

    def hessian_times(self, V: np.ndarray, P: np.ndarray) -> np.ndarray:
        """The Hessian where the probabilities are P, applied to V without being formed."""
        change = V @ self.design
        change -= np.einsum("km,km->m", P, change)
        change *= P
        return _centred(change @ self.design.T / self.m + V @ self.penalty)
