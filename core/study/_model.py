"""The fitted model, and its predictions for new rows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .. import tables
from .._arrays import Flags, Floats, Ints
from .._matching import UNSEEN, find_columns
from . import _costs, _summary
from ._blend import Blend
from ._intervals import Intervals
from ._results import Effect, Estimate, Input, Loss
from ._variables import Variable, gaps


@dataclass(frozen=True, eq=False)
class Model:
    """A study's model of `target` from `inputs`, fitted to all its `rows`. It holds names and levels, but no rows.

    `classes` is empty, and `loss` is None, if the target is a number; `unit` is then that number's unit, if known.
    `method` says in words what was chosen. `estimate`, `notes` and `warnings` are the study's. `effects` are those
    of the main inputs, the most important first, and `schema` is for `tables.read_like`.
    """

    target: str
    unit: str
    classes: tuple[str, ...]
    loss: Loss | None
    inputs: tuple[Input, ...]
    rows: int
    method: str
    estimate: Estimate
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    effects: tuple[Effect, ...]
    schema: tables.Schema
    _variables: tuple[Variable, ...]
    _blend: Blend
    _intervals: Intervals | None

    def __repr__(self) -> str:
        return f"<Model of {_summary.headline(self)}>"

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """One row for each row of `frame`, with its index. Columns are matched by name, and others are ignored.

        For a number: `prediction`, `low` and `high` (a 90% interval), and `flags`. For a class: `decision`,
        `probability <class>` for each class, and `flags`. A flag is "" or names each gap, unreadable value, unseen
        category and value outside the training range; such a row is still predicted.
        """
        given = find_columns(frame, [known.name for known in self.inputs])
        values = [variable.read(given[variable.input]) for variable in self._variables]
        predicted = self._blend.predict(values)
        results: dict[str, Any]
        if self.loss is not None:
            results = {"decision": pd.array(self.classes, dtype="str")[_costs.decide(predicted, self.loss)]}
            results |= {f"probability {name}": predicted[:, place] for place, name in enumerate(self.classes)}
        else:
            assert self._intervals is not None
            low, high = self._intervals.around(predicted, values)
            results = {"prediction": predicted, "low": low, "high": high}
        return pd.DataFrame(results | {"flags": pd.array(self._flags(given, values), dtype="str")}, index=frame.index)

    def with_loss(self, loss: ArrayLike | None) -> "Model":
        """The same model deciding under another K × K matrix, loss[truth][decision].

        Its `estimate` stays that of `estimate.loss`. `Study.with_loss` has the held-out rows, and renews that too.
        """
        return replace(self, loss=_costs.checked(loss, self.classes, self.target))

    def _flags(self, given: dict[str, pd.Series], values: list[Floats | Ints]) -> Any:
        flags = np.full(len(values[0]), "", dtype=object)
        pooled = {known.name for known in self.inputs if known.pooled}
        for variable, scale, column in zip(self._variables, self._blend.formula.scales, values, strict=True):
            if not variable.is_main:
                continue
            name, absent = variable.input, gaps(column)
            unreadable = absent & given[name].notna().to_numpy() if variable.part != "text" else absent & False
            problems: dict[str, Flags] = {f"missing {name}": absent & ~unreadable, f"unreadable {name}": unreadable}
            if variable.part == "text":
                problems[f"{'rare or ' if name in pooled else ''}unseen category in {name}"] = column == UNSEEN
            else:
                seen = scale.inner
                slack = 1e-13 * np.abs(seen).max()
                problems[f"extrapolation in {name}"] = (column < seen[0] - slack) | (column > seen[-1] + slack)
            for data, rows in problems.items():
                flags[rows] += f"{data}; "
        return [flag.removesuffix("; ") for flag in flags]


def predict_table(model: Model, table: tables.NewTable) -> pd.DataFrame:
    """`model.predict` for a file that `tables.read_like(data, filename, model.schema)` read, with the reader's flags.

    `table.to_csv(result)` then writes the file's own cells beside the predictions.
    """
    return table.flagged(model.predict(table.frame))


def predict_file(model: Model, data: bytes, filename: str, **choices: Any) -> pd.DataFrame:
    """`model.predict` for the bytes of a file, read with the types, levels and units of the training table.

    `choices` are keywords of `tables.read_like`, such as `sheet`. To keep the file's own cells, see `predict_table`.
    """
    return predict_table(model, tables.read_like(data, filename, model.schema, **choices))
