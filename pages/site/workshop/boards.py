"""A lesson's board with parts taken out, so that what gives the answer away is never sent."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.errors import DataError
from pages.ui import text
from pages.ui.charts import axes, words
from pages.ui.charts.marks import Layer
from pages.ui.charts.moving import Moving, Stops, at
from pages.ui.charts.plot import Columns, Plot, Series
from pages.ui.charts.words import Block, Bold, Small, Table, Words
from pages.ui.lesson import stage as staging
from pages.ui.lesson.board import Board
from pages.ui.lesson.lesson import DETAIL, Lesson, View
from pages.ui.links.link import Link
from pages.ui.links.settings import Slider

from .guesses import Stage


@dataclass(frozen=True, eq=False)
class Opened:
    """A lesson at some settings."""

    link: Link
    view: View[Any]
    scene: Any
    sliders: tuple[Slider, ...]

    @classmethod
    def at(cls, lesson: Lesson[Any], query: Mapping[str, str]) -> "Opened":
        link = Link(lesson, query)
        view = lesson.view(link)
        link.get(DETAIL)
        scene = lesson.build(link)
        return cls(link, view, scene, view.sliders(scene))

    @property
    def stops(self) -> Stops:
        return staging.stops(self.link, self.sliders)

    def board(self) -> Board:
        return self.view.board(self.scene)


@dataclass(frozen=True)
class Parts:
    """The parts of a lesson's board that a step uses."""

    charts: tuple[int, ...] = ()  # their numbers, from 1; none stands for all
    hide: tuple[str, ...] = ()  # while guessing: layers by name, and charts as “chart 2”
    paragraphs: tuple[int, ...] = ()  # their places in the reading


def staged(board: Board, stage: Stage, parts: Parts) -> Board:
    """As much of a board as a stage shows. Guessing has no words. The headline goes with the first chart."""
    plots = {place: plot for place, plot in enumerate(board.plots, 1) if place in parts.charts or not parts.charts}
    if stage is Stage.GUESS:
        left = [_without(plot, parts.hide) for place, plot in plots.items() if f"chart {place}" not in parts.hide]
        return Board("", tuple(map(_undescribed, left)), layout=board.layout)
    return replace(
        board,
        headline=board.headline if 1 in plots or not plots else "",
        plots=tuple(plot if stage is Stage.REVEAL else _undescribed(plot) for plot in plots.values()),
        reading=tuple(block for place, block in enumerate(board.reading) if place in parts.paragraphs),
    )


def quoting(states: Sequence[Opened], figures: Collection[str], parts: Parts) -> Parts:
    """With the paragraphs of the reading that it takes to show these figures, in one of the states or another."""
    boards = [frozen(opened.board(), opened.stops) for opened in states]
    headlines = (numbers_in(staged(board, Stage.REVEAL, parts).headline) for board in boards)
    missing, needed = set(figures).difference(*headlines), set()
    for board in boards:
        for place, block in enumerate(board.reading):
            if shown := missing & numbers_in(block):
                needed.add(place)
                missing -= shown
    return replace(parts, paragraphs=tuple(sorted(needed)))


def numbers_in(block: Block) -> set[str]:
    """As they are written in a block that holds still."""
    return set(re.findall(r"−?\d+(?:[.,]\d+)*(?:×10[⁻⁰¹²³⁴-⁹]+|%)?", words.joined(words.html([block]), ())))


def frozen(board: Board, stops: Stops) -> Board:
    """As it is at one stop of its sliders, with nothing left of the others."""
    return replace(
        board,
        headline=_words_at(board.headline, stops),
        plots=tuple(_plot_at(plot, stops) for plot in board.plots),
        reading=tuple(_block_at(block, stops) for block in board.reading),
    )


def check(board: Board, parts: Parts) -> None:
    numbers = range(1, len(board.plots) + 1)
    if any(number not in numbers for number in parts.charts):
        raise DataError(f"“charts” must list numbers of this scene's charts, from 1 to {len(numbers)}.")
    charts = [f"chart {number}" for number in numbers]
    layers = dict.fromkeys(layer.name for plot in board.plots for layer, _ in plot.drawn())
    if unknown := [name for name in parts.hide if name not in charts and name not in layers]:
        raise DataError(f"there is no “{unknown[0]}” to hide. This scene has {', '.join([*charts, *layers])}.")


def _without(plot: Plot, hide: Collection[str]) -> Plot:
    """A vertical axis with no title only lays marks out, so it closes in on those that are left."""
    kept = replace(plot, series={name: values for name, values in plot.series.items() if name not in hide})
    columns = [columns[name] for _, columns in kept.drawn() for name in ("y", "y2") if name in columns]
    if len(kept.series) == len(plot.series) or plot.y.title or plot.y.names or plot.y.hidden or not columns:
        return kept
    heights = (column.values if isinstance(column, Moving) else column for column in columns)
    return replace(kept, y=replace(axes.around("", *heights, margin=0.12), hidden=True))


def _undescribed(plot: Plot) -> Plot:
    """A chart's own description for screen readers often states its lesson, so it gets a neutral one."""
    shown = dict.fromkeys(label for layer, _ in plot.drawn() if (label := plot.label(layer)))
    about = " against ".join(axis.title for axis in (plot.y, plot.x) if axis.title)
    return replace(plot, chart=replace(plot.chart, alt=f"Chart of {about or 'the scene'}. {', '.join(shown)}"))


def _plot_at(plot: Plot, stops: Stops) -> Plot:
    return replace(plot, series={layer.name: _series_at(layer, columns, stops) for layer, columns in plot.drawn()})


def _series_at(layer: Layer, columns: Columns, stops: Stops) -> Series | None:
    """A mark that is hidden at this stop loses all its fields, since any of them may tell what is to come."""
    fields = dict(zip(columns, np.broadcast_arrays(*(at(values, stops) for values in columns.values())), strict=True))
    hidden = np.any([np.isnan(values) for values in fields.values() if values.dtype != object], axis=0)
    if hidden.all():
        return None
    if layer.mark.get("type") in ("line", "area"):  # which have a gap there
        return {name: values if name == "x" else np.where(hidden, np.nan, values) for name, values in fields.items()}
    return {name: values[~hidden] for name, values in fields.items()}


def _block_at(block: Block, stops: Stops) -> Block:
    if isinstance(block, Table):
        return Table(block.header, [[_words_at(cell, stops) for cell in row] for row in block.rows])
    return Small(_words_at(block.words, stops)) if isinstance(block, Small) else _words_at(block, stops)


def _words_at(pieces: Words, stops: Stops) -> Words:
    if not isinstance(pieces, tuple):
        return at(pieces, stops)
    return tuple(f"**{text.safe(p.words.at(stops))}**" if isinstance(p, Bold) else at(p, stops) for p in pieces)
