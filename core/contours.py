"""Contour lines of values on a grid, as closed loops that can be drawn or filled in one stroke."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Flags, Floats, Ints, finite, matrix, vector
from .errors import DataError

__all__ = ["outline"]


def outline(x: ArrayLike, y: ArrayLike, values: ArrayLike, level: float) -> Floats:
    """The outline, (m, 2), of the region where `values` (a, b) exceed `level`, over the ascending x (a,) and y (b,).

    Each loop ends where it began, and is followed by a row of NaN. Loops keep the region on their left, so a hole runs
    the other way round. Where the region reaches the grid's edge, its loop follows that edge.
    """
    x, y, heights = vector(x, "x"), vector(y, "y"), matrix(values, "values") - finite(level, "The level")
    if heights.shape != (len(x), len(y)):
        raise DataError("Give one value for each pair of x and y.")
    # A border of no width that lies outside the region closes every loop.
    x, y, heights = np.pad(x, 1, "edge"), np.pad(y, 1, "edge"), np.pad(heights, 1, constant_values=-1)
    following = _following_edges(heights > 0)
    loops = []
    while following:
        edges = [next(iter(following))]
        while edges[-1] in following:
            edges.append(following.pop(edges[-1]))
        loops += [_without_straight_runs(_crossings(x, y, heights, np.array(edges))), np.full((1, 2), np.nan)]
    return np.vstack(loops) if loops else np.empty((0, 2))


def _following_edges(inside: Flags) -> dict[int, int]:
    """For each grid edge that the outline crosses, the one that it crosses next (marching squares).

    The edge from node number i to the next x is numbered 2i, and the edge to the next y is 2i + 1.
    """
    corners = np.stack([inside[:-1, :-1], inside[1:, :-1], inside[1:, 1:], inside[:-1, 1:]], axis=-1)  # anticlockwise
    ahead = np.roll(corners, -1, axis=-1)
    column, row, leaving = np.nonzero(corners & ~ahead)
    sides = (leaving[:, None] + np.arange(1, 4)) % 4
    enters = (~corners & ahead)[column[:, None], row[:, None], sides]
    entering = sides[np.arange(len(sides)), enters.argmax(axis=1)]
    first, offsets = 2 * (column * inside.shape[1] + row), np.array([0, 2 * inside.shape[1] + 1, 2, 1])
    return dict(zip((first + offsets[leaving]).tolist(), (first + offsets[entering]).tolist(), strict=True))


def _crossings(x: Floats, y: Floats, heights: Floats, edges: Ints) -> Floats:
    """Where the heights pass 0 on each edge, taking them as linear along it."""
    node, upwards = np.divmod(edges, 2)
    column, row = np.divmod(node, len(y))
    next_column, next_row = column + 1 - upwards, row + upwards
    along = heights[column, row] / (heights[column, row] - heights[next_column, next_row])
    return np.column_stack([x[column] + along * (x[next_column] - x[column]), y[row] + along * (y[next_row] - y[row])])


def _without_straight_runs(loop: Floats) -> Floats:
    """Drops the points inside a level or upright stretch, which add nothing to the drawing."""
    loop = loop[np.r_[True, (loop[1:] != loop[:-1]).any(axis=1)]]
    needless = ((loop[:-2] == loop[1:-1]) & (loop[1:-1] == loop[2:])).any(axis=1)
    return np.delete(loop, 1 + np.flatnonzero(needless), axis=0)
