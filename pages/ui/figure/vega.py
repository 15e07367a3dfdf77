"""The copy of Vega that Streamlit draws charts with, as modules that a standalone HTML file can carry.

It is read from Streamlit's bundle, so a live figure draws what the page draws, and needs no download.
"""

import re
from pathlib import Path

import streamlit as st

ENTRY = "vega-embed"
_BUNDLE = Path(st.__file__).parent / "static" / "static" / "js"
_IMPORT = re.compile(r'from"\./([\w.-]+\.js)"')


def modules() -> dict[str, str]:
    """Source by name, `ENTRY` and all that it imports. They import one another by these names."""
    (entry,) = _BUNDLE.glob("embed.*.js")
    found, waiting = {}, [entry.name]
    while waiting:
        if (name := waiting.pop()) not in found:
            source = (_BUNDLE / name).read_text(encoding="utf-8")
            waiting += _IMPORT.findall(source)
            found[name] = _IMPORT.sub(r'from"\1"', source)
    return {ENTRY: found.pop(entry.name), **found}
