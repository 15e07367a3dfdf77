"""Dates, times, summary rows, marks and headers as forms, gradebooks and statistical offices write them."""

import datetime

import pytest

from core import tables
from tests.core.tables.files import contents, noted, read, xlsx


def column(cells, name="x"):
    return read(f"k;{name}\n" + "\n".join(f"k{row};{cell}" for row, cell in enumerate(cells)))


@pytest.mark.parametrize("written", ["March {}, 2024", "Mar {}, 2024, 12:00 AM", "Sunday, March {}, 2024"])
@pytest.mark.parametrize("name", ["day", "order day"])
def test_one_column_of_dates_is_not_cut_at_their_commas(written, name):
    table = read(f"{name}\n{written.format(3)}\n{written.format(4)}")
    assert contents(table) == {name: ["2024-03-03", "2024-03-04"]}


@pytest.mark.parametrize(
    "zone", ["PM GMT+5:30", "PM GMT-8", "pm EST", "PM +0530", "PM +530", "PM UTC+01:00 (CET)", "PM CEST", "PM"]
)
def test_a_time_is_read_whatever_its_zone(zone):
    assert contents(column([f"2022/03/10 1:15:07 {zone}"] * 2))["x"] == ["2022-03-10 13:15:07"] * 2


@pytest.mark.parametrize(
    "written",
    [
        *("20220310T131507", "20220310 13:15:07", "10MAR2022:13:15:07", "Thu Mar 10 13:15:07 UTC 2022"),
        *("2022-03-10 13:15:07 Europe/Berlin", "March 10, 2022 at 1:15:07 p.m.", "Thu, 10 Mar 2022 13:15:07 GMT"),
    ],
)
def test_moments_as_programs_write_them(written):
    assert contents(column([written] * 2))["x"] == ["2022-03-10 13:15:07"] * 2


def test_offsets_are_recorded_in_minutes():
    table = column([f"2022/03/10 1:15 {zone}" for zone in ("GMT+5:30", "-0330", "+11", "-8", "Z")])
    assert tables.schema(table.frame).columns[1].zones == (-480, -210, 0, 330, 660)


def test_a_time_of_day_is_a_number_of_hours():
    table = column(["14:15", "2:30 PM", "12:06 a.m.", "09:00:36"])
    assert contents(table)["x"] == pytest.approx([14.25, 14.5, 0.1, 9.01])
    assert table.notes == ("Times were read as hours (14:30 is 14.5) in “x”.",)
    stored = tables.read(xlsx(S=[["x"], [datetime.time(14, 15)], [datetime.time(9, 30)]]), "")
    assert contents(stored) == {"x": [14.25, 9.5]}
    assert contents(column(["1.5", "2.5", "3:15", "4.5"]))["x"] == [1.5, 2.5, None, 4.5]
    assert list(read("shop,08:00,09:00\nA,1,2\nB,3,4\nC,5,6").frame) == ["shop", "08:00", "09:00"]


@pytest.mark.parametrize("numbered", [1, 6])
def test_a_spreadsheets_numbers_among_written_dates_are_dates(numbered):
    table = column(["3/22/2015", "3/23/2015", *["42168"] * numbered])
    assert contents(table)["x"] == ["2015-03-22", "2015-03-23", *["2015-06-13"] * numbered]


@pytest.mark.parametrize(
    ("name", "cells", "first"),
    [
        *((name, ["20210316", "20210317"], "2021-03-16") for name in ("date_sold", "SaleDateKey", "created_at")),
        ("sold", ["20210316", "20210417", "20210518", "20210619"], "2021-03-16"),
        ("date_sold", ["42168", "42169"], "2015-06-13"),
        ("day", ["42168", "42169"], "2015-06-13"),
        ("invoice", ["20210316", "20210317"], 20210316),
        ("people", ["20210316", "20210417", "20210518", "20219999"], 20210316),
        ("sales to date", ["42168", "42169"], 42168),
    ],
)
def test_numbers_are_dates_where_the_name_or_the_digits_show_it(name, cells, first):
    assert contents(column(cells, name))[name][0] == first


GRADES = "Surname,First,Mail,Grade,Q1\nAb,A,a@x,5.00,0.00\nCd,B,b@x,8.00,1.00\nEf,C,c@x,6.00,1.00\nGh,D,d@x,7.33,0.00\n"


@pytest.mark.parametrize("label", ["Overall average", "Class mean (n = 4)", "Gesamtdurchschnitt", "Whole class", ""])
def test_a_last_row_of_means_goes_or_is_asked_about_whatever_it_is_called(label):
    table = read(f"{GRADES}{label},,,6.58,0.50")
    assert noted(table, "line 6", "average") or noted(table, "line 6", "summary")
    assert len(table.frame) == 4 or table.questions


def test_a_last_row_of_medians_is_asked_about():
    assert "line 6" in read("n,a,b\nA,1,2\nB,2,5\nC,6,9\nD,3,3\nMedian,2.5,4").questions[0]


def test_a_last_row_that_only_sounds_like_a_summary_stays():
    table = read(f"{GRADES}Mean,E,e@x,9.00,1.00")
    assert (len(table.frame), table.questions) == (5, ())


@pytest.mark.parametrize("mark", [" p", " e", " bep", " a", " P", "*", " (e)", "[1]", "†"])
def test_a_mark_after_a_number_is_dropped_with_a_note(mark):
    table = column(["60.5 ", f"61.5{mark}", f"63.5{mark}", ":", ": c"])
    assert contents(table)["x"] == [60.5, 61.5, 63.5, None, None]
    assert noted(table, "marks after numbers", "“x”")


@pytest.mark.parametrize("cells", [["5 k", "6 k", "2 M"], ["2 bn", "3 bn"], ["5 b", "5 c", "6 b"]], ids=str)
def test_a_letter_that_means_something_is_not_dropped(cells):
    assert contents(column(cells))["x"] == cells


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",,2001,,2002,\n,,t,share,t,share", ["2001: t", "2001: share", "2002: t", "2002: share"]),
        (",,2001,2001,2002,2002\nland,code,t,s,t,s", ["2001: t", "2001: s", "2002: t", "2002: s"]),
        ("Harvest\n\nland,code,t,,share,\n,,2001,2002,2001,2002", ["t: 2001", "t: 2002", "share: 2001", "share: 2002"]),
    ],
)
def test_names_that_span_columns_are_joined_to_those_below(header, names):
    text = f"{header}\nAa,A,1.5,0.2,2.5,0.3\nBb,B,3.5,0.8,4.5,0.7\nCc,C,1.1,0.1,2.2,0.4"
    table = read(text)
    assert (list(table.frame)[2:], len(table.frame)) == (names, 3)
    assert contents(tables.read_like(text.encode(), "", tables.schema(table.frame))) == contents(table)
