import numpy as np
import pandas as pd
import pytest

from core import encoding
from core.errors import DataError

CARS = pd.DataFrame(
    {
        "size": [1.0, 2, np.nan, 4, 5],
        "make": pd.Categorical(["b", "a", "a", "a", "c"]),
        "sold": pd.to_datetime(
            ["2000-01-01", "2001-07-02 12:00", "2002-01-01", "2003-01-01", "2004-07-02"], format="mixed"
        ),
        "price": [3.0, 1, 4, 1, 5],
    }
)


def test_text_dates_and_gaps_are_encoded_with_a_note():
    design = encoding.regression(CARS, "price", ["size", "make", "sold"])
    assert design.names == ("size", "make = b", "make = c", "sold (year)")
    assert design.X.tolist() == [[1, 1, 0, 2000], [2, 0, 0, 2001.5], [4, 0, 0, 2003], [5, 0, 1, 2004.5]]
    assert (design.rows.tolist(), design.y.tolist()) == ([0, 1, 3, 4], [3, 1, 1, 5])
    assert design.notes == ("1 row of 5 left out for gaps in “size” (1).",)
    assert encoding.regression(CARS[:2], "price", ["sold"]).X[:, 0].tolist() == [0, 366 + 182.5]


def test_one_class_against_the_rest_or_against_another():
    assert encoding.classification(CARS, "make", ["price"], "b").y.tolist() == [1, 0, 0, 0, 0]
    pair = encoding.classification(CARS, "make", ["price"], "c", "b")
    assert (pair.y.tolist(), pair.notes) == ([0, 1], ("3 rows of other classes left out.",))


def test_new_rows_are_flagged_for_extrapolation_unseen_categories_and_gaps():
    design = encoding.regression(CARS, "price", ["size", "make"])
    new = pd.DataFrame({"MAKE": pd.Categorical(["B ", "z", "c", None]), "Size": [2.0, 9, 3, 1]})
    encoded = design.new_rows(new, fitted=[0, 1, 2])
    assert encoded.X.tolist() == [[2, 1, 0], [9, 0, 0], [3, 0, 1]]
    assert encoded.flags == (
        "",
        "extrapolation in size; unseen category in make",
        "unseen category in make",
        "missing make",
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: encoding.regression(CARS, "make", ["size"]), "doesn't hold numbers"),
        (lambda: encoding.regression(CARS, "price", []), "at least one input"),
        (lambda: encoding.regression(CARS, "price", ["colour"]), "no column “colour”"),
        (lambda: encoding.regression(CARS.assign(size=np.nan), "price", ["size"]), "No row is complete"),
        (lambda: encoding.regression(CARS.assign(price=1.0), "price", ["size"]), "same in every"),
        (lambda: encoding.regression(CARS.assign(size=1e200), "price", ["size"]), "larger units"),
        (lambda: encoding.classification(CARS, "make", ["size"], "z"), "two classes"),
        (lambda: encoding.regression(CARS, "price", ["size"]).new_rows(CARS[["make"]]), "no column “size”"),
        (
            lambda: encoding.regression(CARS, "price", ["size"]).new_rows(CARS.assign(size=CARS["make"])),
            "should hold numbers",
        ),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(DataError, match=cause):
        call()
