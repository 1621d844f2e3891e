"""`fit`: logistic and softmax regression on the caller's own table."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib.fitting import limits, narrowing, newton, precision
from lib.fitting.labels import encode, read_labels
from lib.fitting.model import Model
from lib.fitting.objective import Objective
from lib.fitting.separation import separable_pair
from lib.fitting.tables import read_table
from lib.fitting.whitening import whiten


class FitWarning(UserWarning):
    """`fit` returned a model that may not minimise the cost."""


def fit(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Model:
    """Fit logistic regression to two classes, or softmax regression to more.

    Minimises the mean cross-entropy plus `l2 / 2` times the sum of the
    squared weights, which are in the units of X. The bias is not penalised.

    X holds numbers, a row for each example and no constant column needed; a
    1-D X is one feature. y holds numbers, bools or text, and is paired with
    the rows by position; pandas indexes that say otherwise are refused. If
    no minimum exists, or none was reached, a `FitWarning` says what to do
    and the model's `converged` is false.

    It refuses over 5,000 columns unless there are far fewer rows, and over
    200 classes unless there is a penalty.
    """
    l2 = checks.non_negative(l2, "l2")
    checks.same_rows(X, y, "X", "y")
    features, columns = read_table(X)
    classes, indices = encode(read_labels(y, len(features)))
    K = len(classes)
    limits.check_classes(len(features), K, l2)

    # Two classes are fitted as softmax columns -theta/2 and +theta/2, whose
    # squares sum to half those of theta. Doubling l2 makes up for that.
    theta, reached, pair = _solve(features, indices, K, 2 * l2 if K == 2 else l2)

    trouble = precision.far_outlier(features, l2, columns)
    if pair and not trouble:
        a, b = classes[list(pair)].tolist()
        trouble = (
            f"Classes {a!r} and {b!r} are separable: some boundary has none of their examples on "
            "the wrong side. (Examples may lie on it, so a feature that is non-zero in only one "
            "of the two is enough.) The cost has no minimum, and the weights grow without limit. "
            "Add a penalty, as in fit(X, y, l2=0.01)."
        )
    if not (reached or trouble):
        trouble = "The fit did not converge. Raise l2, and check X for extreme outliers."
    trouble = trouble or precision.far_offset(features, theta, columns)
    if trouble:
        warnings.warn(trouble, FitWarning, stacklevel=2)
    return Model(
        classes=classes,
        theta=theta[:, 1] - theta[:, 0] if K == 2 else theta,
        converged=not trouble,
        l2=l2,
        columns=columns,
    )


def _solve(
    X: np.ndarray, y: np.ndarray, K: int, l2: float
) -> tuple[np.ndarray, bool, tuple[int, int] | None]:
    """The (n+1, K) parameters, whether the cost had stopped falling, and any separable classes."""
    m, n = X.shape
    narrowed = narrowing.Narrowed(X, l2) if n > narrowing.WIDE * m else None
    if not narrowed:
        limits.check_width(X.shape, n)
    whitened = whiten(narrowed.table if narrowed else X, l2)
    objective = Objective(whitened.design, whitened.penalty, y, K)
    solution, reached = newton.minimise(objective, patient=l2 > 0)
    pair = None if l2 else separable_pair(whitened.design, y, solution)
    if not (l2 or reached or pair):  # There is a minimum, so it is worth going on.
        solution, reached = newton.minimise(objective, solution)
    theta = whitened.in_original_units(solution)
    return narrowed.widen(theta) if narrowed else theta, reached, pair
