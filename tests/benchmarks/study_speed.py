"""The study's time beside five-fold cross-validation of boosted trees, and its growth with the rows.

python tests/benchmarks/study_speed.py [speed] [growth]
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[2]))
from core import study

TARGETS = ("additive number", "number with products", "skewed number", "two classes", "four classes")


def table(rows, inputs, target):
    """Numbers, some skewed and some with gaps, and one category in ten. Twelve of the inputs matter."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(inputs, rows))
    signal = np.sin(2 * x[0]) + np.abs(x[1]) + (x[2] > 0.5) + np.linspace(0.6, 0.1, 9) @ x[3:12]
    if target != "additive number":
        signal += x[0] * x[3] + (x[4] > 0) * x[5] + 0.5 * x[6] * x[7] * (x[8] > 0)
    y = signal + rng.normal(size=rows)
    if target == "skewed number":
        y = np.exp(y / 3)
    if target.endswith("classes"):
        y = pd.qcut(y, 2 if target == "two classes" else 4, labels=False).astype(str)
    frame = pd.DataFrame({f"x{place}": column for place, column in enumerate(x)})
    for place in range(9, inputs, 10):
        frame[f"x{place}"] = pd.Categorical(pd.qcut(x[place], 8, labels=False).astype(str))
        frame[f"x{place - 1}"] = np.exp(x[place - 1])
        frame.loc[rng.random(rows) < 0.1, f"x{place - 2}"] = np.nan
    return frame.assign(y=y)


def seconds(work, *arguments, **keywords):
    start = time.process_time()
    work(*arguments, **keywords)
    return time.process_time() - start


def run(frame):
    return study.run(frame, "y", rng=np.random.default_rng(0))


def speed():
    print("| Target, 5,000 × 30 | Study, s | Trees, s | Ratio |\n| --- | --- | --- | --- |")
    for target in TARGETS:
        frame = table(5000, 30, target)
        trees = HistGradientBoostingClassifier() if target.endswith("classes") else HistGradientBoostingRegressor()
        X, y = frame.drop(columns="y"), frame["y"].to_numpy()
        ours, theirs = np.array([(seconds(run, frame), seconds(cross_val_score, trees, X, y)) for _ in range(3)]).T
        ratios = ours / theirs
        print(f"| {target} | {np.median(ours):.2f} | {np.median(theirs):.2f} | {min(ratios):.2f}–{max(ratios):.2f} |")


def growth_row(target, rows):
    frame = table(rows, 50, target)
    before = psutil.Process().memory_info().rss
    with threadpool_limits(1):
        taken = seconds(run, frame)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before
    return f"| {target} | {rows:,} | {taken:.1f} | {peak >> 20} | {study.peak_bytes(frame, 'y') >> 20} |"


def growth():
    """Each study has a process of its own, so that the peak of resident memory is that study's. For Linux."""
    print("| Target, 50 inputs | Rows | Seconds | Peak, MB | `peak_bytes`, MB |\n| --- | --- | --- | --- | --- |")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for target in ("number with products", "two classes"):
            for rows in (6250, 25_000, 100_000):
                print(pool.submit(growth_row, target, rows).result(), flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        for part in sys.argv[1:] or ("speed", "growth"):
            {"speed": speed, "growth": growth}[part]()
