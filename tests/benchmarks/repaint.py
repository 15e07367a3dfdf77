"""From letting go of the main slider to the repainted chart, in a real browser.

    python -m tests.benchmarks.repaint [--uploads]

Compares each lesson with usual_page.py, where it should take at most 0.6 of the time. With --uploads, compares it on
tables of 10,000 and 100,000 rows × 50 columns with itself on a bundled sample, where it should take at most 2.
"""

import argparse
import sys
import time

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from tests.benchmarks.room import USUAL_PAGE
from tests.browser.driving import CHART, MAIN, THUMB, go, launch, switch_to, upload
from tests.pages.driver import LESSONS
from tests.server import serving

MOVES, WARM_UP = 15, 2
VIEWPORT = {"width": 1366, "height": 1200}
# Resolves, once the page has been still for a while, to the time of the first frame after a chart last changed.
TIMER = f"""() => {{
  let released, painted, still;
  addEventListener('pointerup', event => released = event.timeStamp, {{capture: true, once: true}});
  window.timing = new Promise(resolve => {{
    const observer = new MutationObserver(changes => {{
      if (!released || !changes.some(change => change.target.closest?.('{CHART} svg'))) return;
      requestAnimationFrame(() => setTimeout(() => painted = performance.now()));
      clearTimeout(still);
      still = setTimeout(() => {{ observer.disconnect(); resolve(painted - released); }}, 600);
    }});
    const watched = {{subtree: true, childList: true, attributeFilter: ['d', 'transform']}};
    observer.observe(document.querySelector('{MAIN}'), watched);
    setTimeout(() => resolve(null), 20000);
  }});
}}"""


def repaint(page):
    """The median over drags to either side of the track, in milliseconds."""
    page.wait_for_timeout(1500)
    track, times = page.locator('[data-testid="stSlider"]').first.bounding_box(), []
    for move in range(WARM_UP + MOVES):
        thumb = page.locator(THUMB).first.locator("../..").bounding_box()
        here, height = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
        share = (0.62 if here < track["x"] + track["width"] / 2 else 0.12) + 0.015 * move
        page.mouse.move(here, height)
        page.mouse.down()
        page.mouse.move(track["x"] + share * track["width"], height, steps=3)
        page.evaluate(TIMER)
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


def against_the_usual_page(browser, url):
    with serving(script=USUAL_PAGE) as usual:
        page = browser.new_page(viewport=VIEWPORT)
        page.goto(usual.url)
        page.wait_for_selector(f"{CHART} .role-mark")
        yardstick = repaint(page)
    print(f"The usual page repaints in {yardstick:.0f} ms.\n\n| Page | Repaint | Ratio |\n| --- | --- | --- |")
    for name in LESSONS:
        taken = repaint(go(page, f"{url}/{name}"))
        print(f"| {name} | {taken:.0f} ms | {taken / yardstick:.2f} |", flush=True)
        yield taken / yardstick <= 0.6


def on_uploads(browser, url):
    page = browser.new_page(viewport=VIEWPORT)
    page.set_default_timeout(120_000)
    bundled = {
        name: repaint(go(page, f"{url}/{name}?data={'credit' if name == 'decisions' else 'mpg'}")) for name in LESSONS
    }
    print("| Page | Rows | First load | Repaint | On a sample | Ratio |\n" + "| --- " * 6 + "|")
    for rows in (10_000, 100_000):
        upload(go(page, f"{url}/data"), f"{rows}.csv", wide_table(rows))
        for name, lesson in LESSONS.items():
            started = time.perf_counter()
            switch_to(page, lesson)
            loaded, taken = time.perf_counter() - started, repaint(page)
            cells = f"{loaded:.1f} s | {taken:.0f} ms | {bundled[name]:.0f} ms | {taken / bundled[name]:.2f}"
            print(f"| {name} | {rows:,} | {cells} |", flush=True)
            yield taken / bundled[name] <= 2


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--uploads", action="store_true")
    compare = on_uploads if parser.parse_args().uploads else against_the_usual_page
    with sync_playwright() as playwright, serving() as server:
        verdicts = list(compare(launch(playwright), server.url))
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
