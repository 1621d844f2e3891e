"""Newton's method, with each step solved by conjugate gradients."""

import numpy as np

from lib.fitting.objective import Objective, Point

MAX_STEPS = 200
MAX_INNER_STEPS = 500
MAX_HALVINGS = 50
SMALL_GAIN = 1e-10
SMALL_STEP = 1e-3
ROUNDING = 1e-15
EASY_STEPS = 10  # A well-conditioned fit needs no more.
LONG_TABLE = 30_000  # From this many examples, the first rough steps are taken on a sample.


def _newton_step(objective: Objective, point: Point, slack: float) -> np.ndarray:
    """Solve Hessian @ step = -gradient, until the squared residual shrinks by a factor `slack`."""
    step = np.zeros_like(point.U)
    residual = direction = -point.gradient
    size = np.vdot(residual, residual)
    enough = max(slack * float(size), ROUNDING**2)
    for _ in range(MAX_INNER_STEPS):
        bent = objective.hessian_times(direction, point)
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


def _line_search(
    objective: Objective, point: Point, step: np.ndarray, promised: float
) -> Point | None:
    """The point after the step, halved until it gains some of what it promised."""
    for length in 0.5 ** np.arange(MAX_HALVINGS if promised > SMALL_GAIN else 1):
        trial = objective.at(point.U + length * step)
        if trial.cost <= point.cost - 1e-4 * length * promised:
            return trial
    return None


def minimise(objective: Objective) -> tuple[np.ndarray, bool]:
    """The best parameters found, and whether the cost had stopped falling there."""
    start = objective.start
    if objective.m >= LONG_TABLE:
        start, _ = minimise(objective.sample(objective.m // 16))
    point = objective.at(start)
    for taken in range(MAX_STEPS):
        slack = float(np.clip(np.linalg.norm(point.gradient), 1e-3, 0.1))
        step = _newton_step(objective, point, slack)
        if taken >= EASY_STEPS and abs(np.vdot(point.gradient, step)) <= SMALL_GAIN:
            # A rough solve can overlook a nearly flat direction, so look closely before stopping.
            step = _newton_step(objective, point, slack=1e-12)
        promised = abs(float(np.vdot(point.gradient, step)))
        better = _line_search(objective, point, step, promised)
        if better is None:
            return point.U, promised <= SMALL_GAIN
        # A small gain alone proves nothing: a far outlier makes a long, nearly level stretch.
        if promised <= (SMALL_GAIN if np.abs(step).max() <= SMALL_STEP else ROUNDING):
            return better.U, True
        point = better
    return point.U, False
