"""Judging a classifier when y = 1 is rare, and losses that are meant to help."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib.checks import rare as rare_checks
from lib.data import digits
from lib.fitting import FitWarning, fit
from lib.linear import linear_scores
from lib.margin_fit import fit_margin
from lib.margins import logistic_loss
from lib.probabilities import sigmoid


def confusion_matrix(y: ArrayLike, flagged: ArrayLike) -> np.ndarray:
    """The counts [[TN, FP], [FN, TP]]: a row for each true class."""
    y, flagged = rare_checks.decisions(y, flagged)
    cell = (2 * y + flagged).astype(int)
    return np.bincount(cell, minlength=4).reshape(2, 2)


def precision_from_rates(prevalence: float, tpr: float, fpr: float) -> float:
    """The share of a test's alarms that are real, given its true and false positive rates."""
    prevalence = rare_checks.rate(prevalence, "prevalence")
    found = prevalence * rare_checks.rate(tpr, "tpr")
    false_alarms = (1 - prevalence) * rare_checks.rate(fpr, "fpr")
    return found / rare_checks.some_flagged(found + false_alarms)


def sweep(y: ArrayLike, z: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """(FP, TP) as the threshold falls to each distinct score in turn."""
    y, z = rare_checks.ranking(y, z)
    _, place = np.unique(-z, return_inverse=True)  # Ties share a place.
    return np.bincount(place, 1 - y).cumsum(), np.bincount(place, y).cumsum()


def roc_curve(y: ArrayLike, z: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The false and the true positive rates, from (0, 0) to (1, 1)."""
    fp, tp = sweep(y, z)
    return np.r_[0, fp / fp[-1]], np.r_[0, tp / tp[-1]]


def roc_auc(y: ArrayLike, z: ArrayLike) -> float:
    """The area under the ROC curve."""
    fpr, tpr = roc_curve(y, z)
    return float(np.diff(fpr) @ (tpr[:-1] + tpr[1:]) / 2)


def precision_recall_curve(y: ArrayLike, z: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """(precision, recall) as the threshold falls to each distinct score in turn."""
    fp, tp = sweep(y, z)
    return tp / (tp + fp), tp / tp[-1]


def average_precision(y: ArrayLike, z: ArrayLike) -> float:
    """The mean, over the positives, of the precision at the threshold that just finds each."""
    precision, recall = precision_recall_curve(y, z)
    return float(np.diff(recall, prepend=0) @ precision)


def focal_loss(margin: ArrayLike, gamma: float) -> np.ndarray:
    """-(1 - r)**gamma log(r), where r is sigmoid(margin)."""
    margin = checks.reals(margin, "margin")
    gamma = checks.non_negative(gamma, "gamma")
    return sigmoid(-margin) ** gamma * logistic_loss(margin)


def focal_slope(margin: ArrayLike, gamma: float) -> np.ndarray:
    """The derivative of `focal_loss`."""
    margin = checks.finite(margin, "margin")
    gamma = checks.non_negative(gamma, "gamma")
    right, wrong = sigmoid(margin), sigmoid(-margin)
    return -(wrong**gamma) * (wrong + gamma * right * logistic_loss(margin))


def fit_weighted(
    X: ArrayLike, y: ArrayLike, weight: float = 1.0, gamma: float = 0.0, l2: float = 0.0
) -> np.ndarray:
    """The theta that descent finds for the mean focal loss, with each positive's times `weight`.

    X has its constant column first, and the penalty is that of `lib.fit`.
    The defaults give plain cross-entropy. Separable data need a penalty, and a fit that
    makes no mistake without one gets a `FitWarning`.
    """
    checks.same_rows(X, y, "X", "y")
    y = rare_checks.both_classes(y)
    counts = np.where(y == 1, rare_checks.class_weight(weight), 1)
    theta, _ = fit_margin(
        lambda margin: counts * focal_loss(margin, gamma),
        lambda margin: counts * focal_slope(margin, gamma),
        X,
        y,
        l2,
    )
    if not l2 and ((2 * y - 1) * linear_scores(theta, X) > 0).all():
        advice = "The classes are separable, so the cost has no minimum. Pass l2, such as 0.01."
        warnings.warn(advice, FitWarning, stacklevel=2)
    return theta


def true_chance(z: ArrayLike, weight: float = 1.0, gamma: float = 0.0) -> np.ndarray:
    """The chance of y = 1 for which z is the best score, under a class weight and a focal loss.

    With gamma = 0 this is sigmoid(z - log(weight)).
    """
    z = checks.finite(z, "z")
    # At the best score the two pulls balance: q * up = (1 - q) * down.
    up = -rare_checks.class_weight(weight) * focal_slope(z, gamma)
    down = -focal_slope(-z, gamma)
    return down / (up + down)


def held_out_eights() -> tuple[np.ndarray, np.ndarray]:
    """(y, z) for 1,000 digits: whether each is an 8, and its score from a fit to the others."""
    pixels, digit = digits()
    X, y = pixels / 16, (digit == 8).astype(int)
    test, train = np.split(np.random.default_rng(0).permutation(len(y)), [1000])
    return y[test], fit(X[train], y[train], l2=0.001).scores(X[test])
