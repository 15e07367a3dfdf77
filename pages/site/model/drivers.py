"""The third answer: what each input does to the prediction, how sure that is, and which ones the model leans on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import study
from pages.ui import text
from pages.ui.charts import axes, marks
from pages.ui.charts.axes import Axis
from pages.ui.charts.plot import Plot

from . import charts
from .findings import Caution, Figure, Figures, Findings, Folded, Lead, Part, amount, cell, change, name, small

_MOST_INPUTS, _MOST_LEVELS, _IN_VIEW = 10, 6, 4
_LEAST_SHARE = 0.01  # of all importance, for an input to be a main one
_LARGE_GAIN = 0.2
_ACROSS = {"time of year": "Day of the year", "hour": "Hour of the day"}


def contrasts(model: study.Model, shown: Sequence[str]) -> list[Part]:
    """A sentence and a range for each input. Of classes, they are about the first in `shown`."""
    if _is_noise(model):
        return [
            Lead("Nothing that can be trusted drives it: a model that doesn't clearly beat guessing may be all noise.")
        ]
    if not (found := model.contrasts_for(shown[0]) if shown and model.contrasts else model.contrasts):
        return []
    sentences = [_sentence(model, contrast) for contrast in found]
    lead = sentences.pop(0) if found[0].is_clear else "No single input has a clear effect of its own."
    rest = sentences[_IN_VIEW:]
    return [
        Lead(lead),
        *([] if model.estimate.informative else [Caution("As it may be no better than guessing, this may be noise.")]),
        *sentences[:_IN_VIEW],
        *([Folded(text.count(len(rest), "more input"), tuple(rest))] if rest else []),
        small(
            "Each is the change in the mean prediction, with its 95% range, when the other inputs stay as they are. A "
            "number goes from its lower to its upper quartile. Inputs that go together get wide ranges, since the data "
            "can't tell which of them matters. All this describes the model, not causes."
        ),
    ]


def importance(found: Findings) -> list[Part]:
    model, ranked = found.study.model, found.study.importance
    if _is_noise(model) or not ranked[0].share:
        return []
    top = ranked[:_MOST_INPUTS]
    values = [entry.value for entry in top]
    x = axes.from_zero(f"Rise in {'log loss' if model.classes else 'RMSE'} when shuffled", values)
    captions = [f"{text.short(entry.input)}: {amount(entry.value, model.unit)}" for entry in top]
    bars = charts.rows(
        "The importance of each input",
        captions,
        charts.as_shares(x) if model.unit == "%" else x,
        {"model": charts.bars(values)},
    )
    meaning = small(
        "An input's permutation importance is the error that is added on held-out rows when its column is shuffled. "
        "Inputs that go together share it, so a near-copy of an input that matters can rank high.",
        f"These are the first {len(top)} of {len(ranked):,} inputs." if len(top) < len(ranked) else "",
    )
    return [Folded("How much the model leans on each input", (Figures((bars,)), meaning))]


def effects(model: study.Model, shown: Sequence[str], ranked: Sequence[study.Importance] = ()) -> list[Part]:
    """A chart of each main input's effect, for each class in `shown` or for the number.

    An input is left out if its effect is unclear and `ranked` gives it next to no importance.
    """
    clear = [contrast.input for contrast in model.contrasts if contrast.is_clear]
    minor = {entry.input for entry in ranked if entry.share < _LEAST_SHARE} - set(clear)
    main = [effect for effect in model.effects if effect.input not in minor]
    main.sort(key=lambda effect: clear.index(effect.input) if effect.input in clear else len(clear))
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


def _sentence(model: study.Model, contrast: study.Contrast) -> str:
    known = next(known for known in model.inputs if known.name == contrast.input)
    start, to = (_value(known, value) for value in (contrast.start, contrast.to))
    what = f"probability of {name(contrast.of_class)}" if contrast.of_class else f"predicted {name(model.target)}"
    step = f"With **{name(contrast.input)}** at {to} instead of {start}, the {what}"
    sign = -1 if contrast.is_clear and contrast.value < 0 else 1
    low, high = sorted((sign * contrast.low, sign * contrast.high))
    size, low_end, high_end = (text.safe(change(model, value)) for value in (sign * contrast.value, low, high))
    span = f"({low_end.removesuffix(' points')} to {high_end})"
    if contrast.is_clear:
        return f"{step} is **{size} {'higher' if sign > 0 else 'lower'}** {span}."
    return f"{step} shows no clear change: {size} {span}."


def _value(known: study.Input, value: float | str) -> str:
    if known.kind == "text" or value == "(missing)":
        return name(str(value), 30)
    if isinstance(value, str):
        return text.safe(value.replace("T", " "))
    exact = cell(value, known.unit)  # a year, say, reads best as it is
    return text.safe(exact if len(exact) <= 6 and not known.unit else amount(value, known.unit, _tenth_of_range(known)))


def _tenth_of_range(known: study.Input) -> float:
    return (float(known.high or 0) - float(known.low or 0)) / 10


def _is_noise(model: study.Model) -> bool:
    """A large gain on guessing that could still be chance, as on a short series, is worth a look. A small one isn't."""
    estimate = model.estimate
    return not estimate.informative and estimate.baseline - estimate.value <= _LARGE_GAIN * abs(estimate.baseline)


def _effect(model: study.Model, effect: study.Effect, heights: np.ndarray, scale: Axis) -> Figure:
    about = f"The effect of {effect.label}"
    if effect.part in ("text", "weekday"):
        most = len(heights) if effect.part == "weekday" else _MOST_LEVELS
        kept = effect.telling(most)
        span = scale.high - scale.low
        values = [text.percent(h) if model.classes else amount(h, model.unit, span) for h in heights[kept]]
        captions = [f"{text.short(str(effect.at[at]), 24)}: {value}" for at, value in zip(kept, values, strict=True)]
        title = text.short(effect.label, 26) + (f" ({len(kept)} of {len(heights)})" if len(kept) < len(heights) else "")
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
