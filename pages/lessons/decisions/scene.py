"""A loss matrix, the rule that it implies, and what that rule costs beside simpler ones."""

from dataclasses import dataclass

import numpy as np

from core import decision
from pages.ui.data import classification, sources
from pages.ui.data.classification import FOLDS, GIVEN, Real, Simulated
from pages.ui.links.link import Link
from pages.ui.links.settings import Number

Matrix = tuple[tuple[float, float], tuple[float, float]]
PRESETS: dict[str, Matrix] = {"Screening": ((0, 1), (20, 0)), "Spam": ((0, 10), (1, 0)), "Credit": ((0, 1), (5, 0))}
KEYS = (("tn", "fp"), ("fn", "tp"))
ZERO_ONE = ((0, 1), (1, 0))
_USUAL: Matrix = ((0, 1), (4, 0))
_LARGEST = 1e9


@dataclass(frozen=True, eq=False)
class Scene:
    """Tables are [truth][decision]: counts of real rows, or exact shares of a simulated population."""

    data: Simulated | Real
    cells: list[list[Number]]
    loss: np.ndarray
    rule: decision.Rule
    table: np.ndarray

    @property
    def cases(self) -> Simulated | Real:
        return self.data

    @property
    def rivals(self) -> dict[str, np.ndarray]:
        totals = self.table.sum(axis=1)
        half = self.cases.tally.tables_at([0.5])[0]
        return {"half": half, "always_yes": np.outer(totals, [0, 1]), "always_no": np.outer(totals, [1, 0])}

    @property
    def figures(self) -> dict[str, float]:
        rivals, threshold = self.rivals, self.rule.threshold
        return {
            **({} if threshold is None else {"threshold": threshold}),
            "risk": decision.table_risk(self.table, self.loss),
            "accuracy": 1 - decision.table_risk(self.table, ZERO_ONE),
            "half_accuracy": 1 - decision.table_risk(rivals["half"], ZERO_ONE),
            **{f"{name}_risk": decision.table_risk(table, self.loss) for name, table in rivals.items()},
        }

    @property
    def code(self) -> str:
        if isinstance(self.cases, Simulated):
            population = self.cases.tally
            tally = f"tally = two_classes.Gaussians({population.prior!r}, {population.separation!r})"
        else:
            tally = f"{_probability_code(self.cases)}\ntally = decision.rank(y, p)"
        threshold = "" if self.rule.threshold is None else '\n    "threshold": decision.threshold(loss),'
        return f"""
{tally}
loss = {self.loss.tolist()!r}  # loss[truth][decision]
figures = {{{threshold}
    "risk": decision.table_risk(tally.table(loss), loss),
    "half_risk": decision.table_risk(tally.tables_at([0.5])[0], loss),
}}"""


def build(link: Link) -> Scene:
    cases = classification.read(link)
    roles = cases.table.sample.classification if cases.table and cases.table.sample else None
    usual = roles.loss if roles and roles.loss else _USUAL
    cells = [
        [Number(key, "", float(value), -_LARGEST, _LARGEST, 1.0, snap=False) for key, value in zip(*row, strict=True)]
        for row in zip(KEYS, usual, strict=True)
    ]
    loss = np.array([[link.get(cell) for cell in row] for row in cells])
    return Scene(cases, cells, loss, decision.rule(loss), cases.tally.table(loss))


def _probability_code(cases: Real) -> str:
    recipe = cases.recipe
    if recipe.model == GIVEN and not recipe.recalibrate:
        return "p = X[:, 0]"
    folds = f"splits.folds(len(y), {min(FOLDS, len(cases.design.y))}, rng({sources.FOLDING}), y)"
    if recipe.test_share:
        folds = f"splits.validation_set(len(y), {recipe.test_share!r}, None)"
    p = f"classifiers.out_of_sample({recipe.model!r}, X, y, folds, penalty={recipe.penalty!r}).probability"
    if recipe.model == GIVEN:
        p = "calibration.out_of_sample(y, X[:, 0], folds)"
    return f"folds = {folds}\np = {p}\ny = y[folds >= 0]"
