"""Time and peak memory of `tables.read` beside `pandas.read_csv`: python -m tests.benchmarks.reading"""

import io
import multiprocessing
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import psutil

from core import cautions, columns, tables

ROWS = (10_000, 100_000)
COLUMNS = 50
REPEATS = 7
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


def seconds(*calls):
    """The least processor time of each call. They take turns, so that a busy moment is shared."""
    best = [np.inf] * len(calls)
    for _ in range(REPEATS):
        for position, call in enumerate(calls):
            start = time.process_time()
            call()
            best[position] = min(best[position], time.process_time() - start)
    return best


def peak_megabytes(data):
    """The most that reading adds to a fresh process. Sampled, since tracemalloc doesn't see Arrow's memory."""
    tables.read(b"a,b\n1.5,x\n", "warm.csv")
    process = psutil.Process()
    before = peak = process.memory_info().rss
    sys.setswitchinterval(1e-4)
    reader = threading.Thread(target=tables.read, args=(data, "table.csv"))
    reader.start()
    while reader.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return (peak - before) / 2**20


def measure(kind, rows):
    writing, reading = FILES[kind]
    data = frame_of(kind, rows).to_csv(index=False, **writing).encode()
    ours, theirs = seconds(lambda: tables.read(data, "table.csv"), lambda: pd.read_csv(io.BytesIO(data), **reading))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        memory = pool.submit(peak_megabytes, data).result()
    print(
        f"| {kind} | {rows:,} | {len(data) / 2**20:.1f} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} "
        f"| {ours / theirs:.2f} | {memory:.0f} |"
    )
    return ours, ours / theirs, memory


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
        print(f"| `{name}` | {taken * 1e3:.0f} |")


def main():
    print("| File | Rows | MB | `tables.read`, ms | `pandas.read_csv`, ms | Ratio | Peak memory, MB |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    results = {kind: [measure(kind, rows) for rows in ROWS] for kind in FILES}
    advice()
    growth = ROWS[1] / ROWS[0]
    misses = []
    for kind, (small, large) in results.items():
        if "European" not in kind and max(small[1], large[1]) > SLOWEST:
            misses.append(f"{kind}: more than {SLOWEST} times pandas")
        if large[0] / small[0] > growth or large[2] / small[2] > growth:
            misses.append(f"{kind}: time or memory grew more than {growth:.0f}-fold")
    print("\n" + ("\n".join(misses) or "Every target is met."))
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
