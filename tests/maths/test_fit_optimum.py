"""`fit` reaches the minimum when there is one, and warns when there is none."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

import lib
from lib.fitting import newton

pytestmark = pytest.mark.filterwarnings("error::lib.FitWarning")


def overlapping(m=200, K=3, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, 3))
    return X, np.argmax(X @ rng.normal(size=(3, K)) + rng.gumbel(size=(m, K)), axis=1)


PROBLEMS = {
    "penguins": lambda: lib.penguins()[:2],
    "two species": lambda: lib.penguins(["Adelie", "Chinstrap"])[:2],
    "digits": lib.digits,
    "long table": lambda: overlapping(newton.LONG_TABLE + 1),
    "separable": lambda: (np.array([[-2.0], [-1], [1], [2]]), [0, 0, 1, 1]),
    "mixed units": lambda: (overlapping()[0] * [1e-3, 1, 1e3], overlapping()[1]),
    "wide": lambda: (np.random.default_rng(0).normal(size=(12, 40)), np.arange(12) % 3),
}


@pytest.mark.parametrize(
    ("name", "l2"),
    [(name, 0.01) for name in PROBLEMS]
    + [(name, 0) for name in ("penguins", "two species", "long table")],
)
def test_fit_matches_a_tightly_converged_scikit_learn(name, l2):
    X, y = PROBLEMS[name]()
    C = 1 / (l2 * len(y)) if l2 else np.inf
    oracle = LogisticRegression(C=C, solver="newton-cg", tol=1e-10).fit(X, y)
    least = lib.categorical_cross_entropy(y, oracle.predict_proba(X))
    least += l2 / 2 * np.sum(oracle.coef_**2)

    model = lib.fit(X, y, l2)
    assert model.converged
    assert abs(model.cost(X, y) + l2 / 2 * np.sum(model.theta[1:] ** 2) - least) < 1e-9
    assert_allclose(model.predict_proba(X), oracle.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize(("K", "gradient"), [(2, lib.logistic_gradient), (3, lib.softmax_gradient)])
def test_theta_is_in_raw_units_and_only_its_weights_are_penalised(K, gradient):
    X, y = overlapping(K=K)
    X = X * [0.1, 1, 10] + 5
    theta = lib.fit(X, y, l2=0.3).theta
    slope = gradient(theta, lib.add_bias(X), y)
    assert_allclose(slope[0], 0, atol=1e-6)
    assert_allclose(slope[1:], -0.3 * theta[1:], atol=1e-6)


@pytest.mark.parametrize(
    "disguise",
    [
        lambda X: X * [1e-6, 1, 1e6],
        lambda X: X * [1e-200, 1, 1e200],
        lambda X: X + [1e8, 0, -2000],
        lambda X: np.column_stack([np.full(len(X), 0.1), X, np.zeros(len(X))]),
        lambda X: np.column_stack([X, X[:, 0], 1e6 * X[:, 1] - X[:, 2]]),
    ],
)
def test_units_and_redundant_columns_change_no_probability(disguise):
    X, y = overlapping()
    model = lib.fit(disguise(X), y)
    assert_allclose(model.predict_proba(disguise(X)), lib.fit(X, y).predict_proba(X), atol=1e-6)


def test_constant_features_leave_the_class_frequencies():
    assert_allclose(lib.fit([7, 7, 7, 7], list("abbb")).predict_proba([7]), [[0.25, 0.75]])


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("distance", [1e6, 1e8])
def test_a_far_outlier_does_not_stop_the_fit_early(K, seed, distance):
    X, y = overlapping(K=K, seed=seed)
    without = lib.fit(X, y)
    far = [[distance, 0, 0]]
    X, y = np.vstack([X, far]), np.append(y, without.predict(far))
    assert lib.fit(X, y).cost(X, y) < without.cost(X, y) + 1e-9


def test_a_long_table_may_have_a_very_rare_class():
    X, y = overlapping(newton.LONG_TABLE, K=2)
    y[:2] = 2
    assert_allclose(lib.fit(X, y, 0.01).predict_proba(X)[:, 2].sum(), 2, rtol=1e-3)


@pytest.mark.parametrize("pair", list(combinations(["Adelie", "Chinstrap", "Gentoo"], 2)))
def test_no_two_species_are_separable(pair):
    assert lib.fit(*lib.penguins(pair)[:2]).converged


def test_the_slightest_overlap_gives_a_minimum():
    assert lib.fit([-2, -1, 1e-4, -1e-4, 1, 2], [0, 0, 0, 1, 1, 1]).converged


def with_a_category_seen_once():
    X, y = overlapping(m=2000)
    return np.column_stack([X, np.arange(len(X)) == 5]), y


@pytest.mark.parametrize(
    ("X", "y", "named"),
    [
        ([-2, -1, 1, 2], list("nnyy"), "'n' and 'y'"),
        ([-2, 0, 0, 2], list("nnyy"), "'n' and 'y'"),
        ([0, 1, 2, 3, 8, 9], list("ababcc"), "and 'c'"),
        (*with_a_category_seen_once(), "Classes"),
    ],
    ids=["apart", "touching", "one class apart", "rare category"],
)
def test_separable_data_gets_a_warning_that_a_penalty_cures(X, y, named):
    with pytest.warns(lib.FitWarning, match=f"{named}.*separable.*l2=") as caught:
        model = lib.fit(X, y)
    assert [warning.filename for warning in caught] == [__file__]
    assert model.converged is False
    assert np.isfinite(model.theta).all()
    assert lib.fit(X, y, l2=0.01).converged is True


def test_a_run_cut_short_gets_a_warning(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 2)
    with pytest.warns(lib.FitWarning, match="did not converge.*Raise l2"):
        assert not lib.fit(*lib.penguins()[:2]).converged
