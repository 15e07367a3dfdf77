"""Types, classes and defaults of a table's columns."""

import numpy as np
import pandas as pd
import pytest

from core import columns
from core.errors import DataError


@pytest.fixture
def houses():
    random = np.random.default_rng(0)
    area = random.uniform(40, 200, 200)
    price = 3 * area + random.normal(0, 30, 200)
    return pd.DataFrame(
        {
            "HouseId": random.permutation(200) * 7.0,
            "n": np.arange(200.0),
            "price": price,
            "price in cents": (100 * price).round(),
            "sold": pd.date_range("2020-01-01", periods=200),
            "year": np.arange(1820.0, 2020),
            "town": pd.Categorical(random.choice(["Ely", "Rye", "Wye"], 200)),
            "remark": pd.Categorical([f"remark {n % 90}" for n in range(200)]),
            "garden": random.integers(0, 2, 200).astype(float),
            "country": pd.Categorical(["UK"] * 200),
            "pool": np.where(np.arange(200) < 20, random.normal(size=200), np.nan),
            "blank": np.nan,
            "area": area,
        }
    )


def test_describe_gives_type_missing_and_distinct(houses):
    rows = columns.describe(houses[["pool", "sold", "town"]]).to_dict("split")
    assert rows["columns"] == ["column", "type", "missing", "distinct"]
    assert rows["data"] == [["pool", "number", 180, 20], ["sold", "date", 0, 200], ["town", "text", 0, 3]]


def test_classes_are_names_with_the_most_frequent_first():
    values = pd.Series([2.5, 1.0, np.nan, 1.0, -0.0], index=list("abcde"))
    assert columns.classes(values) == ("1", "0", "2.5")
    assert columns.labels(values).dropna().to_dict() == {"a": "2.5", "b": "1", "d": "1", "e": "0"}
    assert columns.classes(pd.Series(pd.Categorical(["b"], categories=["a", "b"]))) == ("b",)


@pytest.mark.parametrize(
    ("values", "expected"),
    [([1.0, 1.0, 0.0], "1"), (["Yes", "Yes", "No"], "Yes"), (["bad", "bad", "good"], "bad"), (["a", "a", "b"], "b")],
)
def test_the_positive_class_is_the_event_or_else_the_rarer(values, expected):
    assert columns.default_positive(pd.Series(values)) == expected


def test_targets_come_best_first(houses):
    assert columns.regression_targets(houses.drop(columns="price in cents"))[:2] == ("price", "area")
    assert columns.class_targets(houses) == ("garden", "town")
    assert columns.regression_targets(houses[["town", "garden"]]) == columns.class_targets(houses[["area"]]) == ()


def test_default_inputs_leave_out_what_would_mislead(houses):
    assert columns.default_inputs(houses, "price") == ("sold", "year", "town", "garden", "area")
    assert set(houses) - set(columns.usable_inputs(houses, "price")) == {"price", "blank"}


def test_text_with_too_many_values_cannot_be_encoded():
    frame = pd.DataFrame({"name": pd.Categorical(map(str, range(1001))), "y": 1.0})
    assert columns.usable_inputs(frame, "y") == ()


def test_the_x_of_a_textbook_exercise_is_an_input():
    frame = pd.DataFrame({"dose": np.arange(1.0, 21), "y": 2 * np.arange(1.0, 21) + 1})
    assert columns.default_inputs(frame, "y") == ("dose",)


def test_the_best_single_input_may_be_curved(houses):
    assert columns.best_single_input(houses, "price") == "area"
    assert columns.best_single_input(houses.assign(y=(houses["area"] - 120) ** 2), "y") == "area"
    assert columns.best_single_input(houses[["town", "price"]], "price") is None


def test_labels_beside_probabilities_are_predictions(houses):
    chance = houses["area"] / 200
    scored = pd.DataFrame({"id": houses["n"], "actual": houses["garden"], "prob_0": 1 - chance, "prob_1": chance})
    assert columns.score_columns(scored) == ("prob_1", "prob_0")
    assert columns.holds_predictions(scored)
    assert columns.holds_predictions(scored.assign(predicted=(chance > 0.5).astype(float)))
    assert columns.holds_predictions(pd.DataFrame({"y": houses["garden"], "score": houses["area"]}))
    assert not columns.holds_predictions(houses[["garden", "area"]])
    assert not columns.holds_predictions(scored.assign(town=houses["town"]))


def test_a_missing_or_empty_target_is_named(houses):
    with pytest.raises(DataError, match="no column “rent”"):
        columns.default_inputs(houses, "rent")
    with pytest.raises(DataError, match="“blank” has no values"):
        columns.default_positive(houses["blank"])


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("churn", "b", "c"), "churn"),
        (("a", "b", "c"), "c"),
        (("a", "b", "Subject"), "b"),
        (("SubClass", "price", "c"), "price"),
        (("churn", "b", "charges"), "churn"),
        (("label", "b", "cost"), "label"),
    ],
)
def test_the_likely_target_may_be_a_class_or_a_number(names, expected):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(dict(zip(names, (["no", "yes"] * 15, rng.random(30), rng.random(30)), strict=True)))
    assert columns.likely_target(frame) == expected
