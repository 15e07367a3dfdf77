"""Atoms: the functions of single sources, from 0 to 1, of which products are made."""

from collections.abc import Sequence

import numpy as np

from .._arrays import Floats
from ._basis import Axis
from ._formula import Atom
from ._scales import MISSING_SLOT

MOST_ATOMS = 160
_MOST_LEVELS = 24
_FEW_VALUES = 8  # a number with no more gets a sharp step between each two
# Soft steps, each rising between two ranks: wide ones first, and sharper ones for the inputs that matter most.
_RAMP_STARTS = np.array([0, 0.5, 0.4, 0.65, 0.15, 0.8, 0, 0.55, 0.35, 0.7, 0.2, 0.47, 0.82, 0.1])[:, None]
_RAMP_WIDTHS = np.array([0.5, 0.5, 0.2, 0.2, 0.2, 0.2, 0.2, 0.1, 0.1, 0.1, 0.1, 0.06, 0.08, 0.08])[:, None]


def atoms_of(axes: Sequence[Axis], effects: Sequence[Floats]) -> list[Atom]:
    """The atoms, with most for the sources whose fitted `effects`, each (C, slots), are largest."""
    sizes = np.array([np.sqrt(((effect**2) @ axis.shares).sum()) for axis, effect in zip(axes, effects, strict=True)])
    strengths = 0.15 + np.sqrt(sizes / (sizes.max() or 1))
    offers = []
    for number in np.argsort(-strengths, kind="stable")[:MOST_ATOMS].tolist():
        axis, strength = axes[number], float(strengths[number])
        tables = _tables(axis, effects[number])
        varied = tables[(tables - (tables @ axis.shares)[:, None]) ** 2 @ axis.counts > 2]
        offers += [(strength / (place + 0.5), number, table) for place, table in enumerate(varied)]
    offers.sort(key=lambda offer: -offer[0])
    count = min(MOST_ATOMS, 20 + len(axes[0].places.slots) // 5)
    return [Atom(source, table) for _, source, table in offers[:count]]


def _tables(axis: Axis, effects: Floats) -> Floats:
    """A source's atoms, the likeliest to matter first."""
    if np.count_nonzero(axis.counts) <= 2:
        if not axis.is_number:
            return axis.indicators(axis.commonest_levels(1))
        return _from_0_to_1(axis.filled(axis.ranks[None]))
    effect = effects[None, np.argmax(effects**2 @ axis.shares)]
    if not axis.is_number:
        return np.concatenate([_from_0_to_1(effect), axis.indicators(axis.commonest_levels(_MOST_LEVELS))])
    knots, inner = axis.scale.knots, axis.scale.inner
    if len(inner) <= _FEW_VALUES:
        steps = (knots > inner[:-1, None]).astype(np.float64)
    else:
        steps = ((axis.ranks - _RAMP_STARTS) / _RAMP_WIDTHS).clip(0, 1)
    filled = axis.filled(np.concatenate([axis.ranks[None], axis.line[:, :MISSING_SLOT], steps]))
    return _from_0_to_1(np.concatenate([filled[:2], axis.indicators([MISSING_SLOT]), effect, filled[2:]]))


def _from_0_to_1(tables: Floats) -> Floats:
    low, high = tables.min(axis=1, keepdims=True), tables.max(axis=1, keepdims=True)
    return (tables - low) / np.maximum(high - low, 1e-300)
