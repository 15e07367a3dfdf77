from urllib.parse import urlencode

import numpy as np
import pytest

from tests.pages.driver import Shown, charts, figures, press, query, run, visit, widget, words


def test_data_narrow_the_credible_interval_but_not_below_the_noise_for_the_next_point():
    found, half_widths = figures("bayes"), Shown("bayes").scene.half_widths
    assert found["mean_band_coverage"] < 0.6 < 0.9 < found["predictive_coverage"]
    assert half_widths[-1, 0] < half_widths[4, 0] / 5
    assert half_widths[-1, 1] == pytest.approx(1.96 * 0.3, rel=0.02)


@pytest.mark.parametrize("url", ["bayes?", "bayes?book=1&seen=3&sw=5", "bayes?data=mpg"])
def test_the_ridge_fit_is_drawn_on_the_posterior_mean(url):
    shown = Shown(f"{url}&detail=1")
    assert shown.series(0, "ridge")["y"] == pytest.approx(shown.series(0, "fit")["y"], rel=1e-8)


def test_only_the_points_seen_are_drawn():
    assert np.isfinite(Shown("bayes?seen=7").series(0, "training")["y"]).sum() == 7


def test_the_line_has_a_prior_in_its_own_units_and_no_other_models_caption():
    shown = Shown("bayes?data=penguins&book=1&tab=update")
    assert "slope at 49." in shown.headline  # grams per millimetre
    assert "Basis" not in shown.reading


@pytest.mark.parametrize(
    ("url", "button"),
    [("bayes?data=longley&book=1", "Use the standard form"), ("bayes?data=longley&deg=15&tab=noise", "Use degree")],
)
def test_a_setting_that_cannot_teach_has_a_way_out(url, button):
    app = press(visit(url), button)
    assert charts(app)
    assert "Move the slider" not in words(app)
    assert not [each for each in app.button if each.label.startswith(button)]


def test_a_prior_moved_back_to_its_start_follows_the_noise_as_in_a_fresh_load():
    app = visit("bayes?data=mpg&sigma=5&lam=0.02")
    for value in (30.0, widget(app, "bayes-sw-slider").value):
        run(widget(app, "bayes-sw-slider").set_value(value))
    run(widget(app, "bayes-sigma-slider").set_value(7.0))
    assert widget(app, "bayes-sw-slider").value == pytest.approx(7 / 0.02**0.5)
    assert words(visit(f"bayes?{urlencode(query(app))}")) == words(app)
