"""Every candidate, fitted to one set of training rows. Nothing here sees any other row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from .._arrays import Floats
from .._linear import homotopy
from . import _basis, _products
from ._basis import Axis, Block, Family
from ._formula import Atom, Formula
from ._ridge import ClassRidge, NumberRidge, Ridge

Shape = Literal["none", "straight", "curves", "products"]
Penalty = Literal["none", "ridge", "lasso"]

STAGES = 2 + len(_products.ROUNDS)  # `fit_all` ticks after each

_LASSO_STEPS = (4.0, 2.5, 1.5, 0.7)  # in standard errors of a weight
_MOST_LASSO_FEATURES = 150


class Setting(NamedTuple):
    """A candidate, and which `step` along its penalties or its rounds of products."""

    shape: Shape
    penalty: Penalty
    logged: bool
    step: int


@dataclass(frozen=True, eq=False)
class _Fit:
    setting: Setting
    weights: Floats  # (C, features), on the intercept, the blocks and then the products


def fit_all(
    axes: Sequence[Axis], truth: Floats, is_class: bool, tick: Callable[[], object], products: bool = True
) -> tuple[list[Setting], Formula]:
    """The settings, and a formula with C scores for each, for a standardised target or class indicators (C, n)."""
    blocks = _basis.straight(axes)
    size = 1 + _count(blocks) + _basis.MOST_CURVE_FEATURES + 1 + sum(_products.ROUNDS)
    ridge = (ClassRidge if is_class else NumberRidge)(truth, size)
    ridge.solve()
    fits = [_Fit(Setting("none", "none", False, 0), ridge.weights)]

    _add(ridge, blocks, axes)
    fits += _tuned(ridge, blocks, "straight")
    tick()
    residuals = ridge.residuals()
    curves = _basis.curves(axes, residuals / np.maximum(residuals.std(axis=1, keepdims=True), 1e-9))
    blocks += curves
    _add(ridge, curves, axes)
    fits += _tuned(ridge, blocks, "curves")
    tick()

    scales, single = tuple(axis.scale for axis in axes), 1 + _count(blocks)
    atoms: list[Atom] = []
    search = None
    if products:
        atoms = _products.atoms_of(axes, _basis.tables_of(blocks, scales, ridge.weights[:, 1:]))
        kept = np.union1d(0, np.flatnonzero(ridge.freedom() > 0.02))
        ridge.keep(kept)
        ridge.solve()
        search = _products.Search(ridge, axes, atoms)
        for step, count in enumerate(_products.ROUNDS):
            search.add(count)
            weights = np.zeros((len(truth), single + len(search.products)))
            weights[:, kept], weights[:, single:] = np.hsplit(ridge.weights, [len(kept)])
            fits.append(_Fit(Setting("products", "ridge", False, step), weights))
            tick()

    weights = np.zeros((len(fits), len(truth), single + (len(search.products) if search else 0)))
    for padded, fit in zip(weights, fits, strict=True):
        padded[:, : fit.weights.shape[1]] = fit.weights
    weights = np.concatenate(weights)
    formula = Formula(
        scales=scales,
        intercepts=weights[:, 0],
        tables=_basis.tables_of(blocks, scales, weights[:, 1:single]),
        atoms=tuple(atoms),
        products=tuple(search.products) if search else (),
        weights=weights[:, single:] / np.array(search.sizes if search else []),
    )
    return [fit.setting for fit in fits], formula


def _count(blocks: Sequence[Block]) -> int:
    return sum(len(block.tables) for block in blocks)


def _add(ridge: Ridge, blocks: Sequence[Block], axes: Sequence[Axis]) -> None:
    _basis.features_of(blocks, axes, ridge.spare(_count(blocks)))
    ridge.extend(np.full(_count(blocks), 10 * ridge.noise))


def _tuned(ridge: Ridge, blocks: Sequence[Block], shape: Shape) -> list[_Fit]:
    """Ridge with a penalty per family, the lasso, and last ridge with a penalty per input."""
    sizes = [1, *(len(block.tables) for block in blocks)]
    families = np.array([Family.INTERCEPT, *(block.family for block in blocks)])
    ridge.tune(np.repeat(families, sizes), None, 3)
    fits = [_Fit(Setting(shape, "ridge", False, 0), ridge.weights)]
    if isinstance(ridge, NumberRidge):
        fits += [_Fit(Setting(shape, "lasso", False, step), w[None]) for step, w in enumerate(_lasso(ridge))]
    ridge.tune(np.repeat(np.arange(len(sizes)), sizes), families, 4)
    return [*fits, _Fit(Setting(shape, "ridge", False, 1), ridge.weights)]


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
