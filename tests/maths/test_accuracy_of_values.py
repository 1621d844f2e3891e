"""Values against mpmath at the edges, and SciPy and scikit-learn in the middle."""

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn import metrics, preprocessing

import lib

HUGE = np.finfo(float).max
INF = np.inf


@pytest.fixture(autouse=True)
def enough_digits_to_add_1e_minus_300_to_1():
    with mp.workdps(400):
        yield


def assert_exact(actual, expected):
    assert_allclose(actual, np.array(expected, dtype=float), rtol=1e-12, atol=1e-320)


@pytest.mark.parametrize("z", [-1000, -700, -40, -1.5, 0, 1e-9, 2, 40, 100, 700, 1000])
def test_functions_of_one_score(z):
    p = 1 / (1 + mp.exp(-z))
    assert_exact(lib.sigmoid(z), p)
    assert_exact(lib.logistic_loss(z), -mp.log(p))
    assert_exact(lib.logistic_slope(z), p - 1)
    assert_exact(lib.exponential_loss(z), mp.exp(-z))
    assert_exact(lib.sigmoid_squared_loss(z), (1 - p) ** 2)
    assert_exact(lib.sigmoid_mse_cost([z], [[1]], [1]), (1 - p) ** 2)
    assert_exact(lib.binary_cross_entropy_from_logits([1, 0], [z, -z]), -mp.log(p))


@pytest.mark.parametrize(
    "z",
    [[3], [1, 2, 3], [0, 40], [5, 5, -600], [14.4, 50.1, 3.5], [1e15, 1e15 + 1], [0, -700, -701]],
)
def test_functions_of_a_row_of_scores(z):
    total = mp.fsum(mp.exp(score) for score in z)
    logs = [mp.log(mp.exp(score) / total) for score in z]
    assert_exact(lib.softmax(z), [mp.exp(log) for log in logs])
    assert_exact(lib.log_softmax(z), logs)
    assert_exact(lib.log_sum_exp(z), mp.log(total))
    for k, log in enumerate(logs):
        assert_exact(lib.categorical_cross_entropy_from_logits([k], [z]), -log)


@pytest.mark.parametrize("p", [1e-300, 1e-20, 0.3, 1 - 1e-15])
def test_functions_of_a_probability(p):
    assert_exact(lib.binary_cross_entropy([0], [p]), -mp.log(1 - mp.mpf(p)))
    assert_exact(lib.binary_cross_entropy([1], [p]), -mp.log(p))
    assert_exact(lib.logit(p), mp.log(p / (1 - mp.mpf(p))))


def test_each_row_is_shifted_on_its_own():
    assert_exact(lib.softmax([[1000, 1001], [-1000, -999]]), [special.expit([-1, 1])] * 2)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "int64", "float16", "float32"])
@pytest.mark.parametrize("function", [lib.sigmoid, lib.softmax, lib.log_softmax, lib.squared_loss])
def test_every_real_dtype_is_computed_in_float64(function, dtype):
    z = np.array([0, 1, 100]).astype(dtype)
    assert function(z).dtype == np.float64
    assert_array_equal(function(z), function(z.astype(float)))


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_certainty_costs_nothing_or_infinity(dtype):
    p = np.array([0, 1], dtype=dtype)
    free = [
        lib.binary_cross_entropy([False, True], p),
        lib.categorical_cross_entropy(1, p),
        lib.log_cost(p)[1],
        lib.entropy(p),
        lib.kl_divergence(p, p),
    ]
    assert [str(cost) for cost in free] == ["0.0"] * len(free)
    assert lib.binary_cross_entropy([1, 0], p) == lib.categorical_cross_entropy(0, p) == INF
    assert lib.cross_entropy([0.5, 0.5], p) == lib.kl_divergence([0.5, 0.5], p) == INF
    assert lib.logit(p).tolist() == [-INF, INF]


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_rows_may_sum_to_1_only_in_their_own_precision(dtype):
    p = np.full((1, 3), 1 / 3, dtype=dtype)
    assert_allclose(lib.categorical_cross_entropy([0], p), np.log(3), rtol=1e-3)


def test_minus_infinity_rules_a_class_out():
    z = [[-INF, 0.0]]
    assert lib.softmax(z).tolist() == [[0, 1]]
    assert str(lib.categorical_cross_entropy_from_logits([[0, 1]], z)) == "0.0"
    assert lib.categorical_cross_entropy_from_logits([0], z) == INF


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name",
    ["sigmoid", "softmax", "log_softmax", "log_sum_exp"]
    + [name for name in lib.__all__ if name.endswith(("_loss", "_slope"))],
)
def test_no_finite_score_gives_a_warning_or_nan(name):
    assert not np.isnan(getattr(lib, name)([-HUGE, -1e200, -800, 5e-324, 800, HUGE])).any()


def test_a_mean_of_huge_losses_does_not_overflow():
    assert lib.binary_cross_entropy_from_logits([0, 0], [HUGE, HUGE]) == HUGE


def test_agreement_with_scipy_and_scikit_learn():
    rng = np.random.default_rng(0)
    Z, y = rng.normal(scale=3, size=(40, 4)), rng.integers(4, size=40)
    P, z, signal = special.softmax(Z, axis=1), Z[:, 0], y == 0
    assert_exact(lib.softmax(Z.reshape(5, 8, 4)), P.reshape(5, 8, 4))
    assert_exact(lib.log_sum_exp(Z), special.logsumexp(Z, axis=1))
    for labels in (y, y.astype(float), lib.one_hot(y, 4)):
        assert_exact(lib.categorical_cross_entropy(labels, P), metrics.log_loss(y, P))
        assert_exact(lib.softmax_cost(np.eye(4), Z, labels), metrics.log_loss(y, P))
    for labels in (signal, np.ones(40)):
        expected = metrics.log_loss(labels, special.expit(z), labels=[0, 1])
        assert_exact(lib.binary_cross_entropy(labels, special.expit(z)), expected)
        assert_exact(lib.logistic_cost([1, 0, 0, 0], Z, labels), expected)
    assert_exact(lib.mse_cost([1, 0, 0, 0], Z, y), metrics.mean_squared_error(y, z))
    assert_exact(lib.entropy(P[0]), stats.entropy(P[0]))
    assert_exact(lib.kl_divergence(P[0], P[1]), stats.entropy(P[0], P[1]))
    with_constant = np.column_stack([Z, np.full(40, 0.1)])
    assert_allclose(lib.standardise(with_constant), preprocessing.scale(with_constant), atol=1e-12)


@pytest.mark.parametrize(
    ("table", "column"),
    [
        (np.ndarray.tolist, np.ndarray.tolist),
        (pd.DataFrame, lambda y: pd.Series(y, index=range(len(y), 0, -1))),
        (lambda X: pd.DataFrame(X).convert_dtypes(), lambda y: pd.Series(y, dtype="Int64")),
    ],
)
def test_lists_and_pandas_give_the_same_result_as_arrays(table, column):
    rng = np.random.default_rng(1)
    X, y, theta = rng.normal(size=(20, 3)), rng.integers(3, size=20), rng.normal(size=(3, 3))
    assert_array_equal(lib.standardise(table(X)), lib.standardise(X))
    assert_array_equal(
        lib.softmax_gradient(table(theta), table(X), column(y)), lib.softmax_gradient(theta, X, y)
    )
    assert lib.accuracy(column(y), y) == 1


def test_accuracy_compares_text():
    assert lib.accuracy(pd.Series(["a", "b", "b", "c"]), ["a", "b", "c", "c"]) == 0.75
