"""The notes and questions of one reading, each with its way back."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._arrays import Ints
from .._words import counted, listed
from ._grid import Text

_MOST_RANGES = 12


@dataclass(eq=False)
class Log:
    """`unit` is what the user's editor calls a line, `rows` are the lines that could be data, `used` the settings.

    `flags` has, for each remark on a file of new rows, the lines that it is about.
    """

    unit: str = "row"
    rows: Ints = field(default_factory=lambda: np.arange(0))
    used: dict[str, Any] = field(default_factory=dict)
    flags: dict[str, Ints] = field(default_factory=dict)
    _entries: list[tuple[str, bool, Ints | None]] = field(default_factory=list)
    _shared: dict[str, dict[str, None]] = field(default_factory=dict)

    def use(self, **settings: Any) -> None:
        """Records settings that mattered. The first value given for each stands."""
        self.used = {name: value for name, value in settings.items() if value is not None} | self.used

    def note(self, sentence: str, *, ask: bool = False, doubted: Ints | None = None) -> None:
        """`ask` makes it a question. `doubted` are lines that were kept or left out on a guess."""
        self._entries.append((sentence, ask, doubted))

    def about(self, column: str, sentence: str) -> None:
        """A note that many columns may share: they are listed together, in place of its {}."""
        self._shared.setdefault(sentence, {})[column] = None

    def gaps(self, column: str, cells: Text) -> None:
        """Says how the `cells` that were read as missing are spelled, unless all are empty."""
        if spelled := sorted(filter(None, cells.unique().to_pylist())):
            self.about(column, f"Read {listed(spelled)} as missing in {{}}.")

    def adopt(self, other: "Log") -> None:
        self.use(**other.used)
        self._entries += other._entries
        for sentence, names in other._shared.items():
            self._shared.setdefault(sentence, {}).update(names)

    def left_out(self, lines: Ints, reason: str, *, guess: bool = False, ask: bool = False) -> None:
        if len(lines):
            self.note(f"Left out {self.some(lines)}: {reason}", ask=ask, doubted=lines if guess else None)

    def some(self, lines: Ints) -> str:
        return f"{counted(len(lines), 'row')} ({self.where(lines)})"

    def where(self, lines: Ints) -> str:
        shown = ", ".join(str(line) for line in lines[:3])
        return f"{self.unit}{'s' * (len(lines) > 1)} {shown}{', …' * (len(lines) > 3)}"

    def sentences(self, kept: Ints) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """All notes, and those that are questions, once it is known which lines were `kept`."""
        told = [(sentence + self._way_back(doubted, kept), ask) for sentence, ask, doubted in self._entries]
        shared = [sentence.replace("{}", listed([*names])) for sentence, names in self._shared.items()]
        return (*(sentence for sentence, _ in told), *shared), tuple(sentence for sentence, ask in told if ask)

    def _way_back(self, doubted: Ints | None, kept: Ints) -> str:
        if doubted is None:
            return ""
        wanted = np.isin(self.rows, kept, kind="table") ^ np.isin(self.rows, doubted, kind="table")
        runs = np.flatnonzero(np.diff(wanted, prepend=False, append=False)).reshape(-1, 2)
        ends = [(self.rows[start], self.rows[stop - 1]) for start, stop in runs[:_MOST_RANGES]]
        ranges = ", ".join(f"{first}-{last}" if first < last else str(first) for first, last in ends)
        them = "it" if len(doubted) == 1 else "them"
        aim = f"leave {them} out" if doubted[0] in kept else f"keep {them}"
        how = f"set the rows to keep to {ranges}" if 0 < len(runs) <= _MOST_RANGES else "choose the rows to keep"
        return f" To {aim}, {how}."
