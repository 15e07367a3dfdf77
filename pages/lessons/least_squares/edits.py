"""The points that a visitor has added, moved or removed, and how an address spells them."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, isfinite

from pages.ui import text
from pages.ui.links.link import Link
from pages.ui.links.settings import Number, Pairs, PointList, Setting

MOST_ADDED, MOST_ROWS, FEWEST_POINTS = 20, 100, 3
Moves = tuple[tuple[int, float, float], ...]  # a row's number from 1, and how far it goes across and up


@dataclass(frozen=True)
class _Moved(Setting[Moves]):
    """Written row_across_up. Distances rather than places, so that a link holds nothing from an uploaded file."""

    def parse(self, written: str) -> Moves:
        by_row = {int(row): (int(row), across, up) for row, across, up in _rows(written, 3) if across or up}
        return tuple(sorted(list(by_row.values())[:MOST_ROWS]))

    def write(self, value: Moves) -> str:
        return ",".join(f"{row}_{ADDED.write(((across, up),))}" for row, across, up in value)


@dataclass(frozen=True)
class _Removed(Setting[tuple[int, ...]]):
    def parse(self, written: str) -> tuple[int, ...]:
        return tuple(dict.fromkeys(int(row) for (row,) in _rows(written, 1)))[:MOST_ROWS]

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


# Any point is kept in the address. The scene says so when one lies too far from the data to be used.
ADDED = PointList("pts", "Added points", (), (-inf, inf), (-inf, inf), MOST_ADDED)
MOVED = _Moved("moved", "Moved points", ())
REMOVED = _Removed("cut", "Removed points", ())
OUTLIER = Number("out", "Move the ringed point (standard deviations of y)", 0.0, -6, 6, 0.5)
KEYS = (ADDED.key, MOVED.key, REMOVED.key, OUTLIER.key)


@dataclass(frozen=True)
class Edits:
    added: Pairs = ()
    moved: Moves = ()
    removed: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.added) + len(self.moved) + len(self.removed)

    def followed_by(self, other: "Edits") -> "Edits":
        """Where both move one row, the first move stands."""
        rows = {move[0] for move in self.moved}
        moved = self.moved + tuple(move for move in other.moved if move[0] not in rows)
        return Edits(self.added + other.added, moved, self.removed + other.removed)

    def without(self, other: "Edits") -> "Edits":
        return Edits(
            tuple(point for point in self.added if point not in other.added),
            tuple(move for move in self.moved if move not in other.moved),
            tuple(row for row in self.removed if row not in other.removed),
        )

    @property
    def written(self) -> dict[str, str]:
        return {
            ADDED.key: ADDED.write(self.added),
            MOVED.key: MOVED.write(self.moved),
            REMOVED.key: REMOVED.write(self.removed),
        }


def read(link: Link) -> Edits:
    return Edits(link.get(ADDED), link.get(MOVED), link.get(REMOVED))


def counted(added: int, moved: int, removed: int) -> str:
    """As in "1 point added, 2 points moved"."""
    amounts = {"added": added, "moved": moved, "removed": removed}
    return ", ".join(f"{text.count(amount, 'point')} {done}" for done, amount in amounts.items() if amount)


def _rows(written: str, width: int) -> Iterator[list[float]]:
    """Each part between commas that is `width` numbers, the first of them a row's."""
    for part in written.split(","):
        try:
            numbers = [float(each) for each in part.split("_")]
        except ValueError:
            continue
        if len(numbers) == width and all(map(isfinite, numbers)) and 1 <= numbers[0] < 1e9 and numbers[0].is_integer():
            yield numbers
