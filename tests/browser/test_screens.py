"""Every page in a real browser: laptop and phone, light and dark, keyboard only, with the network cut off."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import CHART, MAIN, THUMB, go, prose, settle
from tests.pages.driver import LESSONS, PAGES
from tests.server import serving

MARKS = f"() => [...document.querySelectorAll('{CHART} .role-mark')].map(mark => mark.innerHTML).join()"
SENTENCE = '[role="tabpanel"] [data-testid="stMarkdown"]'


def bottom(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def address(url, name):
    return f"{url}/{'' if name == 'home' else name}"


def test_a_deep_link_to_a_cold_server_shows_the_same_page_as_a_warm_one(visitor):
    with serving() as server:
        cold = go(visitor(), f"{server.url}/ridge?data=mpg&lam=10")
        expect(cold.locator('[data-testid="stTopNavLink"]').first).to_have_text("Home")
        assert not cold.locator('[data-testid="stSidebarNav"]').count()
        assert "At λ = 10 " in prose(cold)
        assert prose(go(visitor(), f"{server.url}/ridge?data=mpg&lam=10")) == prose(cold)


@pytest.mark.parametrize("name", LESSONS)
def test_the_first_screen_holds_the_lesson_and_the_keyboard_moves_it(visitor, url, name):
    page = go(visitor(), f"{url}/{name}")
    assert bottom(page.locator(SENTENCE).first) <= 768
    assert not page.get_by_text("Deploy").count()
    marks, sentence = page.evaluate(MARKS), page.locator(SENTENCE).first.inner_text()
    page.get_by_role("button", name="Reset").focus()
    page.keyboard.press("Tab")
    expect(page.locator(THUMB).first).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(SENTENCE).first).not_to_have_text(sentence)
    page.wait_for_function(f"before => ({MARKS})() !== before", arg=marks)
    expect(page).to_have_url(re.compile(r"\?\w+="))
    assert prose(go(visitor(), page.url)) == prose(settle(page))


@pytest.mark.parametrize("name", LESSONS)
def test_every_tab_opens_by_keyboard_and_its_charts_have_marks(visitor, url, name):
    page = go(visitor(), f"{url}/{name}")
    page.get_by_role("tab").first.focus()
    for tab in LESSONS[name].tabs[1:]:
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{url}/{name}?tab={tab}")
        assert settle(page).locator(f"{CHART}, table").count()
    page.locator("summary", has_text="The maths").press("Enter")
    expect(page.locator(".katex-display").first).to_be_visible()
    page.wait_for_function("[...document.fonts].some(font => font.family.includes('KaTeX') && font.status == 'loaded')")
    assert not page.locator(".katex-error").count()


@pytest.mark.parametrize("name", PAGES)
def test_a_phone_shows_the_slider_with_its_chart_and_never_scrolls_sideways(visitor, url, name):
    page = visitor(390, 844, has_touch=True)
    for tab in PAGES[name].tabs or [""]:
        go(page, f"{address(url, name)}?tab={tab}")
        assert page.locator(MAIN).evaluate("main => main.scrollWidth <= main.clientWidth"), tab
        if PAGES[name].tabs[:1] == (tab,):
            assert 0 < bottom(page.locator('[data-testid="stSlider"]').first) < bottom(page.locator(CHART).first) <= 740


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visitor, url, scheme):
    page, found = visitor(color_scheme=scheme), []
    for path in (
        *(address("", name) for name in PAGES),
        "/ridge?data=mpg&tab=weights",
        "/decisions?data=file&tab=score&fn=5",
    ):
        results = Axe().run(go(page, url + path)).response["violations"]
        serious = [violation for violation in results if violation["impact"] in ("serious", "critical")]
        found += [(path, violation["id"], node["html"][:150]) for violation in serious for node in violation["nodes"]]
    assert not found


def test_a_click_adds_a_point_where_it_lands(visitor, url):
    page = go(visitor(), f"{url}/least_squares?tab=points")
    size = page.locator(CHART).bounding_box()
    page.locator(CHART).click(position={"x": 0.25 * size["width"], "y": 0.2 * size["height"]})
    expect(page.locator(MAIN)).to_contain_text("With 1 point added")
    settle(page).locator(CHART).click(position={"x": 0.8 * size["width"], "y": 0.7 * size["height"]})
    expect(page).to_have_url(re.compile(r"pts=-0\.\d+_1\.\d+%2C0\.\d+_-1\.\d+"))


def test_share_reset_and_the_projector_switch(visitor, url):
    page = go(visitor(), f"{url}/overfitting?deg=3")
    tick = page.locator(f"{CHART} .role-axis-label text").first
    small = (
        tick.bounding_box()["height"],
        page.locator(SENTENCE).first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)"),
    )
    page.get_by_text("Projector").click()
    expect(page).to_have_url(f"{url}/overfitting?big=1&deg=3")
    expect(tick).to_have_attribute("font-size", "18px")
    assert tick.bounding_box()["height"] > small[0]
    assert page.locator(SENTENCE).first.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > small[1]
    page.get_by_role("button", name="Share").click()
    expect(page.locator('[data-testid="stCode"]')).to_contain_text(f"{url}/overfitting?big=1&deg=3")
    expect(page.get_by_text("listens on this computer only")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Reset").click()
    expect(page).to_have_url(f"{url}/overfitting?big=1")
    expect(page.locator(THUMB).first).to_have_value("12")


def test_the_next_step_and_a_workshop_scene_open_with_their_settings(visitor, url):
    page = go(visitor(), f"{url}/overfitting?deg=7&seed=2")
    page.get_by_role("link", name="Next:").click()
    expect(page.locator(MAIN)).to_contain_text("7 weights can bend")
    with go(page, f"{url}/workshop").expect_download() as sheet:
        page.get_by_role("button", name="Run sheet").click()
    assert f"{url}/decisions?fn=1" in sheet.value.path().read_text(encoding="utf-8")
    with page.context.expect_page() as scene:
        page.get_by_role("link", name="Open scene 16").first.click()
    expect(scene.value.locator(MAIN)).to_contain_text("at least 0.500")
