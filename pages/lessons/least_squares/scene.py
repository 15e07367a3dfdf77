"""A line by hand, the best straight line, and least squares on a curved basis."""

from dataclasses import dataclass

import numpy as np

from core import features, least_squares, residuals
from pages.ui.cache import cached
from pages.ui.charts import axes
from pages.ui.data import regression
from pages.ui.data.regression import Data
from pages.ui.links.link import Link
from pages.ui.links.settings import MODEL, Choice, Number, Pairs, Points, Steps, Whole, round_steps

_BASIS = Choice("basis", "Basis", "poly", {"poly": "Powers of x", "radial": "Radial bumps"}, panel=MODEL)
_FEATURES = Whole("m", "Number of features", 3, 1, 12, panel=MODEL)
OUTLIER = Number("out", "Move the rightmost point (standard deviations of y)", 0.0, -6, 6, 0.5)
MOST_ADDED = 20

Basis = features.PolynomialBasis | features.RadialBasis


@dataclass(frozen=True, eq=False)
class Frame:
    """What the unedited rows fix: the chart's axes, the point about which a line turns, and the sliders' ranges."""

    x_axis: axes.Axis
    y_axis: axes.Axis
    pivot: float
    slope: Steps
    height: Steps
    added: Points
    rightmost: int


@dataclass(frozen=True, eq=False)
class Fits:
    """The rows as edited, with their fits."""

    x: np.ndarray
    y: np.ndarray
    line: least_squares.LinearFit
    basis: Basis
    curve: least_squares.LinearFit
    line_error: float
    curve_error: float

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.curve.predict(self.basis.transform(x))


@dataclass(frozen=True, eq=False)
class Scene:
    data: Data
    frame: Frame
    fits: Fits
    kind: str
    size: int
    added: Pairs
    outlier: float
    slope: float
    height: float

    @property
    def y_axis(self) -> axes.Axis:
        """Stretched only when an edit puts a point outside it."""
        usual, y = self.frame.y_axis, self.fits.y
        return usual if usual.low <= y.min() and y.max() <= usual.high else axes.around(usual.title, y, margin=0.1)

    def by_hand(self, x: np.ndarray) -> np.ndarray:
        return self.height + self.slope * (x - self.frame.pivot)

    @property
    def figures(self) -> dict[str, float]:
        fits = self.fits
        return {
            "your_error": float(residuals.mean_squared_error(fits.y, self.by_hand(fits.x))[0]),
            "line_error": fits.line_error,
            "curve_error": fits.curve_error,
            "best_slope": float(fits.line.weights[0]),
        }

    @property
    def code(self) -> str:
        edits = f"\ny[x.argmax()] += {self.outlier!r} * y.std()" if self.outlier else ""
        if self.added:
            edits += f"\nadded = np.array({self.added!r})\nx, y = np.append(x, added[:, 0]), np.append(y, added[:, 1])"
        return f"""
x, y = X[:, 0], y.copy(){edits}
line = least_squares.fit(x, y)
expanded = features.{"polynomial" if self.kind == "poly" else "radial"}_basis(x, {self.size}).transform(x)
curve = least_squares.fit(expanded, y)
figures = {{
    "best_slope": line.weights[0],
    "line_error": np.mean((y - line.predict(x)) ** 2),
    "curve_error": np.mean((y - curve.predict(expanded)) ** 2),
}}"""


def build(link: Link) -> Scene:
    data = regression.read(link, size=20, split=False)
    kind, size, frame = link.get(_BASIS), link.get(_FEATURES), _frame(data)
    added, outlier = link.get(frame.added), link.get(OUTLIER)
    fits = fit(data, kind, size, added, outlier)
    return Scene(data, frame, fits, kind, size, added, outlier, link.get(frame.slope), link.get(frame.height))


def make_basis(kind: str, x: np.ndarray, size: int) -> Basis:
    return features.polynomial_basis(x, size) if kind == "poly" else features.radial_basis(x, size)


@cached
def fit(data: Data, kind: str, size: int, added: Pairs, outlier: float) -> Fits:
    extra = np.reshape(added, (-1, 2))
    x, y = np.append(data.x, extra[:, 0]), np.append(data.y, extra[:, 1])
    y[_frame(data).rightmost] += outlier * data.y.std()
    basis = make_basis(kind, x, size)
    expanded = basis.transform(x)
    line, curve = least_squares.fit(x, y), least_squares.fit(expanded, y, refine=False)
    errors = residuals.mean_squared_error(y, np.column_stack([line.predict(x), curve.predict(expanded)]))
    return Fits(x, y, line, basis, curve, *regression.without_rounding(errors, y.var()).tolist())


@cached
def _frame(data: Data) -> Frame:
    x_axis, y_axis = axes.around(data.design.names[0], data.x, margin=0.1), axes.around(data.target, data.y, margin=0.2)
    # No least-squares slope exceeds sd(y) / sd(x).
    steepest = 2 * float(data.y.std() / (data.x.std() or 1))
    slope = Steps.evenly("slope", "Slope of your line", 0, round_steps(-steepest, steepest))
    height = Steps.evenly("height", "Height of your line", data.y.mean(), round_steps(data.y.min(), data.y.max()))
    reach = (OUTLIER.high + 2) * float(data.y.std())
    added = Points(
        "pts", "Added points", (), (x_axis.low, x_axis.high), (y_axis.low - reach, y_axis.high + reach), MOST_ADDED
    )
    return Frame(x_axis, y_axis, float(data.x.mean()), slope, height, added, int(data.x.argmax()))
