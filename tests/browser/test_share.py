"""Share, where browsers make it hard: on plain http, and in a host's frame."""

import html

import pytest
from playwright.sync_api import expect

from tests.browser.driving import go, settle
from tests.server import serving

CODE = '[data-testid="stCode"]'


@pytest.fixture
def on_plain_http(browser):
    """A page for which lab.test is this computer. Unlike 127.0.0.1, that name is no secure context."""
    with browser.new_context() as context:
        yield context.new_page()


def copied_link(frame, page):
    frame.get_by_role("button", name="Share").click()
    frame.locator(CODE).first.hover()
    frame.get_by_role("button", name="Copy to clipboard").first.click()
    expect(frame.get_by_role("button", name="Copied")).to_be_attached()
    page.evaluate("document.body.append(Object.assign(document.createElement('input'), {id: 'pasted'}))")
    page.keyboard.press("Escape")
    page.locator("#pasted").press("ControlOrMeta+v")
    return page.locator("#pasted").input_value()


def test_a_link_is_copied_on_plain_http(on_plain_http, url):
    link = f"{url.replace('127.0.0.1', 'lab.test')}/overfitting?deg=3"
    page = go(on_plain_http, link)
    assert not page.evaluate("isSecureContext")
    assert copied_link(page, page) == link


def test_in_a_hosts_frame_links_lead_to_the_host_and_are_copied_without_permission(visitor):
    with serving("--server.baseUrlPath=~/+", base="/~/+") as server:
        page = visitor()
        # As on Community Cloud, the outer address may lag behind the frame's.
        framed = "<iframe src='/~/+/overfitting?deg=3' allow=\"clipboard-write 'none'\" width=1300 height=700></iframe>"
        page.route(f"{server.url}/ridge", lambda route: route.fulfill(content_type="text/html", body=framed))
        page.goto(f"{server.url}/ridge")
        frame = settle(page.query_selector("iframe").content_frame())
        assert copied_link(frame, page) == f"{server.url}/overfitting?deg=3"
        frame.get_by_role("button", name="Share").click()
        frame.get_by_text("Embed this view").click()
        embedded = html.escape(f"{server.url}/overfitting?deg=3&figure=1&embed=true")
        expect(frame.locator(CODE).last).to_contain_text(f'<iframe src="{embedded}"')
