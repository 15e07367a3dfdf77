"""From the pointer's move to the repainted chart, while the main slider is held, in a real browser.

    python -m tests.benchmarks.drag [--runs 3] [--uploads]

Compares each lesson with usual_page.py, which repaints only when its slider is let go. A lesson should take at most
0.15 of that time, and open with at most 500 KB. --uploads does the same on a table of 100,000 rows × 50 columns.
"""

import argparse
import sys

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from tests.benchmarks.report import print_table
from tests.benchmarks.room import USUAL_PAGE
from tests.browser.driving import CHART, MAIN, THUMB, drag, go, launch, switch_to, upload
from tests.pages.driver import LESSONS
from tests.server import serving

MOVES, WARM_UP, MOST_RATIO, MOST_BYTES = 12, 2, 0.15, 500_000
VIEWPORT = {"width": 1366, "height": 768}
# Resolves, once the page has been still for a while, to the time of the first frame after a chart last changed.
TIMER = f"""([start, quiet]) => {{
  let released, painted, still;
  addEventListener(start, event => released = event.timeStamp, {{capture: true, once: true}});
  window.timing = new Promise(resolve => {{
    const observer = new MutationObserver(changes => {{
      if (!released || !changes.some(change => change.target.closest?.('{CHART} svg'))) return;
      requestAnimationFrame(() => setTimeout(() => painted = performance.now()));
      clearTimeout(still);
      still = setTimeout(() => {{ observer.disconnect(); resolve(painted - released); }}, quiet);
    }});
    const watched = {{subtree: true, childList: true, attributeFilter: ['d', 'transform']}};
    observer.observe(document.querySelector('{MAIN}'), watched);
    setTimeout(() => resolve(null), 8 * quiet);
  }});
}}"""


def repaint(page):
    """The median over drags to either side of the track, in milliseconds."""
    page.set_viewport_size({**VIEWPORT, "height": 1200})  # all three of its charts
    page.wait_for_timeout(1500)
    track, times = page.locator('[data-testid="stSlider"]').first.bounding_box(), []
    for move in range(WARM_UP + MOVES):
        thumb = page.locator(THUMB).first.locator("../..").bounding_box()
        here, height = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
        share = (0.62 if here < track["x"] + track["width"] / 2 else 0.12) + 0.015 * move
        page.mouse.move(here, height)
        page.mouse.down()
        page.mouse.move(track["x"] + share * track["width"], height, steps=3)
        page.evaluate(TIMER, ["pointerup", 1000])
        page.mouse.up()
        times.append(page.evaluate("timing"))
    return float(np.median(times[WARM_UP:]))


def wide_table(rows):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 48))
    signal = X @ rng.normal(size=48) / 4
    frame = (
        pd.DataFrame(X)
        .add_prefix("x")
        .assign(label=(signal > rng.logistic(size=rows)) * 1, target=signal + rng.normal(size=rows))
    )
    return frame.to_csv(index=False, float_format="%.5g").encode()


def follow(page):
    """The median over moves of a held thumb that change a chart, in milliseconds."""
    page.wait_for_timeout(1000)
    track, times = page.locator('[data-testid="stSlider"]').first.bounding_box(), []
    drag(page, 0.05)
    thumb = page.locator(THUMB).first.locator("../..").bounding_box()
    height = thumb["y"] + thumb["height"] / 2
    page.wait_for_timeout(300)
    for share in np.linspace(0.12, 0.95, MOVES):
        page.evaluate(TIMER, ["pointermove", 200])
        page.mouse.move(track["x"] + share * track["width"], height)
        times.append(page.evaluate("timing"))
    page.mouse.up()
    return float(np.median([taken for taken in times if taken]))


def one_run(browser, url, usual_url, content):
    """The usual page's repaint, and for each lesson its own time and the bytes that opened it."""
    page, received, found = browser.new_page(viewport=VIEWPORT), [], {}
    page.set_default_timeout(120_000)
    page.goto(usual_url)
    page.wait_for_selector(f"{CHART} .role-mark")
    yardstick = repaint(page)
    page.set_viewport_size(VIEWPORT)
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
    if content:
        upload(go(page, f"{url}/data"), "uploaded.csv", content)
    for path in LESSONS if content else (*LESSONS, "ridge?data=concrete"):
        received.clear()
        switch_to(page, LESSONS[path]) if content else go(page, f"{url}/{path}")
        opened = sum(received)
        found[path] = follow(page), opened
    page.close()
    return yardstick, found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--uploads", action="store_true")
    options = parser.parse_args()
    content = wide_table(100_000) if options.uploads else None
    with sync_playwright() as playwright, serving() as server, serving(script=USUAL_PAGE) as usual:
        browser = launch(playwright)
        yardsticks, runs = zip(
            *(one_run(browser, server.url, usual.url, content) for _ in range(options.runs)), strict=True
        )
    print(f"The usual page repaints in {min(yardsticks):.0f}–{max(yardsticks):.0f} ms.\n")
    rows, passed = [], True
    for path in runs[0]:
        times, sizes = np.array([run[path] for run in runs]).T
        ratios = times / yardsticks
        spans = f"{times.min():.0f}–{times.max():.0f} ms", f"{ratios.min():.2f}–{ratios.max():.2f}"
        rows.append((f"`/{path}`", *spans, f"{sizes.max() / 1000:.0f} KB"))
        passed &= ratios.max() <= MOST_RATIO and sizes.max() <= MOST_BYTES
    print_table(("Page", "Move to paint", "Of the usual page", "To open"), rows)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
