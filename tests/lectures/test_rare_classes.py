"""What lecture 13 says about its demos, figures and examples."""

import re
from itertools import pairwise

import numpy as np
import pytest
from sklearn import metrics

import lib
from lib import rare
from lib.demos.rare import WEIGHTS, class_weights, threshold_curves
from lib.figures import rare as figures
from lib.sliders import grid
from tests.helpers import picture, shared
from tools.book import source

curves, refits, eights = map(shared, (threshold_curves, class_weights, rare.held_out_eights))


def numbers(demo, **settings):
    shown = demo.readouts(**settings)
    return {key: float(text.strip("%").replace("−", "-")) for key, text in shown.items()}


def counts(demo, **settings):
    """The four counts that are written on the picture."""
    texts = re.findall(r">([\d,]+)</text>", picture(demo, **settings))
    return [int(text.replace(",", "")) for text in texts]


def words(panels):
    return {text.get_text() for figure in panels for text in figure.axes[0].texts}


def test_the_screening_figure_draws_the_people_that_it_counts():
    crowd, elsewhere = figures.screening()
    assert [len(line.get_xdata()) for line in crowd.axes[0].lines] == [99, 18]
    assert words([crowd, elsewhere]) == {"18 ill", "99 healthy", "0.154", "0.947"}


def test_five_of_the_six_pairs_lie_under_the_curve():
    ax = figures.pairs()[1].axes[0]
    fpr, tpr = ax.lines[-1].get_data()
    for text in ax.texts:
        x, y = text.get_position()
        assert (y < np.interp(x, fpr, tpr)) == (">" in text.get_text())
    assert len(ax.patches) == 5
    assert rare.roc_auc(figures.LABELS, figures.SCORES) == pytest.approx(5 / 6)


def test_the_best_reports_leave_the_diagonal_as_the_caption_says():
    panels = figures.best_reports()
    (q, weighted), (chance, focal) = (figure.axes[0].lines[-2].get_data() for figure in panels)
    assert (weighted > q).all()
    np.testing.assert_allclose(weighted, 9 * q / (9 * q + 1 - q))
    assert (np.sign((focal - chance).round(12)) == np.sign((0.5 - chance).round(12))).all()
    assert {"0.50", "0.31"} < words(panels)


@pytest.mark.parametrize("gamma", [0.1, 2, 5])
def test_the_focal_loss_is_not_convex_in_the_margin(gamma):
    assert np.diff(rare.focal_slope(np.arange(-16, 0), gamma)).min() < 0


@pytest.mark.parametrize("copies", [1, 10])
@pytest.mark.parametrize("threshold", [-4, -2, 0, 4.4])
def test_the_threshold_demo_agrees_with_scikit_learn(curves, eights, threshold, copies):
    y, z = (np.repeat(each, np.where(eights[0], 1, copies)) for each in eights)
    flagged, settings = z >= threshold, {"threshold": threshold, "copies": copies}
    assert counts(curves, **settings) == metrics.confusion_matrix(y, flagged).ravel().tolist()
    assert list(numbers(curves, **settings).values()) == pytest.approx(
        [
            100 * metrics.recall_score(y, flagged),
            100 * flagged[y == 0].mean(),
            100 * metrics.precision_score(y, flagged),
            100 * metrics.accuracy_score(y, flagged),
        ],
        abs=0.051,
    )


def test_a_third_of_the_eights_are_missed_until_the_threshold_falls(curves):
    assert numbers(curves)["Recall"] == pytest.approx(67, abs=3)
    assert numbers(curves, threshold=-2)["Recall"] == pytest.approx(90, abs=1.5)


def test_more_negatives_move_only_the_precision_recall_curve(curves):
    def drawn(copies):
        curves.readouts(threshold=-2, copies=copies)
        panels = curves.panels[1:]
        return [np.vstack([line.get_xydata() for line in ax.lines]).tolist() for ax in panels]

    (roc, trade), (same_roc, other_trade) = drawn(1), drawn(10)
    assert roc == same_roc
    assert trade != other_trade


def test_the_formulas_threshold_is_the_cheapest_stop_and_less_accurate(curves):
    def price(threshold):
        return np.dot(counts(curves, threshold=threshold), [0, 1, 9, 0])

    assert min(curves.ranges()["threshold"], key=price) == -2.2
    assert numbers(curves, threshold=-2.2)["Accuracy"] < numbers(curves)["Accuracy"]


def test_the_threshold_is_drawn_through_no_words():
    demo = threshold_curves()
    ax = demo.panels[0]
    line = ax.lines[1]
    for threshold in demo.ranges()["threshold"]:
        demo.readouts(threshold=threshold)
        assert line.get_xdata()[0] == threshold
        spans = list(pairwise(line.get_ydata()))
        for text in ax.texts:
            box = text.get_window_extent().transformed(ax.transData.inverted())
            crossed = any(low < text.get_position()[1] < high for low, high in spans)
            assert not (crossed and box.containsx(threshold)), (threshold, text)


def test_the_demo_takes_a_readers_scores_at_every_stop():
    demo = threshold_curves([0, 0, 0, 1, 1], [0.1, 0.3, 0.6, 0.5, 0.95])
    assert counts(demo, threshold=0.5) == [2, 1, 0, 2]
    assert all(numbers(demo, threshold=t)["Recall"] for t in demo.ranges()["threshold"])


@pytest.mark.parametrize("shift", [0, -5, 100])
def test_scores_of_one_sign_open_with_some_flagged_and_some_not(shift):
    demo = threshold_curves(figures.LABELS, figures.SCORES + shift)
    assert counts(demo) == [2, 1, 0, 2]


@pytest.mark.parametrize(
    ("make", "arguments", "phrase"),
    [
        (threshold_curves, {"y": [0, 1]}, "or neither"),
        (threshold_curves, {"y": [1, 1], "z": [0, 1]}, "both classes"),
        (threshold_curves, {"y": [0, 1], "z": [2, 2]}, "nowhere to go"),
        (class_weights, {"share": 10}, "from 0.02 to 0.5"),
    ],
)
def test_a_demo_refuses_what_it_cannot_draw(make, arguments, phrase):
    with pytest.raises(ValueError, match=phrase):
        make(**arguments)


def test_the_plain_fit_follows_the_true_chance(refits):
    plain = numbers(refits, weight=1)
    assert plain["Bias"] == pytest.approx(lib.logit(0.1), abs=0.1)
    assert plain["Boundary"] == pytest.approx(np.log(9) / 2, abs=0.05)
    assert f"prevalence, {plain['Mean prediction']}%" in words([refits.panels[1].figure])


@pytest.mark.parametrize("weight", WEIGHTS)
def test_a_weight_adds_about_its_log_to_the_bias(refits, weight):
    plain, weighted = numbers(refits, weight=1), numbers(refits, weight=weight)
    assert weighted["Bias"] - plain["Bias"] == pytest.approx(np.log(weight), abs=0.06)
    assert weighted["Positives' share at first"] == pytest.approx(
        100 * weight / (weight + 1), abs=0.51
    )


@pytest.mark.parametrize(("weight", "gamma"), [(1, 0), (9, 0), (1, 2), (50, 5)])
def test_refitting_makes_the_shares_equal(refits, weight, gamma):
    assert re.findall(r"y = 1: (\d+)%", picture(refits, weight=weight, gamma=gamma))[1] == "50"


def test_the_focal_loss_flattens_the_curve_and_leaves_the_boundary(refits):
    fits = [numbers(refits, weight=1, gamma=gamma) for gamma in grid(0, 5, 0.5)]
    assert np.ptp([fit["Boundary"] for fit in fits]) < 0.03
    for rising in ("Bias", "Mean prediction", "Positives' share at first"):
        assert (np.diff([fit[rising] for fit in fits]) > 0).all()


def test_at_the_suggested_prevalence_the_balanced_weight_centres_the_boundary():
    (share,) = map(float, re.findall(r"# class_weights\(share=(.+)\)", source("13-rare-classes")))
    demo = class_weights(share)
    found = min(WEIGHTS, key=lambda weight: abs(numbers(demo, weight=weight)["Boundary"]))
    assert found == pytest.approx((1 - share) / share, rel=0.05)


@pytest.mark.parametrize("share", [0.02, 0.04, 0.5])
def test_other_prevalences_keep_the_boundary_in_the_picture(share):
    demo = class_weights(share)
    left, right = demo.panels[0].get_xlim()
    for weight, gamma in ((1, 0), (1, 5), (50, 0), (50, 5)):
        assert left < numbers(demo, weight=weight, gamma=gamma)["Boundary"] < right


def test_on_the_eights_the_remedies_change_the_cost_and_not_the_ranking(eights):
    pixels, digit = lib.digits()
    X, y = lib.add_bias(pixels / 16), digit == 8
    test, train = np.split(np.random.default_rng(0).permutation(len(y)), [1000])
    plain, weighted, focal = (
        X[test] @ rare.fit_weighted(X[train], y[train], weight, gamma, l2=0.001)
        for weight, gamma in ((1, 0), (9, 0), (1, 2))
    )
    np.testing.assert_allclose(plain, eights[1], atol=1e-3)
    assert np.ptp([rare.roc_auc(y[test], z) for z in (plain, weighted, focal)]) < 0.002

    def excess(z):
        cost = lib.binary_cross_entropy_from_logits
        return cost(y[test], z) - cost(y[test], plain)

    assert min(excess(weighted), excess(focal)) > 0.02
    assert 0 < excess(weighted - np.log(9)) < 0.15 * excess(weighted)
