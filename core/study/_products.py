"""Choosing products of inputs from the residuals, a round at a time.

Two matrix products score every pair of atoms, and every region that a chosen product marks out times a further atom.
A shortlist is then compared exactly, given all that the model already holds.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats
from ._basis import Axis
from ._formula import Atom, Product, multiply
from ._ridge import Ridge
from ._scales import MISSING_SLOT

ROUNDS = (3, 6, 12, 24, 36, 48)  # how many products each round may add
MOST_ATOMS = 160
MOST_REGIONS = 120
_MOST_FACTORS = 4
_SHORTLIST = 3  # products compared exactly, for each one added
_DOUBT = 1.0
_STOP = 1.0


def atoms_of(axes: Sequence[Axis], effects: Sequence[Floats]) -> list[Atom]:
    """Functions from 0 to 1 of the sources, most for those whose `effects` (C, slots) are largest."""
    sizes = np.array([np.sqrt(((effect**2) @ axis.shares).sum()) for axis, effect in zip(axes, effects, strict=True)])
    strengths = 0.15 + np.sqrt(sizes / (sizes.max() or 1))
    offers = []
    for axis, effect, strength in zip(axes, effects, strengths, strict=True):
        tables = _tables(axis, effect)
        means = tables @ axis.shares
        varied = tables[(tables - means[:, None]) ** 2 @ axis.counts > 2]
        offers += [(strength / (place + 0.5), axis.number, table) for place, table in enumerate(varied)]
    offers.sort(key=lambda offer: -offer[0])
    count = min(MOST_ATOMS, 20 + len(axes[0].places.slots) // 5)
    return [Atom(source, table) for _, source, table in offers[:count]]


def _tables(axis: Axis, effects: Floats) -> Floats:
    """A source's atoms, the likeliest to matter first."""
    if np.count_nonzero(axis.counts) <= 2:
        if not axis.is_number:
            return axis.indicators(axis.commonest_levels(1))
        return _from_0_to_1(axis.filled(axis.ranks()[None]))
    effect = effects[None, np.argmax(effects**2 @ axis.shares)]
    if not axis.is_number:
        return np.vstack([_from_0_to_1(effect), axis.indicators(axis.commonest_levels(12))])
    ranks, knots = axis.ranks(), axis.scale.knots
    line = np.clip(knots, knots[1], knots[-2]) - knots[1]
    starts, ends = np.array(_RAMPS).T[:, :, None]
    ramps = np.clip((ranks - starts) / (ends - starts), 0, 1)
    if len(knots) <= 10:
        ramps = np.tri(len(knots))[1:-2]
    tables = _from_0_to_1(np.vstack([axis.filled(np.vstack([ranks, line])), effect, axis.filled(ramps)]))
    return np.insert(tables, 2, axis.indicators([MISSING_SLOT]), axis=0)


_RAMPS = (
    *((0, 0.5), (0.5, 1), (0.4, 0.6), (0.65, 0.85), (0.15, 0.35), (0.8, 1), (0, 0.2)),
    *((0.55, 0.65), (0.35, 0.45), (0.7, 0.8), (0.2, 0.3), (0.47, 0.53), (0.82, 0.9), (0.1, 0.18)),
)


def _from_0_to_1(tables: Floats) -> Floats:
    low, high = tables.min(axis=1, keepdims=True), tables.max(axis=1, keepdims=True)
    return (tables - low) / np.maximum(high - low, 1e-300)


class Search:
    """Adds products to a ridge fit. `products` and `sizes` describe the features added: each is product / size."""

    def __init__(self, ridge: Ridge, axes: Sequence[Axis], atoms: Sequence[Atom]) -> None:
        self.ridge, self.products, self.sizes = ridge, list[Product](), list[float]()
        self.sources = np.array([atom.source for atom in atoms])
        self.atoms = np.empty((len(atoms), ridge.truth.shape[1]))
        for source in np.unique(self.sources):
            own = np.flatnonzero(self.sources == source)
            self.atoms[own] = axes[source].places.look_up(np.array([atoms[number].table for number in own.tolist()]))
        self.means = self.atoms.mean(axis=1)
        # Single precision is enough for a shortlist, and twice as fast.
        self._centred: NDArray[Any] = np.subtract(self.atoms, self.means[:, None], dtype=np.float32)
        self._squared = self._centred**2
        self._regions: list[Product] = []
        self._pair_moments: tuple[Floats, Floats] | None = None
        self._tried: set[Product] = set()
        self.exhausted = len(np.unique(self.sources)) < 2

    def add(self, count: int) -> None:
        """One round: adds up to `count` products and refits, or finds the search exhausted."""
        if self.exhausted:
            return
        ridge, residuals = self.ridge, self.ridge.residuals()
        shortlist = self._shortlist(residuals, _SHORTLIST * count + 12)
        features = np.array([multiply(self.atoms, product) for product in shortlist]).reshape(-1, residuals.shape[1])
        sizes = np.sqrt(np.einsum("ij,ij->i", features, features) / features.shape[1]) + 1e-12
        features /= sizes[:, None]
        between, among = ridge.crossed(features)
        explained = between @ ridge.roots.mT
        chance = 2 * np.log(len(self.atoms) ** 2 / 8 + 2)
        picks, penalties, best = _pick(
            among - explained @ explained.mT, residuals @ features.T / np.sqrt(ridge.noise), count, chance
        )
        self.exhausted = best < _STOP * chance + len(residuals) - 1
        if not picks:
            return
        ridge.spare(len(picks))[:] = features[picks]
        ridge.extend(np.maximum(penalties, ridge.least_penalty()), (between[:, picks], among[:, picks][:, :, picks]))
        ridge.solve(refresh=False)
        ridge.measure_noise(float(ridge.freedom().sum()))
        chosen = [shortlist[pick] for pick in picks]
        self.products += chosen
        self.sizes += sizes[picks].tolist()
        self._tried.update(chosen)
        regions = [region for product in chosen for region in _regions(product)]
        self._regions = list(dict.fromkeys(regions[: MOST_REGIONS * 2 // 3] + self._regions))[:MOST_REGIONS]

    def _shortlist(self, residuals: Floats, count: int) -> list[Product]:
        atoms = len(self.atoms)
        curvature = self.ridge.curvature.mean(axis=0).astype(np.float32)
        if self._pair_moments is None or self.ridge.curvature.min() < 1:
            self._pair_moments = self._moments(self._centred, curvature)
        parents: list[Product] = [((atom, float(mean)),) for atom, mean in enumerate(self.means)]
        centres, spreads = self._pair_moments
        gains = self._gains(self._centred, residuals, 0 * centres, spreads)
        gains[np.triu_indices(atoms)] = 0
        centres = 0 * centres
        if self._regions:
            inside = np.array([multiply(self.atoms, region) for region in self._regions], dtype=np.float32)
            within, spreads = self._moments(inside, curvature, centre=True)
            gains = np.vstack([gains, self._gains(inside, residuals, within, spreads)])
            centres, parents = np.vstack([centres, within]), parents + self._regions
        gains[:atoms][self.sources[:, None] == self.sources] = 0
        shortlist: list[Product] = []
        taken: dict[tuple[int, ...], int] = {}
        most = min(gains.size - 1, 12 * count)
        order = np.argpartition(-gains, most, axis=None)[:most]
        sources = self.sources.tolist()
        for place in order[np.argsort(-gains.flat[order], kind="stable")].tolist():
            parent, atom = divmod(place, atoms)
            # Near copies of one strong product would otherwise fill the list.
            inputs = tuple(sorted({sources[atom], *(sources[factor] for factor, _ in parents[parent])}))
            taken[inputs] = taken.get(inputs, 0) + 1
            if taken[inputs] > max(4, count // 8) or gains[parent, atom] <= 0:
                continue
            product = (*parents[parent], (atom, float(self.means[atom] + centres[parent, atom])))
            if product not in self._tried:
                shortlist.append(product)
            if len(shortlist) == count:
                break
        return shortlist

    def _moments(self, parents: NDArray[Any], curvature: NDArray[Any], centre: bool = False) -> tuple[Floats, Floats]:
        """Each atom's mean under each parent (if `centre`), and the curvature of parent × (atom − that mean)."""
        weights = parents**2
        weights *= curvature
        squares = weights @ self._squared.T
        total = weights.sum(axis=1, keepdims=True) + 1e-12
        means = weights @ self._centred.T / total if centre else np.zeros_like(squares)
        return means, np.maximum(squares - means**2 * total, 0) + 1e-3 * squares + 1e-4 * total + 1e-9

    def _gains(self, parents: NDArray[Any], residuals: Floats, centres: Floats, spreads: Floats) -> Floats:
        gains = np.zeros_like(spreads)
        for row, curvature in zip(residuals, self.ridge.curvature, strict=True):
            weighted = parents * (row / np.sqrt(curvature.mean())).astype(np.float32)
            gains += (weighted @ self._centred.T - centres * weighted.sum(axis=1, keepdims=True)) ** 2
        return gains / spreads


def _regions(product: Product) -> list[Product]:
    """The corners that a product tells apart. A shift of 0 keeps an atom's high side, and 1 its low side."""
    if len(product) == _MOST_FACTORS:
        return []
    *parent, (last, _) = product
    parents = [((parent[0][0], side),) for side in (0.0, 1.0)] if len(parent) == 1 else [tuple(parent)]
    return [(*factors, (last, side)) for factors in parents for side in (0.0, 1.0)]


def _pick(curvature: Floats, slopes: Floats, count: int, chance: float) -> tuple[list[int], Floats, float]:
    """Forward selection: the features picked, their penalties, and the first one's gain.

    `curvature` (C, q, q) and `slopes` (C, q) are those of the loss, given the features already fitted. The best of
    many products gains about `chance` by luck, so a pick is shrunk by more, the nearer its gain is to that.
    """
    picks: list[int] = []
    penalties, first = [], 0.0
    left = np.einsum("cii->ci", curvature).copy()
    floor = 1e-3 * left.mean(axis=0) + 1e-9
    taken = np.zeros((len(slopes), slopes.shape[1], count))
    for turn in range(min(count, slopes.shape[1])):
        gains = (slopes**2 / (np.maximum(left, 0) + floor + 1)).sum(axis=0)
        gains[picks] = 0
        pick = int(gains.argmax())
        gain = float(gains[pick]) - (len(slopes) - 1)
        first = first or float(gains[pick])
        if gain < 4:
            break
        information = np.maximum(left[:, pick], 0) + floor[pick]
        penalty = information.mean() * _DOUBT * chance / gain
        column = curvature[:, pick] - np.matvec(taken[:, :, :turn], taken[:, pick, :turn])
        root = np.sqrt(information + penalty)[:, None]
        taken[:, :, turn] = column / root
        slopes = slopes - taken[:, :, turn] * slopes[:, pick, None] / root
        left -= taken[:, :, turn] ** 2
        picks.append(pick)
        penalties.append(penalty)
    return picks, np.array(penalties), first
