"""What drives a model: permutation importance, and each main input's partial dependence (its effect)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._arrays import Floats, Ints
from ._blend import Blend, row_losses
from ._dataset import Dataset
from ._formula import Scored
from ._results import Effect, Importance
from ._scales import MISSING_SLOT, Positions
from ._variables import iso_date

MAIN_INPUTS = 12
_SHUFFLED_ROWS = 2000  # in a fold
_AVERAGED_ROWS = 300
_MOST_POINTS = 30


class Explanation(NamedTuple):
    importance: tuple[Importance, ...]
    effects: tuple[Effect, ...]


def explain(data: Dataset, blend: Blend, shuffled: Floats, rng: np.random.Generator) -> Explanation:
    importance = _importance(data, shuffled)
    return Explanation(importance, _effects(data, blend, importance, rng))


def shuffled_losses(data: Dataset, blend: Blend, rows: Ints, rng: np.random.Generator) -> Floats:
    """The mean loss on held-out rows as they are, and then with each input shuffled in turn."""
    rows = rng.permutation(rows)[:_SHUFFLED_ROWS]
    scored, y = Scored(blend.formula, data.at(rows)), data.y[rows]
    orders = [rng.permutation(len(rows)) for _ in range(int(np.clip(1000 // len(rows), 1, 5)))]
    losses = [row_losses(blend.from_scores(scored.scores), y).mean()]
    for variables in data.by_input.values():
        versions = [[scored.positions[variable].of(order) for variable in variables] for order in orders]
        changed = scored.changed(variables, versions)
        losses.append(np.mean([row_losses(blend.from_scores(scores), y) for scores in changed]))
    return np.array(losses)


def _importance(data: Dataset, losses: Floats) -> tuple[Importance, ...]:
    """Each input's permutation importance, the largest first, from `shuffled_losses` averaged over the folds."""
    errors = losses if data.classes else np.sqrt(losses)
    rises = errors[1:] - errors[0]
    rises[np.abs(rises) < 1e-12 * errors[0]] = 0
    shares = np.maximum(rises, 0) / (np.maximum(rises, 0).sum() or 1)
    found = map(Importance, data.by_input, rises.tolist(), shares.tolist())
    return tuple(sorted(found, key=lambda entry: -entry.value))


def _effects(data: Dataset, blend: Blend, ranked: Sequence[Importance], rng: np.random.Generator) -> tuple[Effect, ...]:
    """The effects of the most important inputs, in their order."""
    rows = rng.permutation(len(data.y))[:_AVERAGED_ROWS]
    scored, by_input = Scored(blend.formula, data.at(rows)), data.by_input
    found = []
    for number in (number for entry in ranked[:MAIN_INPUTS] for number in by_input[entry.input]):
        variable, scale = data.variables[number], blend.formula.scales[number]
        shares = scale.locate(data.values[number]).totals(np.ones(len(data.y)), scale.size) / len(data.y)
        at: tuple[float, ...] | tuple[str, ...]
        if scale.has_levels:
            slots = np.sort(np.argsort(-shares[:MISSING_SLOT], kind="stable")[:_MOST_POINTS])
            at = tuple(variable.levels[int(level)] for level in scale.knots[slots])
        else:
            slots = np.arange(1, len(scale.knots) - 1)
            at = tuple(scale.knots[slots].tolist())
        if len(slots) < 2:
            continue
        changed = scored.changed([number], [[Positions(np.full(len(rows), slot), None)] for slot in slots])
        found.append(
            Effect(
                input=variable.input,
                part=variable.part,
                label=variable.input if variable.is_main else f"{variable.input} ({variable.part})",
                at=tuple(map(iso_date, scale.knots[slots])) if variable.part == "date" else at,
                predicted=np.array([blend.from_scores(scores).mean(axis=0) for scores in changed]),
                shares=shares[slots],
            )
        )
    return tuple(found)
