"""What a visitor has set, kept across pages and in step with the URL."""

from collections.abc import Mapping

import streamlit as st

from core import samples
from pages.ui.data import upload

from .keys import CLASSIFICATION, REGRESSION, Page
from .link import Link

SIMULATED, FILE = "sim", "file"
# How far a key reaches: every page; the pages with one task; those pages on one table; one page on one target.
# Any other key belongs to its page.
_EVERYWHERE = {"big"}
_PER_TASK = {"data", "seed", "test", "n", "noise", "f", "shape"}
_PER_TABLE = {"y", "x", "x1", "order", "pos", "neg", "model", "score", "recal"}
_PER_TARGET = {"deg", "lam", "sigma", "sw", "seen", "c", "slope", "height", "pts"}
_ONE_INPUT = {"risk", "least_squares", "overfitting"}
_LONGEST_VALUE, _MOST_KEYS = 6_000, 60

Scope = tuple[str, ...]


def open_link(page: Page) -> Link:
    """The page's settings. A URL that this session didn't write itself replaces them; an empty one keeps them."""
    query = {key: value[:_LONGEST_VALUE] for key, value in list(st.query_params.items())[:_MOST_KEYS]}
    # While a widget is being moved, the browser's URL lags behind it.
    moved = st.session_state.pop("_moved", False)
    if query and not moved and (page.name, query) != st.session_state.get("_url"):
        _replace(page, query)
    st.session_state["_url"] = page.name, query
    return Link(page, written(page), upload.current())


def write_url(link: Link) -> None:
    query = link.query()
    st.session_state["_url"] = link.page.name, query
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def written(page: Page) -> dict[str, str]:
    return {key: value for scope in _scopes(page) for key, value in _store().get(scope, {}).items()}


def remember(page: Page, changes: Mapping[str, str | None]) -> None:
    """For widget callbacks. None returns a setting to its default."""
    st.session_state["_moved"] = True
    _write(page, changes)
    chosen = changes.get("data") or ""
    sample = samples.CATALOGUE.get(chosen)
    if chosen == FILE or (sample and sample.regression and sample.classification):
        use_everywhere(chosen)


def reset(page: Page) -> None:
    """Back to the defaults, except for the projector switch and an uploaded table with its chosen columns."""
    before = written(page)
    on_file = before.get("data") == FILE and upload.current() is not None
    kept = _EVERYWHERE | ({"data"} | _PER_TABLE if on_file else set())
    remember(page, dict.fromkeys(sorted(before.keys() - kept, key=_depends_on_data, reverse=True)))
    _replace(page, {key: value for key, value in before.items() if key in kept})


def use_everywhere(data: str) -> None:
    for task in (REGRESSION, CLASSIFICATION):
        _store().setdefault((task,), {})["data"] = data


def forget_file_choices() -> None:
    """Columns and values chosen for one uploaded table mean nothing for the next."""
    for scope in [scope for scope in _store() if scope[1:2] == (FILE,)]:
        del _store()[scope]


def _replace(page: Page, query: Mapping[str, str]) -> None:
    _write(page, {"data": query.get("data")})
    _write(page, {"y": query.get("y")})
    # A link can't speak for the inputs of the other kind of lesson, so those stay as they were chosen.
    unspoken = "x" if page.name in _ONE_INPUT else "x1"
    for scope in _scopes(page)[1:]:
        _store()[scope] = {key: value for key, value in _store().get(scope, {}).items() if key == unspoken}
    _write(page, dict(sorted(query.items(), key=lambda item: _depends_on_data(item[0]))))


def _depends_on_data(key: str) -> int:
    """The data and the target decide where other keys are kept, so they are written first."""
    return {"data": 0, "y": 1}.get(key, 2)


def _write(page: Page, changes: Mapping[str, str | None]) -> None:
    for key, value in changes.items():
        *shared, own = _scopes(page)
        reaches = zip(shared, (_EVERYWHERE, _PER_TASK, _PER_TABLE, _PER_TARGET), strict=True)
        held = _store().setdefault(next((scope for scope, keys in reaches if key in keys), own), {})
        if value is None:
            held.pop(key, None)
        else:
            held[key] = value


def _scopes(page: Page) -> tuple[Scope, ...]:
    data = _store().get((page.task,), {}).get("data", SIMULATED)
    target = _store().get((page.task, data), {}).get("y", "")
    return (), (page.task,), (page.task, data), (page.name, data, target), (page.name,)


def _store() -> dict[Scope, dict[str, str]]:
    return st.session_state.setdefault("_settings", {})
