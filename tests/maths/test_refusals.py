"""Bad input is refused with its cause and its cure."""

import numpy as np
import pandas as pd
import pytest

import lib

bce, bce_z = lib.binary_cross_entropy, lib.binary_cross_entropy_from_logits
cce, cce_z = lib.categorical_cross_entropy, lib.categorical_cross_entropy_from_logits
X = [[1, 2], [1, 3], [1, 5]]
INF, NAN = np.inf, np.nan

REFUSALS = [
    (lib.sigmoid, ([0, NAN],), r"z\[1\] is nan.*missing"),
    (lib.sigmoid, ([0, None],), r"z\[1\] is None"),
    (lib.sigmoid, ([0, pd.NA],), r"z\[1\] is <NA>"),
    (lib.sigmoid, (["1"],), "not a real number.*Convert text"),
    (lib.sigmoid, ([1j],), "not a real number"),
    (lib.hinge_loss, (NAN,), "margin is nan"),
    (lib.softmax, ([1, 1, INF],), r"z\[2\] is inf.*finite scores"),
    (lib.softmax, ([1, NAN],), "nan"),
    (lib.log_softmax, ([[0, 1], [-INF, -INF]],), "all -inf.*finite score"),
    (lib.softmax, (2,), "single number.*sigmoid"),
    (lib.softmax, ([[1, 2], [3]],), "differ in length"),
    (lib.softmax, ([],), "empty"),
    (bce, ([], []), "empty"),
    (cce_z, ([], np.zeros((0, 3))), "empty"),
    (bce, ([1, 0], [2, -0.5]), r"p\[0\] is 2.0.*_from_logits"),
    (bce, ([0.9, 0.1], [1, 0]), "must be 0 or 1.*labels first"),
    (bce, ([1, 2], [0.5, 0.5]), "y - 1"),
    (bce, ([1, 0], 0.5), r"shape \(2,\).*shape \(\)"),
    (bce_z, ([-1, 1], [-3, 3]), r"\(y \+ 1\) / 2"),
    (bce_z, ([[1], [0]], [2, -2]), r"\(2, 1\).*\(2,\).*ravel"),
    (cce, ([0], [[0.5, 0.2, 0.1]]), "Row 0 of p sums to 0.8.*divide"),
    (cce, ([0], [[1.5, -0.5]]), r"lie in \[0, 1\]"),
    (cce_z, ([-1], [[0.2, 0.1, 0.4]]), "from 0 to 2"),
    (cce_z, ([1, 2, 2], X), "count from 1"),
    (cce_z, ([0, 0.5, 1], X), r"y\[1\] is 0.5.*whole numbers"),
    (cce_z, ([[0], [1], [1]], X), r"indices of shape \(3,\)"),
    (cce_z, ([[1, 0], [1, 1], [0, 1]], X), "Row 1 of y is not one-hot"),
    (cce_z, ([[0.5, 0.5]], [[1, 2]]), "not one-hot.*cross_entropy"),
    (cce_z, ([[0]], [[[1, 2]]]), r"Pass shape \(m, K\)"),
    (lib.log_cost, (1.5,), "p is 1.5"),
    (lib.logit, (-0.1,), "p is -0.1"),
    (lib.entropy, ([0.5, 0.6],), "a sums to 1.1"),
    (lib.entropy, (np.eye(2),), "one at a time"),
    (lib.kl_divergence, ([1], [0.5, 0.5]), r"a has shape \(1,\) but b"),
    (lib.one_hot, ([0, 3], 3), "from 0 to 2"),
    (lib.one_hot, ([[0], [1]], 2), "ravel"),
    (lib.one_hot, ([0], 2.5), "K is 2.5.*integer"),
    (lib.signed_labels, ([-1, 1],), "must be 0 or 1"),
    (lib.accuracy, ([0, 1], [[0], [1]]), "ravel"),
    (lib.accuracy, (["0", "1"], [0, 1]), "Only one .* is text"),
    (lib.accuracy, (["a", None], ["a", "b"]), r"y\[1\] is None"),
    (lib.add_bias, (np.ones((2, 2, 2)),), r"Pass shape \(m, n\)"),
    (lib.add_bias, ([1, INF],), r"X\[1\] is inf.*finite"),
    (lib.linear_scores, ([1, 2, 3], X), "add_bias"),
    (lib.linear_scores, (1, X), r"\[w\] for one weight"),
    (lib.least_squares, ([1, 2], [1, 2]), "Pass a matrix"),
    (lib.least_squares, (X, [1, 2]), "3 rows.*one label for each"),
    (lib.one_vs_rest, (X, [-1, 1, 1]), "whole numbers from 0"),
    (lib.mse_cost, ([1, 2], X, [[1], [2], [3]]), "ravel"),
    (lib.mse_gradient, ([[1], [2]], X, [1, 2, 3]), "ravel"),
    (lib.logistic_gradient, ([1, 2], X, [-1, 1, 1]), "must be 0 or 1"),
    (lib.softmax_cost, ([1, 2], X, [0, 1, 1]), "a column for each class"),
    (lib.softmax_gradient, (np.eye(2), X, [0, 1, 2]), "from 0 to 1"),
    (lib.gradient_descent, (np.sin, 1, -0.1, 5), "rate is -0.1"),
    (lib.gradient_descent, (np.sin, 1, 0.1, -1), "steps is -1"),
    (lib.gradient_descent, (np.sum, [1, 2], 0.1, 5), "one real slope for each"),
    (lib.chord, (np.exp, 0, 1, 1.5), r"Keep t in \[0, 1\]"),
    (lib.penguins, (["Emperor"],), "Emperor.*Adelie"),
    (lib.penguins, (["Gentoo", "Gentoo"],), "without repeats"),
]


@pytest.mark.parametrize(("function", "arguments", "message"), REFUSALS)
def test_refusal(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
