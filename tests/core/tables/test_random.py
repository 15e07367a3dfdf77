"""Seeded tables written in many dialects, and seeded damage."""

import csv
import datetime
import io
import random
import zipfile

import numpy as np
import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import contents, parquet, raw_ods, xls, xlsx, zipped

pytestmark = pytest.mark.slow

WORDS = ["North", "Süd", "None", "a, b", "c; d", 'say "hi"', "two\nlines", "x|y", "5 stars", "café au lait"]
NAMES = ["Größe", "price (€)", "temp °C", "a.b", "mass [kg]", "t:s", "net, total", "y", "Q1 score"]


def random_file(rng):
    """The bytes of a table in a random dialect, and what it holds."""
    separator = rng.choice(",;\t|")
    mark = rng.choice(".,")
    grouping = rng.choice(["", "", "\xa0", "'", "." if mark == "," else ","])
    date_form = rng.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y/%m/%d"])
    gap = rng.choice(["", "NA", "#N/A", "null"])
    count = rng.choice([3, 5, 12, 40, 250])

    def number(value, digits):
        return f"{value:,.{digits}f}".translate({ord(","): grouping, ord("."): mark})

    expected, cells = {}, []
    kinds = ["decimal", *rng.choices(["decimal", "whole", "date", "word"], k=rng.randint(1, 5))]
    rng.shuffle(kinds)
    for name, kind in zip(rng.sample(NAMES, len(kinds)), kinds, strict=True):
        if kind == "date":  # the first day is past the 12th, which settles the order
            days = [datetime.date(2023, 1, 20) + datetime.timedelta(row and rng.randrange(900)) for row in range(count)]
            values, written = [str(day) for day in days], [day.strftime(date_form) for day in days]
        elif kind == "word":
            written = list(values := rng.choices(WORDS, k=count))
        else:
            digits = rng.choice([1, 2, 4]) if kind == "decimal" else 0
            values = [round(rng.uniform(-50, 1000) * rng.choice([1, 1000]), digits) for _ in range(count)]
            written = [number(value, digits) for value in values]
        if cells and rng.random() < 0.4:
            row = rng.randrange(1, count)
            values[row], written[row] = None, gap
        expected[name] = values
        cells.append(written)

    rows = [list(expected), *map(list, zip(*cells, strict=True))]
    if rng.random() < 0.15:
        rows, expected = rows[1:], {f"Column {n}": values for n, values in enumerate(expected.values(), start=1)}
    elif rng.random() < 0.2:
        rows = [[str(index - 1) if index else "", *row] for index, row in enumerate(rows)]
    if rng.random() < 0.2:
        rows = [[f" {cell} " for cell in row] for row in rows]
    if rng.random() < 0.2:
        rows = [[*row, ""] for row in rows]
    if rng.random() < 0.2:
        rows.insert(rng.randrange(2, len(rows)), rng.choice([[], [""] * len(rows[0])]))
    above = rng.choice([[], [], [["Quarterly report"], []], [["# exported by hand"]], [[]]])
    below = rng.choice([[], [], [[], ["Source: own survey"]], [[], []]])
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(above + rows + below)
    whole = rng.choice(["", "", "", f"sep={separator}\n"]) + text.getvalue().removesuffix(rng.choice(["", "\n"]))
    ending, encoding = rng.choice(["\n", "\r\n", "\r"]), rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return whole.replace("\n", ending).encode(encoding), expected


@pytest.mark.parametrize("batch", range(4))
def test_a_table_reads_back_from_any_dialect(batch):
    for seed in range(75 * batch, 75 * batch + 75):
        data, expected = random_file(random.Random(seed))
        assert contents(tables.read(data, "table.csv")) == expected, f"seed {seed}"


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) or 1)
        action = rng.choice(["flip", "flip", "mark", "drop", "cut"])
        if action == "flip":
            data[at : at + 1] = rng.randbytes(1)
        elif action == "mark":
            data[at:at] = rng.choice([b'"', b",", b"\n", b"\0", b"9999999", b"-", b"<", b";", b"#", b" "])
        else:
            del data[at : at + rng.randint(1, 20) if action == "drop" else None]
    return bytes(data)


def damaged_inside(data, rng):
    """A sound archive around one damaged part, which gets past the checksums."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice([name for name in parts if any(word in name for word in ("sheet", "content", "Strings", "book"))])
    return zipped(parts | {name: damaged(parts[name], rng)})


BOOK = xlsx(S=[["x", "day", "kind"], *([n / 4, datetime.date(2024, 1, n), "ab"[n % 2]] for n in range(1, 6))])
SOUND = {
    "csv": (b'Title\n\nx;day;kind\n1,5;03.04.2024;"a;b"\n2 000;13.04.2024;c\n7%;;c\nTotal;3;\n', damaged),
    "spaced": (b'# a note\n# x y\n"a" "b"\n"1" 1.5\t2\n"2" 3 NA\n\nMore\n"a" "b"\n"3" 4 5\n', damaged),
    "survey": (b"ID,Tea?,With?,\n,Response,Milk,Lemon\n1,Yes,Milk,\n2,No,,Lemon\n3,TRUE\nTotal,,2,1,1\n", damaged),
    "xlsx": (BOOK, damaged),
    "xlsx parts": (BOOK, damaged_inside),
    "ods parts": (raw_ods((1, [(1, "x"), (1, "y")]), (3, [(2, 1.5)]), (1, [(1, None), (1, 4)])), damaged_inside),
    "xls": (xls({(0, 0): "x", **{(row, 0): row / 4 for row in range(1, 220)}}), damaged),
    "parquet": (parquet({"x": [1.5, 2.5], "kind": ["a", "b"], "day": [datetime.date(2024, 1, 1)] * 2}), damaged),
}


@pytest.mark.parametrize("kind", SOUND)
def test_damaged_bytes_give_a_sound_table_or_a_message(kind):
    data, damage = SOUND[kind]
    for seed in range(30 if kind.startswith(("xls", "ods")) else 120):  # each workbook starts a process
        try:
            table = tables.read(damage(data, random.Random(seed)), "table")
        except DataError as error:
            assert str(error).endswith(".")
            continue
        assert len(table.frame) and table.frame.columns.is_unique
        assert {str(dtype) for dtype in table.frame.dtypes} <= {"float64", "datetime64[us]", "category"}
        assert not np.isinf(table.frame.select_dtypes("number").to_numpy()).any()
        assert set(table.questions) <= set(table.notes)
