"""Guesses beside the truth, as HTML: a bar for each choice, or a dot for each number."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import numpy as np

from pages.ui.charts import axes
from pages.ui.links.settings import round_steps

from .guesses import Asked, Choices, Estimate

_COLUMNS = 30  # of dots, across an axis


def draw(asked: Asked, values: Sequence[float], own: float | None) -> str:
    """`values` are all the guesses, of which one may be the viewer's `own`."""
    return _bars(asked, values, own) if isinstance(asked, Choices) else _dots(asked, values, own)


def stacked(shares: np.ndarray) -> np.ndarray:
    """The height, from 1, of each dot in the pile at its place along an axis."""
    piles: Counter[int] = Counter()
    heights = []
    for column in np.round(shares * _COLUMNS).tolist():
        piles[column] += 1
        heights.append(piles[column])
    return np.array(heights, dtype=float)


def _bars(asked: Choices, values: Sequence[float], own: float | None) -> str:
    counts, rows = Counter(values), []
    for number, option in enumerate(asked.options, 1):
        share = counts[number] / max(len(values), 1)
        label = f"{'✓ ' if asked.is_right(number) else ''}{escape(option)}{' <i>(you)</i>' if number == own else ''}"
        rows.append(
            f'<li class="{"right" if asked.is_right(number) else "wrong"}" style="--share:{share:.1%}">'
            f"<span>{label}</span> <b>{counts[number]}</b></li>"
        )
    return f'<ul class="guess-bars" aria-label="How many chose each">{"".join(rows)}</ul>'


def _dots(asked: Estimate, values: Sequence[float], own: float | None) -> str:
    axis = axes.Axis("", *asked.ends) if asked.ends else _covering([*values, asked.answer])
    ordered = sorted(values, key=lambda value: value == own)  # one's own dot lies on top
    shares = axis.share(np.array(ordered))
    heights = stacked(shares.clip(0, 1))
    tallest = max(heights.max(), 5)
    dots = []
    for place, (share, height) in enumerate(zip(shares.tolist(), heights.tolist(), strict=True), 1):
        kinds = ["own"] * (own is not None and place == len(ordered)) + ["beyond"] * (not 0 <= share <= 1)
        left, bottom = min(max(share, 0), 1), (height - 1) / tallest
        dots.append(f'<u class="{" ".join(kinds)}" style="left:{left:.1%};bottom:{bottom:.1%}"></u>')
    first, truth, last = axis.share(asked.answer + asked.within * np.array([-1, 0, 1])).clip(0, 1)
    strip = f'<s style="left:{first:.1%};width:{last - first:.1%}"></s>'
    mark = f'<b style="left:{truth:.1%}"><span style="translate:-{truth:.0%}">Answer: {asked.shown_answer}</span></b>'
    right = sum(map(asked.is_right, values))
    summary = f"{right} of {len(values)} {'is' if right == 1 else 'are'} close enough: in the green strip."
    beyond = " A triangle lies beyond the axis." if (abs(shares - 0.5) > 0.5).any() else ""
    return (
        f'<div class="guess-dots" role="img" aria-label="Each guess as a dot">{strip}{"".join(dots)}{mark}</div>'
        f'<p class="guess-ends"><span>{asked.show(axis.low)}</span><span>{asked.show(axis.high)}</span></p>'
        + (f'<p class="small">{summary}{beyond}</p>' if len(values) > (own is not None) else "")
    )


def _covering(values: Sequence[float]) -> axes.Axis:
    wide = axes.around("", values)
    ticks = round_steps(wide.low, wide.high, most=6)
    return axes.Axis("", ticks[0], ticks[-1])
