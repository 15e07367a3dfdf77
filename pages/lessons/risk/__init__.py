"""Risk: the best guess depends on the fine."""

from pathlib import Path

from pages.ui.data import regression, sources
from pages.ui.lesson import lesson
from pages.ui.lesson.exports import Exports
from pages.ui.lesson.lesson import Lesson, Onward, Tab, View
from pages.ui.lesson.predictions import Columns
from pages.ui.links import controls
from pages.ui.links.keys import REGRESSION, Key, Scope
from pages.ui.links.settings import Slider

from . import deeper, first_screen
from .scene import FINE, QUANTILE, SEED, Scene, build


def _guess(scene: Scene) -> tuple[Slider, ...]:
    return (scene.slider,)


def _exports(scene: Scene) -> Exports:
    def risks() -> Columns:
        guesses, outcomes = scene.slider.values, scene.outcomes
        return {
            "prediction": guesses,
            "squared risk": outcomes.squared_risk(guesses),
            "absolute risk": outcomes.absolute_risk(guesses),
        }

    return Exports(scene.code, {"Risk by prediction": risks})


_FINES = View(
    token="losses",
    board=first_screen.board,
    sliders=_guess,
    beside=lambda link, _: controls.choice(link, FINE, horizontal=False),
    has_detail=True,
)
_UNEQUAL = View(
    token="pinball",
    label="Unequal fines",
    board=deeper.unequal,
    sliders=_guess,
    beside=lambda link, _: controls.field(link, QUANTILE),
)
_SAMPLES = View(
    token="samples", board=deeper.convergence, sliders=_guess, below=lambda link, _: controls.field(link, SEED)
)
LESSON = Lesson(
    name="risk",
    title="Risk",
    question="Which prediction is best?",
    myth="The best prediction doesn't depend on the loss",
    task=REGRESSION,
    keys=(*lesson.KEYS, *regression.KEYS, sources.ONE_INPUT, Key("c", Scope.TARGET), *map(Key, ("skew", "q", "fine"))),
    opening={"c": "18"},
    build=build,
    tabs=(
        Tab("What should I guess?", (_FINES,)),
        Tab("Other fines?", (_UNEQUAL, View(token="classes", label="Yes or no", board=deeper.classes, sliders=_guess))),
        Tab("Does an input help?", (View(token="input", board=deeper.along_x, sliders=_guess),)),
        Tab("How is risk measured?", (_SAMPLES,)),
    ),
    exports=_exports,
    thumbnail=first_screen.thumbnail,
    onward=lambda *_: Onward("least_squares", "guess with a line, and make its squared misses small"),
    maths=Path(__file__).with_name("maths.md"),
)
