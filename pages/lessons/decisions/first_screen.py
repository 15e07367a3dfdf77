"""A hundred cases along their probability, with the wrong decisions ringed and billed, beside the cost curve."""

from dataclasses import replace

import numpy as np

from core import decision, scoring
from pages.ui.cache import cached
from pages.ui.charts import axes
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.charts.words import Block
from pages.ui.data import sources
from pages.ui.data.classification import Real, Simulated
from pages.ui.lesson.board import Board
from pages.ui.text import brief, number, percent

from . import boundary, charts, costs, expected, wording
from .scene import Policy, Scene, accuracy

_CASES = 100
_HEIGHT = axes.Axis("", 0, 1, hidden=True)
_BANDS = np.array([[0.12, 0.44], [0.57, 0.8]])  # the heights between which each class is spread
_GOLDEN = 0.618034  # its multiples keep neighbours far apart in height


def board(scene: Scene) -> Board:
    data, policies = scene.data, scene.policies
    y, p = _drawn(data)
    decided = np.array([decision.decide(p, policy.loss) for policy in policies])
    headlines = (
        f"{wording.rule(data, policy)} That costs **{number(policy.risk)}** per case {wording.everyone(data)}."
        for policy in policies
    )
    bills = (_bill(decision.confusion(y, row), policy) for row, policy in zip(decided, policies, strict=True))
    reading: list[Block] = [
        (_introduction(data, len(y)), said(bills)),
        said(_against_half(scene, policy) for policy in policies),
        said(_balance(data, policy) for policy in policies),
        *wording.counts(scene),
    ]
    plots = _cases(scene, decided), replace(costs.against_half(scene), title=wording.everyone(data).capitalize())
    if scene.detail:
        reading.insert(0, expected.explanation(scene))
    return Board(
        said(headlines),
        (*plots, *(expected.detail(scene) if scene.detail else ())),
        tuple(reading),
        ("A negative cost is a gain.", *(data.notes if isinstance(data, Real) else ())),
    )


def thumbnail(scene: Scene) -> Plot:
    (y, p), threshold = _drawn(scene.data), scene.policy.threshold
    wrong, heights = decision.decide(p, scene.policy.loss) != y, _heights(y)
    series = {**_dots(y, p), "errors": (p[wrong], heights[wrong]), "threshold": (threshold,)}
    return Plot(charts.CASES, wording.probability_axis(scene.data), replace(_HEIGHT, low=0.05, high=0.87), series)


def _cases(scene: Scene, decided: np.ndarray) -> Plot:
    data, policies, (y, p) = scene.data, scene.policies, _drawn(scene.data)
    x, names = wording.roomy(wording.probability_axis(data)), wording.layer_names(data)
    thresholds = costs.thresholds_of(policies)
    spans = costs.spans(policies, thresholds, x)
    series: dict[str, Series] = {
        **_dots(y, p),
        **costs.regions(spans, _HEIGHT),
        "errors": (each(np.where(decided != y, p, np.nan)), _heights(y)),
        "threshold": (each(thresholds),),
        "threshold_name": {"x": each(thresholds), "y": 0.505, "text": said(map(_threshold_name, policies))},
        "bills": _bills(policies, [decision.confusion(y, row) for row in decided], x),
    }
    for side, span in zip(("no", "yes"), spans, strict=True):
        widths = span[:, 1] - span[:, 0]
        fitting = (names[side] if width > 0.38 else names[side].removeprefix("Decide ") for width in widths)
        middle = np.where(widths > 0.17, span.mean(axis=1), np.nan)
        series[f"{side}_name"] = {"x": each(middle), "y": 0.96, "text": said(fitting)}
    return Plot(charts.CASES, x, _HEIGHT, series, names)


def _dots(y: np.ndarray, p: np.ndarray) -> dict[str, Series]:
    heights = _heights(y)
    return {"negatives": (p[y == 0], heights[y == 0]), "positives": (p[y == 1], heights[y == 1])}


def _heights(y: np.ndarray) -> np.ndarray:
    low, high = _BANDS[y].T
    return low + (high - low) * (np.arange(len(y)) * _GOLDEN % 1)


def _threshold_name(policy: Policy) -> str:
    return f"Threshold {wording.level(policy.threshold)}" if policy.has_threshold else ""


def _bills(policies: list[Policy], tables: list[np.ndarray], x: axes.Axis) -> Series:
    """Each is written on the side where its errors are."""
    places = [(x.high, x.low) if policy.rule.kind == "below" else (x.low, x.high) for policy in policies]
    sums = [
        [
            f"{count} {noun} × {brief(cost)} = {brief(count * cost)}"
            for count, noun, cost in (
                (table[1, 0], "miss" if table[1, 0] == 1 else "misses", policy.loss[1, 0]),
                (table[0, 1], "false alarm" if table[0, 1] == 1 else "false alarms", policy.loss[0, 1]),
            )
        ]
        for policy, table in zip(policies, tables, strict=True)
    ]
    return {"x": each(places), "y": [0.87, 0.05], "text": said(sums)}


def _introduction(data: Simulated | Real, drawn: int) -> str:
    negative, positive = wording.quoted(data)
    whole = f"the {len(data.y):,} scored rows" if isinstance(data, Real) else "the population"
    which = "Each mark is a scored row" if isinstance(data, Real) and drawn == len(data.y) else ""
    story = "Think of patients, and a test that gives each one's probability of being ill, or “positive”. "
    return (story if isinstance(data, Simulated) else "") + (
        f"{which or f'The marks are {drawn} cases, picked to mirror {whole}'}. A **false alarm** is {negative} taken "
        f"for {positive}, and a **miss** is the reverse. "
    )


def _bill(table: np.ndarray, policy: Policy) -> str:
    total, cases = (table * policy.loss).sum(), table.sum()
    included = ", right decisions included" if policy.loss.diagonal().any() else ""
    return f"The bill for these {cases} is {brief(total, 6)}{included}, or {brief(total / cases)} each."


def _against_half(scene: Scene, policy: Policy) -> str:
    data, half = scene.data, scene.rivals["half"]
    if policy.rule.kind == "above" and policy.threshold == 0.5:
        return "A threshold of 50% suits mistakes that cost the same. **Make a miss dearer: which way will it move?**"
    sentence = (
        f"Deciding {wording.quoted(data)[1]} from 50% up, whatever the costs, would cost "
        f"**{number(decision.table_risk(half, policy.loss))}** per case {wording.everyone(data)}, and be right "
        f"{percent(accuracy(half))} of the time. Your rule costs {number(policy.risk)}, and is right "
        f"{percent(accuracy(policy.table))} of the time."
    )
    if isinstance(data, Simulated):
        return sentence
    rules = decision.decide(data.p, policy.loss), decision.decide(data.p, [[0, 1], [1, 0]])
    return f"{sentence} {wording.chance(scoring.difference(data.y, *rules, policy.loss))}"


def _balance(data: Simulated | Real, policy: Policy) -> str:
    if not policy.has_threshold:
        return ""
    (tn, fp), (fn, tp) = policy.loss
    return (
        f"The **boundary** is where both decisions cost the same on average: p × {brief(fn - tp)} = (1 − p) × "
        f"{brief(fp - tn)}, so the probability p is {brief(fp - tn)} ÷ {brief(fp - tn + fn - tp)} = "
        f"{wording.level(policy.threshold)}. " + boundary.equation(data, policy)
    )


@cached
def _drawn(data: Simulated | Real) -> tuple[np.ndarray, np.ndarray]:
    """The classes and probabilities of the cases that are drawn."""
    rng = sources.rng(data.seed, sources.DRAWING)
    if isinstance(data, Simulated):
        return scoring.typical_cases(data.tally, _CASES, rng)
    rows = scoring.typical_rows(data.y, data.p, _CASES, rng)
    return data.y[rows].astype(int), data.p[rows]
