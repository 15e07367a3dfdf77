import re

import numpy as np
import pytest

from tests.pages.driver import Shown, figures, plain


def test_the_best_prediction_depends_on_the_loss_and_is_named_only_once_it_is_found():
    assert "median" not in Shown("risk?c=18").words
    assert "the best prediction is the median, 7.97" in Shown("risk?c=8").reading
    assert "the best prediction is the mean, 10.00" in Shown("risk?c=10&fine=squared").reading
    assert "Can you lower it?" in Shown("risk?c=8&fine=squared").headline


@pytest.mark.parametrize("loss", ["absolute", "squared"])
@pytest.mark.parametrize("data", ["", "skew=0.2", "skew=2", "data=mpg", "data=co2", "data=longley", "data=penguins"])
def test_nobody_is_urged_on_from_a_risk_that_reads_as_the_lowest(data, loss):
    shown = Shown(f"risk?{data}&fine={loss}")
    headlines = [plain(shown.ready.html("headline", [stop])) for stop in range(len(shown.sliders[0].stops))]
    risks = [float(re.search(r"risk, is ([\d,.]*\d)", words)[1].replace(",", "")) for words in headlines]
    exact = getattr(shown.scene.outcomes, f"{loss}_risk")(shown.scene.predictions)
    for headline, risk in zip(headlines, risks, strict=True):
        assert ("Can you lower it?" in headline) == (risk != risks[exact.argmin()]), headline


@pytest.mark.parametrize("fine", ["absolute", "squared"])
def test_the_marker_stands_on_the_curve_at_the_figure_quoted(fine):
    shown, risk = Shown(f"risk?c=13&fine={fine}"), figures("risk?c=13")[f"{fine}_risk"]
    curve = shown.series(0, "risk")
    assert shown.series(0, "yours")["y"] == pytest.approx([risk])
    assert np.interp(13, curve["x"], curve["y"]) == pytest.approx(risk, rel=1e-3)


def test_an_input_is_compared_with_no_input_on_the_same_population_and_hides_no_point():
    shown = Shown("risk?tab=input")
    assert "from 93.52 to 75.52" in shown.headline  # 64·1.18 of noise, and 18 from the swing of the mean
    assert "isn't that of the other tabs" in shown.reading
    assert shown.series(0, "rows")["y"].max() < shown.board.plots[0].y.high


def test_a_nearly_certain_answer_is_not_called_certain():
    assert "wrong 0.000148% of the time" in Shown("risk?skew=0.2&tab=classes&c=6").headline
    assert "100%" not in Shown("risk?skew=0.2&tab=classes&c=6").words
