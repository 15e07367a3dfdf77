"""Decisions: the costs set the threshold, not 0.5 and not the best accuracy."""

import numpy as np
import streamlit as st

from core import decision
from pages.lessons.decisions import probabilities, threshold, views
from pages.lessons.decisions import scene as scenes
from pages.site import shell
from pages.ui.charts import draw
from pages.ui.data import classification
from pages.ui.data.classification import Real
from pages.ui.lesson import exports
from pages.ui.lesson import runner as lesson
from pages.ui.links import controls
from pages.ui.text import number, percent

APPLIED = (
    "Decisions follow the loss matrix alone: the share of positives and the referrals under “In use” aren't applied."
)

link = shell.begin()
matrix = st.sidebar.container(key="matrix")  # a fragment must claim its place there even if a message follows
scene = scenes.build(link)
cases, loss, figures = scene.cases, scene.loss, scene.figures
lesson.introduce(link, cases)
threshold.miss_slider(link, scene)


def crossing() -> None:
    left, right = st.columns(2)
    with left:
        threshold.expected_loss_chart(scene, half=(0.5,), threshold=(threshold.thresholds(scene),))
    with right:
        threshold.density_chart(scene)
    shaded = "the shaded area" if isinstance(cases, Real) else "the shaded Bayes risk, which no rule beats"
    draw.reading(
        f"{threshold.in_words(scene)} That costs **{number(figures['risk'])}** per case ({shaded}), and is right "
        f"{percent(figures['accuracy'])} of the time. A threshold of 0.5 costs **{number(figures['half_risk'])}**, "
        f"and is right {percent(figures['half_accuracy'])} of the time."
    )
    draw.remarks(
        "Each curve on the right is what one decision would cost there: how common each class is, times its loss.",
        *(cases.notes if isinstance(cases, Real) else ()),
    )


def decided(p: np.ndarray) -> exports.Columns:
    rule = {"threshold": scene.rule.threshold} if threshold.thresholds(scene) else {}
    return {f"probability of {cases.names[1]}": p, **rule, "decision": np.array(cases.names)[decision.decide(p, loss)]}


def rules() -> exports.Columns:
    compared = views.comparison(scene)
    tables = np.array(list(compared.values()))
    cells = ("true negatives", "false positives", "false negatives", "true positives")
    return {
        "rule": list(compared),
        "mean loss": decision.table_risk(tables, loss),
        **dict(zip(cells, tables.reshape(-1, 4).T, strict=True)),
    }


def by_threshold() -> exports.Columns:
    thresholds = cases.tally.thresholds if isinstance(cases, Real) else views.THRESHOLDS
    return {"threshold": thresholds, "mean loss": decision.table_risk(cases.tally.tables_at(thresholds), loss)}


controls.tabs(
    link,
    {
        "threshold": ("Threshold", crossing),
        "score": ("Score and ROC", lambda: views.score(scene)),
        "regions": ("Regions", lambda: views.plane(link, scene)),
        "calibration": ("Calibration", lambda: probabilities.reliability(link, scene)),
        "models": ("Models", lambda: probabilities.models(link, scene)),
        "use": ("In use", lambda: views.in_use(link, scene)),
    },
)
with matrix:
    threshold.matrix_editor(link, scene)
lesson.qualify(cases)
tables, predictor = {"Rules compared": rules, "Loss by threshold": by_threshold}, None
if isinstance(cases, Real):
    real: Real = cases
    rows, actual = real.design.rows[real.rows] + 1, real.y.astype(int)
    tables["Scored rows"] = lambda: {"row": rows, "actual": np.array(real.names)[actual], **decided(real.p)}
    predictor = exports.Predictor(
        real.design,
        lambda X: decided(classification.probabilities(real, X)),
        f"{classification.method(real)} {APPLIED}",
    )
exports.offer(link, cases, scene.code, tables, predictor)
lesson.step_to(link, "data", "try every lesson on your own file")
shell.maths(r"""
Write $L_{td}$ for the loss when the truth is $t$ and the decision is $d$, and $p = P(Y = 1 \mid x)$. Decide 1 when it
has the lower expected loss, ties included: $(1-p) L_{01} + p L_{11} \le (1-p) L_{00} + p L_{10}$. When mistakes cost
more than right answers, that is

$$
p \ge \frac{L_{01} - L_{00}}{(L_{01} - L_{00}) + (L_{10} - L_{11})}
$$

which is $\tfrac12$ only if both mistakes cost the same extra. The boundary between the two regions is where

$$
g(x) = p \, (L_{10} - L_{11}) - (1 - p)(L_{01} - L_{00}) = 0
$$

Even this rule has a risk, the **Bayes risk** $\int \min_d \sum_t L_{td} \, p(x, t) \, dx$: the area under the
lower curve. A generative model gets $p$ from Bayes' rule, $p \propto p(x \mid Y = 1) \, P(Y = 1)$; a
discriminative one fits it directly.
""")
