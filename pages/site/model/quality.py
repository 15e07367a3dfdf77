"""The first two answers: how good the model is, and what was chosen."""

import numpy as np

from core import study
from pages.ui import text
from pages.ui.charts import axes

from . import charts
from .findings import Caution, Figures, Findings, Lead, Part, amount, error, name, small
from .setup import Setup

_UNHEEDED = {
    "group": "Rows with the same {} were both learned from and scored, so for a new one the error may be larger. "
    "To judge that, name it as the group column.",
    "time": "Later rows by {} helped to predict earlier ones, so a forecast may miss by more. "
    "To judge one, name it as the time column.",
}
_GUESSES = {
    "RMSE": "always guessing the average",
    "error rate": "always deciding the commonest class",
    "mean loss": "the cheapest decision made for everyone",
}


def how_good(model: study.Model, setup: Setup | None) -> list[Part]:
    """`setup` is None for a saved model."""
    estimate, verdict = model.estimate, _verdict(model.estimate)
    value, baseline, low, high = (
        text.safe(error(model, number)) for number in (estimate.value, estimate.baseline, estimate.low, estimate.high)
    )
    claim = {
        "RMSE": f"predictions of {name(model.target)} typically miss by **{value}**",
        "error rate": f"**{value}** of the decisions on {name(model.target)} are wrong",
        "mean loss": f"the decisions on {name(model.target)} cost **{value}** per case on average",
    }[estimate.measure]
    rivals = f"**{baseline}** for {_GUESSES[estimate.measure]}"
    if estimate.last_value is not None:
        rivals += f" and **{text.safe(error(model, estimate.last_value))}** for repeating the last known value"
    hints = setup.suggestions if setup else ()
    return [
        *([Caution(verdict)] if verdict else []),
        Lead(f"{_judged_on(setup)}, {claim}, against {rivals}."),
        *(Caution(text.safe(warning)) for warning in model.warnings),
        *(Caution(_UNHEEDED[hint.role].format(name(hint.column))) for hint in hints),
        _against_guessing(model),
        f"With 95% confidence the model's figure lies between {low} and {high}. It comes from "
        f"{text.count(estimate.rows, 'held-out row')}, each predicted by a study that never saw it."
        + (" A typical miss is the root of the average squared miss (RMSE)." if not model.classes else ""),
        small(*model.notes[len(model.warnings) :]),
    ]


def what_was_chosen(found: Findings) -> list[Part]:
    model, comparison = found.study.model, found.study.comparison
    used = [candidate for candidate in comparison if candidate.share]
    first = max(used, key=lambda candidate: candidate.share)
    lead = f"One candidate was chosen: **{text.safe(first.name)}**."
    if len(used) > 1:
        lead = (
            f"The model is a weighted average of {len(used)} candidates. The largest part, "
            f"{first.share:.0%}, is **{text.safe(first.name)}**."
        )
    values, by_fold = [entry.value for entry in comparison], np.array([entry.by_fold for entry in comparison])
    x = charts.error_axis(model, values, by_fold.ravel().tolist())
    if model.classes:
        x = axes.from_zero("Log loss (lower is better)", values, by_fold)
    roles = [_role(candidate) for candidate in comparison]
    series = {role: charts.bars(values, np.flatnonzero(np.equal(roles, role)).tolist()) for role in set(roles)}
    series["folds"] = (by_fold, -np.arange(len(values))[:, None])
    captions = [f"{candidate.name}: {amount(candidate.value, model.unit)}" for candidate in comparison]
    return [
        Lead(lead),
        Figures((charts.rows("The held-out error of each candidate", captions, x, series),)),
        "All were scored on the same folds: parts of the table that are held out in turn. *Curves* let an input's "
        "effect bend, and *products* let it depend on another input. *Ridge* shrinks the weights, and the *lasso* "
        "sets some to zero. "
        + (
            "*Log loss* scores the probabilities, and charges most for being sure and wrong."
            if model.classes
            else "A *log target* lets inputs multiply the prediction rather than add to it."
        ),
        small(
            model.method if len(used) > 1 else "",
            "The last bar repeats the choice itself without the rows being scored, so the best candidate's bar may be "
            "shorter by luck.",
        ),
    ]


def _role(candidate: study.Candidate) -> str:
    """The layer of `charts.rows` that draws it."""
    if candidate.shape == "blend":
        return "model"
    return "used" if candidate.share else "guess" if candidate.shape == "none" else "unused"


def _verdict(estimate: study.Estimate) -> str:
    if estimate.better:
        return ""
    guess, rival, hope = "without inputs", estimate.baseline, ""
    if estimate.informative and estimate.last_value is not None and (not estimate.loss or estimate.last_value < rival):
        guess, rival = "that the last known value repeats", estimate.last_value
    elif estimate.informative:
        hope = " Its probabilities do tell cases apart, so under other costs of mistakes it may pay."
    if estimate.value < rival:
        return f"**This model may be no better than guessing {guess}.** The difference below could be chance.{hope}"
    return f"**This model is no better than guessing {guess}.**{hope}"


def _judged_on(setup: Setup | None) -> str:
    if setup and setup.recipe.time:
        return "On later rows"
    return f"For a new {name(setup.recipe.group)}" if setup and setup.recipe.group else "On new rows"


def _against_guessing(model: study.Model) -> Figures:
    estimate = model.estimate
    bars = {"This model": estimate.value, "Guessing without inputs": estimate.baseline}
    if estimate.last_value is not None:
        bars["Repeating the last value"] = estimate.last_value
    values = list(bars.values())
    series = {
        "model": charts.bars(values, [0]),
        "guess": charts.bars(values, range(1, len(values))),
        "range": {"x": estimate.low, "x2": estimate.high, "y": 0, "y2": 0},
    }
    captions = [f"{label}: {error(model, value)}" for label, value in bars.items()]
    x = charts.error_axis(model, values, [estimate.low, estimate.high])
    return Figures((charts.rows("The error on new rows", captions, x, series),))
