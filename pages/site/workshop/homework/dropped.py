"""Sorts the files that a lecturer drops: hand-in files, zips of them, and the workshop file."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from core.errors import DataError

from ..builder.draft import MOST_BYTES
from . import hand_in, terms
from .hand_in import Work
from .terms import Homework

MOST_FILES = 3_000
_MOST_WORKSHOPS = 5
_DEEPEST_ZIP = 2  # the course platform's, and in that a student's own
_LARGEST_INNER_ZIP = 10_000_000  # bytes; a student may have zipped a document along with their file
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, RuntimeError, ValueError)
LeftOut = list[tuple[str, str]]  # a file's name, and what is wrong with it


@dataclass
class Pile:
    """What has been dropped so far. It keeps what the files say, and not their bytes."""

    works: list[tuple[str, Work]] = field(default_factory=list)  # each with its file's name
    workshops: dict[str, tuple[str, str]] = field(default_factory=dict)  # a file's name and text, by fingerprint
    unread: LeftOut = field(default_factory=list)
    opened: int = 0

    def add(self, name: str, content: bytes, depth: int = 0) -> None:
        """Takes in a file, or all the files in a zip. Past `MOST_FILES` in all, it raises a DataError."""
        self._count()
        if content.startswith(b"PK") and depth < _DEEPEST_ZIP:
            self._unzip(name, content, depth)
        elif name.lower().endswith(".toml") or (b"[[step]]" in content and not content.startswith(b"{")):
            self._add_workshop(name, content)
        else:
            try:
                self.works.append((name, hand_in.read(content)))
            except DataError as error:
                self.unread.append((name, str(error)))

    def commonest(self) -> Homework | None:
        """The homework that most files are for. One whose workshop file is in the pile comes first."""
        counts = Counter(work.homework for _, work in self.works)
        return max(counts, key=lambda one: (one.workshop in self.workshops, counts[one]), default=None)

    def sorted_for(self, homework: Homework) -> tuple[list[Work], LeftOut]:
        """Each student's fullest file for this homework, and all the files that are left out."""
        kept: dict[str, tuple[str, Work]] = {}
        left_out = self.unread + [
            (name, "isn't the workshop file that this homework was set with.")
            for fingerprint, (name, _) in self.workshops.items()
            if fingerprint != homework.workshop
        ]
        for name, work in sorted(self.works, key=lambda file: -len(file[1].guesses)):
            if work.homework != homework:
                left_out.append((name, f"is for another homework, “{work.homework.title}”."))
            elif work.student in kept:
                left_out.append((name, f"is a duplicate: {work.name}'s answers are in “{kept[work.student][0]}”."))
            else:
                kept[work.student] = name, work
        return [work for _, work in kept.values()], sorted(left_out)

    def _count(self) -> None:
        """Counts one more file as opened, or raises a DataError if `MOST_FILES` have been."""
        if self.opened >= MOST_FILES:
            raise DataError(f"Only the first {MOST_FILES:,} files were read. Clear them, and drop one class at a time.")
        self.opened += 1

    def _add_workshop(self, name: str, content: bytes) -> None:
        """Keeps a workshop file's text by its fingerprint, or lists it as unread if it is too large or one too many."""
        if len(content) > MOST_BYTES or len(self.workshops) >= _MOST_WORKSHOPS:
            self.unread.append((name, "is too large for a workshop file, or one too many."))
        else:
            source = "\n".join(content.decode("utf-8-sig", errors="replace").split("\r\n"))
            self.workshops[terms.fingerprint(source)] = name, source

    def _unzip(self, name: str, content: bytes, depth: int) -> None:
        """Adds each file in a zip to the pile, but for hidden ones. A damaged zip is listed as unread."""
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                for member in archive.infolist():
                    path = PurePosixPath(member.filename)
                    if not member.is_dir() and not path.name.startswith(".") and "__MACOSX" not in path.parts:
                        self._add_member(archive, member, f"{name}/{member.filename}", depth)
        except DataError:
            raise
        except _ZIP_FAULTS:
            self.unread.append((name, "is a damaged zip. Download it again."))

    def _add_member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int) -> None:
        """Reads one file of a zip, up to a size limit, and adds it to the pile or lists it as unread."""
        suffix = PurePosixPath(name).suffix.lower()
        most = {".toml": MOST_BYTES, ".zip": _LARGEST_INNER_ZIP}.get(suffix, hand_in.LARGEST_FILE)
        try:
            with archive.open(member) as file:
                content = file.read(most + 1)
        except _ZIP_FAULTS:
            self._count()
            self.unread.append((name, "is damaged in its zip, or needs a password."))
            return
        if suffix == ".zip" and len(content) > most:
            self._count()
            self.unread.append((name, "is too large for a zip inside a zip. Unzip it, and drop its hand-in file."))
        else:
            self.add(name, content, depth + 1)


def together(stored: Iterable[Work], handed_in: Iterable[Work]) -> list[Work]:
    """Merges the server's and the handed-in work into one per student. Where guesses differ, the server's stands."""
    works = {work.student: work for work in handed_in}
    for work in stored:
        earlier = works.get(work.student, work)
        guesses = {**earlier.guesses, **work.guesses}
        works[work.student] = Work(homework=work.homework, student=work.student, name=work.name, guesses=guesses)
    return list(works.values())
