"""One student's work, and the small file in which they hand it in."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from core.errors import DataError

from . import terms
from .terms import Homework

LONGEST_NAME = 60
LARGEST_FILE = 100_000  # bytes
_FORMAT, _VERSION = "statlearn-lab hand-in", 1


@dataclass(frozen=True, kw_only=True)
class Work:
    homework: Homework
    student: str  # random, and made when they start, since two students may share a name
    name: str
    guesses: Mapping[str, str]  # as `Guess.write` spells them, by the name of their step

    @property
    def seed(self) -> int:
        """From which this student's practice problems get their numbers."""
        return zlib.crc32(self.student.encode(errors="replace")) % 1_000_000


def write(work: Work) -> str:
    """The hand-in file's text, as JSON. Its checksum shows damage and careless edits, but can be forged."""
    content = {
        "format": _FORMAT,
        "version": _VERSION,
        "title": work.homework.title,
        "name": work.name,
        "student": work.student,
        "homework": work.homework.token(),
        "guesses": dict(work.guesses),
    }
    return json.dumps(content | {"check": _check(content)}, indent=1, ensure_ascii=False)


def read(file: bytes) -> Work:
    """The work in a hand-in file. Otherwise a DataError says what is wrong, in words that can follow its name."""
    try:
        content = json.loads(file) if len(file) <= LARGEST_FILE else {}
    except (ValueError, RecursionError):
        content = {}
    match content:
        case {"format": str(kind), "version": int(version)} if kind == _FORMAT and version > _VERSION:
            raise DataError("was made by a newer version of this app. Upgrade it to read the file.")
        case {"homework": str(token), "student": str(student), "name": str(name), "guesses": dict(guesses)} if (
            content.pop("check", None) == _check(content)
            and name == terms.one_line(name)[:LONGEST_NAME]
            and all(isinstance(guess, str) for guess in guesses.values())
        ):
            return Work(homework=terms.read(token)[0], student=student, name=name, guesses=guesses)
    if _FORMAT.encode() in file:
        raise DataError("is damaged or has been edited. Its student can download it again from the homework's link.")
    raise DataError("isn't a hand-in file.")


def _check(content: Mapping[str, object]) -> str:
    """The checksum of a hand-in file's content."""
    return terms.fingerprint(json.dumps(content, sort_keys=True))
