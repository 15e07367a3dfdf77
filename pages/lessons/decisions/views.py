"""Deeper views of a rule: what it costs, where it decides what, and how it changes in use."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core import decision, regions
from core.errors import DataError
from pages.ui import text
from pages.ui.cache import cached
from pages.ui.charts import axes, draw
from pages.ui.data import classification, sources
from pages.ui.data.classification import Real, Simulated
from pages.ui.lesson import plots
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.links.settings import Number
from pages.ui.text import number, percent

from . import charts, threshold
from .scene import ZERO_ONE, Scene

THRESHOLDS = np.linspace(0, 1, 201)
_GRID = 70


def comparison(scene: Scene) -> dict[str, np.ndarray]:
    """The confusion table of each rule."""
    cases, rivals = scene.cases, scene.rivals
    tables = {"This rule": scene.table, "Threshold 0.5": rivals["half"]}
    if isinstance(cases, Real):
        best = cases.tally.best_accuracy_threshold
        tables[f"Best accuracy in hindsight, at {number(best)}"] = cases.tally.tables_at([best])[0]
    return tables | {f"Always {cases.names[1]}": rivals["always_yes"], f"Always {cases.names[0]}": rivals["always_no"]}


def score(scene: Scene) -> None:
    cases, loss, real = scene.cases, scene.loss, isinstance(scene.cases, Real)
    left, right = st.columns(2)
    with left:
        risks = decision.table_risk(cases.tally.tables_at(THRESHOLDS), loss)
        y = threshold.loss_axis(scene, "Mean loss per case", max(1 - cases.prevalence, 0.1))
        marks = {"half": (0.5,), "threshold": (threshold.thresholds(scene),)}
        draw.chart(charts.RISK, axes.Axis("Threshold", 0, 1), y, risk=(THRESHOLDS, risks), **marks)
        rules = comparison(scene).items()
        rows = (
            (text.safe(name), decision.table_risk(table, loss), percent(1 - decision.table_risk(table, ZERO_ONE)))
            for name, table in rules
        )
        draw.table(("Rule", "Mean loss", "Accuracy"), rows)
    with right:
        point, half = _rates(scene.table), _rates(scene.rivals["half"])
        costs_differ = scene.rule.kind != "indifferent"
        equal_cost = decision.equal_cost_line(loss, cases.prevalence, *point).T if costs_differ else np.empty((2, 0))
        x, y = axes.shares("False positive rate"), axes.shares("True positive rate")
        draw.chart(charts.ROC, x, y, roc=_roc(cases), equal_cost=tuple(equal_cost), rule=point, half=half)
        names = [text.safe(name) for name in cases.names]
        cells = ([f"{cell:,}" if real else percent(cell) for cell in row] for row in scene.table)
        draw.table(
            ("This rule", *(f"Decide {name}" for name in names)),
            ((f"Is {name}", *row) for name, row in zip(names, cells, strict=True)),
        )
    risk = number(scene.figures["risk"])
    if real:
        verdict = (
            f"This rule's mean loss is **{risk}**, "
            f"with standard error {number(decision.table_standard_error(scene.table, loss))}. "
            "Its threshold comes from the costs alone, so another may do better on these rows, "
            "by luck or through miscalibration."
        )
    else:
        verdict = f"No threshold beats this rule's **{risk}**, the Bayes risk."
    draw.reading(
        f"{verdict} The ROC curve shows every threshold's two rates (area {number(cases.tally.auc)}); all points on "
        "the dashed line cost the same as this rule."
    )


def plane(link: Link, scene: Scene) -> None:
    cases = scene.cases
    if isinstance(cases, Real) and len(cases.design.names) > 2:
        raise DataError(
            f"Regions can be drawn for one or two inputs, and this model has {len(cases.design.names)} once encoded. "
            "Choose two number columns as the inputs."
        )
    x, y, p, X, labels = _plane(cases, link.get(sources.SEED) if isinstance(cases, Simulated) else 0)
    parts = regions.on_grid(x.grid(_GRID), y.grid(_GRID), p, scene.loss)
    shapes = {"no_region": parts.negative, "yes_region": parts.positive, "boundary": parts.boundary}
    draw.chart(
        charts.REGIONS,
        x,
        y,
        threshold.names(scene),
        no_rows=tuple(X[labels == 0].T),
        yes_rows=tuple(X[labels == 1].T),
        **{name: dict(zip(("x", "y", "x2", "y2"), rows.T, strict=True)) for name, rows in shapes.items()},
    )
    moves = " Along the boundary both decisions cost the same. It moves with the costs, while the model stays put."
    draw.reading(threshold.in_words(scene) + (moves if threshold.thresholds(scene) else ""))
    if isinstance(cases, Real):
        draw.remarks(
            "The regions are those of the model fitted to all rows.", plots.sampled(len(X), len(cases.design.y))
        )
    else:
        draw.remarks("The same two classes, the same distance apart, measured on two inputs.")


def in_use(link: Link, scene: Scene) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        _prevalence(link, scene)
    with right:
        _refer(link, scene)


def _prevalence(link: Link, scene: Scene) -> None:
    cases, loss = scene.cases, scene.loss
    setting = Number("prev", "Share of positives where the rule will be used", 0.05, 0.001, 0.999, 0.01, snap=False)
    controls.field(link, setting)
    new = link.get(setting)
    adjusted = decision.loss_for_prevalence(loss, cases.learned_prevalence, new)
    kept, moved = (
        decision.table_risk(decision.reweight(table, new), loss) for table in (scene.table, cases.tally.table(adjusted))
    )
    there = replace(scene, rule=decision.rule(adjusted))
    draw.chart(
        charts.RISK,
        axes.Axis("Threshold on the model's probability", 0, 1),
        threshold.loss_axis(scene, "Mean loss per case, in use", max(1 - new, 0.1) / 1.5),
        {"half": "Old threshold", "threshold": "New threshold"},
        risk=(THRESHOLDS, decision.table_risk(decision.reweight(cases.tally.tables_at(THRESHOLDS), new), loss)),
        half=(threshold.thresholds(scene),),
        threshold=(threshold.thresholds(there),),
    )
    change = "One decision wins whatever the share, so nothing changes"
    if threshold.thresholds(scene) and threshold.thresholds(there):
        change = (
            f"Bayes' rule turns the threshold of {number(threshold.thresholds(scene)[0])} on its probabilities into "
            f"**{number(threshold.thresholds(there)[0])}**"
        )
    draw.reading(
        f"The probabilities come from data with {percent(cases.learned_prevalence)} positives, and will meet "
        f"{percent(new)}. {change}: the mean loss there is "
        f"{number(kept)} with the old rule and **{number(moved)}** with the new."
    )
    draw.remarks(
        "This assumes that only the mix of classes changes, not what each class looks like, "
        "and that the probabilities are calibrated."
    )


def _refer(link: Link, scene: Scene) -> None:
    cases, loss = scene.cases, scene.loss
    setting = Number("refer", "Cost of referring a case to a person", 0.3, -1e9, 1e9, 0.05, snap=False)
    controls.field(link, setting)
    cost = link.get(setting)
    referral, y = decision.referral(loss, cost), threshold.loss_axis(scene, "")
    band = [] if referral.low is None or referral.high is None else [referral.low, referral.high]
    box = {"x": band[:1], "x2": band[1:], "y": y.low, "y2": y.high}
    threshold.expected_loss_chart(
        scene, refer={"y": cost}, referred=box, threshold=(band or threshold.thresholds(scene),)
    )
    if not band:
        draw.reading(
            f"At {text.brief(cost)} a case, **referring never pays**: one of the two decisions is always as cheap."
        )
        return
    outcome = (
        referral.outcome(cases.y, cases.p)
        if isinstance(cases, Real)
        else regions.referral_outcome(cases.tally, loss, cost)
    )
    draw.reading(
        f"A third action adds a flat line, and the lowest line still wins. Refer when the probability is between "
        f"**{number(band[0])}** and **{number(band[1])}**. That is {percent(outcome.referred)} of cases, and the mean "
        f"loss goes from {number(scene.figures['risk'])} to **{number(outcome.risk)}**."
    )


def _rates(table: np.ndarray) -> tuple[float, float]:
    false_positive, true_positive = table[:, 1] / table.sum(axis=1)
    return false_positive, true_positive


@cached
def _roc(cases: Simulated | Real) -> tuple[np.ndarray, np.ndarray]:
    if isinstance(cases, Real):
        kept = draw.some(np.arange(len(cases.tally.thresholds)), 2_000)[::-1]
        return cases.tally.false_positive_rate[kept], cases.tally.true_positive_rate[kept]
    tables = cases.tally.tables_at(np.r_[1, 1 / (1 + np.exp(np.linspace(-30, 30, 600))), 0])
    false_positive, true_positive = (tables[:, :, 1] / tables.sum(axis=2)).T
    return false_positive, true_positive


@cached
def _plane(cases: Simulated | Real, seed: int) -> tuple[axes.Axis, axes.Axis, np.ndarray, np.ndarray, np.ndarray]:
    """Axes, probabilities on a grid over them, and points to draw with their classes."""
    if isinstance(cases, Simulated):
        population, titles = replace(cases.tally, inputs=2), ["First input", "Second input"]
        X, labels = population.draw(300, sources.rng(seed))
    else:
        rows, titles = draw.some(np.arange(len(cases.design.y))), list(cases.design.names)
        X, labels = cases.design.X[rows], cases.design.y[rows].astype(int)
    width = len(titles)
    if width == 1:
        X = np.column_stack([X, labels + sources.rng(seed).uniform(-0.35, 0.35, len(X))])
    x = axes.around(titles[0], X[:, 0], margin=0.05 * (width - 1))  # a lone probability must stay within 0 and 1
    y = axes.around(titles[1], X[:, 1]) if width == 2 else axes.categories("Negative", "Positive")
    grid = np.stack(np.meshgrid(x.grid(_GRID), y.grid(_GRID), indexing="ij"), axis=-1).reshape(-1, 2)[:, :width]
    p = population.probability(grid) if isinstance(cases, Simulated) else classification.probabilities(cases, grid)
    return x, y, np.clip(p, 0, 1).reshape(_GRID, _GRID), X, labels
