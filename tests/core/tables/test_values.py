"""Numbers, dates and categories as people write them, and CSV for download."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from core import tables
from tests.core.tables.files import contents, noted, read


def column(cells, name="v", separator="\t", **settings):
    """The cells as read beside a column of words, and the table."""
    table = read(f"k{separator}{name}\n" + "".join(f'a{separator}"{cell}"\n' for cell in cells), **settings)
    return contents(table)[name], table


def test_one_stray_cell_leaves_a_number_column():
    table = read("dose\n1.5\n<0.1\n2")
    assert contents(table) == {"dose": [1.5, None, 2]}
    assert noted(table, "“dose”", "“<0.1”", "line 3")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1 234,5", "1\u202f000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "-$3", "$-4", "($5.00)", "$ (6.00)"], [1200.5, -3, -4, -5, -6]),
        (["3,50 €", "4 €"], [3.5, 4]),
        (["7%", "12.5 %", "-0.1%"], [0.07, 0.125, -0.001]),
        (["−1.5", "2.5-", "+3", ".5", "5."], [-1.5, -2.5, 3, 0.5, 5]),
        (["1,5E-03", "2e3"], [0.0015, 2000]),
        (["1,5", "2.5", "3,25"], [1.5, 2.5, 3.25]),
        (["１２．５", "3"], [12.5, 3]),
        (["1", "NA", "n/a", "-", "None", "#DIV/0!", "?", " ", "2"], [1, *[None] * 7, 2]),
        (["1.5", "inf", "-Infinity", "1e999", "NaN"], [1.5, None, None, None, None]),
        (["1 day", "2 days"], [1, 2]),
        (["01", "02", "12"], [1, 2, 12]),
    ],
)
def test_written_numbers(cells, expected):
    values, table = column(cells)
    assert (values, table.questions) == (expected, ())


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["7%", "8%"], "fractions"),
        (["7%", "8"], "Only some"),
        (["$7", "€8"], "mixes"),
        (["1.5", "inf"], "Infinite"),
        (["1.5", "n/a"], "“n/a” as missing"),
        (["1.5", "-999", "3"], "-999"),
        (["", ""], "no values"),
    ],
)
def test_what_changes_a_number_is_noted(cells, words):
    assert noted(column(cells)[1], "“v”", words)


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("sign", ["", "€"])
def test_numbers_are_rounded_correctly(mark, sign):
    random = np.random.default_rng(0)
    cells = [f"{value:.20e}" for value in random.normal(size=500) * 10.0 ** random.integers(-300, 300, 500)]
    cells += ["9007199254740993.0000001", "2.2250738585072011e-308", "0.1"]
    assert column([sign + cell.replace(".", mark) for cell in cells])[0] == [float(cell) for cell in cells]


@pytest.mark.parametrize(
    ("cell", "separator", "taken", "override", "other"),
    [("1,234", ",", 1234, ",", 1.234), ("1,234", ";", 1.234, ".", 1234), ("1.234", "\t", 1.234, ",", 1234)],
)
def test_an_ambiguous_number_is_a_question_that_the_override_answers(cell, separator, taken, override, other):
    values, table = column([cell, "5"], separator=separator)
    (question,) = table.questions
    assert values == [taken, 5]
    assert question in table.notes
    assert all(part in question for part in ("“v”", f"“{cell}”", f"as {taken}", "decimal mark"))
    values, table = column([cell, "5"], separator=separator, decimal=override)
    assert (values, table.questions, table.decimal) == ([other, 5], (), override)


def test_decimal_commas_in_a_comma_separated_file_are_noted():
    values, table = column(["1,2", "3"], separator=",")
    assert values == [1.2, 3]
    assert noted(table, "decimal marks", "“v”")


def test_other_columns_settle_an_ambiguous_number():
    table = read("a;b\n1.234;0,5\n2.000;1,25")
    assert (contents(table)["a"], table.questions) == ([1234, 2000], ())
    assert noted(table, "thousands", "“a”")


@pytest.mark.parametrize(
    "cells",
    [
        ["00123", "04109", "10115"],
        ["12345678901234567", "12345678901234568"],
        ["0", "1", "2", "3+", "1", "3+", "0"],
        ["5 g", "5 kg", "7 g"],
        ["None", "Mild", "None"],
        ["NA", "EU", "APAC"],
        ["EU", "NA", "EU"],
        ["TRUE", "FALSE"],
        ["1.2.3", "1.2.10"],
        ["3:1", "2:0"],
        ["1-5", "6-10"],
    ],
)
def test_codes_and_words_stay_as_written(cells):
    assert column(cells)[0] == cells


@pytest.mark.parametrize("cells", [["TRUE", "FALSE"], ["YES", "NO"], ["NO", "NO"], ["ICU", "ICU"]])
def test_na_among_answers_in_capitals_is_missing(cells):
    assert column([*cells, "NA"])[0] == [*cells, None]


def test_a_mostly_numeric_column_that_stays_text_says_why():
    assert noted(column(["0", "1", "2", "3+", "1", "3+", "0"])[1], "“v”", "make the column text", "“3+”")


def test_spellings_of_a_class_are_merged_into_the_commonest():
    values, table = column(["YES", "Yes", "yes ", "Yes", "Yes.", "No", "NA", "e\u0301", "é", "a  b", "a b", "a b"])
    assert values == ["Yes"] * 5 + ["No", None, "é", "é"] + ["a b"] * 3
    assert list(table.frame["v"].cat.categories) == ["No", "Yes", "a b", "é"]
    assert noted(table, "Merged", "“v”")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *[
            (cell, "2024-03-25")
            for cell in ["2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.03.2024", "25-Mar-24", "25. März 2024"]
        ],
        ("Monday, March 25th, 2024", "2024-03-25"),
        ("3/25/2024 1:05 PM", "2024-03-25 13:05:00"),
        ("3/25/2024 12:05 AM", "2024-03-25 00:05:00"),
        ("2024-03-25T10:00:00Z", "2024-03-25 10:00:00"),
        ("2024-03-25T10:00:00-03:30", "2024-03-25 10:00:00"),
        ("2024-03", "2024-03-01"),
        ("Mar 2024", "2024-03-01"),
        ("Mar-24", "2024-03-01"),
        ("2024Q2", "2024-04-01"),
        ("25/03/68", "1968-03-25"),
    ],
)
def test_written_dates(cell, expected):
    values, table = column([cell, "", "n/a"])
    assert (values, table.questions) == ([expected, None, None], ())
    assert table.frame["v"].dtype == "datetime64[us]"


@pytest.mark.parametrize("cell", ["20240105", "45296"])
def test_numbers_are_dates_only_under_a_dates_name(cell):
    assert column([cell, ""], "order date")[0] == ["2024-01-05", None]
    assert column([cell, ""], "sales")[0] == [int(cell), None]


def test_an_ambiguous_date_is_a_question_that_the_override_answers():
    values, table = column(["03/04/2024"])
    (question,) = table.questions
    assert (values, table.day_first) == (["2024-03-04"], False)
    assert all(part in question for part in ("“v”", "“03/04/2024”", "month first", "date order"))
    values, table = column(["03/04/2024"], day_first=True)
    assert (values, table.day_first, table.questions) == (["2024-04-03"], True, ())


def test_other_dates_settle_the_order():
    table = read("a,b\n03/04/2024,03/04/2024\n05/04/2024,13/04/2024")
    assert (contents(table)["a"], table.questions) == (["2024-04-03", "2024-04-05"], ())


def test_an_impossible_date_becomes_missing_with_a_note():
    values, table = column(["2024-02-28", "2024-02-30", "2024-03-01"])
    assert values == ["2024-02-28", None, "2024-03-01"]
    assert noted(table, "“2024-02-30”", "line 3")


def test_downloads_keep_formulas_as_text_and_numbers_as_numbers():
    words = ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1", "-1", "a,\r=b"]
    frame = pd.DataFrame({"=name": pd.Categorical(words), "plain": words, "n": -0.1 - 0.2})
    data = tables.to_csv(frame)
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert data.startswith(b"\xef\xbb\xbf")
    assert header == ["'=name", "plain", "n"]
    safe = ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "'\t'=1", "' =1", "-1", "a,'\r'=b"]
    assert rows == [[cell, cell, "-0.30000000000000004"] for cell in safe]
    assert list(frame["plain"]) == words


def test_a_download_reads_back_the_same():
    table = read("when,Größe,kind\n2024-01-05,0.1234567890123456789,a\n,,b\n2024-02-01,-1e-300,")
    pd.testing.assert_frame_equal(
        tables.read(tables.to_csv(table.frame), "again.csv").frame, table.frame, check_exact=True
    )
