"""The third answer: which inputs the model leans on, and what each does to its prediction."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import study
from pages.ui import text
from pages.ui.charts import axes, marks
from pages.ui.charts.axes import Axis
from pages.ui.charts.plot import Plot

from . import charts
from .findings import Caution, Figure, Figures, Findings, Lead, Part, amount, name, small

_MOST_INPUTS, _MOST_LEVELS = 10, 6
_LEAST_SHARE = 0.01  # of all importance, for an input to be a main one
_LARGE_GAIN = 0.2
_ACROSS = {"time of year": "Day of the year", "hour": "Hour of the day"}


def importance(found: Findings) -> list[Part]:
    model, ranked = found.study.model, found.study.importance
    if _is_noise(model) or not ranked[0].share:
        return [Lead("Nothing that can be trusted: a model that doesn't clearly beat guessing may be all noise.")]
    top = ranked[:_MOST_INPUTS]
    main = [f"**{name(entry.input)}**" for entry in top[:3] if entry.share >= 0.05 or entry is top[0]]
    values = [entry.value for entry in top]
    x = axes.from_zero(f"Rise in {'log loss' if model.classes else 'the typical miss'} when shuffled", values)
    captions = [f"{text.short(entry.input)}: {amount(entry.value, model.unit)}" for entry in top]
    bars = charts.rows(
        "The importance of each input",
        captions,
        charts.as_shares(x) if model.unit == "%" else x,
        {"model": charts.bars(values)},
    )
    return [
        Lead(f"The model leans most on {main[0]}{', then ' if main[1:] else ''}{' and '.join(main[1:])}."),
        *([] if model.estimate.informative else [Caution("As it may be no better than guessing, this may be noise.")]),
        Figures((bars,)),
        small(
            "An input's importance is the error that is added on held-out rows when its column is shuffled. It "
            "describes the model, not a cause, and inputs that go together share it.",
            f"These are the first {len(top)} of {len(ranked):,} inputs." if len(top) < len(ranked) else "",
        ),
    ]


def effects(model: study.Model, shown: Sequence[str], ranked: Sequence[study.Importance] = ()) -> list[Part]:
    """For each class in `shown`, or for the number. Without `ranked`, all the effects that the model has kept."""
    minor = {entry.input for entry in ranked if entry.share < _LEAST_SHARE}
    main = [effect for effect in model.effects if effect.input not in minor]
    if _is_noise(model) or not main:
        return []
    parts: list[Part] = []
    for label in shown or [""]:
        heights = [effect.predicted[:, model.classes.index(label)] if label else effect.predicted for effect in main]
        scale = axes.around(f"P({text.short(label, 22)})" if label else text.short(model.target, 26), *heights)
        if label:
            scale = replace(scale, low=max(scale.low, -0.02), high=min(scale.high, 1.02))
        scale = charts.as_shares(scale) if label or model.unit == "%" else scale
        what = f"probability of {name(label)}" if label else f"prediction of {name(model.target)}"
        parts += [
            f"The average {what} as one input changes and the others stay as they are, all on one scale:",
            Figures(tuple(_effect(model, effect, own, scale) for effect, own in zip(main, heights, strict=True))),
        ]
    return [*parts, small("A curve's dots lie closest where the data are. Beyond its ends the model has seen nothing.")]


def _is_noise(model: study.Model) -> bool:
    """A large gain on guessing that could still be chance, as on a short series, is worth a look. A small one isn't."""
    estimate = model.estimate
    return not estimate.informative and estimate.baseline - estimate.value <= _LARGE_GAIN * abs(estimate.baseline)


def _effect(model: study.Model, effect: study.Effect, heights: np.ndarray, scale: Axis) -> Figure:
    about = f"The effect of {effect.label}"
    if effect.part in ("text", "weekday"):
        most = len(heights) if effect.part == "weekday" else _MOST_LEVELS
        kept = np.sort(np.argsort(-effect.shares, kind="stable")[:most])
        span = scale.high - scale.low
        values = [text.percent(h) if model.classes else amount(h, model.unit, span) for h in heights[kept]]
        captions = [f"{text.short(str(effect.at[at]), 24)}: {value}" for at, value in zip(kept, values, strict=True)]
        title = text.short(effect.label, 26) + (" (commonest)" if len(kept) < len(heights) else "")
        places = -np.arange(len(kept))
        tracks = {"x": scale.low, "x2": scale.high, "y": places, "y2": places}
        figure = charts.rows(about, captions, scale, {"track": tracks, "level": (heights[kept], places)}, title)
        return replace(figure, height=max(figure.height, 260))
    if effect.part == "date":
        at, x = _dated(effect)
    else:
        unit = next(known.unit for known in model.inputs if known.name == effect.input)
        at = np.array(effect.at, dtype=float)
        x = axes.around(_ACROSS.get(effect.part, effect.input), at, margin=0.02)
        x = charts.as_shares(x) if unit == "%" else x
    series = {"effect": (at, heights), "knots": (at, heights)}
    return Figure(Plot(marks.chart(about, *charts.EFFECT), x, scale, series, title=text.short(effect.label, 34)), 260)


def _dated(effect: study.Effect) -> tuple[np.ndarray, Axis]:
    """Places from 0 to 2, on an axis that names the first, the middle and the last moment."""
    moments = np.array(effect.at, dtype="datetime64[s]")
    span = moments[-1] - moments[0]
    named = moments[0] + span * np.arange(3) // 2
    days = span / np.timedelta64(1, "D")
    names = [str(day) for day in named.astype("datetime64[M]" if days > 1500 else "datetime64[D]")]
    if days < 3:
        names = [str(moment)[5:16].replace("T", " ") for moment in named]
    return 2 * ((moments - moments[0]) / span), Axis(effect.input, 0, 2, ticks=(0, 1, 2), names=tuple(names))
