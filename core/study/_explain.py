"""What drives a model: the loss that shuffling an input adds, and each main input's effect."""

from collections.abc import Sequence

import numpy as np

from .._arrays import Floats, Ints
from ._fitting import Problem
from ._formula import Scored
from ._predictor import Predictor, row_losses
from ._results import Effect, Importance
from ._scales import MISSING_SLOT, Places
from ._sources import iso_date

MAIN_INPUTS = 12
_SHUFFLED_ROWS = 2000  # in a fold
_AVERAGED_ROWS = 300
_MOST_POINTS = 30


def _sources_by_input(problem: Problem) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, source in enumerate(problem.sources):
        found.setdefault(source.input, []).append(number)
    return found


def shuffled_losses(problem: Problem, predictor: Predictor, rows: Ints, rng: np.random.Generator) -> Floats:
    """The mean loss on held-out rows as they are, and then with each input shuffled in turn."""
    rows = rng.permutation(rows)[:_SHUFFLED_ROWS]
    scored, y = Scored(predictor.formula, problem.at(rows)), problem.y[rows]
    orders = [rng.permutation(len(rows)) for _ in range(int(np.clip(1000 // len(rows), 1, 5)))]
    losses = [row_losses(predictor.from_scores(scored.scores), y).mean()]
    for sources in _sources_by_input(problem).values():
        versions = [[_reordered(scored.places[source], order) for source in sources] for order in orders]
        changed = scored.changed(sources, versions)
        losses.append(np.mean([row_losses(predictor.from_scores(scores), y) for scores in changed]))
    return np.array(losses)


def _reordered(places: Places, order: Ints) -> Places:
    return Places(places.slots[order], None if places.fractions is None else places.fractions[order])


def importance(problem: Problem, losses: Floats) -> tuple[Importance, ...]:
    """From `shuffled_losses` averaged over the folds, the most important first."""
    errors = losses if problem.classes else np.sqrt(losses)
    rises = errors[1:] - errors[0]
    rises[np.abs(rises) < 1e-12 * errors[0]] = 0
    shares = np.maximum(rises, 0) / (np.maximum(rises, 0).sum() or 1)
    found = map(Importance, _sources_by_input(problem), rises.tolist(), shares.tolist())
    return tuple(sorted(found, key=lambda entry: -entry.value))


def effects(
    problem: Problem, predictor: Predictor, ranked: Sequence[Importance], rng: np.random.Generator
) -> tuple[Effect, ...]:
    """The effects of the most important inputs, in their order."""
    rows = rng.permutation(len(problem.y))[:_AVERAGED_ROWS]
    scored, by_input = Scored(predictor.formula, problem.at(rows)), _sources_by_input(problem)
    found = []
    for number in (number for entry in ranked[:MAIN_INPUTS] for number in by_input[entry.input]):
        source, scale = problem.sources[number], predictor.formula.scales[number]
        shares = scale.place(problem.values[number]).totals(np.ones(len(problem.y)), scale.size) / len(problem.y)
        at: tuple[float, ...] | tuple[str, ...]
        if scale.has_levels:
            slots = np.sort(np.argsort(-shares[:MISSING_SLOT], kind="stable")[:_MOST_POINTS])
            at = tuple(source.levels[int(level)] for level in scale.knots[slots])
        else:
            slots = np.arange(1, len(scale.knots) - 1)
            at = tuple(scale.knots[slots].tolist())
        if len(slots) < 2:
            continue
        changed = scored.changed([number], [[Places(np.full(len(rows), slot), None)] for slot in slots])
        found.append(
            Effect(
                input=source.input,
                part=source.part,
                label=source.input if source.part == source.kind else f"{source.input} ({source.part})",
                at=tuple(map(iso_date, scale.knots[slots])) if source.part == "date" else at,
                predicted=np.array([predictor.from_scores(scores).mean(axis=0) for scores in changed]),
                shares=shares[slots],
            )
        )
    return tuple(found)
