import numpy as np
import pytest

from tests.pages.driver import Shown, figures, press, query, visit, words


def test_the_error_quoted_with_no_penalty_is_on_the_axis():
    shown = Shown("ridge?lam=1e-9")
    assert "248.1" in shown.headline
    assert shown.series(2, "now")["y"] < shown.board.plots[2].y.high


def test_the_test_error_is_on_the_axis_too():
    shown = Shown("ridge?data=co2&order=1&detail=1")
    assert shown.series(2, "test")["y"].min() < shown.board.plots[2].y.high
    assert "An arrowhead" in shown.reading


def test_the_ghost_is_the_fit_with_no_penalty():
    shown = Shown("ridge?deg=5")
    data, ghost = shown.scene.data, shown.series(0, "ghost")
    plain = np.polynomial.Polynomial.fit(data.x[data.train], data.y[data.train], 5)
    assert ghost["y"] == pytest.approx(plain(ghost["x"]))


def test_a_penalised_intercept_is_counted_among_the_weights():
    assert (
        "the 4 weights, the intercept among them, can bend as much as 3.96"
        in Shown("ridge?book=1&deg=3&detail=1").reading
    )


def test_shuffles_disagree_about_the_best_penalty():
    assert "anywhere from" in Shown("ridge?tab=shuffles").headline


def test_the_lasso_drops_weights_that_ridge_keeps():
    shown = Shown("ridge?tab=weights&data=concrete&lam=1000")
    dropped = np.count_nonzero(shown.series(0, "lasso")["x2"] == 0)
    assert dropped > 0 and f"sets {dropped} of the 8 to exactly zero" in shown.headline
    assert shown.series(0, "ridge")["x2"].all()


def test_going_to_the_best_penalty_pins_nothing():
    app = press(visit("ridge?data=concrete&lam=100"), "Go to the lowest")
    assert query(app) == {"data": "concrete"}
    assert figures("ridge?data=concrete&seed=2")["best_penalty"] != figures("ridge?data=concrete")["best_penalty"]
    assert words(press(app, "New split")) == words(visit("ridge?data=concrete&seed=2"))
