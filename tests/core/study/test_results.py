"""What a study hands to a page: decisions (result 27), importance (29), effects, failures, advice and progress."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from core import samples, study
from core.errors import DataError
from tests.core.study.cases import houses, normal, run, three_classes

COSTS = [[0, 9, 2], [1, 0, 1], [3, 1, -1]]


@pytest.fixture(scope="module")
def prices():
    return run(houses())


@pytest.fixture(scope="module")
def grades():
    return run(three_classes()[0])


def test_each_decision_has_the_least_expected_loss(grades):
    predicted = grades.model.with_loss(COSTS).predict(three_classes(seed=3)[0])
    for decided, *probabilities, _ in predicted.itertuples(index=False):
        expected = [sum(probabilities[truth] * COSTS[truth][choice] for truth in range(3)) for choice in range(3)]
        assert decided == grades.model.classes[np.argmin(expected)]


def test_new_costs_give_what_a_new_study_would(grades):
    changed, again = grades.with_loss(COSTS), run(three_classes()[0], loss=COSTS)
    assert changed.estimate == again.estimate
    assert (grades.estimate.measure, changed.estimate.measure) == ("error rate", "mean loss")
    held = changed.held_out
    np.testing.assert_array_equal(changed.confusion(), confusion_matrix(held.actual, held.predicted))
    assert changed.estimate.value == pytest.approx((changed.confusion() * COSTS).sum() / 600)
    assert changed.estimate.baseline == pytest.approx((changed.confusion().sum(axis=1) @ COSTS).min() / 600)


def test_a_labelled_loss_matrix_is_matched_by_name(grades):
    labelled = pd.DataFrame(COSTS, index=grades.model.classes, columns=grades.model.classes)
    assert grades.with_loss(labelled.iloc[::-1, [1, 0, 2]]).estimate == grades.with_loss(COSTS).estimate


def test_a_tie_goes_to_the_later_class_and_is_no_skill(grades):
    indifferent = grades.with_loss(np.ones((3, 3)))
    assert set(indifferent.held_out.predicted) == {2}
    assert (indifferent.estimate.better, indifferent.estimate.informative) == (False, True)


def test_a_sample_without_a_mistake_still_leaves_doubt():
    estimate = run(pd.DataFrame({"a": np.repeat([0, 1], 30), "y": np.repeat(["no", "yes"], 30)})).estimate
    assert estimate.value == estimate.low == 0
    assert 0.03 < estimate.high < 0.06  # the rule of three gives 3/60


def test_importance_is_the_loss_that_shuffling_adds():
    frame, noise = normal(3000)
    found = run(frame.assign(y=2 * frame["a"] + frame["b"] + noise))
    # Shuffling an input with weight w adds 2w² to the mean squared error of 1.
    assert [entry.input for entry in found.importance] == ["a", "b", "c"]
    assert [entry.value for entry in found.importance] == pytest.approx([2, 3**0.5 - 1, 0], abs=0.08)


def test_an_effect_is_the_mean_prediction_with_one_input_set():
    frame = houses(250)
    model = run(frame).model
    effects = {effect.label: effect for effect in model.effects}
    for name in ("area", "zone"):
        means = [model.predict(frame.assign(**{name: at}))["prediction"].mean() for at in effects[name].at]
        np.testing.assert_allclose(effects[name].predicted, means)
        assert effects[name].shares.sum() == pytest.approx(1)
    weekday = effects["sold (weekday)"]
    assert weekday.at[weekday.predicted.argmax()] == "Saturday"


def test_the_worst_rows_and_the_error_by_group(prices):
    frame, held = houses(), prices.held_out
    misses = pd.Series(held.predicted - frame["y"].to_numpy()[held.rows], index=held.rows)
    assert list(prices.worst(3).rows) == list(misses.abs().nlargest(3).index)
    for entry in prices.error_by(frame, "zone"):
        own = misses[frame["zone"] == entry.group]
        assert (entry.rows, entry.error, entry.bias) == pytest.approx((len(own), (own**2).mean() ** 0.5, own.mean()))
    by_age = prices.error_by(frame, "age")
    assert (len(by_age), by_age[-1].group, sum(entry.rows for entry in by_age)) == (6, "(missing)", 400)


def test_held_out_probabilities_are_calibrated(grades):
    bins = grades.calibration("mid", bins=4)
    assert np.abs(bins.observed - bins.predicted).max() < 0.08
    assert bins.observed @ bins.counts == pytest.approx((three_classes()[0]["y"] == "mid").sum())


def test_questions_for_the_other_kind_of_target_are_refused(prices, grades):
    for ask in (prices.confusion, lambda: prices.with_loss(COSTS), lambda: grades.calibration("none")):
        with pytest.raises(DataError):
            ask()


def test_the_typical_values_make_a_case_that_is_predicted_without_flags(prices):
    inputs = {known.name: known for known in prices.model.inputs}
    assert (inputs["area"].low, inputs["area"].high) == (houses()["area"].min(), houses()["area"].max())
    assert inputs["zone"].levels == tuple(houses()["zone"].value_counts().index)
    case = pd.DataFrame([{name: known.typical for name, known in inputs.items()}])
    assert prices.model.predict(case)["flags"][0] == ""


def test_groups_and_times_are_suggested_only_where_they_are_seen():
    frame, noise = normal(120)
    assert study.suggest(frame.assign(y=noise, sex=np.resize(["f", "m"], 120)), "y") == ()
    assert study.suggest(samples.load("credit"), "credit risk") == ()
    frame = frame.assign(y=noise, Subject=np.tile(np.arange(308, 320), 10), visit=houses(120)["sold"])
    assert [(hint.role, hint.column) for hint in study.suggest(frame, "y")] == [("group", "Subject"), ("time", "visit")]


def test_progress_rises_to_one_and_an_exception_cancels():
    shares = []
    run(houses(100), progress=lambda share, words: shares.append(share))
    assert (shares[0], shares[-1], shares == sorted(shares)) == (0, 1, True)
    assert np.diff(shares).max() < 0.1

    def cancel(share, words):
        if share > 0.3:
            raise TimeoutError(words)

    with pytest.raises(TimeoutError, match="Fit"):
        run(houses(100), progress=cancel)


def test_peak_bytes_is_above_what_a_study_takes():
    frame = houses(1500)
    tracemalloc.start()
    run(frame)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < study.peak_bytes(frame, "y")
