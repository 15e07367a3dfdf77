"""Overfitting: closer to these points can be further from new ones."""

from pathlib import Path

from pages.ui.data import regression, sources
from pages.ui.lesson import lesson
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.links.keys import REGRESSION, Key, Scope
from pages.ui.links.link import Link
from pages.ui.links.settings import Slider

from . import exports, first_screen, resampling
from .scene import DEGREE, Scene, build


def _degree(_: Scene) -> tuple[Slider, ...]:
    return (DEGREE,)


def _onward(link: Link, scene: Scene) -> Onward:
    degree = scene.degree if scene.degree > 5 else DEGREE.default  # a low degree leaves ridge nothing to calm
    carried = {"deg": str(degree)} | ({"x": link.spelled_out("x1")["x1"]} if scene.data.table else {})
    return Onward("ridge", f"calm a degree-{degree} curve by charging for its weights", carried)


LESSON = Lesson(
    name="overfitting",
    title="Overfitting",
    question="Is a closer fit a better model?",
    myth="A lower training error means a better model",
    task=REGRESSION,
    keys=(*lesson.KEYS, *regression.KEYS, *sources.SPLIT_KEYS, sources.ONE_INPUT, Key(DEGREE.key, Scope.TARGET)),
    opening={DEGREE.key: "1"},
    build=build,
    tabs=(
        Tab("Closer or better?", (View(token="fit", board=first_screen.board, sliders=_degree, has_detail=True),)),
        Tab("What goes wrong?", (View(token="bias", board=resampling.redraws, sliders=_degree),)),
        Tab("Do more data help?", (View(token="learning", board=resampling.learning, sliders=_degree),)),
        Tab("How do we choose?", (View(token="folds", board=resampling.folds, sliders=_degree),)),
    ),
    exports=exports.declare,
    thumbnail=first_screen.thumbnail,
    onward=_onward,
    maths=Path(__file__).with_name("maths.md"),
)
