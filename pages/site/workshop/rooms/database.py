"""The SQLite file that holds the rooms. Every process of a server opens the same one."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from core.errors import DataError

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, presenter TEXT NOT NULL, workshop TEXT NOT NULL, short INTEGER NOT NULL,
    seed INTEGER NOT NULL, expires REAL NOT NULL, place INTEGER NOT NULL DEFAULT 0,
    stages TEXT NOT NULL DEFAULT '{}', ended INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS guests (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, browser TEXT NOT NULL, seat INTEGER NOT NULL,
    PRIMARY KEY (code, browser), UNIQUE (code, seat)
);
CREATE TABLE IF NOT EXISTS answers (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, place INTEGER NOT NULL, seat INTEGER NOT NULL,
    guess TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (code, place, seat)
);
CREATE INDEX IF NOT EXISTS recent_answers ON answers (code, at);
CREATE TABLE IF NOT EXISTS wrong_codes (
    browser TEXT NOT NULL, network TEXT NOT NULL, code TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (browser, code)
);
"""
_turn = threading.Lock()  # the threads of a process share one connection


def path() -> Path:
    return Path(os.environ.get("STATLEARN_ROOMS") or Path.home() / ".statlearn-lab" / "rooms.sqlite")


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    try:
        with _turn:
            yield _connection(path())
    except (OSError, sqlite3.Error) as error:
        raise DataError(
            f"The server can't use its file of rooms ({getattr(error, 'strerror', None) or error}). Reload to try "
            "again. If that doesn't help, whoever runs it can set STATLEARN_ROOMS to a new file in a writable folder."
        ) from error


@contextmanager
def writing() -> Iterator[sqlite3.Connection]:
    """One transaction, during which no other process writes."""
    with reading() as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


@cache
def _connection(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.executescript(_SCHEMA)
    return connection
