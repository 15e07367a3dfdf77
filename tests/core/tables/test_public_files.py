"""Layouts after public downloads and other tools' exports, and the way back from each guess."""

import io
import re
import struct

import openpyxl
import pandas as pd
import pytest

from core import columns, tables
from tests.core.tables.files import contents, noted, read, xlsx


def way_back(text, note):
    """The table as read with the rows that a note proposes."""
    return contents(read(text, rows=re.search(r"rows to keep to ([-\d, ]+)\.", note)[1]))


@pytest.mark.parametrize("years", [range(2020, 2021), range(2020, 2022), range(1960, 2024)])
@pytest.mark.parametrize("quote", ["", '"'])
def test_titles_narrower_than_the_table(years, quote):
    gaps = [""] * (len(years) // 2 if len(years) > 2 else 0)
    body = [[name, name[0], *gaps, *[1.5] * (len(years) - len(gaps))] for name in ("Aa", "Bb", "Cc")]
    rows = [["Source", "Bank"], [], ["Updated", "2024-03-01"], [], ["name", "code", *years], *body]
    found = contents(read("\n".join("".join(f"{quote}{cell}{quote}," for cell in row) for row in rows)))
    assert list(found) == ["name", "code", *map(str, years)]
    assert (found["name"], found[str(years[-1])]) == (["Aa", "Bb", "Cc"], [1.5] * 3)


@pytest.mark.parametrize("titles", ["Source,Bank\n\n", "Source,Bank\nUpdated,2024-03-01\nUnit,EUR\nBy,us\nYear,2024\n"])
def test_narrow_titles_above_a_short_table(titles):
    assert contents(read(f"{titles}name,code,n\nAa,A,1\nBb,B,3")) == {
        "name": ["Aa", "Bb"],
        "code": ["A", "B"],
        "n": [1, 3],
    }


def test_a_narrow_title_above_a_table_of_words():
    assert contents(read("Source,Bank\n\na,b,c\nu,v,w\nx,y,z")) == {"a": ["u", "x"], "b": ["v", "y"], "c": ["w", "z"]}


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_value_merged_down_fills_its_rows(engine):
    index = pd.MultiIndex.from_tuples([("ctl", "a"), ("ctl", "b"), ("new", "a"), ("new", "b")], names=["arm", "k"])
    pd.DataFrame({"y": [1, 2, 4, 8]}, index).to_excel(file := io.BytesIO(), engine=engine, startrow=1, startcol=2)
    table = tables.read(file.getvalue(), "book")
    assert contents(table) == {"arm": ["ctl", "ctl", "new", "new"], "k": list("abab"), "y": [1, 2, 4, 8]}
    assert noted(table, "Merged cells", "4")


def test_names_merged_down_are_one_header():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(S=[["id", "Size"], [None, "low", "high"], ["a", 1, 2], ["b", 3, 5]])))
    book["S"].merge_cells("A1:A2")
    book["S"].merge_cells("B1:C1")
    book.save(file := io.BytesIO())
    table = tables.read(file.getvalue(), "book")
    assert contents(table) == {"id": ["a", "b"], "Size: low": [1, 3], "Size: high": [2, 5]}
    assert not noted(table, "Merged cells")


GAS = "1990 1 300.5\n1991 2 301.5\n1992 3 302.5"


@pytest.mark.parametrize(
    "comments",
    [
        "# monthly means\n# of a gas at one site\n",
        "# monthly means\n",
        '# a 5" flask; at one site\n#\n' * 150,
        "% a b\n",
        "#monthly means\n#of a gas, at one site\n",
        "  # monthly means\n  # of a gas at one site\n",
        "#\tmonthly means\n",
        "% made here\n%at one site today\n",
    ],
    ids=range(8),
)
def test_comments_are_not_names(comments):
    assert contents(read(comments + GAS)) == contents(read(GAS))
    assert list(read(GAS).frame) == ["Column 1", "Column 2", "Column 3"]


@pytest.mark.parametrize("header", ["#id,x", "#,x", "#\tfirst name", "%body fat,x", "#of cars,x"])
def test_a_name_may_start_with_the_mark_of_a_comment(header):
    mark = "," if "," in header else "\t"
    assert contents(read(f"{header}\n5{mark}2\n3{mark}4")) == dict(
        zip(header.split(mark), [[5, 3], [2, 4]], strict=True)
    )


@pytest.mark.parametrize("mark", "#%")
def test_a_last_comment_with_a_name_for_each_column_is_the_header_with_a_question(mark):
    table = read(f"{mark} means of a gas, by month\n{mark}\n{mark} year  month   mean\n{mark}\n{GAS}")
    assert (list(table.frame), len(table.frame), table.header_row) == (["year", "month", "mean"], 3, 3)
    assert "header row to 0" in table.questions[0]


def test_columns_lined_up_with_spaces_and_tabs():
    cars = '18.0   8   300.0\t"ford pinto"\n15.0   6   ?\t"fiat 128"\n16.0   4   97.0\t"vw"\n17.0   8   302.0\t"a b c"'
    assert list(contents(read(cars)).values()) == [
        [18, 15, 16, 17],
        [8, 6, 4, 8],
        [300, None, 97, 302],
        ["ford pinto", "fiat 128", "vw", "a b c"],
    ]
    assert contents(read("1.5\t2\t3\n4.5\t\t5\t6\n7.5\t8\t9"))["Column 2"] == [2, 5, 8]
    assert contents(read("a\tb\tc\n1\t\t3\n4\t5\t6"))["c"] == [3, 6]


FACTORS = ",a,b\n202011,2.9,0.2\n202012,2.6,0.3\n202101,0.4,0.2\n\nAnnual\n,a,b\n2020,29.5,3.1\n2021,35.4,3.5"


@pytest.mark.parametrize("above", ["", "This file was made in 2024, from the usual data.\nRates are in percent.\n\n"])
def test_a_second_table_under_the_same_header(above):
    table = read(text := above + FACTORS + "\n\nCopyright 2024")
    assert contents(table) == {"Column 1": [202011, 202012, 202101], "a": [2.9, 2.6, 0.4], "b": [0.2, 0.3, 0.2]}
    other = int(re.search(r"header row to (\d+)", table.questions[0])[1])
    assert contents(read(text, header_row=other)) == {"Column 1": [2020, 2021], "a": [29.5, 35.4], "b": [3.1, 3.5]}


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1,2\n3,4\n5,7\nSecond site\na,b\n8,9\n10,12",
        "a,b\n1,2\n3,4\n5,7\n\nx,y,z\n8,9,1\n10,12,1",
        "These factors were made with care\n\n  a  b\n192607 1  2\n192608 3  4\n192609 5  7\n\nAnnual\n  a b\n1927 8 9",
    ],
)
def test_other_ways_to_start_a_second_table(text):
    table = read(text)
    assert contents(table)["b"] == [2, 4, 7]
    assert "another table" in table.questions[0]


def test_joined_files_are_one_table():
    table = read("a,b\n1,2\n3,4\n\na,b\n5,7")
    assert contents(table)["a"] == [1, 3, 5]
    assert "if it is another" in table.questions[0]
    assert contents(read("k,a\nx,u\nk,a\ny,v")) == {"k": ["x", "y"], "a": ["u", "v"]}


def test_a_second_table_of_words():
    table = read("k,a\nx,u\ny,v\nz,u\n\nSecond\nk,a\nx,v\ny,v")
    assert contents(table) == {"k": list("xyz"), "a": list("uvu")}
    assert "another table" in table.questions[0]


@pytest.mark.parametrize(
    ("head", "rest", "names"),
    [
        ("ID,Tea?,Age\n,Response,Response", ["young", "old", "old"], ["Age"]),
        ("ID,Tea?,Age\n,Response,Open-Ended Response", ["31", "45", "52"], ["Age"]),
        ("ID,Tea?,With?,,\n,Response,Milk,Sugar,Lemon", ["Milk,,", ",Sugar,", "Milk,Sugar,Lemon"], None),
        (
            'ID,Tea?,Q2\nYour ID,Do you drink tea?,How old?\n"{""ImportId"":""a""}","{""ImportId"":""b""}",',
            "123",
            ["Q2"],
        ),
    ],
)
def test_the_header_rows_of_a_survey(head, rest, names):
    body = "\n".join(f"{start},{end}" for start, end in zip(["301,Yes", "305,No", "309,Yes"], rest, strict=True))
    found = contents(read(f"{head}\n{body}"))
    assert list(found) == ["ID", "Tea?", *(names or ["With?: Milk", "With?: Sugar", "With?: Lemon"])]
    assert (found["ID"], found["Tea?"]) == ([301, 305, 309], ["Yes", "No", "Yes"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dose,resp\n1,0.5,3.1\n2,1.5,4.2\n3,2.5,6.3", {"dose": [0.5, 1.5, 2.5], "resp": [3.1, 4.2, 6.3]}),
        ('"x"\n"1" 475\n"2" 480\n"3" 500', {"x": [475, 480, 500]}),
        ('"x"\n"2",475\n"5",480\n"9",500', {"x": [475, 480, 500]}),
        ('"x"\n"1" "a"\n"2" "b"\n"3" "a"', {"x": ["a", "b", "a"]}),
        ('"x"\n"Ohio" 475\n"Utah" 480', {"Column 1": ["Ohio", "Utah"], "x": [475, 480]}),
        ("x\n1 475\n2 480\n3 500", {"x": [475, 480, 500]}),
        ("x\n1\t475\n2\t480\n3\t500", {"x": [475, 480, 500]}),
        ("x\n0,4.5\n1,4.8\n2,5.5", {"x": [4.5, 4.8, 5.5]}),
        (",x\n0,475\n1,480\n2,500", {"x": [475, 480, 500]}),
        ('"","x"\n"1",475\n"2",480\n"3",500', {"x": [475, 480, 500]}),
        ('"a" "b"\n"2" 1.5 7\n"4" 2.5 8\n"6" 3.5 1', {"a": [1.5, 2.5, 3.5], "b": [7, 8, 1]}),
        ('"a" "b"\n"1947" 1.5 7\n"1948" 2.5 8', {"Column 1": [1947, 1948], "a": [1.5, 2.5], "b": [7, 8]}),
        (",x\n0,4\n5,8\n10,5", {"Column 1": [0, 5, 10], "x": [4, 8, 5]}),
    ],
)
def test_row_names_and_indexes(text, expected):
    assert contents(read(text)) == expected


@pytest.mark.parametrize("text", ["x\n1 475\n2 480\n3 500", "x\n1,5\n2,5\n3,7", "a,b\n1,0.5,3\n2,1.5,4\n3,2.5,6"])
def test_row_numbers_without_quotes_are_a_question(text):
    assert re.search("row (names|numbers)", read(text).questions[0])


@pytest.mark.parametrize("name", ["2021", "1850", "2021-03", "1/22/20", "2021Q1"])
@pytest.mark.parametrize("title", ["", "Growth,by state\n\n"])
def test_a_year_or_date_can_name_a_column(name, title):
    found = contents(read(f"{title}state,{name}\nOhio,-12.4\nUtah,-26.1\nIowa,-9.7"))
    assert found == {"state": ["Ohio", "Utah", "Iowa"], name: [-12.4, -26.1, -9.7]}


def test_a_year_among_years_is_data():
    assert contents(read("Ohio,1803\nUtah,1896\nIowa,1846"))["Column 2"] == [1803, 1896, 1846]


@pytest.mark.parametrize(
    ("text", "kept", "without"),
    [
        ("a,b\n1,2\n2,3\n3,5\n6,10", [2, 3, 5, 10], [2, 3, 5]),
        ("firm,b\nShell,30\nBP,20\nTotal,18", [30, 20, 18], [30, 20]),
        ("area,b\nTotal,5\nNorth,2\nSouth,3", [5, 2, 3], [2, 3]),
        *(
            (f"firm,a,b\nAl,{mark},{mark}\nBo,1,2\nCy,3,5\nDi,4,1", [None, 2, 5, 1], [2, 5, 1])
            for mark in ("withheld", "(D)", "[c]", "(withheld)", "s", "m")
        ),
        ("firm,a,b,c\nAl,(D),(S),(Z)\nBo,1,2,3\nCy,3,5,1\nDi,4,1,1", [None, 2, 5, 1], [2, 5, 1]),
        ("id,b\n,Answer\n301,Yes\n305,No\n309,Yes", ["Answer", "Yes", "No", "Yes"], ["Yes", "No", "Yes"]),
        ("a,b\nWho,Tea?\nAl,Yes\nBo,No\nCy,Yes", ["Tea?", "Yes", "No", "Yes"], ["Yes", "No", "Yes"]),
        ("a,b\n(D),(D)\n1,2\n3,5\n7,1", [None, 2, 5, 1], [2, 5, 1]),
    ],
)
def test_a_doubtful_row_is_kept_with_a_question(text, kept, without):
    table = read(text)
    assert contents(table)["b"] == kept
    assert way_back(text, table.questions[0])["b"] == without


def test_a_labelled_row_that_is_taken_for_a_second_header_is_a_question():
    table = read(text := "k,a,b,c\nAl,secret,withheld,private\nBo,1,2,3\nCy,3,4,1\nDi,5,1,1")
    assert way_back(text, table.questions[0])["k"] == ["Al", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("words", "expected"), [("units", [None, 1, 2, 5]), ("comments", [1, None, 2, 5]), ("summary", [1, 2, 5, 8])]
)
def test_each_row_left_out_on_a_guess_has_a_way_back(words, expected):
    text = "shop,n\n,kg\nA,1\n# checked\nB,2\n\nC,5\nTotal,8"
    table = read(text)
    assert contents(table)["n"] == [1, 2, 5]
    assert way_back(text, next(note for note in table.notes if words in note))["n"] == expected


@pytest.mark.parametrize("cell", ["1850-01", "1850/01", "01/1850", "1850M01", "Jan 1850"])
def test_months_before_1900(cell):
    assert contents(read(f"month,t\n{cell},1.5"))["month"] == ["1850-01-01"]


@pytest.mark.parametrize(
    "others", [["yes", "no"], [1, 0], ["True", "false"], ["T", "F"], ["WAHR", "FALSCH"], ["1.0", "0.0"]]
)
@pytest.mark.parametrize("repeats", [1, 30])
def test_true_and_false_in_two_spellings_are_two_classes(others, repeats):
    cells = [True, False, *others * repeats]
    table = tables.read(xlsx(S=[["n", "ok"], *enumerate(cells)]), "book.xlsx")
    found = contents(table)["ok"]
    assert found == found[:2] * (1 + repeats) and len(set(found) - {None}) == 2
    assert noted(table, "Merged spellings", "“ok”")


def test_a_cell_does_not_decide_the_encoding():
    assert list(read("größe,type\n1,text/html; charset=windows-1252\n2,x").frame) == ["größe", "type"]


def test_timestamps_may_differ_between_a_zip_directory_and_its_entries():
    data = bytearray(xlsx(S=[["x"], [1], [2]]))
    for entry in re.finditer(b"PK\x03\x04", bytes(data)):
        struct.pack_into("<HH", data, entry.start() + 10, 0, 33)
    assert contents(tables.read(bytes(data), "book.xlsx")) == {"x": [1, 2]}


@pytest.mark.parametrize(
    ("text", "usable"),
    [
        (
            "Dear Sir,\n\nThank you for your letter of 3 May.\nWe will reply soon, as promised.\n\nYours,\nThe office",
            False,
        ),
        ("Hello\nsee you\nsoon", False),
        ("x,y\n1,2", False),
        ("wait\n1\n5\n2", True),
        ("size,ok\nbig,yes\nbig,no\nsmall,no\nsmall,no", True),
    ],
)
def test_what_nothing_can_be_learned_from_is_told_apart(text, usable):
    assert (columns.why_unusable(read(text).frame) is None) == usable
