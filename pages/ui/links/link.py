"""A page's settings as the text of a URL. Scenes read them from here, with or without a browser."""

from collections.abc import Mapping
from typing import Any, TypeVar

from core.errors import DataError
from pages.ui.data.upload import Upload

from .keys import Page
from .settings import Setting

T = TypeVar("T")


class FixableError(DataError):
    """Comes with a button, `label`, that makes the `changes` which mend it."""

    def __init__(self, message: str, label: str, changes: Mapping[str, str]) -> None:
        super().__init__(message)
        self.label, self.changes = label, changes


class Link:
    """Remembers each setting that is read, so that the shell can draw its widget and write the URL."""

    def __init__(self, page: Page, written: Mapping[str, str], upload: Upload | None = None) -> None:
        self.page, self.written, self.upload = page, written, upload
        self.read: dict[str, tuple[Setting[Any], Any]] = {}

    def get(self, setting: Setting[T]) -> T:
        parsed = setting.parse(self.written[setting.key]) if setting.key in self.written else None
        value = setting.default if parsed is None else parsed
        self.read[setting.key] = setting, value
        return value

    def query(self) -> dict[str, str]:
        """The settings that were read and differ from their defaults."""
        return {key: setting.write(value) for key, (setting, value) in self.read.items() if value != setting.default}

    def spelled_out(self, *keys: str) -> dict[str, str]:
        """These settings even at their defaults, which another page may not share."""
        return {key: self.read[key][0].write(self.read[key][1]) for key in keys if key in self.read}
