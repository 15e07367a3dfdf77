"""Time and peak memory from 100,000 to a million rows: python -m tests.benchmarks.scaling

Memory is what the call allocates beyond its inputs. X itself takes 40 MB per 100,000 rows.
"""

import time
import tracemalloc

import numpy as np
from scipy.special import expit
from threadpoolctl import threadpool_limits

from core import bayes, decision, least_squares, logistic, overfitting, ridge
from tests.benchmarks.report import duration, print_setup, print_table

SIZES = [100_000, 300_000, 1_000_000]
PENALTIES = np.logspace(-3, 5, 100)


def jobs(X, y):
    folds, labels, p = np.arange(len(y)) % 10, (y > 0).astype(int), expit(X[:, 0])
    return {
        "Least squares, unrefined": lambda: least_squares.fit(X, y, refine=False),
        "Least squares, refined": lambda: least_squares.fit(X, y),
        "Degree curve to 15": lambda: overfitting.degree_curve(X[:, 0], y, 15),
        "10-fold ridge": lambda: ridge.cross_validate(X, y, PENALTIES, folds),
        "Leave-one-out ridge": lambda: ridge.leave_one_out(X, y, PENALTIES),
        "Evidence maximisation": lambda: bayes.maximize_evidence(X, y),
        "Logistic fit": lambda: logistic.fit(X, labels, penalty=1),
        "Risk at every threshold": lambda: decision.rank(labels, p).risks([[0, 1], [4, 0]]),
    }


def measure(job):
    """The least CPU time of three runs, and the peak bytes of a fourth, since tracing slows it."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(SIZES[-1], 50))
    y = X @ rng.normal(size=50) / 5 + rng.normal(size=len(X))
    by_size = [jobs(X[:size], y[:size]) for size in SIZES]
    for name in by_size[0]:
        costs = [measure(sized[name]) for sized in by_size]
        growth = np.divide(costs[-1], costs[0])
        cells = [f"{duration(seconds)}, {peak / 1e6:,.0f} MB" for seconds, peak in costs]
        yield name, *cells, f"{growth[0]:.1f}×, {growth[1]:.1f}×"


if __name__ == "__main__":
    with threadpool_limits(1):
        print_table(["Job", *(f"{size:,} rows" for size in SIZES), "Growth in time, memory"], rows())
    print_setup()
