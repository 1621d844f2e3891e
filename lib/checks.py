"""Input checks, kept apart so that the formulas stay readable.

Each returns its arguments as arrays that are safe to compute with, or raises
a ValueError that names the cause and the cure.
"""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Pair = tuple[np.ndarray, np.ndarray]
Problem = tuple[np.ndarray, np.ndarray, np.ndarray]

ROW_SUM_TOLERANCE = 1e-5  # Wide enough for a softmax computed in float32.


def first(name: str, values: np.ndarray, wrong: np.ndarray) -> str:
    """Describe the first wrong entry, as in 'p[3] is 1.5'."""
    index = tuple(int(i) for i in np.argwhere(wrong)[0])
    place = f"{name}{list(index)}" if index else name
    value = values[index]
    if isinstance(value, np.generic):
        value = value.item()
    return f"{place} is {value!r}"


def array(values: ArrayLike, name: str) -> np.ndarray:
    """A rectangular array of any dtype with at least one entry."""
    try:
        result = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give every row the same number of entries."
        ) from None
    if result.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one value.")
    return result


def is_number(value: object) -> bool:
    """Whether one entry is a real number, counting bools and Decimals."""
    if isinstance(value, Real | np.bool_):
        return True
    return hasattr(value, "as_integer_ratio")


def is_missing(value: Any) -> bool:
    """Whether one entry is None, NaN or one of pandas's markers for a gap."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA has no truth value.
        return True


def reals(values: ArrayLike, name: str) -> np.ndarray:
    """Real numbers in float64. Infinities pass; NaN does not."""
    result = array(values, name)
    if result.dtype.kind not in "biuf":
        wrong = ~np.vectorize(is_number)(result)
        if wrong.any():
            raise ValueError(
                f"{first(name, result, wrong)}, not a real number. "
                "Convert text to numbers, and drop or fill missing values."
            )
    result = np.asarray(result, dtype=np.float64, order="C")
    if np.isnan(result).any():
        raise ValueError(
            f"{first(name, result, np.isnan(result))}. Drop or fill missing values, "
            "or look for an earlier inf - inf or 0/0 that made this NaN."
        )
    return result


def finite(values: ArrayLike, name: str) -> np.ndarray:
    """Finite real numbers in float64."""
    result = reals(values, name)
    if np.isinf(result).any():
        raise ValueError(
            f"{first(name, result, np.isinf(result))}. Every entry must be finite: "
            "look for an earlier overflow or division by zero."
        )
    return result


def count(value: int, name: str, least: int) -> int:
    """A whole number no smaller than `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} is {value!r}. Pass an integer of at least {least}.")
    return int(value)


def non_negative(value: float, name: str) -> float:
    """One finite number that is zero or more."""
    if not (is_number(value) and 0 <= float(value) < np.inf):
        raise ValueError(f"{name} is {value!r}. Pass one finite number, zero or more.")
    return float(value)


def same_shape(a: np.ndarray, b: np.ndarray, a_name: str, b_name: str) -> Pair:
    """Two arrays that pair up entry by entry, without broadcasting."""
    if a.shape != b.shape:
        cure = "Give them one entry each for every example or class."
        if a.size == b.size:
            cure = "Give them the same shape; .ravel() flattens a column."
        raise ValueError(f"{a_name} has shape {a.shape} but {b_name} has shape {b.shape}. {cure}")
    return a, b


def class_scores(z: ArrayLike) -> np.ndarray:
    """Scores with classes along the last axis, where -inf rules a class out."""
    z = reals(z, "z")
    if z.ndim == 0:
        raise ValueError("z is a single number. Pass one score for each class, or use sigmoid.")
    if np.isfinite(z).all():
        return z
    if (z == np.inf).any():
        raise ValueError(
            f"{first('z', z, z == np.inf)}, which leaves the probabilities undefined. "
            "Use finite scores, or -inf for an impossible class."
        )
    if (z == -np.inf).all(axis=-1).any():
        raise ValueError(
            "A row of z is all -inf, so no class is possible. Give at least one a finite score."
        )
    return z


def probabilities(p: ArrayLike, name: str = "p") -> np.ndarray:
    """Numbers from 0 to 1."""
    p = reals(p, name)
    outside = (p < 0) | (p > 1)
    if outside.any():
        raise ValueError(
            f"{first(name, p, outside)}, but probabilities lie in [0, 1]. If these are scores, "
            "apply sigmoid or softmax first, or use a _from_logits function."
        )
    return p


def distributions(p: ArrayLike, name: str = "p") -> np.ndarray:
    """Probabilities that sum to 1 along the last axis."""
    given = array(p, name)
    p = probabilities(given, name)
    totals = np.atleast_1d(p.sum(axis=-1))
    tolerance = 2e-3 if given.dtype == np.float16 else ROW_SUM_TOLERANCE
    wrong = np.abs(totals - 1) > tolerance
    if wrong.any():
        row = int(np.flatnonzero(wrong)[0])
        place = f"Row {row} of {name}" if p.ndim > 1 else name
        raise ValueError(
            f"{place} sums to {totals.flat[row]:.8g}, not 1. Give a probability for every class, "
            "and divide by their sum; for scores, apply softmax first."
        )
    return p


def distribution_pair(a: ArrayLike, b: ArrayLike) -> Pair:
    """Two distributions over the same classes."""
    a, b = same_shape(distributions(a, "a"), distributions(b, "b"), "a", "b")
    if a.ndim != 1:
        raise ValueError(
            f"The distributions have shape {a.shape}. Pass one at a time, of shape (K,)."
        )
    return a, b


def fractions(t: ArrayLike) -> np.ndarray:
    """Positions along a chord, from 0 to 1."""
    t = reals(t, "t")
    outside = (t < 0) | (t > 1)
    if outside.any():
        raise ValueError(f"{first('t', t, outside)}, beyond the chord's ends. Keep t in [0, 1].")
    return t


def binary_labels(y: ArrayLike) -> np.ndarray:
    """Labels 0 and 1, in float64."""
    y = reals(y, "y")
    wrong = (y != 0) & (y != 1)
    if wrong.any():
        cure = "Pass the labels first, and encode them with y == positive_class."
        if (np.abs(y) == 1).all():
            cure = "Convert -1/+1 labels with (y + 1) / 2."
        elif ((y == 1) | (y == 2)).all():
            cure = "Convert 1/2 labels with y - 1."
        raise ValueError(f"{first('y', y, wrong)}, but labels must be 0 or 1. {cure}")
    return y


def binary_probabilities(y: ArrayLike, p: ArrayLike) -> Pair:
    """Labels 0 and 1, with a probability for each."""
    return same_shape(binary_labels(y), probabilities(p), "y", "p")


def binary_scores(y: ArrayLike, z: ArrayLike) -> Pair:
    """Labels 0 and 1, with a score for each."""
    return same_shape(binary_labels(y), reals(z, "z"), "y", "z")


def class_indices(y: ArrayLike, K: int | None = None) -> np.ndarray:
    """One class index, or a vector of them, counted from 0 and below K."""
    y = finite(y, "y")
    if y.ndim > 1:
        raise ValueError(
            f"y has shape {y.shape}. Pass one class index for each example, of shape (m,); "
            ".ravel() flattens a column."
        )
    limit = np.inf if K is None else count(K, "K", least=1)
    wrong = (y < 0) | (y >= limit) | (y != np.floor(y))
    if wrong.any():
        cure = "Encode them with np.unique(y, return_inverse=True)."
        if y.min() >= 1 and y.max() == K:
            cure = "If they count from 1, pass y - 1."
        last = "K - 1" if K is None else K - 1
        raise ValueError(
            f"{first('y', y, wrong)}, but class labels must be whole numbers "
            f"from 0 to {last}. {cure}"
        )
    return y.astype(np.intp)


def true_classes(y: ArrayLike, shape: tuple[int, ...], name: str) -> np.ndarray:
    """A vector of class indices, from indices or one-hot rows, for predictions of `shape`."""
    if len(shape) not in (1, 2):
        raise ValueError(
            f"{name} has shape {shape}. Pass shape (m, K): a row for each example "
            "and a column for each class."
        )
    y = finite(y, "y")
    if y.shape == shape[:-1]:
        return np.atleast_1d(class_indices(y, shape[-1]))
    if y.shape != shape:
        raise ValueError(
            f"y has shape {y.shape} but {name} has shape {shape}. Pass class indices "
            f"of shape {shape[:-1]} or one-hot rows of shape {shape}."
        )
    rows = np.atleast_2d(y)
    wrong = ((rows != 0) & (rows != 1)).any(axis=1) | (rows.sum(axis=1) != 1)
    if wrong.any():
        raise ValueError(
            f"Row {wrong.argmax()} of y is not one-hot. Give each row a single 1 among zeros, "
            "or pass class indices; cross_entropy takes any distribution as its target."
        )
    return rows.argmax(axis=1)


def labelled_distributions(y: ArrayLike, p: ArrayLike) -> Pair:
    """Class indices of shape (m,), and distributions of shape (m, K)."""
    y = true_classes(y, array(p, "p").shape, "p")
    return y, np.atleast_2d(distributions(p))


def labelled_scores(y: ArrayLike, z: ArrayLike) -> Pair:
    """Class indices of shape (m,), and scores of shape (m, K)."""
    z = class_scores(z)
    return true_classes(y, z.shape, "z"), np.atleast_2d(z)


def _holds_text(labels: np.ndarray, name: str) -> bool:
    """Whether labels, of which none may be missing, include text."""
    boxed = labels.dtype == object
    missing = np.vectorize(is_missing)(labels) if boxed else labels != labels
    if missing.any():
        raise ValueError(f"{first(name, labels, missing)}. Drop the examples that have no label.")
    if boxed:
        return any(isinstance(label, str) for label in labels.flat)
    return labels.dtype.kind in "UT"


def label_pair(y: ArrayLike, predicted: ArrayLike) -> Pair:
    """True and predicted labels that can be compared entry by entry."""
    y, predicted = array(y, "y"), array(predicted, "predicted")
    if _holds_text(y, "y") != _holds_text(predicted, "predicted"):
        raise ValueError(
            "Only one of y and predicted is text, so they can never agree. "
            "Use the same labels for both."
        )
    return same_shape(y, predicted, "y", "predicted")


def features(X: ArrayLike) -> np.ndarray:
    """A vector of one feature, or a matrix with a row for each example."""
    X = finite(X, "X")
    if X.ndim not in (1, 2):
        raise ValueError(
            f"X has shape {X.shape}. Pass shape (m, n), a row for each example, "
            "or (m,) for one feature."
        )
    return X


def linear_model(theta: ArrayLike, X: ArrayLike) -> Pair:
    """Parameters and features that can be multiplied as X @ theta."""
    theta, X = finite(theta, "theta"), features(X)
    if theta.ndim not in (1, 2):
        raise ValueError(
            f"theta has shape {theta.shape}. Pass a vector, such as [w] for one weight, "
            "or a matrix with a column for each class."
        )
    if X.shape[-1] != len(theta):
        raise ValueError(
            f"X has shape {X.shape} but theta has shape {theta.shape}. Give X a column "
            "for each row of theta; add_bias(X) adds the constant one."
        )
    return theta, X


def examples(X: ArrayLike, y: ArrayLike) -> Pair:
    """A matrix of features, and a target for each of its rows."""
    X, y = features(X), finite(y, "y")
    if X.ndim != 2:
        raise ValueError(
            f"X has shape {X.shape}. Pass a matrix with a row for each example, "
            "such as add_bias(X) returns."
        )
    if y.shape[:1] != X.shape[:1]:
        raise ValueError(
            f"X has {len(X)} rows but y has shape {y.shape}. Pass one label for each row."
        )
    return X, y


def regression(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Problem:
    """A parameter vector, a matrix of features and a vector of targets."""
    X, y = examples(X, y)
    theta, X = linear_model(theta, X)
    if theta.ndim != 1 or y.ndim != 1:
        raise ValueError(
            f"theta has shape {theta.shape} and y has shape {y.shape}. Both must be vectors; "
            ".ravel() flattens a column."
        )
    return theta, X, y


def two_classes(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Problem:
    """A parameter vector, a matrix of features and a vector of 0/1 labels."""
    return regression(theta, X, binary_labels(y))


def many_classes(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Problem:
    """A parameter matrix, a matrix of features and a vector of class indices."""
    X, y = examples(X, y)
    theta, X = linear_model(theta, X)
    if theta.ndim != 2:
        raise ValueError(
            f"theta has shape {theta.shape}. Pass a matrix with a column for each class."
        )
    return theta, X, true_classes(y, (len(X), theta.shape[1]), "X @ theta")


def descent(start: ArrayLike, rate: float, steps: int) -> tuple[np.ndarray, float, int]:
    """A finite start, a learning rate and a number of steps."""
    return finite(start, "start"), non_negative(rate, "rate"), count(steps, "steps", least=0)


def slope(gradient: ArrayLike, theta: np.ndarray) -> np.ndarray:
    """A gradient with one entry for each parameter."""
    gradient = np.asarray(gradient)
    if gradient.shape != theta.shape or gradient.dtype.kind not in "iuf":
        raise ValueError(
            f"The gradient has shape {gradient.shape} and dtype {gradient.dtype}, but the "
            f"parameters have shape {theta.shape}. Return one real slope for each parameter."
        )
    return gradient.astype(np.float64, copy=False)


def not_diverged(theta: np.ndarray, step: int) -> np.ndarray:
    """Parameters that a step of descent has left finite."""
    if not np.isfinite(theta).all():
        raise ValueError(
            f"Gradient descent diverged: the parameters are no longer finite at step {step}. "
            "Lower the learning rate or standardise the features, and check the gradient."
        )
    return theta
