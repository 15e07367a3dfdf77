"""Rooms, their guests and their answers, with the limits on each.

A browser is known by the secret that it keeps. Only a digest of that is stored.
"""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass

from core.errors import DataError

from ..guesses import Stage
from . import database

LIFETIME = 24 * 3600  # seconds
MOST_ROOMS, MOST_OWN_ROOMS, MOST_GUESTS = 1_000, 5, 500
# Each a minute. A lecture hall often shares one network address.
MOST_ANSWERS, MOST_OWN_ANSWERS = 2_000, 30
MOST_WRONG_CODES, MOST_OWN_WRONG_CODES = 300, 10
CODE_LENGTH = 5
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # without vowels, a code spells no word


@dataclass(frozen=True, kw_only=True)
class Room:
    """A room as one browser finds it."""

    code: str
    workshop: str  # the text of the workshop file that it was started with
    short: bool
    seed: int  # from which its guests' own samples are counted
    expires: float
    place: int  # 0 before the first step, and one past the last for the summary
    stages: Mapping[int, Stage]  # by place, as the presenter left them
    ended: bool
    version: int  # rises with every move of the presenter
    is_presenter: bool
    seat: int | None  # guests are numbered from 1 as they join

    @property
    def stage(self) -> Stage:
        return self.stages.get(self.place, Stage.GUESS)


@dataclass(frozen=True)
class Status:
    """All that can change on a room's screens."""

    version: int
    joined: int
    answered: int  # the current step


def start(secret: str, workshop: str, short: bool) -> str:
    """Opens a room that this browser controls, and returns its code."""
    with database.writing() as db:
        _delete_expired(db)
        if _count(db, "rooms WHERE presenter = ? AND NOT ended", _digest(secret)) >= MOST_OWN_ROOMS:
            raise DataError(f"This browser has {MOST_OWN_ROOMS} rooms open, which is the limit. End one of them first.")
        if _count(db, "rooms") >= MOST_ROOMS:
            raise DataError(
                f"This server holds {MOST_ROOMS:,} rooms, which is the limit. Rooms expire after a day: "
                "try again later, or run the lab on your own laptop."
            )
        while _count(db, "rooms WHERE code = ?", code := _new_code()):
            pass
        db.execute(
            "INSERT INTO rooms (code, presenter, workshop, short, seed, expires) VALUES (?, ?, ?, ?, ?, ?)",
            (code, _digest(secret), workshop, short, secrets.randbelow(900_000), time.time() + LIFETIME),
        )
    return code


def enter(code: str, secret: str, network: str) -> Room:
    """The room, with a seat for this browser if it is new there. `network` is the address that it comes from."""
    if (room := revisit(code, secret)) is not None:
        return room
    browser, network, now = _digest(secret), _digest(network), time.time()
    with database.writing() as db:
        _delete_expired(db)
        if (
            _count(db, "wrong_codes WHERE browser = ?", browser) >= MOST_OWN_WRONG_CODES
            or _count(db, "wrong_codes WHERE network = ?", network) >= MOST_WRONG_CODES
        ):
            raise DataError("Too many wrong codes have been tried from here. Wait a minute, then reload this page.")
        room = _find(db, code, browser)
        if room is None:
            db.execute("INSERT OR IGNORE INTO wrong_codes VALUES (?, ?, ?, ?)", (browser, network, code, now))
        elif not room.ended:
            if (guests := _count(db, "guests WHERE code = ?", code)) >= MOST_GUESTS:
                raise DataError(
                    f"This room is full: it takes {MOST_GUESTS} guests. Share a neighbour's screen, "
                    "or go through the steps on your own."
                )
            db.execute("INSERT OR IGNORE INTO guests VALUES (?, ?, ?)", (code, browser, guests + 1))
            room = _find(db, code, browser)
    if room is None:
        raise DataError(
            f"There is no room “{code}”. Check the {CODE_LENGTH} letters on the presenter's screen. "
            "A room expires after a day, and then the presenter has to start a new one."
        )
    return room


def revisit(code: str, secret: str) -> Room | None:
    """The room, if this browser is already its presenter or one of its guests."""
    with database.reading() as db:
        room = _find(db, code, _digest(secret))
    return room if room and (room.is_presenter or room.seat) else None


def presented_by(secret: str) -> list[str]:
    """The codes of this browser's open rooms, the newest first."""
    with database.reading() as db:
        query = "SELECT code FROM rooms WHERE presenter = ? AND expires > ? AND NOT ended ORDER BY expires DESC"
        return [row["code"] for row in db.execute(query, (_digest(secret), time.time()))]


def move(code: str, secret: str, place: int, stage: Stage | None = None) -> None:
    """Takes the room to a place. Without a `stage`, that step is as the presenter left it."""
    with database.writing() as db:
        room = _controlled(db, code, secret)
        stages = json.dumps({**room.stages, place: stage} if stage else room.stages)
        db.execute(
            "UPDATE rooms SET place = ?, stages = ?, version = version + 1 WHERE code = ?", (place, stages, code)
        )


def end(code: str, secret: str) -> None:
    """Closes the room. Its answers stay until it expires."""
    with database.writing() as db:
        _controlled(db, code, secret)
        db.execute("UPDATE rooms SET ended = 1, version = version + 1 WHERE code = ?", (code,))


def answer(code: str, secret: str, place: int, guess: str) -> None:
    """Records a guest's guess at the step on show. The first one stands."""
    now = time.time()
    with database.writing() as db:
        room = _find(db, code, _digest(secret))
        if room is None or room.seat is None or room.ended or room.place != place or room.stage is Stage.REVEAL:
            raise DataError("Your guess came after the presenter had moved on, so it isn't counted.")
        recent = "SELECT count(*), total(seat = ?) FROM answers WHERE code = ? AND at > ?"
        everybody, own = db.execute(recent, (room.seat, code, now - 60)).fetchone()
        if everybody >= MOST_ANSWERS or own >= MOST_OWN_ANSWERS:
            raise DataError("Answers are coming too fast. Wait a minute, then send yours again.")
        db.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, ?)", (code, place, room.seat, guess, now))


def answers_at(code: str, place: int) -> dict[int, str]:
    """One step's guesses, by seat."""
    with database.reading() as db:
        # As one row, since SQLite hands the interpreter to another thread after each.
        query = "SELECT json_group_object(seat, guess) FROM answers WHERE code = ? AND place = ?"
        return _by_number(db.execute(query, (code, place)).fetchone()[0])


def answers_of(code: str, seat: int) -> dict[int, str]:
    """One guest's guesses, by place."""
    with database.reading() as db:
        query = "SELECT json_group_object(place, guess) FROM answers WHERE code = ? AND seat = ?"
        return _by_number(db.execute(query, (code, seat)).fetchone()[0])


def status(code: str) -> Status | None:
    """The room's version and head counts, or None once it has expired."""
    with database.reading() as db:
        row = db.execute(
            """SELECT version, (SELECT count(*) FROM guests WHERE code = rooms.code),
                      (SELECT count(*) FROM answers WHERE code = rooms.code AND place = rooms.place)
               FROM rooms WHERE code = ? AND expires > ?""",
            (code, time.time()),
        ).fetchone()
    return None if row is None else Status(*row)


def _find(db: sqlite3.Connection, code: str, browser: str) -> Room | None:
    row = db.execute(
        """SELECT *, (SELECT seat FROM guests WHERE code = rooms.code AND browser = ?) AS seat
           FROM rooms WHERE code = ? AND expires > ?""",
        (browser, code, time.time()),
    ).fetchone()
    if row is None:
        return None
    return Room(
        code=code,
        workshop=row["workshop"],
        short=bool(row["short"]),
        seed=row["seed"],
        expires=row["expires"],
        place=row["place"],
        stages={place: Stage(stage) for place, stage in _by_number(row["stages"]).items()},
        ended=bool(row["ended"]),
        version=row["version"],
        is_presenter=row["presenter"] == browser,
        seat=row["seat"],
    )


def _controlled(db: sqlite3.Connection, code: str, secret: str) -> Room:
    room = _find(db, code, _digest(secret))
    if room is None or room.ended or not room.is_presenter:
        raise DataError("Only the browser that started a room can control it, and only while it is open.")
    return room


def _delete_expired(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM rooms WHERE expires <= ?", (time.time(),))
    db.execute("DELETE FROM wrong_codes WHERE at <= ?", (time.time() - 60,))


def _count(db: sqlite3.Connection, rows: str, *values: object) -> int:
    return db.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0]


def _by_number(stored: str) -> dict[int, str]:
    return dict(sorted((int(number), value) for number, value in json.loads(stored).items()))


def _new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
