"""What each lesson says and draws, and the small parts that they share."""

import numpy as np
import pytest
from streamlit import config

from pages.ui import cache as memo
from pages.ui import text
from pages.ui.links.keys import LESSONS
from tests.pages.driver import charts, figures, press, query, run, visit, words


def test_each_default_scene_defeats_its_misconception():
    found = {page: figures(page) for page in LESSONS}
    assert found["risk"]["median"] < found["risk"]["prediction"] < found["risk"]["mean"]
    assert found["least_squares"]["curve_error"] < found["least_squares"]["line_error"] / 2
    assert found["overfitting"]["training_error"] < found["overfitting"]["best_training_error"]
    assert found["overfitting"]["test_error"] > 2 * found["overfitting"]["best_test_error"]
    assert "it picks anywhere from" in words(visit("ridge"))
    assert found["bayes"]["mean_band_coverage"] < 0.6 < 0.9 < found["bayes"]["predictive_coverage"]
    assert found["decisions"]["risk"] < found["decisions"]["half_risk"]
    assert found["decisions"]["accuracy"] < found["decisions"]["half_accuracy"]


@pytest.mark.parametrize("url", ["bayes", "bayes?book=1&seen=3&sw=5", "bayes?data=mpg"])
def test_the_ridge_fit_is_drawn_on_the_posterior_mean(url):
    series = charts(visit(url))[0][1]
    assert series["ridge"]["y"].to_numpy() == pytest.approx(series["fit"]["y"].to_numpy(), rel=1e-8)
    assert series["fit"]["x"].max() > series["test"]["x"].max()


def test_the_shaded_area_is_the_bayes_risk_and_the_lines_cross_at_the_threshold():
    app = visit("decisions")
    (_, lines), (_, densities) = charts(app)
    assert lines["threshold"]["x"].tolist() == [0.2]
    assert np.interp(0.2, lines["no"]["x"], lines["no"]["y"]) == pytest.approx(
        np.interp(0.2, lines["yes"]["x"], lines["yes"]["y"])
    )
    assert densities["threshold"]["x"].tolist() == pytest.approx([0.730502], abs=5e-7)
    assert np.trapezoid(densities["risk"]["y2"], densities["risk"]["x"]) == pytest.approx(0.285337, abs=5e-4)
    assert "That costs 0.285 per case" in words(app)


def test_the_slider_and_the_matrix_are_one_setting():
    app = run(visit("decisions").number_input(key="decisions-fn-field").set_value(7.25))
    assert app.select_slider[0].value == 7.25
    assert run(app.select_slider[0].set_value(2.0)).number_input(key="decisions-fn-field").value == 2
    assert query(run(app.get_by_key("preset").set_value("Spam"))) == {"fp": "10", "fn": "1"}
    assert "at least 0.909" in words(app)


@pytest.mark.parametrize(
    ("matrix", "sentence"),
    [
        ("fp=-1", "Always decide “positive”"),
        ("fn=-1", "Always decide “negative”"),
        ("fp=0&fn=0", "doesn't matter"),
        ("fp=-1&fn=-1", "rewards being wrong"),
    ],
)
def test_a_matrix_without_a_usual_threshold_is_explained(matrix, sentence):
    assert sentence in words(visit(f"decisions?{matrix}"))


def test_a_zero_error_is_drawn_on_the_floor_of_the_log_axis_and_the_page_says_so():
    app = visit("overfitting?n=10")
    spec, series = charts(app)[1]
    assert series["training"]["y"].min() == spec["encoding"]["y"]["scale"]["domain"][0] > 0
    assert "drawn on its floor" in words(app)
    assert "Degree 12 has mean squared error 0 on the training rows" in words(app)


def test_a_point_can_be_added_without_a_pointer():
    app = visit("least_squares?tab=points")
    app.number_input(key="new-x").set_value(0.5)
    app.number_input(key="new-y").set_value(-1.5)
    assert query(press(app, "Add point"))["pts"] == "0.5_-1.5"
    assert "With 1 point added" in words(app)
    assert "pts" not in query(press(app, "Undo edits"))


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0, "0"),
        (0.285337, "0.285"),
        (24.2315, "24.23"),
        (9.9996, "10.00"),
        (-1407.4, "−1,407"),
        (123456.7, "123,457"),
        (0.09, "0.0900"),
        (3.6e-16, "3.60×10⁻¹⁶"),
        (np.inf, "∞"),
    ],
)
def test_numbers_are_right_to_the_last_digit_shown(value, shown):
    assert text.number(value) == shown


def test_chosen_values_lose_their_trailing_zeros():
    assert [text.brief(value) for value in (100, 0.025, 1e-9, 2.5e7, 1000.0)] == [
        "100",
        "0.025",
        "1×10⁻⁹",
        "2.5×10⁷",
        "1,000",
    ]


def test_a_cache_keeps_to_its_budget_and_drops_the_least_recently_used():
    cache, computed = memo.Memo(2_500_000), []
    for key in "abacab":
        cache.get(key, lambda key=key: computed.append(key) or (np.zeros(125_000),))
    assert computed == list("abcb")


def test_the_hidden_option_that_keeps_reruns_quick_still_exists():
    assert config.get_config_options()["runner.postScriptGC"].default_val is True
    assert config.get_option("runner.postScriptGC") is False
