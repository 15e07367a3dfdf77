"""Files past a limit are refused, in a process that has too little memory to expand them."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from core import tables
from tests.core.tables.files import parquet, raw_ods, raw_xlsx, read, xls

CAPPED_READER = """
import json, pickle, sys
import psutil
from core import tables
from core.errors import DataError

files = pickle.load(sys.stdin.buffer)
tables.read(files.pop("warm-up"), "table")
if sys.platform == "linux":  # the only platform that enforces a cap
    import resource
    cap = psutil.Process().memory_info().data + 400 * 2**20
    resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
for name, data in files.items():
    try:
        outcome = str(tables.read(data, "table").frame.shape)
    except DataError as error:
        outcome = str(error)
    print(json.dumps([name, outcome]), flush=True)
"""


def two_cells(far):
    return raw_xlsx([f'<row><c r="A1"><v>1</v></c></row><row><c r="{far}"><v>1</v></c></row>'])


def one_long_string(rows, length):
    return pa.DictionaryArray.from_arrays(np.zeros(rows, np.int8), ["x" * length])


OVERSIZED = {
    "bytes": (lambda: bytes(tables.MAX_BYTES + 1), "50 MB"),
    "rows": (lambda: b"x\n" + b"1\n" * 5_000_000, "1,000,000 rows"),
    "one row too many": (lambda: b"x\n" + b"1\n" * 1_000_001, "1,000,000 rows"),
    "columns": (lambda: (b"1," * 1000 + b"1\n") * 3, "1,000 columns"),
    "one endless row": (lambda: b"1," * 5_000_000, "1,000 columns"),
    "cells": (lambda: b"x," * 999 + b"x\n" + b"1\n" * 900_000, "20,000,000 cells"),
    "unpacked workbook": (lambda: raw_xlsx([b" " * 2**20] * 251), "unpacks"),
    "far corner": (lambda: two_cells("XFD1048576"), "farthest cell"),
    "far cell within the limits": (lambda: two_cells("S1000000"), "stray cells"),
    "far cell with a prefix": (lambda: raw_xlsx(["<x:c t='n' r='ALL999999'><x:v>1</x:v></x:c>"]), "farthest cell"),
    "cells without addresses": (
        lambda: raw_xlsx(["<row>", "<c><v>1</v></c>" * 900, "</row>", "<row><c><v>1</v></c></row>" * 90_000]),
        "farthest cell",
    ),
    "shared string": (
        lambda: raw_xlsx(
            [f'<row><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 50_000)],
            f"<si><t>{'x' * 30_000}</t></si>",
        ),
        "unpacks",
    ),
    "ods repeats": (lambda: raw_ods((1_000_000, [(1000, 1)])), "farthest cell"),
    "ods far corner": (lambda: raw_ods((1, [(1, 1)]), (900_000, [(1, None)]), (1, [(90, None), (1, 1)])), "farthest"),
    "ods repeated text": (lambda: raw_ods((100_000, [(1, "x" * 30_000)])), "unpacks"),
    "xls far corner": (lambda: xls({(0, 0): 1.0, (65535, 255): 1.0}), "stray cells"),
    "xls shared string": (lambda: xls({(row, 0): "x" * 8000 for row in range(60_000)}), "unpacks"),
    "parquet rows": (lambda: parquet({"x": pa.nulls(5_000_000, pa.int8())}), "1,000,000 rows"),
    "parquet cells": (lambda: parquet({str(n): pa.nulls(100_000, pa.int8()) for n in range(201)}), "20,000,000 cells"),
    "parquet string": (lambda: parquet({"x": one_long_string(100_000, 50_000)}, store_schema=False), "unpacks"),
}


@pytest.fixture(scope="module")
def outcomes():
    files = {"warm-up": b"x,y\n1,a\n"} | {name: build() for name, (build, _) in OVERSIZED.items()}
    child = subprocess.run(
        [sys.executable, "-c", CAPPED_READER],
        input=pickle.dumps(files),
        capture_output=True,
        cwd=Path(__file__).parents[2],
    )
    return dict(map(json.loads, child.stdout.splitlines())), child.stderr.decode(errors="replace")


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_file_is_refused_within_a_memory_cap(outcomes, name):
    messages, errors = outcomes
    assert OVERSIZED[name][1] in messages.get(name, errors)


def test_a_table_at_the_limits_is_read():
    assert read("x\n" + "1\n" * tables.MAX_ROWS).frame.shape == (tables.MAX_ROWS, 1)
    names = ",".join(f"x{n}" for n in range(tables.MAX_COLUMNS))
    assert read(f"{names}\n{names.replace('x', '')}").frame.shape == (1, tables.MAX_COLUMNS)
