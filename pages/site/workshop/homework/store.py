"""The server's copy of each homework and of its students' work, with the limits on both."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace

from core.errors import DataError

from .. import file
from ..rooms import database
from . import limits, terms
from .hand_in import Work
from .terms import Homework

MOST_HOMEWORKS, MOST_STUDENTS = 500, 1_000
MOST_TEXT = 200_000_000  # characters, in the workshops of all homeworks together


def keep(homework: Homework, source: str) -> None:
    """Stores a homework, unless it is there already or has been deleted."""
    _delete_expired()
    with database.writing() as db:
        _keep(db, homework, source)


def steps_for(homework: Homework, at_hand: str) -> str | None:
    """The text of its workshop file: as stored, or else `at_hand` or the server's own, if one of those is it.

    It is empty if the homework has been deleted or has expired, and None if the text is nowhere to be found.
    """
    with suppress(DataError):  # a homework goes on without the database
        _delete_expired()
        if time.time() >= homework.expires:
            return ""
        with database.reading() as db:
            if row := db.execute("SELECT workshop FROM homeworks WHERE code = ?", (homework.code,)).fetchone():
                return row["workshop"]
    known = (text for text in (file.source(), at_hand) if terms.fingerprint(text) == homework.workshop)
    return next(map(limits.checked, known), None)


def find(code: str) -> tuple[Homework, str] | None:
    """The homework with this code, and the text of its workshop file."""
    with database.reading() as db:
        query = "SELECT token, workshop FROM homeworks WHERE code = ? AND token != '' AND expires > ?"
        row = db.execute(query, (code, time.time())).fetchone()
    return (terms.read(row["token"])[0], row["workshop"]) if row else None


def record(work: Work, source: str) -> Work:
    """Adds a student's new guesses to those that are stored, and returns them all. The first at each step stands."""
    code = work.homework.code
    with database.reading() as db:
        stored = _guesses(db, work)
    if stored is not None and work.guesses.keys() <= stored.keys():
        return replace(work, guesses=stored)
    with database.writing() as db:
        _keep(db, work.homework, source)
        stored = _guesses(db, work)
        query = "SELECT token != '', (SELECT count(*) FROM students WHERE code = ?1) FROM homeworks WHERE code = ?1"
        is_kept, students = db.execute(query, (code,)).fetchone()
        if stored is None and students >= MOST_STUDENTS:
            raise DataError(f"The server takes {MOST_STUDENTS:,} students for one homework, and this one is full.")
        work = replace(work, guesses={**work.guesses, **(stored or {})})
        if is_kept:
            values = code, work.student, work.name, json.dumps(work.guesses)
            db.execute("INSERT OR REPLACE INTO students VALUES (?, ?, ?, ?)", values)
    return work


def everybody(homework: Homework) -> list[Work]:
    """The stored work of every student of this homework."""
    with database.reading() as db:
        rows = db.execute("SELECT * FROM students WHERE code = ?", (homework.code,)).fetchall()
    return [
        Work(homework=homework, student=row["student"], name=row["name"], guesses=json.loads(row["guesses"]))
        for row in rows
    ]


def delete(homework: Homework) -> None:
    """Deletes a homework's steps and students' work. Its code stays, so that their browsers don't bring it back."""
    with database.writing() as db:
        db.execute("DELETE FROM students WHERE code = ?", (homework.code,))
        db.execute("INSERT OR REPLACE INTO homeworks VALUES (?, ?, '', '')", (homework.code, homework.expires))
    with database.reading() as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the names would stay in the journal


def _delete_expired() -> None:
    with database.reading() as db:
        is_due = db.execute("SELECT 1 FROM homeworks WHERE expires <= ?", (time.time(),)).fetchone()
    if is_due:
        with database.writing() as db:
            db.execute("DELETE FROM homeworks WHERE expires <= ?", (time.time(),))


def _keep(db: sqlite3.Connection, homework: Homework, source: str) -> None:
    """Inserts the homework unless its code is there already. Raises a DataError if the server is full."""
    if db.execute("SELECT 1 FROM homeworks WHERE code = ?", (homework.code,)).fetchone():
        return
    count, size = db.execute("SELECT count(*), total(length(workshop)) FROM homeworks WHERE token != ''").fetchone()
    if count >= MOST_HOMEWORKS or size + len(source) > MOST_TEXT:
        raise DataError("This server has reached the limit of homework it holds. Delete an old one, or host your own.")
    db.execute("INSERT INTO homeworks VALUES (?, ?, ?, ?)", (homework.code, homework.expires, homework.token(), source))


def _guesses(db: sqlite3.Connection, work: Work) -> dict[str, str] | None:
    """The guesses stored for this work's student, by step name, or None if the student isn't stored."""
    query = "SELECT guesses FROM students WHERE code = ? AND student = ?"
    row = db.execute(query, (work.homework.code, work.student)).fetchone()
    return json.loads(row["guesses"]) if row else None
