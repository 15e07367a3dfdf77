"""Files past a limit are refused, in a process that has too little memory to expand them."""

import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from core import tables
from core.errors import DataError
from tests.core.tables.files import parquet, raw_ods, raw_xlsx, read, xls

pytestmark = pytest.mark.slow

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
    "far corner": (lambda: two_cells("XFD1048576"), "the limit"),
    "far cell within the limits": (lambda: two_cells("S1000000"), "the limit"),
    "cells without addresses": (
        lambda: raw_xlsx(["<row>", "<c><v>1</v></c>" * 900, "</row>", "<row><c><v>1</v></c></row>" * 90_000]),
        "the limit",
    ),
    "shared string": (
        lambda: raw_xlsx(
            [f'<row><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 50_000)],
            f"<si><t>{'x' * 30_000}</t></si>",
        ),
        "the limit",
    ),
    "ods repeats": (lambda: raw_ods((1_000_000, [(1000, 1)])), "the limit"),
    "ods far corner": (lambda: raw_ods((1, [(1, 1)]), (900_000, [(1, None)]), (1, [(90, None), (1, 1)])), "the limit"),
    "ods repeated text": (lambda: raw_ods((100_000, [(1, "x" * 30_000)])), "the limit"),
    "xls far corner": (lambda: xls({(0, 0): 1.0, (65535, 255): 1.0}), "the limit"),
    "xls shared string": (lambda: xls({(row, 0): "x" * 8000 for row in range(60_000)}), "the limit"),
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
        cwd=Path(__file__).parents[3],
    )
    return dict(map(json.loads, child.stdout.splitlines())), child.stderr.decode(errors="replace")


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_file_is_refused_within_a_memory_cap(outcomes, name):
    if sys.platform != "linux" and name in ("far cell within the limits", "xls far corner"):
        pytest.skip("Only the memory cap stops this one, and only Linux enforces that.")
    messages, errors = outcomes
    assert OVERSIZED[name][1] in messages.get(name, errors)


def test_a_table_at_the_limits_is_read():
    assert read("x\n" + "1\n" * tables.MAX_ROWS).frame.shape == (tables.MAX_ROWS, 1)
    names = ",".join(f"x{n}" for n in range(tables.MAX_COLUMNS))
    assert read(f"{names}\n{names.replace('x', '')}").frame.shape == (1, tables.MAX_COLUMNS)


ROWS = 60_000
TEXT = b"x,y,z\n" + b"1.5,2,3\n2,3,4.5\n" * (ROWS // 2)


@pytest.mark.parametrize(
    "data",
    [TEXT, raw_xlsx(["<row><c><v>1</v></c></row>" * ROWS]), parquet({"x": np.arange(ROWS), "k": ["a"] * ROWS})],
    ids=["csv", "xlsx", "parquet"],
)
def test_the_estimate_is_enough_memory_and_less_is_refused(data):
    needed = tables.memory_needed(data)
    assert len(tables.read(data, "table", max_memory=needed).frame) == ROWS
    with pytest.raises(DataError, match="MB of memory"):
        tables.read(data, "table", max_memory=needed - 1)


def test_the_share_of_rows_that_is_said_to_fit_does():
    data, cap = TEXT * 10, 60 * 2**20
    with pytest.raises(DataError, match=r"About \d+% of its rows") as refusal:
        tables.read(data, "table", max_memory=cap)
    share = int(re.search(r"(\d+)%", str(refusal.value))[1])
    assert len(tables.read(data[: len(data) * share // 100], "table", max_memory=cap).frame) > 1000


def test_a_workbook_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr("core.tables._workbook._PATIENCE", 0)
    with pytest.raises(DataError, match="seconds to open"):
        tables.read(two_cells("B2"), "book.xlsx")


def test_a_workbook_is_read_from_a_thread_of_an_unguarded_script_under_another_package_name(tmp_path):
    shutil.copytree(Path(tables.__file__).parents[1], tmp_path / "statlearn_lab" / "core")
    (tmp_path / "script.py").write_text(
        "import sys, threading\nfrom statlearn_lab.core import tables\n"
        "threading.Thread(target=lambda: print(tables.read(sys.stdin.buffer.read(), '').frame.shape)).start()"
    )
    done = subprocess.run([sys.executable, "script.py"], input=two_cells("A2"), capture_output=True, cwd=tmp_path)
    assert done.stdout.strip() == b"(2, 1)", done.stderr
