"""Workbooks and Parquet."""

import datetime
import decimal
import io

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import contents, noted, parquet, raw_ods, raw_xlsx, xls, xlsx, zipped

ROWS = [["x", "y"], *([n, n * n] for n in range(1, 7))]


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_workbook_keeps_its_types(engine):
    frame = pd.DataFrame(
        {"when": pd.to_datetime(["2024-03-04 00:00", "2024-03-05 10:30"]), "x": [1.234, None], "ok": [True, False]}
    )
    frame.to_excel(file := io.BytesIO(), engine=engine)
    table = tables.read(file.getvalue(), "book")
    assert contents(table) == {
        "when": ["2024-03-04", "2024-03-05 10:30:00"],
        "x": [1.234, None],
        "ok": ["TRUE", "FALSE"],
    }
    assert (table.separator, table.encoding, table.questions) == (None, None, ())


def test_an_old_excel_workbook_is_read():
    data = xls({(0, 0): "x", (0, 1): "kind", (1, 0): 1.5, (1, 1): "a", (2, 0): 2.5, (2, 1): "b"})
    assert contents(tables.read(data, "old.xls")) == {"x": [1.5, 2.5], "kind": ["a", "b"]}


def test_stored_numbers_are_not_reread_with_a_decimal_comma():
    data = xlsx(S=[["a", "b"], [1.234, 1.234], ["2,5", 2], ["1.000", 3]])
    assert contents(tables.read(data, "book.xlsx", decimal=",")) == {"a": [1.234, 2.5, 1000], "b": [1.234, 2, 3]}


def test_the_first_sheet_with_a_table_is_read_and_another_can_be_chosen():
    data = xlsx(Cover=[["Read me"], ["Made in 2024"]], Blank=[], Data=ROWS, More=[["z"], [9]])
    table = tables.read(data, "book.xlsx")
    assert (table.sheets, table.sheet, list(table.frame)) == (("Cover", "Blank", "Data", "More"), "Data", ["x", "y"])
    assert noted(table, "“Data”")
    assert contents(tables.read(data, "book.xlsx", sheet="More")) == {"z": [9]}
    for sheet, message in [("Blank", "empty"), ("Gone", "no sheet “Gone”")]:
        with pytest.raises(DataError, match=message):
            tables.read(data, "book.xlsx", sheet=sheet)


def test_a_hidden_sheet_is_not_the_default():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(Old=ROWS, New=ROWS)))
    book["Old"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert tables.read(file.getvalue(), "book.xlsx").sheet == "New"


def test_rows_are_numbered_as_in_the_sheet():
    data = xlsx(S=[[], [], [None, "Title"], [], *([None, *row] for row in ROWS), [None, "#DIV/0!", "oops"]])
    table = tables.read(data, "book.xlsx")
    assert (table.header_row, contents(table)["x"][:2]) == (5, [1, 2])
    assert noted(table, "row 3", "“Title”")
    assert list(tables.read(data, "book.xlsx", header_row=6).frame) == ["1", "1 (2)"]


def test_formatted_empty_space_does_not_count_as_size():
    cells = '<row r="1"><c r="A1"><v>5</v></c></row><row r="1048576"><c r="XFD1048576" s="0"/></row>'
    assert contents(tables.read(raw_xlsx([cells]), "book.xlsx")) == {"Column 1": [5]}
    styled = cells.replace('<c r="XFD1048576" s="0"/>', '<c r="A1048576" s="0"></c>')
    assert contents(tables.read(raw_xlsx([styled]), "book.xlsx")) == {"Column 1": [5]}
    data = raw_ods((1, [(1, "x"), (16383, None)]), (2, [(1, 5), (16383, None)]), (1048573, [(16384, None)]))
    assert contents(tables.read(data, "book.ods")) == {"x": [5, 5]}


def test_cells_without_addresses_are_read():
    data = raw_xlsx(['<row><c t="s"><v>0</v></c></row><row><c><v>5</v></c></row>'], "<si><t>x</t></si>")
    assert contents(tables.read(data, "book.xlsx")) == {"x": [5]}


def test_parquet_types_become_numbers_dates_and_categories():
    data = parquet(
        {
            "n": [1, None],
            "money": [decimal.Decimal("0.10"), decimal.Decimal("2.35")],
            "x": [float("inf"), 1.5],
            "day": [datetime.date(2024, 3, 4), None],
            "at": pa.array([0, 3600], pa.timestamp("s", "Europe/Paris")),
            "took": [datetime.timedelta(minutes=1), None],
            "ok": [True, None],
            "kind": pa.array(["Yes", "Yes "]).dictionary_encode(),
            "id": [2**60, 2**60 + 1],
            "tags": [[1], [2]],
            "__index_level_0__": [4, 7],
        }
    )
    table = tables.read(data, "table.parquet")
    assert contents(table) == {
        "n": [1, None],
        "money": [0.1, 2.35],
        "x": [None, 1.5],
        "day": ["2024-03-04", None],
        "at": ["1970-01-01 01:00:00", "1970-01-01 02:00:00"],
        "took": [60, None],
        "ok": ["true", None],
        "kind": ["Yes", "Yes"],
        "id": [str(2**60), str(2**60 + 1)],
    }
    assert noted(table, "Left out “tags”")
    assert (table.header_row, table.decimal, table.sheets) == (None, None, ())


@pytest.mark.parametrize(
    "options", [{"row_group_size": 2}, {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}]
)
def test_parquet_text_is_read_however_it_is_stored(options):
    words = ["a", "b", None, "c", "a"]
    assert contents(tables.read(parquet({"a.b": words}, **options), "table.parquet")) == {"a.b": words}


def test_rows_of_parquet_can_be_chosen():
    assert contents(tables.read(parquet({"x": [5, 6, 7]}), "table.parquet", rows="1, 3")) == {"x": [5, 7]}


def test_content_decides_the_format_whatever_the_name():
    assert list(tables.read(xlsx(S=ROWS), "table.csv").frame) == ["x", "y"]
    table = tables.read(b"PAR1,y\n1,2\n", "table.xlsx")
    assert list(table.frame) == ["PAR1", "y"]
    assert noted(table, "“table.xlsx”", "plain text")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (bytes(range(256)) * 4, "not text"),
        (bytes(500), "binary"),
        ("x,y\n1,2\n".encode("utf-16-le"), "choose its encoding"),
        (zipped({"table.csv": "x\n1"}), "zip archive"),
        (zipped({"xl/workbook.bin": ""}), "xlsb"),
        (xlsx(S=ROWS)[:-200], "cut off"),
        (xls({(0, 0): 1.0})[:700], "cut off"),
        (parquet({"x": [1.5]})[:-5], "cut off"),
        (parquet({"x": pa.array([], pa.float64())}), "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_a_message(data, message):
    with pytest.raises(DataError, match=message):
        tables.read(data, "table.xlsx")
