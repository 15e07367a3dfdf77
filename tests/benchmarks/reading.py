"""`tables.read`: time beside pandas, and peak memory beside its estimate. python -m tests.benchmarks.reading"""

import contextlib
import io
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import psutil

from core import cautions, columns, tables
from tests.benchmarks.report import print_table
from tests.core.tables.files import raw_xlsx

ROWS = (10_000, 100_000)
COLUMNS = 50
REPEATS = 7
MB = 2**20
SLOWEST = 3  # times pandas, on a clean file


def frame_of(kind, rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(50, 20, (rows, COLUMNS)).round(4)).add_prefix("x")
    if kind == "whole numbers":
        return frame.astype(int)
    if kind != "decimals":
        for name in frame.columns[:10]:
            frame[name] = random.choice(["north", "south", "east", "west"], rows)
        for name in frame.columns[10:20]:
            frame[name] = random.integers(0, 1000, rows)
        for name in frame.columns[20:25]:
            frame[name] = frame[name].mask(random.random(rows) < 0.05)
        frame["x25"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 1500, rows), unit="D")
    return frame


# Each kind of file: how it is written, and what pandas has to be told.
FILES = {
    "decimals": ({}, {}),
    "whole numbers": ({}, {}),
    "mixed": ({}, {}),
    "mixed, European": (
        {"sep": ";", "decimal": ",", "na_rep": "NA", "date_format": "%d.%m.%Y", "lineterminator": "\r\n"},
        {"sep": ";", "decimal": ","},
    ),
}


def hard_files():
    """Names and bytes of files that take much memory, each in its own way."""
    random, million = np.random.default_rng(0), tables.MAX_ROWS

    def csv(values, **options):
        return pd.DataFrame(values).add_prefix("x").to_csv(index=False, **options).encode()

    yield "100,000 × 8 decimals", csv(random.normal(size=(100_000, 8)).round(3))
    yield "100,000 × 48 decimals", csv(random.normal(size=(100_000, 48)).round(3))
    yield "1,000,000 × 8 decimals", csv(random.normal(size=(million, 8)).round(2))
    yield "100,000 × 100 digits", csv(random.integers(0, 9, (100_000, 100)))
    yield "900,000 × 4, a third short", b"a,b,c,d\n" + b"1,2,3,4\n1,2,3,4\n1,2,3\n" * 300_000
    yield "1,000,000 distinct names", csv([f"é{row:x}" for row in range(million)])
    yield "300,000 amounts in EUR", csv([f"{value:,.2f} EUR" for value in random.uniform(0, 1e5, 300_000)])
    mixed = frame_of("mixed", ROWS[-1])
    yield "100,000 × 50 mixed, European", csv(mixed, **FILES["mixed, European"][0])
    yield "the same as Parquet", mixed.to_parquet()
    for name, cell in (("numbers", '<c r="{}{}"><v>{}</v></c>'), ("words", '<c r="{}{}" t="str"><v>w{}</v></c>')):
        values = random.integers(0, 1000, (100_000, 10)).tolist()
        cells = ("".join(map(cell.format, "ABCDEFGHIJ", [at] * 10, row)) for at, row in enumerate(values, 1))
        yield f"100,000 × 10 {name}, .xlsx", raw_xlsx([f"<row>{row}</row>" for row in cells])


def seconds(*calls):
    """The processor time of each call in each repeat. They take turns, so that a busy moment is shared."""
    taken = np.empty((len(calls), REPEATS))
    for repeat in range(REPEATS):
        for position, call in enumerate(calls):
            start = time.process_time()
            call()
            taken[position, repeat] = time.process_time() - start
    return taken


def peak_bytes(data, schema):
    """The most that reading adds to this process and its child. Sampled, since tracemalloc doesn't see Arrow."""
    tables.read(b"a,b,c\n1.5,x,$2\n", "warm.csv")
    process = psutil.Process()
    before = peak = process.memory_info().rss
    sys.setswitchinterval(1e-3)
    read, arguments = (tables.read_like, (data, "table", schema)) if schema else (tables.read, (data, "table"))
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(read, *arguments)
        while not reading.done():
            with contextlib.suppress(psutil.NoSuchProcess):
                children = [each for each in process.children() if "-S" in each.cmdline()] if data[:2] == b"PK" else []
                peak = max(peak, sum(each.memory_info().rss for each in (process, *children)))
            time.sleep(0.02 if data[:2] == b"PK" else 0.002)  # looking for children is slow
    reading.result()
    return peak - before


def in_a_fresh_process(data, schema=None):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(peak_bytes, data, schema).result()


def measure(kind, rows):
    writing, reading = FILES[kind]
    data = frame_of(kind, rows).to_csv(index=False, **writing).encode()
    ours, theirs = seconds(lambda: tables.read(data, "table.csv"), lambda: pd.read_csv(io.BytesIO(data), **reading))
    ratios = ours / theirs
    print(
        f"| {kind} | {rows:,} | {len(data) / MB:.1f} | {ours.min() * 1e3:.0f} | {theirs.min() * 1e3:.0f} "
        f"| {ratios.min():.1f}–{ratios.max():.1f} |"
    )
    return ours.min(), np.median(ratios)


def memory():
    """Prints the table, and returns the files that took more than was estimated."""
    rows, misses = [], []
    for name, data in hard_files():
        frame = tables.read(data, "table").frame
        peaks = in_a_fresh_process(data), in_a_fresh_process(data, tables.schema(frame.head(1000)))
        sizes = len(data), frame.memory_usage().sum(), *peaks, tables.memory_needed(data)
        rows.append([name, *(f"{size / MB:.0f}" for size in sizes)])
        misses += [f"{name}: more memory than estimated"] if max(peaks) > sizes[-1] else []
    print_table(["Table", "File, MB", "Frame", "Peak of `read`", "Of `read_like`", "Estimate"], rows)
    return misses


def advice():
    frame = tables.read(frame_of("mixed", ROWS[-1]).to_csv(index=False).encode(), "table.csv").frame
    inputs = columns.default_inputs(frame, "x49")
    calls = {
        "columns.describe": lambda: columns.describe(frame),
        "columns.regression_targets": lambda: columns.regression_targets(frame),
        "columns.class_targets": lambda: columns.class_targets(frame),
        "columns.default_inputs": lambda: columns.default_inputs(frame, "x49"),
        "columns.best_single_input": lambda: columns.best_single_input(frame, "x49"),
        "columns.holds_predictions": lambda: columns.holds_predictions(frame),
        "cautions.review": lambda: cautions.review(frame, "x0", inputs[1:], positive="east"),
        "cautions.time_order": lambda: cautions.time_order(frame),
    }
    print(f"\n| On the mixed table, {ROWS[-1]:,} rows | ms |\n| --- | --: |")
    for name, taken in zip(calls, seconds(*calls.values()), strict=True):
        print(f"| `{name}` | {taken.min() * 1e3:.0f} |")


def main():
    print("| File | Rows | MB | `tables.read`, ms | `pandas.read_csv`, ms | Ratio |")
    print("| --- | --: | --: | --: | --: | --: |")
    results = {kind: [measure(kind, rows) for rows in ROWS] for kind in FILES}
    advice()
    growth = ROWS[1] / ROWS[0]
    misses = memory()
    for kind, (small, large) in results.items():
        if "European" not in kind and max(small[1], large[1]) > SLOWEST:
            misses.append(f"{kind}: more than {SLOWEST} times pandas")
        if large[0] / small[0] > growth:
            misses.append(f"{kind}: time grew more than {growth:.0f}-fold")
    print("\n" + ("\n".join(misses) or "Every target is met."))
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
