"""What the uncertainty lesson says and draws is true."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import integrate

from pages.lessons.uncertainty.scene import lines, second_input
from pages.ui.text import number
from tests.pages.driver import LESSONS, Shown, link


def test_the_cars_have_the_textbooks_table():
    assert "horsepower −0.158 0.00645 −24.49 below 0.0001 0.606" in Shown("uncertainty?data=mpg&tab=table").reading


def test_there_is_a_dot_for_each_sample_and_the_headline_is_their_spread():
    shown = Shown("uncertainty?samples=40")
    dots, bar = shown.series(1, "slopes"), shown.series(1, "spread")
    drawn, half = dots["x"][np.isfinite(dots["y"])], (bar["x2"] - bar["x"])[0] / 2
    assert len(drawn) == 40
    assert drawn.std(ddof=1) == pytest.approx(half, rel=0.05)  # a dot stands in the middle of its bin
    assert f"deviation of {number(half)}." in shown.headline
    points, line = shown.series(0, "training"), shown.series(0, "latest")
    assert np.polyfit(points["x"], points["y"], 1) == pytest.approx(np.polyfit(line["x"], line["y"], 1))


@pytest.mark.parametrize("level", [50, 95])
def test_the_intervals_that_are_counted_are_those_drawn_across_the_truth(level):
    shown = Shown(f"uncertainty?tab=coverage&level={level}")
    drawn = shown.series(0, "covering")
    covers = (drawn["y"] <= 0.9) & (drawn["y2"] >= 0.9)
    assert np.isfinite(drawn["x"]).tolist() == covers.tolist()
    assert f"and {covers.sum()} of them cover" in shown.headline


def test_the_shaded_tails_are_the_p_value():
    shown = Shown("uncertainty?tab=table&noise=1&column=4")
    tail = shown.series(1, "upper_tail")
    area = 2 * integrate.simpson(tail["y"], x=tail["x"] / shown.scene.standard_error)
    assert area == pytest.approx(shown.scene.table.p_values[1], rel=1e-3)


def test_the_table_with_a_second_input_is_that_of_statsmodels():
    shown = Shown("uncertainty?tab=correlated&corr=0.95")
    data = shown.scene.data
    fit = sm.OLS(data.y, sm.add_constant(np.column_stack([data.x, second_input(data, 0.95)]))).fit()
    assert " ".join(number(column[1]) for column in (fit.params, fit.bse, fit.tvalues, fit.pvalues)) in shown.reading


@pytest.mark.slow
def test_over_many_samples_the_three_standard_errors_agree_and_95_intervals_in_100_cover():
    found = []
    for seed in range(100):
        scene = LESSONS["uncertainty"].build(link(f"uncertainty?seed={seed}"))
        new, resampled = (lines(scene.data, resampled=which) for which in (False, True))
        found.append((new.spread(), resampled.spread(), scene.standard_error, new.cover(0.9, 0.95).mean()))
    spread, bootstrap, formula, covered = np.mean(found, axis=0)
    assert [bootstrap, formula] == pytest.approx([spread, spread], rel=0.07)
    assert covered == pytest.approx(0.95, abs=0.005)
