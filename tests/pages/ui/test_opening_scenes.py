"""Menus and tabs lead to a view's opening scene until the visitor has set their own."""

import pytest

from pages.ui.links.addresses import Addresses
from pages.ui.links.keys import Key, Page, Scope
from tests.pages.driver import LESSONS, Shown, query, run, visit


class Scenic(Page):
    def opening_scene(self, tab):
        return {"second": {"f": "line", "seen": "2"}}.get(tab, {"seed": "7", "lam": "3"})


KEYS = (Key("f", Scope.TASK), Key("seed", Scope.TASK), Key("tab"), Key("lam"), Key("seen"))
ONE, OTHER = (Scenic(name=name, title="", question="", task="same", keys=KEYS) for name in ("one", "other"))


@pytest.fixture
def addresses():
    made = Addresses([ONE, OTHER])
    made.arrive(ONE)
    made.settle(ONE, made.of(ONE))
    return made


def test_a_tab_swaps_one_opening_scene_for_the_next_and_keeps_a_slider_that_was_moved(addresses):
    addresses.open_tab(ONE, "second")
    assert addresses.of(ONE) == {"tab": "second", "f": "line", "seen": "2"}
    addresses.change(ONE, {"seen": "9"})
    addresses.open_tab(ONE, "first")
    assert addresses.of(ONE) == {"tab": "first", "seed": "7", "lam": "3", "seen": "9"}
    assert addresses.of(OTHER) == {}


def test_data_that_the_visitor_chose_go_to_every_tab_and_page(addresses):
    addresses.change(ONE, {"seed": "8"})
    addresses.open_tab(ONE, "second")
    assert addresses.of(ONE) == {"tab": "second", "seed": "8", "lam": "3"}
    assert addresses.on_arrival(OTHER) == {"seed": "8"}


def test_data_chosen_on_another_page_replace_an_opening_scene_whole(addresses):
    addresses.change(OTHER, {"f": "step"})
    assert addresses.on_arrival(ONE) == {"f": "step"}


def test_a_link_to_an_opening_scene_stays_on_its_page_and_any_other_link_is_the_visitors_own(addresses):
    addresses.replace(OTHER, {"tab": "second", "f": "line", "seen": "2"})
    assert addresses.of(ONE) == {"seed": "7", "lam": "3"}
    addresses.replace(ONE, {"lam": "1"})
    addresses.open_tab(ONE, "second")
    assert addresses.of(ONE) == {"lam": "1", "tab": "second"}


def test_defaults_that_the_visitor_went_back_to_stay(addresses):
    addresses.replace(ONE, {})
    assert addresses.on_arrival(ONE) == {}


@pytest.mark.parametrize("name", LESSONS)
def test_every_opening_scene_is_written_as_the_address_would_write_it(name):
    """Or the page would take it for the visitor's own."""
    lesson = LESSONS[name]
    for token, view in lesson.views.items():
        opening = lesson.opening_scene(token)
        shown = Shown(f"{name}?tab={token}&" + "&".join(map("=".join, view.opening.items())))
        assert {key: value for key, value in shown.link.query().items() if key != "tab"} == opening, token


@pytest.mark.slow
def test_a_bare_address_keeps_its_defaults_and_the_menu_leads_to_the_opening_scene():
    app = visit("ridge")
    assert query(app) == {}
    assert query(run(visit("bayes", app))) == LESSONS["bayes"].opening_scene(None)
