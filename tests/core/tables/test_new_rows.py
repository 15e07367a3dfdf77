"""New rows keep their places, and their cells are read as the first table's were."""

import json

import numpy as np
import pandas as pd
import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import contents, noted, parquet, read, xlsx
from tests.core.tables.test_second import second

SHOPS = "area,x\nnorth,1.5\nsouth,2.5\neast,3"
DOUBT = "may be a total, a header or a comment"
DENVER = "at\n2023-01-01T09:00:00-07:00\n2023-07-01T17:00:00-06:00"


@pytest.mark.parametrize(
    ("text", "x", "flagged"),
    [
        ("item,area,x\nMint,north,1\nMint Total,south,2\nOther,east,3", [1, 2, 3], {1: DOUBT}),
        ("item,area,x\n# A1,north,1\nB,south,2\n# A3,east,3", [1, 2, 3], {0: DOUBT, 2: DOUBT}),
        ("item,area,x\n# A1,north,1\n# A2,south,2", [1, 2], {}),
        ("item,area,x\nA,north,1\nB,south,2\nSource: a shop,,", [1, 2, None], {2: DOUBT}),
        ("item,area,x\nA,north,1\nB,south,2\nTotal,,3", [1, 2, 3], {2: DOUBT}),
        ("area,x\nnorth,1\n,\nsouth,2", [1, None, 2], {1: "empty row"}),
        ("area,x\n,\nnorth,1\n,\n", [None, 1, None], {0: "empty row", 2: "empty row"}),
        ("area,x\nnorth,1\n,\n,\n,\n", [1], {}),
        ('area,x\n\n"north",1\n \nsouth,2\n\neast,\n\n', [1, 2, None], {2: DOUBT}),
        ("item,area,x\nTwo, Ltd,south,2\nA,north,1", [None, 1], {0: "too many cells"}),
        ("item,area,x\nA,north,1\nB, C,south,2\nD, E,east,3", [1, None, None], dict.fromkeys([1, 2], "too many cells")),
        ("item,area,x\nTwo, Ltd,south,2", [None], {0: "too many cells"}),
        ('area,x\n"1",north,1\n"2",south,2', [1, 2], {}),
        ("area,x\nnorth\nsouth,2", [None, 2], {0: "too few cells"}),
        ("area,x\n,kg\nnorth,1\nsouth,2", [None, 1, 2], {0: f"{DOUBT}; unreadable number in x"}),
        ("area,x\nnorth,1\narea,x\nsouth,2", [1, None, 2], {1: f"{DOUBT}; unreadable number in x"}),
        ("Shops of 2024\n\narea;x\nnorth;1\nsouth;2", [1, 2], {}),
        (xlsx(S=[["area", "x"], ["north", 1], [], ["south", 2]]), [1, None, 2], {1: "empty row"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_row_out_for_each_row_in(text, x, flagged):
    new = second(text, SHOPS)
    assert contents(new)["x"] == x
    assert {row: flag for row, flag in enumerate(new.flags) if flag} == flagged


def test_in_a_single_column_a_blank_line_is_a_row():
    assert contents(second("x\n1\n\n3\n\n", SHOPS, ["x"])) == {"x": [1, None, 3]}


def test_a_row_with_too_many_cells_comes_back_whole_with_a_question():
    new = second("item,area,x\nA,north,1\nTwo, Ltd,south,2", SHOPS)
    assert new.cells["item"].tolist() == ["A", "Two, Ltd,south,2"]
    assert "line 3" in new.questions[0]


def test_the_readers_flags_go_before_a_models():
    results = pd.DataFrame({"flags": ["", "missing x", "odd"]})
    flagged = second("area,x\nnorth,1\n,\nsouth,2", SHOPS).flagged(results)
    assert flagged["flags"].tolist() == ["", "empty row; missing x", "odd"]


def test_times_keep_their_written_clock_and_another_zone_is_flagged():
    assert contents(read(DENVER)) == {"at": ["2023-01-01 09:00:00", "2023-07-01 17:00:00"]}
    new = second("at\n2023-02-01 11:00:00\n2023-02-01 11:00-07:00\n2023-02-01T11:00Z\n2023-02-01 11:00+0100", DENVER)
    assert contents(new) == {"at": ["2023-02-01 11:00:00"] * 4}
    assert new.flags == ("", "", "another time zone in at", "another time zone in at")


def test_a_stored_zone_is_read_like_a_written_one():
    midnights = pd.date_range("2023-03-25", periods=3, tz="Europe/Vienna")
    data, days = parquet({"at": midnights}), {"at": ["2023-03-25", "2023-03-26", "2023-03-27"]}
    first = tables.read(data, "")
    by_file, by_frame = tables.schema(first.frame), tables.schema(pd.DataFrame({"at": midnights}))
    assert by_file.columns == by_frame.columns == (tables.ColumnType("at", "date", zones=(60, 120)),)
    assert contents(first) == contents(tables.read_like(data, "", by_file)) == days
    assert second(data, DENVER).flags == ("another time zone in at",) * 3


def test_a_schema_saved_without_zones_still_converts_to_utc_as_its_table_was():
    column = {"name": "at", "kind": "date", "levels": [], "unit": ""}
    saved = {"columns": [column], "separator": ",", "decimal": ".", "day_first": None, "choices": {}}
    old = tables.Schema.from_dict(saved)
    assert contents(tables.read_like(DENVER.encode(), "", old))["at"][0] == "2023-01-01 16:00:00"
    assert json.dumps(old.to_dict()) == json.dumps(saved)


def test_yes_and_no_stand_for_ones_and_zeros_only_in_a_column_of_those():
    new = second("a,b\nTRUE,TRUE\nno,1\nYes,0\n0,no", "a,b\n0,0\n1,1\n1,2")
    assert contents(new) == {"a": [1, 0, 1, 0], "b": [None, 1, 0, None]}


def test_each_column_keeps_its_own_order_of_day_and_month():
    first = "day,sent\n25/03/2023,03/25/2023\n26/03/2023,03/26/2023"
    new = second("day,sent,exported\n04/03/2023,04/03/2023,12/25/2023", first)
    assert contents(new) == {"day": ["2023-03-04"], "sent": ["2023-04-03"]}
    assert len(new.questions) == 1
    assert noted(new, "“day”", "date order")


@pytest.mark.parametrize(
    "cells",
    [
        ["$110", "£120", "$130", "140"],
        ["5 g", "6", "7", "8", "9", "10", "11", "12", "13", "14.5", "15.5", "2 kg", "3 g"],
        ["60.5", "61.5 p", ": c", "63.5 e"],
        ["14:05", "9:30 AM", "soon", "23:59:30"],
        ["3/22/2015", "42168", "4/1/2015", "5/1/2015"],
        ["20210316", "20210417", "20210518", "20210619"],
        ["Yes", "yes.", "no", "N"],
        ["5%", "0.06", "7%", "n/a"],
    ],
    ids=str,
)
def test_a_tables_own_file_reads_as_the_table(cells):
    text = "k;x\n" + "\n".join(f"k{row};{cell}" for row, cell in enumerate(cells))
    assert contents(second(text, text)) == contents(read(text))


def test_a_download_has_one_decimal_mark():
    new = second(xlsx(S=[["v", "x", "z"], ["v1.5", 148.5, "2,5"]]), "x;y\n1,5;2\n2,5;3", ["x"])
    written = new.to_csv(pd.DataFrame({"prediction": [758972.63]})).decode("utf-8-sig")
    assert written.splitlines()[1] == "v1.5;148,5;2,5;758972,63"
    late = second("k;x\n" + "a;1\n" * 150 + "a;1.5", "x;y\n1,5;2\n2,5;3", ["x"])
    assert late.decimal == "."


GERMAN = tables.schema(read("x;day\n1.200,5 €;25.03.2022\n980,25 €;26.03.2022").frame)


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        *(("x", *pair) for pair in [("2.588", 2588), ("1.234,5", 1234.5), ("2,588", 2.588), ("2.5 €", 2.5)]),
        *(("day", typed, np.datetime64("2022-08-05")) for typed in ["05.08.2022", "5/8/22", "2022-08-05"]),
    ],
)
def test_a_typed_value_is_read_in_the_files_own_style(name, typed, value):
    assert tables.read_cell(typed, name, GERMAN) == value


@pytest.mark.parametrize(
    ("name", "typed", "cause"), [("x", "$5", "in €"), ("day", "soon", "date"), ("z", "", "no col")]
)
def test_a_typed_value_that_would_be_flagged_is_refused(name, typed, cause):
    with pytest.raises(DataError, match=cause):
        tables.read_cell(typed, name, GERMAN)
