"""Deciding whether the unpenalised cost has a minimum at all.

An example has a margin over each rival class: its own class's score minus the rival's. There is
no minimum exactly when some direction of the parameters raises a margin and lowers none. That
covers separable data, one class that lies apart, and classes that only touch. A small gradient
cannot tell these from a true minimum, so a linear programme looks for the direction.
"""

import numpy as np

ROUNDING = 1e-7  # Margins nearer zero than this, in standard deviations of the features, are ties.


def _margins(U: np.ndarray, design: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each example's margin over each class, of shape (K, m); 0 over its own."""
    Z = U @ design
    return np.subtract(Z[y, np.arange(len(y))], Z, out=Z)


def _best_direction(
    design: np.ndarray, y: np.ndarray, gain: np.ndarray, guarded: np.ndarray
) -> np.ndarray:
    """The bounded direction of most gain that lowers none of the guarded margins."""
    from scipy import sparse
    from scipy.optimize import LinearConstraint, milp

    K, width = gain.shape
    rivals, examples = np.divmod(guarded, len(y))
    x = design[:, examples].T
    columns = np.hstack([k[:, None] * width + np.arange(width) for k in (y[examples], rivals)])
    rows = np.repeat(np.arange(len(guarded)), 2 * width)
    margins = sparse.csc_array(
        (np.hstack([x, -x]).ravel(), (rows, columns.ravel())), shape=(len(guarded), gain.size)
    )
    # Only differences between classes matter, so the first class stays at zero.
    result = milp(
        -gain[1:].ravel(),
        constraints=LinearConstraint(margins[:, width:], lb=0),
        bounds=(-1, 1),
        options={"presolve": False},
    )
    if result.x is None:
        raise ValueError(
            f"Could not tell whether the classes are separable ({result.message}). "
            "Add a penalty, as in fit(X, y, l2=0.01)."
        )
    return np.vstack([np.zeros(width), result.x.reshape(K - 1, width)])


def _smallest(values: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` smallest values."""
    return np.argpartition(values, min(count, len(values) - 1))[:count]


def separable_pair(design: np.ndarray, y: np.ndarray, U: np.ndarray) -> tuple[int, int] | None:
    """Two classes that a boundary separates, or None if the cost has a minimum.

    U is the fit so far. The programme starts with a few of the margins that U finds hardest, and
    takes in others only when its answer lowers them, so it stays small however long the table is.
    """
    K = len(U)
    own = y == np.arange(K)[:, None]
    margins = _margins(U, design, y)
    margins[own] = np.inf
    if margins.min() > ROUNDING:
        return 0, 1

    gain = (K * own - 1.0) @ design.T / len(y)  # The gradient of the sum of all margins, over m.
    batch = 3 * U.size
    guarded = _smallest(margins.ravel(), batch)
    while True:
        margins = _margins(_best_direction(design, y, gain, guarded), design, y).ravel()
        lowered = np.setdiff1d(np.flatnonzero(margins < -ROUNDING), guarded)
        if not lowered.size:
            break
        guarded = np.append(guarded, lowered[_smallest(margins[lowered], batch)])
    if margins.max() < 100 * ROUNDING:
        return None
    rival, example = divmod(int(margins.argmax()), len(y))
    return min(rival, int(y[example])), max(rival, int(y[example]))
