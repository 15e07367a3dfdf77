"""How a file is read: the choices as keys of a link, which holds nothing from the file itself, and their form."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from core import tables
from pages.ui import streamlit_internals, text
from pages.ui.links import controls
from pages.ui.links.keys import Key, Scope
from pages.ui.links.link import Link
from pages.ui.links.settings import Choice, Setting, Switch, Whole, tokens

from . import upload
from .upload import Upload

_AUTOMATIC = "auto"
_LAST_HEADER_ROW = 200
# For each keyword of `tables.read`: its key in a link, its label, and its values by their names.
_NAMED: dict[str, tuple[str, str, Mapping[str, Any]]] = {
    "separator": ("delim", "Separator", tables.SEPARATORS),
    "decimal": ("dec", "Decimal mark", {"Point": ".", "Comma": ","}),
    "encoding": ("enc", "Encoding", tables.ENCODINGS),
    "day_first": ("dates", "Date order", {"Day first": True, "Month first": False}),
    "header_row": ("header", "Header row", {"None": 0} | {str(row): row for row in range(1, _LAST_HEADER_ROW + 1)}),
}
_CHOICES = {
    keyword: Choice(key, label, _AUTOMATIC, {_AUTOMATIC: "Automatic"} | tokens(values, private=False))
    for keyword, (key, label, values) in _NAMED.items()
}
_SHEET = Whole("sheet", "Sheet", 0, 0, 10_000)  # 0 leaves the choice to the reader
_TOTALS = Switch("totals", "Keep a totals row", False)
_OVERRIDES: tuple[Setting[Any], ...] = (*_CHOICES.values(), _TOTALS)
KEYS = (Key(_SHEET.key, Scope.FILE), *(Key(setting.key, Scope.FILE) for setting in _OVERRIDES))


def options(link: Link) -> dict[str, Any]:
    """The keywords of `tables.read` that the link gives."""
    given: dict[str, Any] = {"sheet": sheet} if (sheet := link.get(_SHEET)) else {}
    for keyword, setting in _CHOICES.items():
        if (token := link.get(setting)) != _AUTOMATIC:
            given[keyword] = _NAMED[keyword][2][setting.options[token]]
    return given | ({"keep_totals": True} if link.get(_TOTALS) else {})


def as_linked(link: Link, file: Upload) -> Upload:
    """The file as the link reads it. After Back, say, that may not be how it was last read."""
    if (wanted := options(link)) != file.options:
        link.upload = file = upload.read(file.name, file.data, wanted, link.within(Scope.FILE))
        if streamlit_internals.in_a_run():
            upload.shelf()[upload.TABLE] = file
    return file


def form(link: Link, table: tables.Table | None) -> None:
    """What was assumed, and the widgets that change it. `table` is None for a file that couldn't be read."""
    if table and len(table.sheets) > 1:
        sheets = {str(place): name for place, name in enumerate(table.sheets, 1)}
        in_use = str(table.sheets.index(table.sheet or table.sheets[0]) + 1)
        controls.field(Link(link.page, link.written), Choice(_SHEET.key, _SHEET.label, in_use, sheets))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(text.safe(_assumed(table)) if table else "If that file is a table, this may help:", width="content")
        with st.popover("Change how it is read"):
            for setting in _OVERRIDES:
                controls.field(link, setting)


def _assumed(table: tables.Table) -> str:
    parts = []
    for keyword, (_, label, values) in _NAMED.items():
        if (used := getattr(table, keyword)) is not None:
            parts.append(f"{label.lower()}: {next((name for name, value in values.items() if value == used), used)}")
    return f"Read with {'; '.join(parts)}." if parts else "Read with the file's own column types."
