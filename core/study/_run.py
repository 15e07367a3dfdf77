"""A study from start to finish."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import tables
from .._words import quoted
from ..errors import DataError
from . import _costs, _explain, _folds, _notes, _spread
from ._estimate import assess
from ._fitting import Problem
from ._formula import Formula
from ._model import Model
from ._nested import Progress, cross_validate
from ._predictor import Predictor
from ._prepare import Prepared, prepare
from ._results import Input
from ._sources import Source, gaps, iso_date
from ._study import Study

_FITTING = 0.92  # its share of the time


def run(
    frame: pd.DataFrame,
    target: str,
    *,
    inputs: Sequence[str] | None = None,
    loss: ArrayLike | None = None,
    group: str | None = None,
    time: str | None = None,
    rng: np.random.Generator,
    progress: Progress | None = None,
) -> Study:
    """The `Study` of predicting `target`: a model, an honest estimate of its error, and why it is as it is.

    Text, or just two values, makes the target a class. `inputs` are by default all other columns but identifiers.
    `loss` is a K × K matrix, loss[truth][decision] in the order of `classes(frame, target)`; by default each mistake
    costs 1. `group` names a column whose groups are held out whole, to judge predictions for new ones. `time` names
    one by which later rows are predicted from earlier ones; with both, the later rows are of the same groups.
    `progress(share, words)` is called often, and an exception that it raises cancels the study and comes out of here.
    """
    report = progress or (lambda share, words: None)
    report(0.0, "Reading the columns")
    data = prepare(frame, target, inputs, group, time)
    if loss is not None and not data.classes:
        raise DataError(f"{quoted(target)} is a number, and a loss matrix is for classes. Leave it out.")
    matrix = _costs.checked(loss, data.classes) if data.classes else None
    problem, rng = data.problem, np.random.default_rng(rng)
    plan = _plan(data, rng)
    outcome = cross_validate(data, plan, rng, lambda share, words: report(_FITTING * share, words))
    estimate, held_out = assess(outcome.scores, matrix)

    spread = None
    if not data.classes:
        scored = np.searchsorted(data.rows, held_out.rows)
        spread = _spread.learn(
            problem,
            outcome.predictor,
            scored,
            held_out.fold,
            held_out.predicted,
            lambda: report(_FITTING, "Sizing the intervals"),
        )
    report(0.97, "Tracing each input's effect")
    importance = _explain.importance(problem, outcome.shuffled)
    effects = _explain.effects(problem, outcome.predictor, importance, rng)

    schema = tables.schema(frame, [*(column.name for column in data.inputs.values())])
    described = _describe(problem, outcome.predictor, schema)
    warnings = _notes.warnings(data, outcome.comparison, importance)
    if spread is not None and spread.widening is not None:
        spread = replace(spread, widening=_renumbered(spread.widening, problem.sources))
    target_column = next(name for name in frame.columns if str(name) == data.target)
    model = Model(
        target=data.target,
        unit=tables.schema(frame.iloc[:0], [target_column]).columns[0].unit,
        classes=data.classes,
        loss=matrix,
        inputs=described,
        rows=len(data.rows),
        method=_notes.method(outcome.comparison),
        estimate=estimate,
        notes=(*warnings, *_notes.assumptions(data, described, len(plan.scored), group)),
        warnings=tuple(warnings),
        effects=effects,
        schema=_narrowed(schema, described),
        _sources=_with_kept_levels(problem, outcome.predictor),
        _predictor=replace(outcome.predictor, formula=_renumbered(outcome.predictor.formula, problem.sources)),
        _spread=spread,
    )
    report(1.0, "Done")
    return Study(model, outcome.comparison, importance, held_out, outcome.scores)


def _plan(data: Prepared, rng: np.random.Generator) -> _folds.Plan:
    if data.times is not None:
        return _folds.by_time(data.times)
    if data.groups is not None:
        return _folds.by_group(data.groups, rng)
    return _folds.shuffled(data.problem.y, bool(data.classes), rng)


def _describe(problem: Problem, predictor: Predictor, schema: tables.Schema) -> tuple[Input, ...]:
    units, found = {column.name: column.unit for column in schema.columns}, []
    for source, scale, values in zip(problem.sources, predictor.formula.scales, problem.values, strict=True):
        if source.part != source.kind:
            continue
        known = values[~gaps(values)]
        typical: float | str
        low: float | str | None = None
        high: float | str | None = None
        levels: tuple[str, ...] = ()
        if source.has_levels:
            counts = np.bincount(known.astype(np.int64))
            kept = sorted(scale.knots.astype(np.int64).tolist(), key=lambda level: -counts[level])
            levels = tuple(source.levels[level] for level in kept)
            typical = levels[0] if levels else ""
        else:
            quantiles = np.quantile(known, [0, 0.5, 1], method="lower").tolist()
            low, typical, high = map(iso_date, quantiles) if source.kind == "date" else quantiles
        found.append(
            Input(
                name=source.input,
                kind=source.kind,
                typical=typical,
                low=low,
                high=high,
                levels=levels,
                pooled=len(levels) < len(source.levels),
                unit=units[source.input],
            )
        )
    return tuple(found)


# A pooled level may be the name of one person, so it is taken out of all that a model keeps.


def _with_kept_levels(problem: Problem, predictor: Predictor) -> tuple[Source, ...]:
    return tuple(
        replace(source, levels=tuple(source.levels[int(level)] for level in scale.knots))
        if source.part == "text"
        else source
        for source, scale in zip(problem.sources, predictor.formula.scales, strict=True)
    )


def _renumbered(formula: Formula, sources: Sequence[Source]) -> Formula:
    scales = (
        replace(scale, knots=np.arange(len(scale.knots), dtype=np.float64)) if source.part == "text" else scale
        for source, scale in zip(sources, formula.scales, strict=True)
    )
    return replace(formula, scales=tuple(scales))


def _narrowed(schema: tables.Schema, inputs: Sequence[Input]) -> tables.Schema:
    """Also corrects the kind of a plain frame's numbers and dates that were held as objects."""
    columns = (
        replace(column, kind=known.kind, levels=tuple(sorted(known.levels))) if column.kind == "text" else column
        for column, known in zip(schema.columns, inputs, strict=True)
    )
    return replace(schema, columns=tuple(columns))
