"""The whole procedure, repeated without each fold: fit every candidate, choose among them, and predict the fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .._arrays import Floats, Ints
from . import _explain
from ._candidates import Penalty, Setting, Shape
from ._choice import Answers, Judge
from ._estimate import Scores, positive_interval, root_interval
from ._fitting import Problem, fit
from ._folds import Plan, Trial
from ._predictor import Fitted, Predictor, row_losses
from ._prepare import Prepared
from ._results import Candidate

Progress = Callable[[float, str], object]
Kind = tuple[Shape | Literal["blend"], Penalty, bool]  # a setting without its step

BASELINE = Setting("none", "none", False, 0)
_BLEND: Kind = ("blend", "none", False)
_JUDGED_SCORES = 12_000  # rows × classes of a fold that a choice is made on, at most
_SHAPES = {"straight": "Straight lines", "curves": "Curves", "products": "Curves and products"}


@dataclass(frozen=True, eq=False)
class Outcome:
    """`shuffled` is from `_explain.shuffled_losses`, averaged over the folds."""

    predictor: Predictor
    scores: Scores
    comparison: tuple[Candidate, ...]
    shuffled: Floats


@dataclass(frozen=True, eq=False)
class _Fold:
    rows: Ints
    predicted: Floats
    baseline: Floats
    last_value: Floats | None
    losses: dict[Kind, Floats]
    shuffled: Floats


def cross_validate(data: Prepared, plan: Plan, rng: np.random.Generator, progress: Progress) -> Outcome:
    problem, is_class = data.problem, bool(data.classes)
    wanted = {*plan.scored, *(trial for trials in plan.scored.values() for trial in trials)}
    most = max(1500, _JUDGED_SCORES // max(problem.classes, 2))
    judged = {fold: rng.permutation(plan.rows(fold))[:most] for fold in sorted({fold for _, fold in wanted})}
    training = [*(plan.rows(*folds) for folds in plan.fits), np.arange(len(problem.y))]
    shares = np.cumsum([0, *map(len, training)]) / sum(map(len, training))
    answers: dict[Trial, Answers] = {}
    folds: list[_Fold] = []
    for number, rows in enumerate(training):
        words = f"Fit {number + 1} of {len(training)}: "
        words += "all the rows" if number == len(plan.fits) else "every candidate, with some rows held out"

        def tick(done: float, number: int = number, words: str = words) -> None:
            progress(float(shares[number] + done * (shares[number + 1] - shares[number])), words)

        fitted = fit(problem, rows, tick)
        for trial in sorted(trial for trial in wanted if trial[0] == number):
            held = judged[trial[1]]
            answers[trial] = Answers(fitted.outputs(problem.at(held)), problem.y[held])
            if trial in plan.scored:
                judge = Judge([answers[other] for other in plan.scored[trial]], fitted.settings, is_class)
                folds.append(_score(data, fitted, judge, rows, plan.rows(trial[1]), rng))

    blend = Judge([answers[trial] for trial in plan.scored], fitted.settings, is_class).blend()
    scores = _gather(data, plan, folds)
    shuffled = np.average([fold.shuffled for fold in folds], axis=0, weights=[len(fold.rows) for fold in folds])
    return Outcome(fitted.blend(blend), scores, _compare(problem, plan, folds, blend), shuffled)


def _score(data: Prepared, fitted: Fitted, judge: Judge, seen: Ints, rows: Ints, rng: np.random.Generator) -> _Fold:
    problem = data.problem
    values, y = problem.at(rows), problem.y[rows]
    steps: dict[Kind, list[Setting]] = {}
    for setting in judge.settings:
        steps.setdefault(setting[:3], []).append(setting)
    best = {kind: judge.best(settings) for kind, settings in steps.items()}
    alone = dict(zip(best, fitted.predictions(list(best.values()), values), strict=True))
    predictor = fitted.blend(judge.blend())
    predicted = predictor.predict(values)
    return _Fold(
        rows=rows,
        predicted=predicted,
        baseline=alone[BASELINE[:3]],
        last_value=None if data.times is None else _last_values(data, data.times, seen, rows),
        losses={kind: row_losses(own, y) for kind, own in (alone | {_BLEND: predicted}).items()},
        shuffled=_explain.shuffled_losses(problem, predictor, rows, rng),
    )


def _last_values(data: Prepared, times: Floats, seen: Ints, rows: Ints) -> Floats:
    """The target at the last time seen: in the row's own group, if that was seen. Of several, the mean or mode."""
    y = data.problem.y
    latest = y[seen][times[seen] == times[seen].max()]
    overall = float(np.bincount(latest.astype(np.int64)).argmax() if data.classes else latest.mean())
    if data.groups is None:
        return np.full(len(rows), overall)
    past = pd.DataFrame({"group": data.groups[seen], "time": times[seen], "y": y[seen]})
    last = past[past["time"] == past.groupby("group")["time"].transform("max")].groupby("group")["y"]
    return (last.last() if data.classes else last.mean()).reindex(data.groups[rows], fill_value=overall).to_numpy()


def _gather(data: Prepared, plan: Plan, folds: Sequence[_Fold]) -> Scores:
    """The folds' predictions in the order of the rows."""
    rows = np.concatenate([fold.rows for fold in folds])
    order = np.argsort(rows)
    rows = rows[order]
    last_values = [fold.last_value for fold in folds if fold.last_value is not None]
    return Scores(
        rows=data.rows[rows],
        fold=np.repeat(np.arange(len(folds)), [len(fold.rows) for fold in folds])[order],
        cluster=plan.cluster[rows],
        y=data.problem.y[rows],
        predicted=np.concatenate([fold.predicted for fold in folds])[order],
        baseline=np.concatenate([fold.baseline for fold in folds])[order],
        last_value=np.concatenate(last_values)[order] if last_values else None,
    )


def _compare(
    problem: Problem, plan: Plan, folds: Sequence[_Fold], blend: dict[Setting, float]
) -> tuple[Candidate, ...]:
    cluster = plan.cluster[np.concatenate([fold.rows for fold in folds])]
    kinds = list(dict.fromkeys(kind for fold in folds for kind in fold.losses))
    shares = {kind: sum(share for setting, share in blend.items() if setting[:3] == kind) for kind in kinds}
    chosen = max(kinds, key=lambda kind: shares[kind])
    found = []
    for kind in sorted(kinds, key=lambda kind: kind[0] == "blend"):
        shape, penalty, logged = kind
        # Where a fold's rows gave no reason for a log, the candidate did without one.
        losses = [fold.losses.get(kind, fold.losses[shape, penalty, False]) for fold in folds]
        if logged and not shares[kind] and not all(kind in fold.losses for fold in folds):
            continue
        value, low, high = (positive_interval if problem.classes else root_interval)(np.concatenate(losses), cluster)
        found.append(
            Candidate(
                name=_name(kind, bool(problem.classes)),
                shape=shape,
                penalty=penalty,
                logged=logged,
                value=value,
                low=low,
                high=high,
                by_fold=tuple(float(own.mean() ** (1 if problem.classes else 0.5)) for own in losses),
                share=float(shares[kind]),
                chosen=kind == chosen,
            )
        )
    return tuple(found)


def _name(kind: Kind, is_class: bool) -> str:
    shape, penalty, logged = kind
    if shape == "none":
        return "No inputs"
    if shape == "blend":
        return "The study's blend"
    return f"{_SHAPES[shape]} ({'logistic, ' if is_class else ''}{penalty}{', log target' if logged else ''})"
