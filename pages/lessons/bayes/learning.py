"""What the data teach: the two weights of a line, and the degree."""

import math

import numpy as np

from core import bayes, features, updating
from pages.ui import text
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.data import sources
from pages.ui.data.regression import Data
from pages.ui.lesson import plots
from pages.ui.lesson.board import Board
from pages.ui.lesson.penalised import MAX_DEGREE, Model
from pages.ui.links.link import Link
from pages.ui.text import number

from . import canvas, charts, first_screen
from . import scene as scenes
from .scene import Beliefs, Scene

_LINES = 20
_WORK = 4e9  # multiplications that the evidence may spend on one degree


def update(scene: Scene) -> Board:
    data, beliefs = scene.data, _line_beliefs(scene)
    scaling, centre = features.standardizer(data.x[data.train]), float(data.y[data.train].mean())
    x, y = scaling.transform(data.x[data.train])[:, 0], data.y[data.train] - centre
    outlines = [updating.line_outlines(x[:count], y[:count], **beliefs.arguments) for count in scene.counts]
    nothing = np.full_like(outlines[0].prior, np.nan)
    shapes: dict[str, Series] = {
        "prior": tuple(outlines[0].prior.T),
        "likelihood": _moving([now.likelihood if len(now.likelihood) else nothing for now in outlines]),
        "posterior": _moving([now.posterior for now in outlines]),
        "mode": _moving([now.mean for now in outlines]),
    }
    reach = 3 * max(beliefs.sigma_w, data.y.std() / 2)
    weights = Plot(charts.WEIGHT_SPACE, axes.Axis("Height", -reach, reach), axes.Axis("Slope", -reach, reach), shapes)

    x_axis, y_axis = plots.plane(data)
    ends = scaling.transform(x_axis.grid(2))
    posteriors = bayes.posterior_sequence(x, y, scene.counts, **beliefs.arguments, penalize_intercept=True)
    lines = [centre + belief.sample_curves(ends, _LINES, data.rng(sources.EXPERIMENTS)).T for belief in posteriors]
    drawn = {"samples": draw.family(x_axis.grid(2), each(lines)), "training": canvas.arriving(scene)}
    borrowed = " They are the standard form's, since the textbook form's are in other units." * _borrows(scene)
    return Board(
        said(
            f"After **{text.count(count, 'point')}**, a straight line's slope is believed to be "
            f"**{number(now.mean[1])}**, give or take **{number(now.sd[1])}**. Each new point rules out more lines."
            for count, now in zip(scene.counts, outlines, strict=True)
        ),
        (Plot(charts.LINES, x_axis, y_axis, drawn), weights),
        (
            "This tab fits a straight line, so that there are only two weights to draw. The **prior** rings the lines "
            f"that were plausible beforehand: slope 0, give or take {number(beliefs.sigma_w)}. The **likelihood** "
            "rings those that explain the points, and the **posterior**, their product, those that are plausible now.",
        ),
        (
            f"Each ring is where its function falls to 1/20 of its peak. The slope is per standard deviation of "
            f"{data.design.names[0]}, and the height is measured from the mean of {data.target}. The line takes the "
            f"noise σ = {number(beliefs.sigma)} and the prior's σ_w as given.{borrowed}",
            canvas.sampled(scene) if data.is_curve else "",
        ),
        layout="even",
    )


def beside(link: Link, scene: Scene) -> None:
    if not _borrows(scene):
        first_screen.beliefs(link, scene)


def evidence(scene: Scene) -> Board:
    data, model = scene.data, scene.beliefs.model
    logs = _evidence_by_degree(data, model.textbook)
    degrees, best = np.arange(1, len(logs) + 1), int(logs.argmax()) + 1
    x, y = axes.counting("Degree", 1, MAX_DEGREE), axes.around("Log evidence", logs, margin=0.15)
    series: dict[str, Series] = {"best": (best, logs.max()), "chosen": (model.degree,)}
    series["evidence"] = series["each"] = degrees, logs
    close = [str(degree) for degree in degrees[logs > logs.max() - 1] if degree != best]
    return Board(
        f"The **evidence** is how probable a model made the data before it saw them. On all {len(data.train):,} "
        f"training points it is highest at **degree {best}**.",
        (Plot(charts.EVIDENCE, x, y, series),),
        (
            "A flexible model spreads its bets over more data sets, so it pays for weights that it doesn't need. No "
            "points were held out to find this degree."
            + (f" Nearly as high, within 1 on this scale: degree {', '.join(close)}." if close else ""),
        ),
        (
            "Each degree has the noise and the prior that suit it best.",
            f"Degrees above {len(logs)} would take too long on this table." if len(logs) < MAX_DEGREE else "",
        ),
    )


def _moving(by_stop: list[np.ndarray]) -> Series:
    pairs = np.array(by_stop)
    return each(pairs[..., 0]), each(pairs[..., 1])


def _borrows(scene: Scene) -> bool:
    """A prior for raw powers of a real input says nothing about a standardised slope."""
    return scene.beliefs.model.textbook and scene.data.population is None


def _line_beliefs(scene: Scene) -> Beliefs:
    if not _borrows(scene):
        return scene.beliefs
    model = Model(scene.beliefs.model.degree, textbook=False)
    best = scenes.evidence(scene.data, model)
    return Beliefs(model, math.sqrt(best.noise_variance), math.sqrt(best.prior_variance))


@cached
def _evidence_by_degree(data: Data, textbook: bool) -> np.ndarray:
    rows, width = len(data.y), len(data.design.names)
    widest = min(features.MAX_FEATURES, features.MAX_CELLS / rows / 8, (_WORK / rows) ** 0.5)
    degrees = range(1, int(np.clip(widest // width, 1, MAX_DEGREE)) + 1)
    return np.array([scenes.evidence(data, Model(degree, textbook)).log_evidence for degree in degrees])
