"""Cautions come when the numbers would mislead, and only then."""

import numpy as np
import pandas as pd
import pytest

from core import cautions
from core.errors import DataError


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    x, noise = random.normal(size=(2, 300))
    ill = pd.Categorical(np.where(x + noise > 0, "yes", "no"))
    return pd.DataFrame(
        {"x": x, "y": x + noise / 20, "ward": pd.Categorical(random.choice(list("ABC"), 300)), "ill": ill}
    )


def test_a_sound_table_gets_no_caution(frame):
    assert cautions.review(frame, "y", ["x", "ward"]) == ()
    assert cautions.review(frame, "ill", ["x", "ward"], positive="yes") == ()


def test_an_id_among_the_inputs(frame):
    frame["patient_id"] = 3.0 * np.arange(300)
    (caution,) = cautions.review(frame, "y", ["x", "patient_id"])
    assert "an ID: “patient_id”" in caution
    assert cautions.review(frame, "y", ["x"]) == ()


@pytest.mark.parametrize("scale", [1.8, -1e-200, 1e200])
def test_the_target_in_other_units(frame, scale):
    (caution,) = cautions.review(frame.assign(other=scale * (frame["y"] + 32)), "y", ["x", "other"])
    assert "copy of the target “y”: “other”" in caution


def test_the_classes_under_other_names(frame):
    frame["code"] = frame["ward"].map({"A": 7.0, "B": 1.0, "C": 3.0}).astype(float)
    (caution,) = cautions.review(frame, "ward", ["x", "code"], positive="A")
    assert "copy of the target “ward”: “code”" in caution


def test_duplicate_rows_even_under_new_ids(frame):
    doubled = pd.concat([frame, frame[:7]], ignore_index=True).assign(id=np.arange(307.0))
    (caution,) = cautions.review(doubled, "y", ["x"])
    assert "7 duplicate rows" in caution


def test_repeats_that_discrete_columns_must_produce_are_no_caution(frame):
    frame["age"] = (40 + 10 * frame["x"]).round()
    assert cautions.review(frame[["ward", "ill"]], "ill", ["ward"], positive="yes") == ()
    assert cautions.review(frame[["age", "ward", "ill"]], "ill", ["age"], positive="yes") == ()


def test_too_few_positives(frame):
    (caution,) = cautions.review(frame.assign(rare=1.0 * (frame.index < 6)), "rare", ["x"], positive="1")
    assert "only 6 rows in the class “1”" in caution


def test_one_input_that_separates_the_classes(frame):
    ill = frame["ill"] == "yes"
    frame["bill"] = frame["x"] + 100 * ill
    frame["drug"] = pd.Categorical(np.where(ill, frame["ward"], "none"))
    (caution,) = cautions.review(frame, "ill", ["x", "bill", "drug"], positive="yes")
    assert "separates “yes” from the rest: “bill” and “drug”" in caution


def test_an_unknown_class_is_named(frame):
    with pytest.raises(DataError, match="no class “maybe”"):
        cautions.review(frame, "ill", ["x"], positive="maybe")


def test_rows_in_time_order(frame):
    dated = frame.assign(seen=pd.date_range("2024-01-01", periods=300))
    assert vars(cautions.time_order(dated)) == {"column": "seen", "ascending": True}
    assert vars(cautions.time_order(frame.assign(Year=2024.0 - frame.index // 50))) == {
        "column": "Year",
        "ascending": False,
    }
    assert cautions.time_order(dated.sort_values("x")) is None
    assert cautions.time_order(frame.assign(year=2024.0)) is None
