"""The features of single sources: a straight line or levels, and splines made of ever faster waves."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd

from .._arrays import Floats, Ints
from ._formula import Values
from ._scales import MISSING_SLOT, Scale

MOST_LEVEL_FEATURES = 560
MOST_CURVE_FEATURES = 300
_MANY_LEVELS = 20
_SLOW_WAVES = 3
_WAVE_COUNTS = (3, 6, 10, 16, 24, 36, 47)


class Family(IntEnum):
    """Features of one family start with the same penalty."""

    INTERCEPT = 0
    LINE = 1
    LEVELS = 2
    GAP = 3
    SMOOTH = 4
    ROUGH = 5


@dataclass(frozen=True, eq=False)
class Block:
    """Features of one source that share a penalty, as tables (features, slots) with a mean of zero."""

    source: int
    family: Family
    tables: Floats


class Axis:
    """The training rows on one source's scale."""

    def __init__(self, number: int, scale: Scale, values: Floats | Ints) -> None:
        self.number, self.scale, self.places = number, scale, scale.place(values)
        self.counts = self.places.totals(np.ones(len(values)), scale.size)
        self.shares = self.counts / len(values)
        self.is_number = not scale.has_levels and len(scale.knots) > 1 and self.counts[:MISSING_SLOT].any()

    def indicators(self, slots: Sequence[int] | Ints) -> Floats:
        tables = np.zeros((len(slots), self.scale.size))
        tables[np.arange(len(slots)), slots] = 1
        return tables

    def filled(self, at_knots: Floats) -> Floats:
        """Tables from values at the knots (features, knots). A gap is filled with the mean, and that is zero."""
        known = self.counts[:MISSING_SLOT]
        tables = np.zeros((len(at_knots), self.scale.size))
        tables[:, :MISSING_SLOT] = at_knots - (at_knots @ known / known.sum())[:, None]
        return tables

    @cached_property
    def line(self) -> Floats:
        """The standardised number itself, (1, slots)."""
        return self.standardized(_held(self.scale.inner - self.scale.inner[0]))

    @cached_property
    def waves(self) -> Floats:
        """cos(kπ·rank) for k = 1, 2, …, as many as the knots can tell apart."""
        return self.filled(np.cos(np.pi * np.arange(1, len(self.scale.inner))[:, None] * self.ranks))

    def standardized(self, at_knots: Floats) -> Floats:
        tables = self.filled(at_knots[None] / np.ptp(at_knots))
        sd = np.sqrt(tables**2 @ self.shares)[0]
        return tables / sd if sd > 1e-9 else 0 * tables

    @cached_property
    def ranks(self) -> Floats:
        """From 0 to 1 along the knots: partly by the share of rows below, and partly by the count of knots."""
        counts = self.counts[1 : MISSING_SLOT - 1]
        below = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1) + np.linspace(0, 1, len(counts))
        ranks = (below - below[0]) / (below[-1] - below[0])
        return _held(ranks)

    @cached_property
    def partition(self) -> bytes:
        """Which rows share a slot, whatever the slots are called."""
        return pd.factorize(self.places.slots)[0].tobytes()

    def commonest_levels(self, count: int) -> Ints:
        order = np.argsort(-self.counts, kind="stable")[:count]
        return order[self.counts[order] > 0]


def straight(axes: Sequence[Axis], scores: int) -> list[Block]:
    """A line and a "was missing" feature for each number, and a feature for each of the commonest levels."""
    blocks, most = [], levels_each(axes, scores)
    for axis in without_synonyms(axes):
        found = []
        if axis.scale.has_levels and np.count_nonzero(axis.counts) > 1:
            tables = axis.indicators(axis.commonest_levels(most))
            if np.count_nonzero(axis.counts) == 2:
                found.append((Family.LINE, tables[:1] - tables[1:] if len(tables) == 2 else 2 * tables))
            else:
                found.append((Family.LEVELS, 2 * tables))
        if axis.is_number:
            found.append((Family.LINE, axis.line))
        if not axis.scale.has_levels and axis.counts[MISSING_SLOT] and axis.counts[:MISSING_SLOT].any():
            found.append((Family.GAP, 2 * axis.indicators([MISSING_SLOT])))
        blocks += [Block(axis.number, family, tables - (tables @ axis.shares)[:, None]) for family, tables in found]
    return blocks


def curves(axes: Sequence[Axis], residuals: Floats) -> list[Block]:
    """Splines for the numbers, with as many waves as the residuals (C, n) of a straight fit show, each of variance 1.

    Wave k is cos(kπ·rank)/k, so that under one penalty a faster wave costs more.
    """
    offers = []
    for axis in axes:
        knots = len(axis.scale.inner)
        if not axis.is_number or knots < 3:
            continue
        speeds, waves = np.arange(1, knots), axis.waves
        totals = np.array([axis.places.totals(row, axis.scale.size) for row in residuals])
        evidence = ((totals @ waves.T) ** 2).sum(axis=0) / np.maximum(waves**2 @ axis.counts, 1e-9)
        # By chance a wave's evidence is about C, give or take √(2C).
        gains = np.cumsum(evidence - len(residuals) - 0.5 * np.sqrt(2 * len(residuals)))
        counts = np.minimum(_WAVE_COUNTS, len(speeds))
        best = int(np.argmax(gains[counts - 1]))
        count = counts[min(best + 1, len(counts) - 1)] if gains[counts[best] - 1] > 4 else counts[0]
        offers.append((gains[count - 1], axis, (waves / speeds[:, None])[:count]))
    blocks, allowed = [], min(allowance(MOST_CURVE_FEATURES, len(residuals)), 30 + residuals.shape[1])
    for _, axis, waves in sorted(offers, key=lambda offer: -offer[0]):
        if allowed < _SLOW_WAVES:
            break
        waves = waves[: max(_SLOW_WAVES, allowed // 3)]
        smooth = np.vstack([waves[:_SLOW_WAVES], *_tail_tamer(axis)])
        blocks.append(Block(axis.number, Family.SMOOTH, smooth))
        if len(waves) > _SLOW_WAVES:
            blocks.append(Block(axis.number, Family.ROUGH, waves[_SLOW_WAVES:]))
        allowed -= len(smooth) + len(waves[_SLOW_WAVES:])
    return blocks


def _tail_tamer(axis: Axis) -> list[Floats]:
    """For a skewed number, a feature that grows like its logarithm."""
    skew = axis.line[0] ** 3 @ axis.shares
    if abs(skew) < 0.7:
        return []
    inner = axis.scale.inner
    distance = inner - inner[0] if skew > 0 else inner[-1] - inner
    offset = inner[0] if skew > 0 and inner[0] > 0 else np.sort(distance)[max(1, len(inner) // 6)]
    logged = np.log1p(distance / max(offset, 1e-12 * distance.max()))
    return [axis.standardized(_held(logged))]


def _held(at_inner_knots: Floats) -> Floats:
    return np.concatenate([at_inner_knots[:1], at_inner_knots, at_inner_knots[-1:]])


def without_synonyms(axes: Sequence[Axis]) -> list[Axis]:
    """Leaves out a many-level category that only renames an earlier one, as a country's code does its name."""
    kept, seen = [], set()
    for axis in axes:
        if axis.scale.has_levels and np.count_nonzero(axis.counts) > _MANY_LEVELS:
            if axis.partition in seen:
                continue
            seen.add(axis.partition)
        kept.append(axis)
    return kept


def allowance(features: int, scores: int) -> int:
    """A limit on features, lowered for many classes since each has its own Gram matrix."""
    return int(features * min(1, (6 / scores) ** 0.5))


def levels_each(axes: Sequence[Axis], scores: int) -> int:
    """The most levels that one source may have features for, so that all of them together stay within the limit."""
    counts = [np.count_nonzero(axis.counts) for axis in without_synonyms(axes) if axis.scale.has_levels]
    limits = np.arange(2, allowance(MOST_LEVEL_FEATURES, scores) + 1)
    totals = np.minimum(np.array(counts)[:, None], limits).sum(axis=0)
    return int(limits[totals <= limits[-1]].max(initial=3))


def axes_of(scales: Sequence[Scale], values: Values) -> list[Axis]:
    return [Axis(number, *pair) for number, pair in enumerate(zip(scales, values, strict=True))]


def features_of(blocks: Sequence[Block], axes: Sequence[Axis], out: Floats) -> None:
    """Writes the blocks' values in the training rows into `out` (features, n)."""
    start = 0
    for block in blocks:
        out[start : start + len(block.tables)] = axes[block.source].places.look_up(block.tables)
        start += len(block.tables)


def tables_of(blocks: Sequence[Block], scales: Sequence[Scale], weights: Floats) -> tuple[Floats, ...]:
    """Each source's table (S, slots), for weights (S, features) on the blocks' features."""
    tables = tuple(np.zeros((len(weights), scale.size)) for scale in scales)
    start = 0
    for block in blocks:
        tables[block.source][:] += weights[:, start : start + len(block.tables)] @ block.tables
        start += len(block.tables)
    return tables
