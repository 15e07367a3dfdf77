"""Delimited text: encodings, separators, and finding the table in the file."""

import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import contents, noted, read

XY = {"x": [1.5, 3.5, 2.0], "y": [2.5, 4.5, 7.0]}
BODY = "1.5,2.5\n3.5,4.5\n2,7\n"


def test_semicolons_with_decimal_commas_are_two_number_columns():
    table = read("x;y\n1,5;2,5\n3,5;4,5")
    assert contents(table) == {"x": [1.5, 3.5], "y": [2.5, 4.5]}
    assert (table.separator, table.decimal, table.header_row, table.notes) == (";", ",", 1, ())


@pytest.mark.parametrize("separator", [";", "\t", "|"])
@pytest.mark.parametrize("header", ["a;b;c;d\n", "Sales\na;b;c;d\n", ""])
def test_decimal_commas_at_both_ends_of_a_row_are_not_separators(separator, header):
    table = read((header + "138,3;south;no;237,51\n75,9;north;yes;110,75\n" * 100).replace(";", separator))
    assert (table.separator, table.frame.shape, table.frame.iloc[0, -1]) == (separator, (200, 4), 237.51)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("weight\n1\n2", {"weight": [1, 2]}),
        ("body weight\n1,5\n2,25\n3", {"body weight": [1.5, 2.25, 3]}),
        ("net price\n1 234,5\n2 000,25", {"net price": [1234.5, 2000.25]}),
        ("full name\nAda King\nAl Bo", {"full name": ["Ada King", "Al Bo"]}),
        ("name\nKing, Ada\nBo, Al", {"name": ["King, Ada", "Bo, Al"]}),
        ("net mass\n5 kg\n6 kg", {"net mass": [5, 6]}),
        ("start time\n2024-01-05 10:30\n", {"start time": ["2024-01-05 10:30:00"]}),
        ("x\n7", {"x": [7]}),
        ("7", {"Column 1": [7]}),
    ],
)
def test_a_single_column_is_not_split(text, expected):
    table = read(text)
    assert (contents(table), table.separator) == (expected, None)


def test_a_single_row_keeps_its_names():
    assert contents(read("x,colour\n1.5,red")) == {"x": [1.5], "colour": ["red"]}
    assert contents(read("size,colour\nbig,red")) == {"size": ["big"], "colour": ["red"]}


@pytest.mark.parametrize(("saved", "shown"), [("cp1252", "cp1252"), ("utf-16", "utf_16"), ("utf-8-sig", "utf_8")])
def test_western_encodings_give_the_same_names(saved, shown):
    table = tables.read("Größe,€\n1,2\n".encode(saved), "table.csv")
    assert (list(table.frame), table.encoding) == (["Größe", "€"], shown)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("symbol", "€½É—")
def test_a_file_full_of_symbols_is_not_garbled(encoding, symbol):
    data = (f"{symbol},b\n" + f"{symbol}x,1\n" * 50).encode(encoding)
    assert contents(tables.read(data, "table.csv"))[symbol] == [f"{symbol}x"] * 50


@pytest.mark.parametrize("encoding", tables.ENCODINGS.values())
def test_every_offered_encoding_can_be_chosen(encoding):
    name = next(
        name
        for name in ["größe", "рост", "ύψος", "גובה", "طول", "身長"]
        if name.encode(encoding, "ignore").decode(encoding) == name
    )
    saved = "utf-16" if encoding == "utf_16" else encoding
    table = tables.read(f"{name},y\n1,2\n3,4\n".encode(saved), "table.csv", encoding=encoding)
    assert (list(table.frame), table.encoding) == ([name, "y"], encoding)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\r1.5,2.5\r3.5,4.5\r2,7",
        "x,y\r\r\n1.5,2.5\r\r\n3.5,4.5\r\r\n2,7\r\r\n\x1a",
        'sep=:\n"x":"y"\n1.5:2.5\n3.5:4.5\n2:7',
        ' x , "y"\n 1.5 , "2.5"\n 3.5 , "4.5"\n 2 , "7"',
        "   x     y\n 1.5   2.5\n 3.5   4.5\n   2     7\n",
        "# x y\n1.5 2.5\n3.5 4.5\n2 7\n",
        "# x,y\n" + BODY,
        "```\n| x | y |\n|---|--:|\n| 1.5 | 2.5 |\n| 3.5 | 4.5 |\n| 2 | 7 |\n```",
        "\n\nSurvey of 2024\n\nx,y\n" + BODY,
        "Sales, by shop, by year, in full\nx,y\n" + BODY,
        "# made by hand, twice\n# in 2024\nx,y\n1.5,2.5\n# checked, twice, or more\n3.5,4.5\n2,7",
        "Source,Survey\nYear,2024\nRows,3\n\nx,y\n" + BODY,
        "Exported:,2024-01-05\nx,y\n" + BODY,
        "".join(f"setting {n}\n" for n in range(40)) + "x,y\n" + BODY,
        "x,y\nkg,(m/s)\n" + BODY,
        "x,y,\n1.5,2.5,\n,,\n3.5,4.5,\n2,7,\n,,\n",
        "x,y\n1.5,2.5,\n3.5,4.5,\n2,7,\n",
        ",,\n,x,y\n,1.5,2.5\n,3.5,4.5\n,2,7",
        ",x,y\n0,1.5,2.5\n1,3.5,4.5\n2,2,7",
        '"x" "y"\n"1" 1.5 2.5\n"2" 3.5 4.5\n"3" 2 7',
        "x,y\n1.5,2.5\nx,y\n3.5,4.5\n2,7",
        "x,y\n" + BODY + "\nSource: own count, 2024\n(3 rows)",
        "x,y\n" + BODY + "Total,14\nAverage,4.7",
        "x,y\n" + BODY + "\nNext year\na,b\n8,9\n10,11",
    ],
)
def test_untidy_files_read_like_the_clean_one(text):
    assert contents(read(text)) == XY


def test_notes_say_which_lines_were_left_out_and_why():
    table = read('Shops\n\nshop,sales\n,EUR\n"North\nside",1\n\nSouth,2\nEast,3,4\nWest,5\nTotal,8\nSource: tills')
    assert contents(table) == {"shop": ["North\nside", "South", "West"], "sales": [1, 2, 5]}
    assert table.header_row == 3
    for line, reason in [(1, "above"), (4, "units"), (7, "empty"), (9, "more than 2"), (11, "Total"), (12, "below")]:
        assert noted(table, f"1 row (line {line})", reason)


def test_names_are_tidied_and_made_unique():
    table = read('x, x ,x (2),,"two\nlines"\n1,2,3,4,5')
    assert list(table.frame) == ["x", "x (3)", "x (2)", "Column 4", "two lines"]
    assert noted(table, "repeats", "“x”")


def test_a_file_without_a_header_keeps_its_first_row():
    table = read("1.5,a\n2.5,b\n3.5,a")
    assert contents(table) == {"Column 1": [1.5, 2.5, 3.5], "Column 2": ["a", "b", "a"]}
    assert table.header_row == 0
    assert noted(table, "header row")


@pytest.mark.parametrize("header", ["country,2019,2020", "0,1,2", "country,age,2020"])
def test_years_and_positions_can_be_names(header):
    assert list(read(f"{header}\nChad,5,9\nPeru,7,3").frame) == header.split(",")


def test_a_first_row_with_gaps_is_not_a_title():
    assert contents(read("1,,\n2,3,4\n5,6,7"))["Column 1"] == [1, 2, 5]


def test_a_table_of_words_can_have_a_title():
    assert contents(read("Survey\na,b,c\nx,y,z")) == {"a": ["x"], "b": ["y"], "c": ["z"]}


def test_unquoted_decimal_commas_are_suspected():
    assert "split in two" in read("x,y\n1,2,5\n1,4,5\n3,1,5").questions[0]
    assert "split a cell in two" in read("x,y\n1,2,5\n2,4,5\n3,1,5").questions[0]


def test_group_names_above_the_header_are_joined_to_it():
    table = read("id,Size,,Mass\n,low,high,net\na,1,2,3\nb,4,5,6")
    assert list(table.frame) == ["id", "Size: low", "Size: high", "Mass"]


def test_a_second_row_of_names_above_two_columns_is_not_data():
    table = read(text := "Details,Values\ndose,effect\n" + BODY)
    assert contents(table) == {"Details": XY["x"], "Values": XY["y"]}
    assert noted(table, "line 2", "second header")
    assert contents(read(text, header_row=2)) == {"dose": XY["x"], "effect": XY["y"]}


def test_a_first_row_with_a_blemish_is_still_data():
    assert contents(read("who,dose\na,pending\nb,1.5\nc,2.5")) == {"who": list("abc"), "dose": [None, 1.5, 2.5]}


def test_short_rows_are_padded_and_a_cut_file_is_suspected():
    table = read("a,b,c\n1,2\n4,5,6\n7,8,9\n10,1")
    assert contents(table) == {"a": [1, 4, 7, 10], "b": [2, 5, 8, 1], "c": [None, 6, 9, None]}
    assert noted(table, "lines 2, 5", "cut off")


def test_totals_can_be_kept():
    assert contents(read("shop,n\nA,1\nB,2\nTotal,3", keep_totals=True))["shop"] == ["A", "B", "Total"]


def test_subtotals_are_left_out():
    table = read("area,n\nNorth,1\nNorth,2\nNorth Total,3\nSouth,4\nSouth Total,4\nGrand Total,7")
    assert contents(table)["n"] == [1, 2, 4]
    assert noted(table, "subtotals", "lines 4, 6")


@pytest.mark.parametrize(
    "labels",
    [
        ["Good", "Poor", "Good", "Average"],
        ["Men", "Total", "Men", "Total"],
        ["HDL", "Cholesterol total", "HDL", "LDL"],
        [*"ABCDEFGHI", "Max"],
        ["#1", "#2", "#3", "#4"],
    ],
)
def test_categories_that_resemble_totals_or_comments_are_kept(labels):
    text = "kind,n\n" + "\n".join(f"{label},{n}" for n, label in enumerate(labels))
    assert contents(read(text))["kind"] == labels


def test_the_header_row_and_separator_can_be_overridden():
    text = 'a "title\n10,20\n1,2\n3,4'
    assert contents(read(text, header_row=2)) == {"10": [1, 3], "20": [2, 4]}
    assert contents(read("x,y\na,b", header_row=0)) == {"Column 1": ["x", "a"], "Column 2": ["y", "b"]}
    assert contents(read("1,5\n2,5", separator=";")) == {"Column 1": [1.5, 2.5]}
    assert contents(read("sep=;\nx;y\n1;2", header_row=2)) == {"x": [1], "y": [2]}


def test_the_reported_header_row_can_be_given_back():
    text = 'Report\n\n"a\nb",c\n1,2\n3,4'
    table = read(text)
    assert contents(read(text, header_row=table.header_row, separator=table.separator)) == contents(table)


def test_stray_quotes_that_swallow_rows_are_reported():
    assert noted(read('a,b\n1,"big\n2,x\n3,y\n4,small"\n5,z'), "line 2", "stray quotation mark")


@pytest.mark.parametrize(
    ("text", "settings", "message"),
    [
        ("x,y\n", {}, "no rows"),
        (",,\n,,\n", {}, "empty"),
        ('x,y\n1,2\n3,"open\n5,6', {}, "line 3 is never closed"),
        ("x,y\n" + "1,2\n" * 6 + "1,5,2,5\n" * 4, {}, "more than the 2 cells"),
        ("<html>\n<table><tr><td>1</td></tr></table>", {}, "HTML"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', {}, "JSON"),
        ("x\n1", {"header_row": 9}, "has 2 lines"),
        ("x\n\n1", {"header_row": 2}, "no column names on line 2"),
        ("x\n1", {"header_row": -1}, "whole number"),
        ("x\n1", {"separator": "ab"}, "one plain character"),
        ("x\n1", {"decimal": ";"}, "point or a comma"),
        ("x\n1", {"types": {1: "money"}}, "type must be one of"),
        ("x\n1", {"rows": "all but 3"}, "numbers or ranges"),
        ("x\n1", {"encoding": "nonsense"}, "encoding"),
    ],
)
def test_what_is_not_a_table_gets_a_message(text, settings, message):
    with pytest.raises(DataError, match=message):
        read(text, **settings)
