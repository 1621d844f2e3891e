"""`fit`: logistic and softmax regression on the caller's own table."""

import warnings

from numpy.typing import ArrayLike

from lib import checks
from lib.fitting import newton
from lib.fitting.labels import encode, read_labels
from lib.fitting.model import Model
from lib.fitting.objective import Objective
from lib.fitting.separation import separable_pair
from lib.fitting.tables import read_table
from lib.fitting.whitening import whiten


class FitWarning(UserWarning):
    """`fit` returned a model that does not minimise the cost."""


def fit(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Model:
    """Fit logistic regression to two classes, or softmax regression to more.

    Minimises the mean cross-entropy plus l2/2 times the sum of the squared
    weights, which are in the units of X. The bias is not penalised.

    X holds numbers, a row for each example and no constant column needed; a
    1-D X is one feature. y holds numbers, bools or text, and is paired with
    the rows by position. If no minimum exists, or none was reached, a
    `FitWarning` says what to do and the model's `converged` is false.
    """
    l2 = checks.non_negative(l2, "l2")
    features, columns = read_table(X)
    classes, indices = encode(read_labels(y, len(features)))
    K = len(classes)

    # Two classes are fitted as softmax columns -theta/2 and +theta/2, whose
    # squares sum to half those of theta. Doubling l2 makes up for that.
    whitened = whiten(features, 2 * l2 if K == 2 else l2)
    objective = Objective(whitened.design, whitened.penalty, indices, K)
    solution, reached = newton.minimise(objective)
    theta = whitened.in_original_units(solution)

    pair = None if l2 else separable_pair(whitened.design, indices, solution)
    if pair is not None:
        a, b = classes[list(pair)].tolist()
        warnings.warn(
            f"Classes {a!r} and {b!r} are separable: some boundary has none of their examples on "
            "the wrong side. (Examples may lie on it, so a feature that is non-zero in only one "
            "of the two is enough.) The cost has no minimum, and the weights grow without limit. "
            "Add a penalty, as in fit(X, y, l2=0.01).",
            FitWarning,
            stacklevel=2,
        )
    elif not reached:
        warnings.warn(
            "The fit did not converge. Raise l2, and check X for extreme outliers.",
            FitWarning,
            stacklevel=2,
        )
    return Model(
        classes=classes,
        theta=theta[:, 1] - theta[:, 0] if K == 2 else theta,
        converged=reached and pair is None,
        l2=l2,
        columns=columns,
    )
