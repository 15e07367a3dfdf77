import numpy as np
import pytest

from tests.pages.driver import Shown, figures


def test_the_default_scene_defeats_its_myth():
    found = figures("overfitting")
    assert found["training_error"] < found["best_training_error"]
    assert found["test_error"] > 2 * found["best_test_error"]
    assert "it overfits" in Shown("overfitting").headline
    assert "it underfits" in Shown("overfitting?deg=1").headline


def test_the_puzzle_shows_nothing_of_the_degrees_that_are_still_to_come():
    shown = Shown("overfitting?deg=1")
    assert np.isfinite(shown.series(1, "test")["y"]).tolist() == [True] * 2 + [False] * 14
    assert np.isfinite(Shown("overfitting?deg=1&detail=1").series(1, "test")["y"]).all()


def test_extrapolation_is_in_the_picture_and_its_share_is_right():
    shown = Shown("overfitting?deg=12")
    data, x = shown.scene.data, np.linspace(-1, 1, 400_001)
    excess = (shown.scene.fits.curve.predict(x)[:, 12] - data.population.mean(x)) ** 2
    outside = (x < data.x[data.train].min()) | (x > data.x[data.train].max())
    assert f"extrapolation, and here it causes {excess[outside].sum() / excess.sum():.1%}" in shown.reading
    assert shown.board.plots[0].x.high > 1


def test_leave_one_outs_pick_is_not_called_the_best():
    shown = Shown("overfitting?n=20&deg=3&detail=1")
    assert "It picks degree 5" in shown.reading
    assert "best" not in shown.words.lower()


def test_an_exact_fit_has_error_0_and_an_arrowhead():
    shown = Shown("overfitting?n=10")
    assert "is 0 on the training points" in shown.headline
    assert "An arrowhead" in shown.reading


@pytest.mark.parametrize(("degree", "warned"), [(12, True), (2, False)])
def test_a_learning_curve_with_too_few_rows_says_so_on_the_chart(degree, warned):
    shown = Shown(f"overfitting?data=longley&tab=learning&deg={degree}")
    assert np.isfinite(shown.series(0, "warning")["x"]).all() == warned
