"""What every candidate comes down to: scores that are linear in their weights.

    score = intercept + Σ over sources of a table + Σ over products of weight × factor × factor × …

One formula holds several scores side by side: one per class, and one set per candidate.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._arrays import Floats, Ints, Result
from ._scales import Places, Scale

Values = Sequence[Floats | Ints]  # one array per source
Product = tuple[tuple[int, float], ...]  # each factor is (an atom's number, a shift to subtract from it)

_CELLS_AT_A_TIME = 2_000_000


@dataclass(frozen=True, eq=False)
class Atom(Result):
    """A function of one source, from which products are made."""

    source: int
    table: Floats


@dataclass(frozen=True, eq=False)
class Formula(Result):
    """For S scores: `intercepts` is (S,), each of `tables` is (S, slots), and `weights` is (S, products)."""

    scales: tuple[Scale, ...]
    intercepts: Floats
    tables: tuple[Floats, ...]
    atoms: tuple[Atom, ...]
    products: tuple[Product, ...]
    weights: Floats

    def scores(self, values: Values) -> Floats:
        """Shape (S, n)."""
        scores = np.empty((len(self.intercepts), len(values[0])))
        step = max(256, _CELLS_AT_A_TIME // (len(self.atoms) + 2 * len(values) + 4 * len(scores) + 128))
        for start in range(0, len(values[0]), step):
            rows = slice(start, start + step)
            scores[:, rows] = Scored(self, [column[rows] for column in values]).scores
        return scores

    def mixed(self, shares: Floats) -> "Formula":
        """The formula whose scores are `shares` (S', S) times these, without what they don't use."""
        weights = shares @ self.weights
        kept = np.flatnonzero(weights.any(axis=0))
        used = sorted({atom for place in kept for atom, _ in self.products[place]})
        numbers = {atom: number for number, atom in enumerate(used)}
        return Formula(
            scales=self.scales,
            intercepts=shares @ self.intercepts,
            tables=tuple(shares @ table for table in self.tables),
            atoms=tuple(self.atoms[atom] for atom in used),
            products=tuple(tuple((numbers[atom], shift) for atom, shift in self.products[place]) for place in kept),
            weights=np.ascontiguousarray(weights[:, kept]),
        )


class Scored:
    """A formula's scores on some rows, kept in parts so that changing one input is quick."""

    def __init__(self, formula: Formula, values: Values) -> None:
        self.formula = formula
        self.places = [scale.place(column) for scale, column in zip(formula.scales, values, strict=True)]
        self.atoms = [self.places[atom.source].look_up(atom.table) for atom in formula.atoms]
        self.scores = np.repeat(formula.intercepts[:, None], len(values[0]), axis=1)
        for places, table in zip(self.places, formula.tables, strict=True):
            self.scores += places.look_up(table)
        self.scores += self._products(self.atoms, list(range(len(formula.products))))

    def changed(self, sources: Sequence[int], versions: Sequence[Sequence[Places]]) -> Floats:
        """The scores (versions, S, n) when the rows lie at other places on the scales of `sources`."""
        formula = self.formula
        touched = {number for number, atom in enumerate(formula.atoms) if atom.source in sources}
        products = [place for place, factors in enumerate(formula.products) if any(a in touched for a, _ in factors)]

        def share(version: Sequence[Places]) -> Floats:
            places, atoms = dict(zip(sources, version, strict=True)), list(self.atoms)
            for number in touched:
                atoms[number] = places[formula.atoms[number].source].look_up(formula.atoms[number].table)
            return self._products(atoms, products) + sum(places[s].look_up(formula.tables[s]) for s in sources)

        rest = self.scores - share([self.places[source] for source in sources])
        return np.array([rest + share(version) for version in versions])

    def _products(self, atoms: Sequence[Floats], chosen: list[int]) -> Floats:
        total = np.zeros_like(self.scores)
        for start in range(0, len(chosen), 64):
            some = chosen[start : start + 64]
            features = np.array([multiply(atoms, self.formula.products[place]) for place in some])
            total += self.formula.weights[:, some] @ features
        return total


def multiply(atoms: Sequence[Floats] | NDArray[Any], product: Product) -> Floats:
    """A product's value in each row, from the atoms' values."""
    (first, shift), *others = product
    values = atoms[first] - shift
    for atom, shift in others:
        values *= atoms[atom] - shift if shift else atoms[atom]
    return values


def side_by_side(first: Formula, second: Formula) -> Formula:
    """The scores of both, which must be on the same scales."""
    weights = np.zeros(np.add(first.weights.shape, second.weights.shape))
    weights[: len(first.weights), : len(first.products)] = first.weights
    weights[len(first.weights) :, len(first.products) :] = second.weights
    renumbered = (tuple((atom + len(first.atoms), shift) for atom, shift in factors) for factors in second.products)
    return replace(
        first,
        intercepts=np.append(first.intercepts, second.intercepts),
        tables=tuple(np.vstack(pair) for pair in zip(first.tables, second.tables, strict=True)),
        atoms=first.atoms + second.atoms,
        products=(*first.products, *renumbered),
        weights=weights,
    )
