"""The decision boundary beside the training and test errors, for every k."""

from collections.abc import Callable, Sequence

import numpy as np

from core import contours
from core.moons import Moons
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.charts.words import Block
from pages.ui.data.labelled import Labelled
from pages.ui.lesson import plots
from pages.ui.lesson.board import Board
from pages.ui.text import percent

from . import charts
from .scene import Errors, Scene, counts, errors, shares

_MOST_CORNERS = 900  # of one boundary. A more ragged one is traced on a coarser grid, to keep the slider quick


def board(scene: Scene) -> Board:
    data, found, ks = scene.data, errors(scene.data), counts(scene.data)
    reading: list[Block] = [
        f"**Nearest neighbours** predicts the class that most of the k nearest training points have; shading marks "
        f"{data.quoted(1)}. A small k follows every stray point, so it can **overfit**. A large k blurs the real "
        "shape, so it can **underfit**."
    ]
    if isinstance(data.truth, Moons):
        reading.append(
            "The dashed **Bayes boundary** is the best possible, known because the data are simulated. Even it is "
            f"wrong on {percent(data.truth.bayes_error)} of all new points, the **Bayes error rate**."
        )
    if scene.detail:
        reading.append(
            "**Leave-one-out** cross-validation lets the others vote on each training point, so it can choose k "
            f"without the test points. Of the slider's values it picks **k = {ks[found.best]}**, whose test error is "
            f"{percent(found.test[found.best])}."
        )
    return Board(
        said(_headline(data, k, *both) for k, *both in zip(ks, found.training, found.test, strict=True)),
        (regions(data, lambda X: shares(data, X, ks)), _errors(scene, found)),
        tuple(reading),
        ("Distances are on standardised inputs.", *remarks(data)),
    )


def thumbnail(scene: Scene) -> Plot:
    data = scene.data
    x, y, nodes = _grid(data, 50)
    boundary = contours.outline(x, y, shares(data, nodes, [scene.k]).reshape(len(x), -1), 0.5)
    return Plot(charts.REGIONS, *data.plane(), data.scatter() | {"boundary": tuple(boundary.T)})


def regions(data: Labelled, votes: Callable[[np.ndarray], np.ndarray], cells: int = 72) -> Plot:
    """`votes` gives the share for class 1 at some rows, with a column for each stop of the slider."""
    x, y, nodes = _grid(data, cells if len(data.train) <= 400 else 2 * cells // 3)
    boundaries = [_traced(x, y, column.reshape(len(x), -1)) for column in votes(nodes).T]
    corners = np.full((len(boundaries), max(2, *map(len, boundaries)), 2), np.nan)
    for stop, boundary in enumerate(boundaries):
        corners[stop, : len(boundary)] = boundary
    series = {"boundary": (each(corners[..., 0]), each(corners[..., 1])), "bayes": _bayes_boundary(data)}
    return Plot(charts.REGIONS, *data.plane(), data.scatter() | series, data.legend)


def error_axis(title: str, *rates: Sequence[float] | np.ndarray) -> axes.Axis:
    return axes.Axis(title, -0.01, min(1.0, max(0.1, 1.12 * float(np.concatenate(rates).max()))), format=".0%")


def bayes_level(data: Labelled) -> Series | None:
    return {"y": data.truth.bayes_error} if isinstance(data.truth, Moons) else None


def remarks(data: Labelled) -> tuple[str, ...]:
    repeated = len(np.unique(data.X[data.train], axis=0)) < len(data.train)
    return (
        "Some training rows have the same inputs. Of equally near rows, the earlier one votes." if repeated else "",
        f"With only {len(data.test)} test points, the test error is rough." if len(data.test) < 200 else "",
        plots.sampled(len(draw.some(data.train)), len(data.train)),
    )


def _headline(data: Labelled, k: int, training: float, test: float) -> str:
    everyone = " Every point votes, so one class wins everywhere." if k == len(data.train) else ""
    return (
        f"With k = {k}, the vote is wrong on **{percent(training)}** of the training points, and on "
        f"**{percent(test)}** of new test points.{everyone}"
    )


def _grid(data: Labelled, cells: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Its x, its y and all its nodes. It overlaps the chart's edges, so that an outline along its own is unseen."""
    x, y = (axis.value(np.linspace(-0.02, 1.02, cells)) for axis in data.plane())
    return x, y, np.stack(np.meshgrid(x, y, indexing="ij"), axis=-1).reshape(-1, 2)


def _traced(x: np.ndarray, y: np.ndarray, votes: np.ndarray) -> np.ndarray:
    boundary = contours.outline(x, y, votes, 0.5)
    if len(boundary) <= _MOST_CORNERS:
        return boundary
    kept = draw.some(np.arange(len(x)), 3 * len(x) // 4)
    return _traced(x[kept], y[kept], votes[np.ix_(kept, kept)])


@cached
def _bayes_boundary(data: Labelled) -> Series | None:
    if data.truth is None:
        return None
    x, y, nodes = _grid(data, 50)
    return tuple(contours.outline(x, y, data.truth.probability(nodes).reshape(len(x), -1), 0.5).T)


def _errors(scene: Scene, found: Errors) -> Plot:
    ks = counts(scene.data)
    series: dict[str, Series | None] = {
        "bayes": bayes_level(scene.data),
        "training": (ks, found.training),
        "test": (ks, found.test),
        "training_now": (each(ks), each(found.training)),
        "test_now": (each(ks), each(found.test)),
    }
    if scene.detail:
        series |= {"left_out": (ks[:-1], found.leave_one_out), "pick": (ks[found.best], found.leave_one_out.min())}
    x = axes.logarithmic("k (log scale)", 0.88, 1.15 * ks[-1])
    return Plot(charts.ERRORS, x, error_axis("Error rate", found.training, found.test), series)
