"""A homework's links, and its closing time as a visitor's own clock shows it."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st

from pages.ui.links.settings import Setting

from .. import address, file
from .terms import Homework


@dataclass(frozen=True)
class _Token(Setting[str]):
    def parse(self, written: str) -> str:
        return written.strip().rstrip(".,)")  # as when a link ends a sentence


HOMEWORK = _Token(address.HOMEWORK, "Homework", "")
FILES = "files"  # in place of a token: the page that reads hand-in files


def query(homework: Homework, source: str) -> dict[str, str]:
    """The query of the students' link. Its token carries the steps if they fit, have no table, and aren't stock."""
    carried = "" if source == file.source() or file.has_table(source) else source
    return {HOMEWORK.key: homework.token(carried)}


def zone() -> tzinfo:
    """The time zone of the visitor's browser, or UTC if it is unknown."""
    try:
        return ZoneInfo(st.context.timezone or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def moment(seconds: float) -> str:
    """Seconds since 1970 as text in the visitor's time zone, such as “Friday 12 March 2027, 23:59 CET”."""
    local = datetime.fromtimestamp(seconds, zone())
    named = f"{local:%Z}"
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {named if named.isalpha() else f'UTC{named}'}"
