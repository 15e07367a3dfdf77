"""How the subcommands read and write: within limits, and each file whole or not at all."""

import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.errors import DataError


class Outputs:
    """Files that are written under other names, and take the place of `paths` only if the `with` block succeeds.

    They are created on entering it, so that a place that can't be written is noticed before the work is done.
    """

    def __init__(self, paths: Iterable[Path | None], sources: Sequence[Path]) -> None:
        self._paths, self._sources = [path for path in paths if path], sources
        self._drafts: dict[Path, Path] = {}

    def __enter__(self) -> "Outputs":
        if len({path.resolve() for path in self._paths}) < len(self._paths):
            raise DataError(f"{self._paths[0]} is named for two outputs. Give each a name of its own.")
        try:
            for path in self._paths:
                self._prepare(path)
        except BaseException:
            self._discard()
            raise
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            for path, draft in self._drafts.items() if failure is None else ():
                with _about(path):
                    draft.replace(path.resolve())
        finally:
            self._discard()

    def write(self, path: Path | None, content: bytes) -> None:
        """None is standard output."""
        if path is None:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        else:
            with _about(path):
                self._drafts.get(path, path).write_bytes(content)

    def _prepare(self, path: Path) -> None:
        if path.is_dir():
            raise DataError(f"{path} is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise DataError(f"There is no folder {path.parent} to write {path.name} in. Create it, or choose another.")
        if path.exists() and any(path.samefile(source) for source in self._sources):
            raise DataError(f"{path} is one of the files to read. Give the output another name.")
        if path.exists() and not path.is_file():
            return  # a pipe or a device must not be replaced
        draft = self._drafts[path] = path.resolve().with_name(f".{uuid.uuid4().hex}.part")
        with _about(path):
            draft.touch()
            if path.exists():
                shutil.copymode(path, draft)

    def _discard(self) -> None:
        for draft in self._drafts.values():
            draft.unlink(missing_ok=True)


@contextmanager
def _about(path: Path) -> Iterator[None]:
    """Makes an error name the file that was asked for, and not its draft."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def start_of(path: Path, limit: int) -> bytes:
    """The file's bytes, up to one past the `limit`, which is enough for it to be refused."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def tell(kind: str, sentences: Iterable[str]) -> None:
    """Writes notes or warnings to standard error."""
    for sentence in sentences:
        print(f"{kind}: {sentence}", file=sys.stderr)


def say(sentences: Iterable[str]) -> None:
    """Writes a result to standard output, whose encoding may lack some of the characters."""
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(sentences).encode(encoding, "replace").decode(encoding))
