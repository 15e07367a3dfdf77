"""The rule where positives are more or less common, and where a doubtful case can be referred to a person."""

from dataclasses import dataclass, replace

import numpy as np

from core import decision, regions, scoring
from pages.ui.charts.moving import each, said
from pages.ui.charts.plot import Plot, Series
from pages.ui.data.classification import Real
from pages.ui.lesson.board import Board
from pages.ui.links import controls
from pages.ui.links.link import Link
from pages.ui.text import brief, number, percent

from . import costs, expected, matrix, wording
from .scene import PREVALENCE, REFERRAL, Policy, Scene


@dataclass(frozen=True, eq=False, kw_only=True)
class _Use:
    """Costs are per case at the prevalence in use. Thresholds and the band are on the model's own probability."""

    old: Policy
    new: Policy
    old_risk: float
    new_risk: float
    band: np.ndarray  # NaN when referring never pays


def beside(link: Link, scene: Scene) -> None:
    controls.field(link, PREVALENCE)
    controls.field(link, REFERRAL)
    matrix.editor(link, scene)


def board(scene: Scene) -> Board:
    uses = [_use(scene, policy) for policy in scene.policies]
    thresholds = costs.thresholds_of([use.new for use in uses])
    old = "Old rule", costs.thresholds_of(scene.policies), [use.old_risk for use in uses]
    curve = costs.curve(scene, thresholds, [use.new_risk for use in uses], old, scene.prevalence)
    return Board(
        said(_headline(scene, use) for use in uses),
        (replace(curve, title="Moving the threshold"), _referrals(scene, uses, thresholds)),
        (said(_moving(scene, use) for use in uses), said(_referring(scene, use) for use in uses)),
        (
            "This assumes that only the mix of classes changes, not what each class looks like, and that the "
            "probabilities are calibrated. Thresholds are on the model's own, uncorrected probability.",
        ),
        layout="even",
    )


def _use(scene: Scene, policy: Policy) -> _Use:
    data, prevalence = scene.data, scene.prevalence
    new = Policy(data, decision.loss_for_prevalence(policy.loss, data.learned_prevalence, prevalence))
    old_risk, new_risk = decision.table_risk(decision.reweight([policy.table, new.table], prevalence), policy.loss)
    referral, band = decision.referral(policy.loss, scene.referral_cost), np.full(2, np.nan)
    if referral.low is not None and referral.high is not None:
        band = decision.shift_prior([referral.low, referral.high], prevalence, data.learned_prevalence)
    return _Use(old=policy, new=new, old_risk=old_risk, new_risk=new_risk, band=band)


def _referrals(scene: Scene, uses: list[_Use], thresholds: np.ndarray) -> Plot:
    lines, bands = expected.crossing_lines(scene, scene.prevalence), np.array([use.band for use in uses])
    y = replace(
        lines.y, low=min(lines.y.low, 1.1 * scene.referral_cost), high=max(lines.y.high, 1.2 * scene.referral_cost)
    )
    series: dict[str, Series] = {
        "refer": {"y": scene.referral_cost},
        "referred": {"x": each(bands[:, 0]), "x2": each(bands[:, 1]), "y": y.low, "y2": y.high},
        "threshold": (each(np.where(np.isnan(bands[:, 0]), thresholds, np.nan)),),
    }
    return replace(lines, y=y, series={**lines.series, **series}, title="Referring to a person")


def _headline(scene: Scene, use: _Use) -> str:
    if not use.old.has_threshold:
        return f"{wording.rule(scene.data, use.old)} That holds whatever the share of positives."
    old, new = wording.level(use.old.threshold), wording.level(use.new.threshold)
    change = f"stays at **{old}**" if old == new else f"should move from **{old}** to **{new}**"
    return (
        f"If the model is used where {wording.level(scene.prevalence)} of cases are {wording.quoted(scene.data)[1]}, "
        f"the threshold on its probabilities {change}."
    )


def _moving(scene: Scene, use: _Use) -> str:
    data = scene.data
    sentences = [
        f"The probabilities come from data with {wording.level(data.learned_prevalence)} positives, and will meet "
        f"{wording.level(scene.prevalence)}. There the old rule costs {number(use.old_risk)} per case, and your rule, "
        f"corrected for the new share, **{number(use.new_risk)}**."
    ]
    if use.old.rule.kind == "below":
        sentences.append(
            f"These costs reward being wrong, so both decide {wording.quoted(data)[1]} below the threshold."
        )
    if isinstance(data, Real):
        rules = (decision.decide(data.p, policy.loss) for policy in (use.old, use.new))
        sentences.append(
            wording.chance(scoring.difference(data.y, next(rules), next(rules), use.old.loss, scene.prevalence))
        )
    return " ".join(sentences)


def _referring(scene: Scene, use: _Use) -> str:
    data, loss, cost, prevalence = scene.data, use.old.loss, scene.referral_cost, scene.prevalence
    opening = f"A case can also be **referred** to a person, at a flat cost of {brief(cost)}."
    if np.isnan(use.band).any():
        return f"{opening} That **never pays**: one of the two decisions is always as cheap."
    if isinstance(data, Real):
        actions = decision.referral(loss, cost).decide(
            decision.shift_prior(data.p, data.learned_prevalence, prevalence)
        )
        with_referral = np.column_stack([loss, [cost, cost]])
        compared = scoring.difference(data.y, actions, decision.decide(data.p, use.new.loss), with_referral, prevalence)
        referred = decision.reweight(decision.confusion(data.y, actions == 2), prevalence)[:, 1].sum()
        risk, doubt = compared.first, wording.chance(compared)
    else:
        outcome = regions.referral_outcome(replace(data.tally, prior=prevalence), loss, cost)
        referred, risk, doubt = outcome.referred, outcome.risk, ""
    return (
        f"{opening} The lowest line wins, so refer between **{percent(use.band[0])}** and **{percent(use.band[1])}**. "
        f"With {wording.level(prevalence)} positives that is {percent(referred)} of cases, and the cost per case goes "
        f"from {number(use.new_risk)} to **{number(risk)}**. {doubt}"
    )
