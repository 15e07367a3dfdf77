"""Who takes part in a step's experiment: the people who have answered, and simulated classmates if they are few."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core import classroom
from pages.ui import text
from pages.ui.cache import SHARED
from pages.ui.charts import display
from pages.ui.data import sources
from pages.ui.lesson import board
from pages.ui.lesson.board import Board, Ready

from .guesses import Guess
from .pools import Pool, Results
from .steps import Step

SIZE, FEWEST = 40, 10  # a class of fewer than FEWEST people is filled up to SIZE
_STAND_IN_SEEDS = 990_000  # beyond those of any room

Settings = Mapping[str, str]


@dataclass(frozen=True)
class Class:
    """Everybody's guesses at one step."""

    guesses: Mapping[int, Guess]  # by seat
    seed: int  # a seat's own sample has this seed plus its number
    is_room: bool

    def settings(self, step: Step, seat: int) -> Settings:
        """What makes a seat's scene its own."""
        if step.pool and not step.pool.by_hand:
            return {sources.SEED.key: str(self.seed + seat)}
        return self.guesses[seat].sliders

    def stop(self, seat: int | None) -> int:
        """Where, in a pool's picture, this seat's own result stands out."""
        return list(self.guesses).index(seat) if seat and seat in self.guesses else len(self.guesses)


def measured(step: Step, pool: Pool, own: Settings) -> np.ndarray:
    key = "measured", step.page.name, *sorted({**step.query, **own}.items())
    return SHARED.get(key, lambda: pool.measure(step.open(own)))


def picture(step: Step, pool: Pool, members: Class) -> Board:
    people = [members.settings(step, seat) for seat in members.guesses]
    stand_ins = _stand_ins(step, pool, SIZE - len(people)) if len(people) < FEWEST else []
    results = Results(np.array([measured(step, pool, own) for own in (*people, *stand_ins)]), len(people))
    pooled = pool.picture(step.open(), results)
    if not members.is_room:
        pooled = replace(pooled, plots=tuple(replace(plot, names={"room": ""}) for plot in pooled.plots))
    filled = f"{text.count(len(stand_ins), 'simulated classmate')} fill up the class." if stand_ins else ""
    return replace(pooled, remarks=(filled, *pooled.remarks))


def ready(step: Step, pool: Pool, members: Class) -> Ready:
    """The picture, made once for the whole room."""
    people = [members.settings(step, seat) for seat in members.guesses]
    key = repr((step.name, people, members.is_room, display.LARGE.get()))
    name = hashlib.blake2s(key.encode(), digest_size=12).hexdigest()
    return SHARED.get(name, lambda: board.prepare(picture(step, pool, members), (), name))


def _stand_ins(step: Step, pool: Pool, count: int) -> Sequence[Settings]:
    if not pool.by_hand:
        return [{sources.SEED.key: str(_STAND_IN_SEEDS + place)} for place in range(count)]
    fits = step.open().scene.fits
    slopes, heights = classroom.lines_by_eye(fits.x, fits.y, count, sources.rng(_STAND_IN_SEEDS))
    return [{"slope": str(slope), "height": str(height)} for slope, height in zip(slopes, heights, strict=True)]
