"""Both handles of least squares, and editing its points by mouse, keyboard and touch."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pages.ui.charts.marks import BEST
from tests.browser.driving import CHART, HEADLINE, MAIN, THUMB, address, go, settle
from tests.pages.driver import Shown

_OVER_A_MARK = f"""() => {{
  const centre = node => {{
    const box = node.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }};
  const marks = [...document.querySelector('{CHART}').querySelectorAll('.mark-symbol.role-mark path')].map(centre);
  const buttons = [...document.querySelectorAll('.points .point')].map(centre);
  return buttons.length && !document.querySelector('.pending')
    && buttons.every(([x, y]) => marks.some(mark => Math.hypot(mark[0] - x, mark[1] - y) < 2));
}}"""


def ready(page):
    """Waits until the server has caught up, and each button lies over a drawn point."""
    settle(page).wait_for_function(_OVER_A_MARK)
    return page


def says(page, words):
    expect(page.locator(MAIN)).to_contain_text(words)
    return ready(page)


def point(page, name):
    return page.locator(f'.point[name="{name}"]')


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def place(page, across, down):
    box = page.locator(".points").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (first + (last - first) * step / 8 for first, last in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drawing(page):
    """The corners of the squares and the line, to a tenth of a pixel or so."""
    paths = page.locator(f"{CHART} :is(.mark-rect, .mark-line).role-mark path")
    drawn = " ".join(paths.evaluate_all("paths => paths.map(path => path.getAttribute('d'))"))
    return [float(value) for value in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", drawn)]


def test_both_handles_move_the_picture_while_held_to_what_the_link_shows(visitor, url):
    page = ready(go(visitor(), f"{url}/least_squares"))
    for handle, key in enumerate(("slope", "height")):
        before, (x, y) = drawing(page), centre(page.locator(THUMB).nth(handle))
        words = page.locator(HEADLINE).inner_text()
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 70, y, steps=4)
        expect(page.locator(HEADLINE)).not_to_have_text(words)
        page.wait_for_timeout(300)
        held, words = drawing(page), page.locator(HEADLINE).inner_text()
        assert held != before and key not in address(page)
        page.mouse.up()
        expect(page).to_have_url(re.compile(f"{key}="))
    linked = ready(go(page, page.url))
    assert linked.locator(HEADLINE).inner_text() == words
    assert drawing(linked) == pytest.approx(held, abs=0.1)


def test_quick_edits_by_mouse_all_arrive_and_survive_reload_and_back(visitor, url):
    page = ready(go(visitor(), f"{url}/least_squares"))
    target = place(page, 0.1, 0.15)
    page.mouse.click(*place(page, 0.3, 0.1))
    page.mouse.click(*place(page, 0.8, 0.9))
    drag(page, centre(point(page, "Point 2")), target)
    drag(page, place(page, 0.8, 0.9), place(page, 0.9, 0.8))
    page.mouse.click(*place(page, 0.3, 0.1))
    page.get_by_role("button", name="Remove", exact=True).click()
    says(page, "1 point added, 1 point moved.")
    expect(point(page, "Added point 2")).to_have_count(0)
    assert centre(point(page, "Point 2")) == pytest.approx(target, abs=4)
    assert centre(point(page, "Added point 1")) == pytest.approx(place(page, 0.9, 0.8), abs=2)
    edited = address(page)

    ready(go(page, page.url)).mouse.click(*centre(point(page, "Point 3")))
    page.get_by_role("button", name="Remove", exact=True).click()
    assert address(says(page, "1 point removed")) == edited | {"cut": "3"}
    page.go_back()
    expect(point(page, "Point 3")).to_have_count(1)
    ready(page).mouse.click(*place(page, 0.5, 0.05))
    assert address(says(page, "2 points added, 1 point moved.")).keys() == {"pts", "moved"}

    page.get_by_role("button", name="Undo all edits").click()
    expect(page.locator(".point")).to_have_count(20)
    ready(page).mouse.click(*place(page, 0.5, 0.05))
    assert address(says(page, "edits: 1 point added.")).keys() == {"pts"}


def test_the_keyboard_moves_and_removes_points_and_leaves_three(visitor, url):
    page = ready(go(visitor(), f"{url}/least_squares?n=10&cut=1,2,3,4,5"))
    page.locator(".point").first.focus()
    page.keyboard.press("Tab")
    row = page.locator(".point:focus").get_attribute("name").split()[1]
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    y = Shown("least_squares?n=10").board.plots[0].y
    moved, across, up = address(says(page, "1 point moved"))["moved"].split("_")
    assert (moved, across, float(up)) == (row, "0", pytest.approx(0.06 * (y.high - y.low), abs=0.003))
    for _ in range(3):
        page.keyboard.press("Delete")
    expect(page.locator(".points [role=status]")).to_contain_text("at least 3 points")
    assert "moved" not in address(says(page, "edits: 7 points removed"))
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert not page.locator(".points :focus").count()


def test_a_finger_drags_adds_and_removes_but_scrolling_adds_nothing(visitor, url):
    page = ready(go(visitor(390, 720, has_touch=True, is_mobile=True), f"{url}/least_squares"))
    swipe(page, centre(point(page, "Point 2")), place(page, 0.15, 0.1))
    says(page, "edits: 1 point moved.").touchscreen.tap(*place(page, 0.85, 0.9))
    says(page, "1 point added").touchscreen.tap(*place(page, 0.85, 0.9))
    page.get_by_role("button", name="Remove", exact=True).tap()
    edited = address(says(page, "edits: 1 point moved."))
    assert page.locator(MAIN).evaluate("main => main.scrollTop") == 0
    swipe(page, place(page, 0.85, 0.9), place(page, 0.85, 0.3))
    page.wait_for_function(f"document.querySelector('{MAIN}').scrollTop > 50")
    expect(page.locator(".point")).to_have_count(20)
    assert address(ready(page)) == edited


def test_the_ringed_point_can_be_dragged_from_where_its_slider_left_it(visitor, url):
    page = ready(go(visitor(), f"{url}/least_squares?tab=points&out=-3"))
    page.locator(THUMB).press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"out=-3\.5"))
    ringed = point(ready(page), f"Point {Shown('least_squares').scene.frame.ringed}")
    drag(page, centre(ringed), place(page, 0.5, 0.9))
    says(page, "little leverage")
    assert centre(ringed) == pytest.approx(place(page, 0.5, 0.9), abs=2)

    page.get_by_label("New x").fill("2")
    page.get_by_label("New y").fill("1,5")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"pts=2_1\.5(&|$)"))
    ready(page).get_by_role("tab", name="Why squares?").click()
    expect(page.locator(".points")).to_have_count(0)
    page.get_by_role("tab", name="Which line is best?").click()
    says(page, "1 point added, 1 point moved.")


def outlines(paths):
    """The left, top, width and height of each, in pixels."""
    boxes = paths.evaluate_all("paths => paths.map(path => path.getBBox()).map(b => [b.x, b.y, b.width, b.height])")
    return np.array(boxes)


@pytest.mark.parametrize("view", ["f=line&slope=0.5&best=1", "f=line&tab=points&out=-3"])
def test_the_squares_and_the_line_follow_a_dragged_point_to_where_the_drop_puts_them(visitor, url, view):
    page = ready(go(visitor(), f"{url}/least_squares?{view}"))
    line = f'path[stroke="{BEST}"]'
    before = outlines(page.locator(f"{CHART} .mark-line.role-mark {line}"))
    page.mouse.move(*centre(point(page, "Point 2")))
    page.mouse.down()
    page.mouse.move(*place(page, 0.1, 0.1), steps=3)
    expect(page.locator(f".points svg {line}")).to_have_count(1)
    held_line, held_squares = (outlines(page.locator(f".points svg {part}")) for part in (line, f":not({line})"))
    assert abs(held_line - before).max() > 5 and "moved" not in address(page)
    page.mouse.up()
    expect(page).to_have_url(re.compile("moved=2_"))
    expect(ready(page).locator(".points svg")).to_have_count(0)
    for _ in range(50):  # the chart is drawn a moment after it arrives
        if outlines(page.locator(f"{CHART} .mark-line.role-mark {line}")) == pytest.approx(held_line, abs=1.5):
            break
        page.wait_for_timeout(200)
    assert outlines(page.locator(f"{CHART} .mark-line.role-mark {line}")) == pytest.approx(held_line, abs=1.5)
    dropped = outlines(page.locator(f"{CHART} .mark-rect.role-mark path"))
    assert np.sort(dropped, axis=0) == pytest.approx(np.sort(held_squares, axis=0), abs=1.5)
