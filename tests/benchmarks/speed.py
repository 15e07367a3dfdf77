"""Times `core` beside its peers: python -m tests.benchmarks.speed [words that pick jobs]

Each job first checks that the two answers agree, then alternates between the two with one BLAS thread.
Times are medians of process CPU time.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import BayesianRidge, LogisticRegression, Ridge, RidgeCV
from sklearn.metrics import roc_curve
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from core import bayes, decision, logistic, overfitting, ridge, splits
from tests.benchmarks.report import duration, print_setup, print_table
from tests.core.regression_cases import ordinary

PENALTIES = np.logspace(-3, 5, 100)
SMALL, LARGE = (1000, 20), (100_000, 50)
ROUNDS = 7
other_versions = []


@dataclass
class Race:
    peer: str
    ours: Callable
    theirs: Callable
    tolerance: float | None = 1e-8  # None where the peer does another job
    times_itself: bool = False  # `theirs` then returns (seconds, answer)


def timed(function, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        answer = function()
    return (time.process_time() - start) / repeats, answer


def difference(ours, theirs):
    return np.abs(ours - theirs).max() / np.abs(ours).max()


def folded(shape):
    X, y = ordinary(*shape)
    folds = splits.folds(len(y), 10, np.random.default_rng(0))
    return X, y, folds, lambda: ridge.cross_validate(X, y, PENALTIES, folds).mean_error


def against_glmnet():
    if not shutil.which("Rscript"):
        return
    X, y, folds, ours = folded(SMALL)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "data.csv"), np.column_stack([folds + 1, y, X]), delimiter=",")
        np.savetxt(Path(folder, "lambda.csv"), [ridge.glmnet_lambda(value, y[folds > 0]) for value in PENALTIES[::-1]])
        command = ["Rscript", Path(__file__).with_name("cv_glmnet.R"), folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as r:
            if not (versions := r.stdout.readline().strip()):
                return
            other_versions.append(versions)

            def theirs():
                r.stdin.write("\n")
                seconds, *errors = map(float, r.stdout.readline().split())
                return seconds, np.array(errors)

            # glmnet scales lambda by each training set's own sd(y), so its penalties differ a little from fold to fold.
            yield Race("R `cv.glmnet`", ours, theirs, tolerance=1e-2, times_itself=True)


def against_grid_search():
    X, y, folds, ours = folded(SMALL)
    model, grid = make_pipeline(StandardScaler(), Ridge()), {"ridge__alpha": PENALTIES}
    search = GridSearchCV(model, grid, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error", refit=False)
    yield Race("`GridSearchCV`", ours, lambda: -search.fit(X, y).cv_results_["mean_test_score"])


def against_one_qr():
    X, y, folds, ours = folded(LARGE)
    fits = [make_pipeline(StandardScaler(), Ridge(PENALTIES[80])).fit(X[folds != k], y[folds != k]) for k in range(10)]
    refitted = np.mean([(y[folds == k] - fit.predict(X[folds == k])) ** 2 for k, fit in enumerate(fits)])
    np.testing.assert_allclose(ours()[80], refitted, rtol=1e-8)
    yield Race("one `scipy.linalg.qr` of X, R only", ours, lambda: scipy.linalg.qr(X, mode="raw"), tolerance=None)


def against_ridge_cv(shape):
    X, y = ordinary(*shape)
    Z = StandardScaler().fit_transform(X)
    yield Race(
        "`RidgeCV`",
        lambda: ridge.leave_one_out(X, y, PENALTIES).mean_error.min(),
        lambda: -RidgeCV(PENALTIES).fit(Z, y).best_score_,
    )


def against_refits():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 1000)
    y = np.sin(3 * x) + 0.3 * rng.normal(size=1000)

    def theirs():
        powers = np.vander(x, 16, increasing=True)
        return np.array(
            [np.mean(sm.OLS(y, powers[:, : d + 1]).fit().get_influence().resid_press ** 2) for d in range(16)]
        )

    yield Race(
        "statsmodels, a refit per degree", lambda: overfitting.degree_curve(x, y, 15).leave_one_out_error, theirs
    )


def against_bayesian_ridge():
    X, y = ordinary(*LARGE)
    yield Race(
        "`BayesianRidge`",
        lambda: bayes.maximize_evidence(X, y, standardize=False).weights,
        lambda: BayesianRidge().fit(X, y).coef_,
    )


def labelled():
    rng = np.random.default_rng(0)
    X = StandardScaler().fit_transform(ordinary(*LARGE)[0])
    p = expit(X @ rng.normal(size=X.shape[1]) / 4)
    return X, (rng.uniform(size=len(p)) < p).astype(int), p


def against_logistic_regression():
    X, y, _ = labelled()
    weights = logistic.fit(X, y, penalty=1).weights

    def theirs(solver, tolerance):
        return LogisticRegression(solver=solver, tol=tolerance, max_iter=1000).fit(X, y).coef_[0]

    # Each solver runs at the loosest tolerance that gives 8 digits, if any does, and the fastest of those races.
    seconds = {}
    for solver in ("lbfgs", "newton-cholesky", "newton-cg", "sag"):
        for tolerance in 10.0 ** -np.arange(4, 13):
            if difference(weights, theirs(solver, tolerance)) < 1e-8:
                seconds[solver, tolerance] = min(timed(partial(theirs, solver, tolerance))[0] for _ in range(2))
                break
    solver, tolerance = min(seconds, key=seconds.get)
    peer = f"`LogisticRegression`, {solver}, tol {tolerance:.0e}"
    yield Race(peer, lambda: logistic.fit(X, y, penalty=1).weights, partial(theirs, solver, tolerance))


def against_roc_curve():
    _, y, p = labelled()

    def theirs():
        false_positives, true_positives, _ = roc_curve(y, p, drop_intermediate=False)
        return ((1 - y.mean()) * false_positives + 4 * y.mean() * (1 - true_positives))[::-1]

    yield Race("`roc_curve`", lambda: decision.rank(y, p).risks([[0, 1], [4, 0]]), theirs)


JOBS = [
    ("10-fold ridge, 1,000 × 20", against_glmnet, 30),
    ("10-fold ridge, 1,000 × 20", against_grid_search, 1500),
    ("10-fold ridge, 100,000 × 50", against_one_qr, 1),
    ("Leave-one-out, 1,000 × 20", partial(against_ridge_cv, SMALL), 15),
    ("Leave-one-out, 100,000 × 50", partial(against_ridge_cv, LARGE), 30),
    ("Degree curve to 15, n = 1,000", against_refits, 30),
    ("Evidence maximisation, 100,000 × 50", against_bayesian_ridge, 2),
    ("Logistic fit, 100,000 × 50", against_logistic_regression, 2),
    ("Risk at every threshold, n = 100,000", against_roc_curve, 2),
]


def run(race):
    """Our time, theirs, and how far apart the answers are."""
    theirs = race.theirs if race.times_itself else partial(timed, race.theirs)
    (our_time, ours), (their_time, answer) = timed(race.ours), theirs()
    gap = None if race.tolerance is None else difference(ours, answer)
    if gap is not None and not gap <= race.tolerance:
        sys.exit(f"The answer differs from that of {race.peer} by {gap:.1e}.")

    def median_of_burst(function, seconds):
        return np.median([function()[0] for _ in range(int(0.1 / max(seconds, 1e-3)) + 1)])

    rounds = [
        (median_of_burst(partial(timed, race.ours), our_time), median_of_burst(theirs, their_time))
        for _ in range(ROUNDS if their_time < 1 else 3)
    ]
    return *np.median(rounds, axis=0), gap


def rows(words):
    for job, races, aim in JOBS:
        if all(word.lower() in job.lower() for word in words):
            # A generator, so that whatever the race started is closed after it.
            results = [(race.peer, *run(race)) for race in races()]
            if not results:
                yield job, "skipped: needs R with glmnet", "", "", "", "", ""
            for peer, ours, theirs, gap in results:
                ratio = f"{theirs / ours:,.{int(theirs < 100 * ours)}f}×"
                verdict = f"{aim:,}×, {'met' if theirs >= aim * ours else 'missed'}"
                yield (
                    job,
                    peer,
                    duration(ours),
                    duration(theirs),
                    ratio,
                    verdict,
                    "n/a" if gap is None else f"{gap:.0e}",
                )


if __name__ == "__main__":
    with threadpool_limits(1):
        print_table(
            ["Job", "Peer", "`core`", "Peer's time", "Speed-up", "Aim", "Answers differ by"], rows(sys.argv[1:])
        )
    print_setup(*other_versions)
