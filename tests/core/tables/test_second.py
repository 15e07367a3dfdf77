"""A second file, read with the first one's types, levels and units, and written back beside its results."""

import csv
import datetime
import io
import json

import pandas as pd
import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import contents, noted, parquet, read, xlsx

FIRST = "code,area,mass,day,y\n01,EU,70 kg,25/03/2024,1\n02,NA,80 kg,26/03/2024,2\nA1,AS,75 kg,27/03/2024,4\n"
INPUTS = ["code", "area", "mass", "day"]


def second(text, first=FIRST, columns=None, **choices):
    saved = json.dumps(tables.schema(read(first).frame, columns).to_dict())
    data = text.encode() if isinstance(text, str) else text
    return tables.read_like(data, "new.csv", tables.Schema.from_dict(json.loads(saved)), **choices)


def test_types_levels_units_and_date_order_come_from_the_first_file():
    new = second("ID,DAY,Mass,area,code\n7,03/04/2024,150 lb,NA,02\n8,soon,60,eu,2\n9,,61 kg,n/a,B7", columns=INPUTS)
    assert contents(new) == {
        "code": ["02", "02", "B7"],
        "area": ["NA", "EU", None],
        "mass": [None, 60, 61],
        "day": ["2024-04-03", None, None],
    }
    assert (new.flags, new.questions) == (("another unit in mass", "unreadable date in day", ""), ())
    assert noted(new, "“150 lb”", "line 2")


@pytest.mark.parametrize(
    ("first", "cell", "value", "flag"),
    [
        ("5 €", "6 EUR", 6, ""),
        ("$5", "€6", None, "another unit in x"),
        ("2 days", "1 day", 1, ""),
        ("5%", "0.06", 0.06, ""),
        ("5%", "6", 6, "no percent sign in x"),
        ("5", "6 kg", 6, "another unit in x"),
        ("5", "007", 7, ""),
        ("5", "many", None, "unreadable number in x"),
        ("5", "NA", None, ""),
        ("1,5", "1.234", 1234, ""),
        ("1,5", "2.5", 2.5, ""),
        ("TRUE", "yes", "TRUE", ""),
        ("male", "Male.", "male", ""),
        ("2024-01-05", "45296", "2024-01-05", ""),
    ],
)
def test_one_new_cell(first, cell, value, flag):
    new = second(f"k;x\na;{cell}", f"k;x\na;{first}\nb;{first}")
    assert (contents(new)["x"], new.flags) == ([value], (flag,))


@pytest.mark.parametrize(
    "data",
    [
        xlsx(S=[["id", *INPUTS], [9001, 2, "NA", 60.5, datetime.date(2024, 4, 3)]]),
        parquet({"id": [9001], "code": [2], "area": ["NA"], "mass": [60.5], "day": [datetime.date(2024, 4, 3)]}),
    ],
    ids=["xlsx", "parquet"],
)
def test_stored_values_follow_the_first_file_too(data):
    new = second(data, columns=INPUTS)
    assert contents(new) == {"code": ["02"], "area": ["NA"], "mass": [60.5], "day": ["2024-04-03"]}
    assert new.cells.to_numpy().tolist() == [["9001", "2", "NA", "60.5", "2024-04-03"]]


def test_na_is_a_known_level_beside_one_other_code():
    assert contents(second("area\nNA", "area,y\nEU,1\nNA,2\nEU,4", ["area"])) == {"area": ["NA"]}


def test_a_file_without_a_header_is_followed_by_another():
    first = tables.schema(read("a,u\nb,v", header_row=0).frame)
    assert contents(tables.read_like(b"b,u\na,v", "new.csv", first)) == {"Column 1": ["b", "a"], "Column 2": ["u", "v"]}


def test_a_missing_column_is_named():
    with pytest.raises(DataError, match="no column “mass” and “day”"):
        second("code,area\n01,EU", columns=INPUTS)


def test_own_cells_come_back_as_typed_in_their_own_dialect():
    new = second("ID;pin;x;prediction\n9001;007;-1,50;=1+1\n9002;;2;NA\n", "x,y\n1.5,2\n2.5,3", ["x"])
    written = new.to_csv(pd.DataFrame({"prediction": [0.25, None]}, index=[5, 3])).decode("utf-8-sig")
    assert written.splitlines() == ["ID;pin;x;prediction;prediction (2)", "9001;007;-1,50;'=1+1;0,25", "9002;;2;NA;"]
    with pytest.raises(DataError, match="1 results for 2 rows"):
        new.to_csv(pd.DataFrame({"prediction": [1]}))


@pytest.mark.parametrize("opened_with", ",;\t")
@pytest.mark.parametrize("written_with", ",;\t")
def test_no_formula_starts_a_cell_at_any_separator(written_with, opened_with):
    words = [f"a{mark}{gap}{sign}1+A1" for mark in ",;\t\n" for gap in ("", " ", '"') for sign in "=+-@"]
    data = tables.to_csv(pd.DataFrame({"n": 1, "a;=b": words}), separator=written_with)
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=opened_with)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_the_schema_follows_a_frame_and_records_choices_by_number():
    frame = tables.read(
        xlsx(A=[[1]], B=[["n", "m"], [1, "5 kg"], [2, "6 kg"]]), "", sheet="B", types={"n": "text"}
    ).frame
    found = tables.schema(frame.iloc[:1].copy())
    assert found.columns == (tables.ColumnType("n", "text", ("1",)), tables.ColumnType("m", "number", unit="kg"))
    assert found.choices == {"sheet": 2, "types": {1: "text"}}
    assert tables.Schema.from_dict(json.loads(json.dumps(found.to_dict()))) == found
    assert tables.schema(frame, ["m"]).columns == found.columns[1:]


def test_a_plain_frame_has_a_schema():
    found = tables.schema(frame := pd.DataFrame({"n": [1, 2], "ok": [True, False], "who": ["b", None]}))
    assert [(c.kind, c.levels) for c in found.columns] == [
        ("number", ()),
        ("text", ("False", "True")),
        ("text", ("b",)),
    ]
    with pytest.raises(DataError, match="no column “z”"):
        tables.schema(frame, ["z"])


COLUMN = {"name": "x", "kind": "text", "levels": ["a"], "unit": ""}


@pytest.mark.parametrize(
    "damage",
    [
        {"columns": None},
        {"columns": [COLUMN, COLUMN]},
        *({"columns": [COLUMN | part]} for part in ({"kind": "code"}, {"levels": "ab"}, {"levels": [1]}, {"name": 3})),
        {"decimal": ";"},
        {"separator": 5},
        {"day_first": "yes"},
        {"choices": {"run": 1}},
        {"choices": {"encoding": 1}},
        {"more": 1},
    ],
)
def test_a_damaged_schema_is_refused(damage):
    with pytest.raises(DataError, match="damaged"):
        tables.Schema.from_dict(tables.schema(read(FIRST).frame).to_dict() | damage)


def test_rows_and_types_can_be_chosen_by_number():
    text = "a,b,c\nkg,m,s\n1,2021,NA\n2,2022,x\nTotal,2023,X"
    assert contents(read(text, rows="3, 5-", types={1: "number", 2: "date", 3: "verbatim"})) == {
        "a": [1, None],
        "b": ["2021-01-01", "2023-01-01"],
        "c": ["NA", "X"],
    }
    assert contents(read(text, rows="2-3", types={2: "text"}))["b"] == ["m", "2021"]
