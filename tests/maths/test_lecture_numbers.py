"""The worked examples that the lectures quote."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq

import lib


def test_lecture_2_largest_score_wins_and_ties_are_settled():
    assert lib.predict_argmax([7, -7.5, 10]) == 2
    assert lib.predict_argmax([[1, 3, 3], [2, 2, 2]]).tolist() == [1, 0]
    assert lib.predict_sign([-1e-300, -0.0, 0, 2]).tolist() == [-1, 1, 1, 1]


def test_lecture_2_one_vs_rest_fits_each_class_to_signs():
    X, y, _ = lib.penguins()
    X = lib.add_bias(X)
    signs = np.where(y[:, None] == np.arange(3), 1, -1)
    assert lib.one_vs_rest(X, y) == approx(np.linalg.solve(X.T @ X, X.T @ signs))


def test_lecture_3_losses_in_the_four_regimes():
    margins = [-1, 0, 0.5, 1, 3]
    assert lib.zero_one_loss(margins).tolist() == [1, 1, 0, 0, 0]
    assert lib.squared_loss(margins).tolist() == [4, 1, 0.25, 0, 4]
    assert lib.squared_hinge_loss(margins).tolist() == [4, 1, 0.25, 0, 0]
    assert lib.hinge_loss(margins).tolist() == [2, 1, 0.5, 0, 0]
    assert lib.logistic_loss(1) == approx(0.313, abs=5e-4)


def test_lecture_3_a_far_point_makes_least_squares_misclassify():
    X, s = lib.add_bias([-2, -1, 1, 2, 30]), lib.signed_labels([0, 0, 1, 1, 1])
    theta = lib.least_squares(X, s)
    assert -theta[0] / theta[1] == approx(1.13, abs=5e-3)
    assert lib.accuracy(s, lib.predict_sign(lib.linear_scores(theta, X))) == 0.8


def test_lecture_4_polynomial():
    assert lib.polynomial(0) == 0
    assert lib.polynomial(lib.POLYNOMIAL_MINIMA) == approx([2.87, -0.20, -16.80], abs=5e-3)
    assert not lib.polynomial_slope(lib.POLYNOMIAL_MINIMA + lib.POLYNOMIAL_RIDGES).any()
    ends = lib.gradient_descent(lib.polynomial_slope, [-2.2, 0.1, 1.5], 0.01, 500)[-1]
    assert ends == approx(lib.POLYNOMIAL_MINIMA, abs=1e-6)


@pytest.mark.parametrize(
    ("model", "bracket", "weight", "height", "right"),
    [
        ("sigmoid_mse", (-4, -1), -2.568, 0.5560, 4),
        ("sigmoid_mse", (-1, -0.3), -0.589, 0.5845, 4),
        ("sigmoid_mse", (0, 1), 0.248, 0.1485, 8),
        ("logistic", (-8, 3), 0.364, 0.4220, 8),
    ],
)
def test_lecture_4_level_points_on_the_trap_data(model, bracket, weight, height, right):
    X, y = lib.trap_data()
    cost, gradient = getattr(lib, f"{model}_cost"), getattr(lib, f"{model}_gradient")
    found = brentq(lambda w: gradient([w], X, y)[0], *bracket)
    assert found == approx(weight, abs=5e-4)
    assert cost([found], X, y) == approx(height, abs=5e-5)
    assert lib.accuracy(y, lib.linear_scores([found], X) >= 0) == right / 12


def test_lecture_4_sigmoid_squared_loss_turns_concave_at_minus_log_2():
    left, right = (lib.numerical_gradient(lib.sigmoid_squared_slope, z) for z in (-0.70, -0.69))
    assert left < 0 < right


def test_lecture_5_saturation_and_a_narrow_win():
    assert lib.sigmoid_squared_slope(-10) == approx(-9.1e-5, abs=5e-7)
    assert lib.logistic_slope(-10) == approx(-0.99995, abs=5e-6)
    assert lib.binary_cross_entropy(1, 0.51) == approx(0.673, abs=5e-4)


def test_lecture_6_softmax():
    assert lib.softmax([7, -7.5, 10]) == approx([0.0474, 2.4e-8, 0.9526], rel=4e-3)


def test_lecture_7_three_predictions_and_a_uniform_guess():
    predictions = [1, 0, 0], [0.5, 0.25, 0.25], [0, 1, 0], [1 / 3] * 3
    costs = [lib.categorical_cross_entropy([1, 0, 0], p) for p in predictions]
    assert costs == approx([0, 0.693, np.inf, np.log(3)], abs=5e-4)


def test_lecture_7_cross_entropy_is_no_distance():
    a, b = [0.5, 0.25, 0.25], [0.8, 0.1, 0.1]
    values = lib.cross_entropy(a, b), lib.cross_entropy(b, a), lib.entropy(a)
    assert values == approx((1.263, 0.832, 1.040), abs=5e-4)
    assert lib.entropy(a) + lib.kl_divergence(a, b) == approx(values[0])


def test_lecture_8_separable_data_has_no_minimiser():
    costs = [lib.logistic_cost([w], [[-2], [-1], [1], [2]], [0, 0, 1, 1]) for w in (1, 10, 100)]
    assert costs == approx([0.220, 2.3e-5, 1.9e-44], rel=0.025, abs=0)


@pytest.mark.parametrize(("rate", "settles"), [(35, True), (42, False)])
def test_lecture_8_too_large_a_rate_never_settles(rate, settles):
    X, y, _ = lib.penguins()
    X = lib.add_bias(lib.standardise(X))
    path = lib.gradient_descent(
        lambda theta: lib.softmax_gradient(theta, X, y), np.zeros((3, 3)), rate, 1500
    )
    assert np.allclose(path[-1], path[-2], atol=1e-3) == settles


def test_lecture_11_penguin_optimum():
    X, y, _ = lib.penguins()
    model = lib.fit(X, y)
    assert model.converged
    assert model.cost(X, y) == approx(0.11422, abs=5e-6)
    assert lib.accuracy(y, model.predict(X)) == approx(0.9591, abs=5e-5)
