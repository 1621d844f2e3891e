"""Newton's method, with each step solved by conjugate gradients."""

import numpy as np

from lib.fitting.objective import Objective

MAX_STEPS = 200
MAX_INNER_STEPS = 500
MAX_HALVINGS = 50
TOLERANCE = 1e-12  # Stop when a full Newton step promises to gain less cost than this.


def _newton_step(objective: Objective, gradient: np.ndarray, P: np.ndarray) -> np.ndarray:
    """Solve Hessian @ step = -gradient, the more exactly the smaller the gradient is."""
    step = np.zeros_like(gradient)
    residual = direction = -gradient
    size = np.vdot(residual, residual)
    enough = size * np.clip(np.sqrt(size), 1e-3, 0.1)
    for _ in range(MAX_INNER_STEPS):
        bent = objective.hessian_times(direction, P)
        curvature = np.vdot(direction, bent)
        if curvature <= 0:  # Flat to within rounding.
            return step if step.any() else direction
        step += size / curvature * direction
        residual = residual - size / curvature * bent
        previous, size = size, np.vdot(residual, residual)
        if size <= enough:
            break
        direction = residual + size / previous * direction
    return step


def minimise(objective: Objective) -> tuple[np.ndarray, bool]:
    """The best parameters found, and whether the cost had stopped falling there."""
    U = objective.start
    cost, P = objective.cost(U)
    for _ in range(MAX_STEPS):
        gradient = objective.gradient(U, P)
        step = _newton_step(objective, gradient, P)
        promised = -np.vdot(gradient, step)
        if abs(promised) <= TOLERANCE:
            return U, True
        for length in 0.5 ** np.arange(MAX_HALVINGS):
            trial, P = objective.cost(U + length * step)
            if trial < cost - 1e-4 * length * promised:
                break
        else:
            break
        U, cost = U + length * step, trial
    return U, False
