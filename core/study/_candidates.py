"""Every candidate, fitted to one set of training rows. Nothing here sees any other row."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from .._arrays import Floats
from .._linear import homotopy
from . import _atoms, _basis, _products
from ._basis import Axis, Block, Family
from ._formula import Formula
from ._ridge import ClassRidge, NumberRidge, Ridge

Shape = Literal["none", "straight", "curves", "products"]
Penalty = Literal["none", "ridge", "lasso"]

SOLVES = 24  # in a typical `fit_all`

_LASSO_STEPS = (3.0, 1.7, 0.8)  # in standard errors of a weight
_MOST_LASSO_FEATURES = 120


class Setting(NamedTuple):
    """A candidate, and which `step` along its penalties or its rounds of products."""

    shape: Shape
    penalty: Penalty
    logged: bool
    step: int


def fit_all(
    axes: Sequence[Axis], target: Floats, is_class: bool, tick: Callable[[], object], products: bool = True
) -> tuple[list[Setting], Formula]:
    """The settings, and a formula with C scores for each, for numbers (1, n) or class indicators (C, n).

    Each shape starts from the fit of the one before. `tick` is called at every solve.
    """
    mean, sd = (0.0, 1.0) if is_class else (float(target.mean()), float(target.std()) or 1.0)
    blocks = _basis.straight(axes, len(target))
    room = 2 + _count(blocks) + _basis.MOST_CURVE_FEATURES + sum(_products.ROUNDS)
    ridge = (ClassRidge if is_class else NumberRidge)((target - mean) / sd, room, tick)
    ridge.solve()
    fits = {Setting("none", "none", False, 0): ridge.weights}

    _add(ridge, blocks, axes)
    fits |= _tuned(ridge, blocks, "straight")
    residuals = ridge.residuals()
    curves = _basis.curves(axes, residuals / np.maximum(residuals.std(axis=1, keepdims=True), 1e-9))
    blocks += curves
    _add(ridge, curves, axes)
    fits |= _tuned(ridge, blocks, "curves")

    scales, singles = tuple(axis.scale for axis in axes), 1 + _count(blocks)
    atoms = _atoms.atoms_of(axes, _basis.tables_of(blocks, scales, ridge.weights[:, 1:])) if products else []
    search = _products.Search(ridge, axes, atoms)
    fits |= _searched(search, ridge) if products else {}

    width = singles + len(search.products)
    weights = sd * np.concatenate([np.pad(own, ((0, 0), (0, width - own.shape[1]))) for own in fits.values()])
    formula = Formula(
        scales=scales,
        intercepts=mean + weights[:, 0],
        tables=_basis.tables_of(blocks, scales, weights[:, 1:singles]),
        atoms=tuple(atoms),
        products=tuple(search.products),
        weights=weights[:, singles:] / np.array(search.sizes),
    )
    return list(fits), formula.mixed(np.eye(len(weights)))


def _searched(search: _products.Search, ridge: Ridge) -> dict[Setting, Floats]:
    """The weights after each round of products. Features that had next to no freedom sit the rounds out."""
    singles, kept = len(ridge.penalties), np.union1d(0, np.flatnonzero(ridge.freedom() > 0.02))
    ridge.keep(kept)
    ridge.solve()
    fits = {}
    for step, count in enumerate(_products.ROUNDS):
        search.add(count)
        weights = np.zeros((len(ridge.weights), singles + len(search.products)))
        weights[:, kept], weights[:, singles:] = np.hsplit(ridge.weights, [len(kept)])
        fits[Setting("products", "ridge", False, step)] = weights
    return fits


def _count(blocks: Sequence[Block]) -> int:
    return sum(len(block.tables) for block in blocks)


def _add(ridge: Ridge, blocks: Sequence[Block], axes: Sequence[Axis]) -> None:
    _basis.features_of(blocks, axes, ridge.spare(_count(blocks)))
    ridge.extend(np.full(_count(blocks), 10 * ridge.noise))


def _tuned(ridge: Ridge, blocks: Sequence[Block], shape: Shape) -> dict[Setting, Floats]:
    """Ridge with a penalty per family, the lasso, and last ridge with a penalty per input."""
    sizes = [1, *(len(block.tables) for block in blocks)]
    families = np.array([Family.INTERCEPT, *(block.family for block in blocks)])
    ridge.tune(np.repeat(families, sizes), None, rounds=8)
    fits = {Setting(shape, "ridge", False, 0): ridge.weights}
    if isinstance(ridge, NumberRidge):
        fits |= {Setting(shape, "lasso", False, step): weights[None] for step, weights in enumerate(_lasso(ridge))}
    ridge.tune(np.repeat(np.arange(len(sizes)), sizes), families, rounds=4)
    return fits | {Setting(shape, "ridge", False, 1): ridge.weights}


def _lasso(ridge: NumberRidge) -> Floats:
    """The weights (steps, p) of the lasso on standardised features, among those that ridge gave the most to do."""
    gram, rows = ridge.gram[0], ridge.truth.size
    sd = np.sqrt(np.diag(gram) / rows)
    used = 1 + np.argsort(-np.abs(ridge.weights[0] * sd)[1:], kind="stable")[:_MOST_LASSO_FEATURES]
    used = used[sd[used] > 1e-9]
    penalties = 2 * np.sqrt(ridge.noise * rows) * np.array(_LASSO_STEPS)
    standardized = gram[np.ix_(used, used)] / sd[used] / sd[used, None]
    weights = np.zeros((len(penalties), len(gram)))
    weights[:, used] = homotopy.solve_gram(standardized, ridge.moments[0, used] / sd[used], penalties).T / sd[used]
    weights[:, 0] = ridge.weights[0, 0]
    return weights
