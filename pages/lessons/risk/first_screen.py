"""Twenty outcomes and a miss for each, above the average fine of every guess."""

import numpy as np

from pages.ui.charts import axes
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.charts.words import Block, Table
from pages.ui.lesson.board import Board
from pages.ui.links.settings import round_steps
from pages.ui.text import number

from . import charts
from .scene import Scene

_DRAWN = 20


def board(scene: Scene) -> Board:
    guesses, noun = scene.guesses, "value" if scene.data else "wait"
    fines = _fines(scene, guesses)
    is_best = fines <= fines.min() * (1 + 1e-12)
    outcome = "the next value" if scene.data else "the wait for a bus"
    fine = "the square of" if scene.squared else "the size of"
    headlines = (
        f"You guess **{scene.slider.show(guess)}** for {outcome}, and are fined {fine} your miss: on average "
        f"**{number(average)}**. "
        + ("No guess here does better. Now change the fine." if best else "Can you pay less?")
        for guess, average, best in zip(guesses, fines, is_best, strict=True)
    )
    name, place = ("mean", scene.outcomes.mean) if scene.squared else ("median", scene.outcomes.quantile(0.5))
    meaning = f"the average of all {noun}s" if scene.squared else f"which splits the {noun}s in half"
    found = f"Under this fine the best guess is the **{name}**, {number(place)}, {meaning}."
    reading: list[Block] = [
        said(found if best else "" for best in is_best),
        "A fine for missing is called a **loss**, and its average is the **risk**. The best guess depends on the "
        f"fine: squaring makes a large miss very dear, so a few far-off {noun}s pull the best guess their way.",
    ]
    pictures = [_misses(scene, is_best)]
    if scene.detail:
        pictures.append(_distribution(scene))
        reading += [_both_fines(scene), f"Even the least risk isn't zero, because the {noun} itself varies."]
    typical = f"Twenty typical {noun}s are drawn, one to a row. The average fine is taken over all {noun}s."
    return Board(said(headlines), tuple(pictures), tuple(reading), (typical,))


def thumbnail(scene: Scene) -> Plot:
    outcomes, rows = _typical(scene), np.arange(_DRAWN)
    series: dict[str, Series] = {
        "misses": {"x": outcomes, "x2": scene.prediction, "y": rows, "y2": rows},
        "outcomes": (outcomes, rows),
        "guess": (scene.prediction,),
    }
    return Plot(charts.FINES, axes.around("", outcomes), axes.around("", rows), series)


def _typical(scene: Scene) -> np.ndarray:
    return np.array([scene.outcomes.quantile((place + 0.5) / _DRAWN) for place in range(_DRAWN)])


def _fines(scene: Scene, guesses: np.ndarray) -> np.ndarray:
    return scene.outcomes.squared_risk(guesses) if scene.squared else scene.outcomes.absolute_risk(guesses)


def _misses(scene: Scene, is_best: np.ndarray) -> Plot:
    """One chart, so that the guess is one line through both: the curve takes the lower half, the dots the upper."""
    guesses, outcomes = scene.guesses, _typical(scene)
    x = axes.around(scene.name, guesses, outcomes, margin=0.02)
    grid, fines = np.linspace(guesses[0], guesses[-1], 120), _fines(scene, guesses)
    span = float(np.ptp(fines)) or 1.0
    bottom, top = fines.min() - 0.15 * span, fines.max() + 0.1 * span
    ticks = tuple(tick for tick in round_steps(bottom, top, most=5) if max(bottom, 0) <= tick <= top)
    y = axes.Axis("", bottom, top + 1.2 * (top - bottom), ticks=ticks)
    rows = top + (top - bottom) * np.linspace(0.07, 1.05, _DRAWN)
    series: dict[str, Series] = {
        "misses": {"x": outcomes, "x2": each(guesses), "y": rows, "y2": rows},
        "outcomes": (outcomes, rows),
        "panel": {"x": x.low, "x2": x.high, "y": bottom, "y2": top},
        "risk": (grid, _fines(scene, grid)),
        "guess": (each(guesses),),
        "yours": (each(guesses), each(fines)),
        "found": {"x": each(np.where(is_best, guesses, np.nan)), "y": fines.min() + 0.35 * span, "text": "Lowest fine"},
    }
    return Plot(charts.FINES, x, y, series, {"outcomes": "Twenty typical values"} if scene.data else {})


def _distribution(scene: Scene) -> Plot:
    outcomes = scene.outcomes
    x = axes.around(scene.name, scene.guesses, outcomes.mean, margin=0.02)
    edges = x.grid(31 if scene.data else 121)
    density = outcomes.density(edges)
    series: dict[str, Series] = {
        "density": ((edges[:-1] + edges[1:]) / 2, 0, density),
        "mean": (outcomes.mean,),
        "median": (outcomes.quantile(0.5),),
        "guess": (each(scene.guesses),),
    }
    return Plot(charts.DISTRIBUTION, x, axes.from_zero("How often (density)", density, headroom=1.3), series)


def _both_fines(scene: Scene) -> Table:
    outcomes, figures = scene.outcomes, scene.figures
    rows = (
        (
            f"{loss.capitalize()} loss",
            said(map(number, risk(scene.guesses))),
            number(figures[f"least_{loss}_risk"]),
            f"the {best}, {number(figures[best])}",
        )
        for loss, risk, best in (
            ("absolute", outcomes.absolute_risk, "median"),
            ("squared", outcomes.squared_risk, "mean"),
        )
    )
    return Table(("Fine", "Your risk", "Least risk", "Reached at"), tuple(rows))
