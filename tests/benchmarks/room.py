"""A room on one server: each visitor moves the main slider every two seconds.

    python -m tests.benchmarks.room [--pages ridge bayes] [--visitors 200 250] [--seconds 30] [--own-seeds] [--stay 60]

Everybody opens the page in the same instant. It fails unless every move is served without error, in under 500 MB, with
the 95th-percentile wait below the median wait of one person alone on usual_page.py.
"""

import argparse
import asyncio
import itertools
import random
import sys
import time
from pathlib import Path

import numpy as np
import psutil

from tests.benchmarks.visitor import visiting
from tests.pages.driver import LESSONS
from tests.server import serving

INTERVAL, MOST_MEGABYTES = 2, 500
USUAL_PAGE = Path(__file__).with_name("usual_page.py")


async def alone(server):
    async with visiting(server.port) as visitor:
        await visitor.load()
        waits = [await asyncio.sleep(0.5) or await visitor.move() for _ in range(17)]
        assert not visitor.errors, visitor.errors
    return np.median(waits[2:])


async def room(server, page, count, options):
    """Returns the waits, the longest wait to open the page, the errors, and the server's memory second by second."""
    waits, joins, errors, memory, seeds = [], [], [], [], itertools.count(1)
    everyone_in = asyncio.Barrier(count)

    async def seat():
        """One place in the room. With --stay, its visitor leaves after a while and a new one comes."""
        moves, start = list(range(options.seconds // INTERVAL)), None
        while moves:
            seed = next(seeds)
            async with visiting(server.port, page, f"seed={seed}" if options.own_seeds else "", seed) as visitor:
                joins.append(await visitor.load())
                if start is None:
                    await everyone_in.wait()
                    start = time.perf_counter() + random.Random(seed).uniform(0, INTERVAL)
                stay = random.Random(seed).randint(options.stay // 2, options.stay * 3 // 2) // INTERVAL or len(moves)
                for move in moves[:stay]:
                    await asyncio.sleep(start + move * INTERVAL - time.perf_counter())
                    if time.perf_counter() < start + options.seconds:  # a visitor who falls behind loses moves
                        waits.append(await visitor.move())
                errors.extend(visitor.errors)
                del moves[:stay]

    async def watch():
        while True:
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
            await asyncio.sleep(1)

    async with visiting(server.port, page) as presenter:  # who has the page open before the room does
        await presenter.load()
        watcher = asyncio.create_task(watch())
        await asyncio.gather(*(seat() for _ in range(count)))
        watcher.cancel()
    return np.array(waits), max(joins), errors, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", nargs="+", default=list(LESSONS), choices=list(LESSONS))
    parser.add_argument("--visitors", nargs="+", type=int, default=[200])
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--own-seeds", action="store_true", help="no two visitors share a sample")
    parser.add_argument("--stay", type=int, default=0, help="mean seconds after which a visitor is replaced")
    options, passed = parser.parse_args(), True
    with serving(script=USUAL_PAGE) as server:
        yardstick = asyncio.run(alone(server))
    print(f"One person alone on the usual page waits {1000 * yardstick:.0f} ms.\n")
    print(
        "| Page | Visitors | All in | Moves served | Median | 95th percentile | Ratio | Memory |\n" + "| --- " * 8 + "|"
    )
    with serving() as server:
        for page, count in itertools.product(options.pages, options.visitors):
            waits, joining, errors, memory = asyncio.run(room(server, page, count, options))
            planned, (median, slow) = count * (options.seconds // INTERVAL), np.quantile(waits, [0.5, 0.95])
            cells = (
                f"{len(waits)} of {planned} | {1000 * median:.0f} ms | {1000 * slow:.0f} ms | {slow / yardstick:.2f}"
            )
            print(f"| {page} | {count} | {joining:.1f} s | {cells} | {max(memory):.0f} MB |", *set(errors), flush=True)
            if options.seconds > 120:
                print("\nMB, minute by minute:", *(f"{value:.0f}" for value in memory[59::60]))
            passed &= len(waits) == planned and not errors and slow < yardstick and max(memory) < MOST_MEGABYTES
    sys.exit(not passed)


if __name__ == "__main__":
    main()
