"""A presenter and 200 guests without browsers, on one process. In each step, all answer within five seconds.

    python -m tests.benchmarks.live_room [--guests 200] [--steps 7 4 9] [--processes 1] [--reading 10]

Each step is on show for `reading` seconds before the first answer, and every guest sends their answer twice, as a
hurried thumb does. A room gets a reveal's verdict, tally and explanation first, and its charts next. Fails if an answer
is lost or counted twice, if idle guests cost a quarter of a core, or if for 95% of the guests it takes over a second to
confirm an answer, over two for a reveal, or over two for each hundred guests for Next, Try and the reveal's charts.
"""

import argparse
import asyncio
import json
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.benchmarks.report import duration, print_setup, print_table
from tests.benchmarks.visitor import visiting
from tests.server import serving

WINDOW, IDLE, AT_ONCE, SOON, MOST_IDLE_CORES = 5, 10, 1, 2, 0.25


class Screen:
    """Keeps reading what the server sends, as a browser does, and presses buttons."""

    READS = ("html",)  # the kinds of element whose words it sees

    def __init__(self, socket, page, query, seed, patience):
        self._socket, self._patience, self.random = socket, patience, random.Random(seed)
        self._state = BackMsg().rerun_script
        self._state.page_name, self._state.query_string = page, query
        self._arriving, self._question, self._finished = [], None, asyncio.Event()
        self._shown, self.widgets, self.errors = {}, [], []
        self._reader = asyncio.create_task(self._read())

    async def open(self):
        """The first run asks who the browser is, and the second is told."""
        await self._send()
        await self._until(lambda: self._question)
        component, data = self._question
        reply = {"reply": {"question": data["question"], "texts": data["offered"]}}
        self._state.widget_states.widgets.add(id=component, json_value=json.dumps(reply))
        await self._send()

    async def sees(self, pattern):
        """Waits for the end of a run that has drawn this. Returns the time, and the match."""
        match = await self._until(lambda: re.search(pattern, " ".join(self._shown.values())))
        return time.perf_counter(), match

    async def press(self, label, *values):
        def found():
            return [(w, fragment) for kind, w, fragment in self.widgets if kind == "button" and w.label == label]

        await self._until(lambda: found() and not found()[-1][0].disabled)
        button, fragment = found()[-1]
        await self._send(fragment, *values, {"id": button.id, "trigger_value": True})

    def some_guess(self):
        """Values for the form on show, or else for the sliders."""
        for kind, widget, _ in self.widgets:
            if kind == "radio":
                return [{"id": widget.id, "string_value": self.random.choice(widget.options)}]
            if kind == "text_input":
                return [{"id": widget.id, "string_value": str(self.random.randint(1, 60))}]
        sliders = [widget for kind, widget, _ in self.widgets if kind == "slider"]
        return [{"id": one.id, "string_array_value": {"data": [self.random.choice(one.options)]}} for one in sliders]

    async def _send(self, fragment="", *values):
        message = BackMsg(rerun_script=self._state)
        message.rerun_script.fragment_id = fragment
        for value in values:
            message.rerun_script.widget_states.widgets.add(**value)
        await self._socket.send(message.SerializeToString())

    async def _until(self, condition):
        async with asyncio.timeout(self._patience):
            while not (result := condition()):
                self._finished.clear()
                await self._finished.wait()
        return result

    async def _read(self):
        async for received in self._socket:
            message = ForwardMsg.FromString(received)
            match message.WhichOneof("type"):
                case "navigation":
                    self._state.page_script_hash = message.navigation.page_script_hash
                case "page_info_changed":
                    self._state.query_string = message.page_info_changed.query_string
                case "delta" if message.delta.HasField("new_element"):
                    self._arriving.append(message.delta)
                case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    self._take_in()

    def _take_in(self):
        words, widgets = {}, []
        for delta in self._arriving:
            kind = delta.new_element.WhichOneof("type")
            element = getattr(delta.new_element, kind)
            if kind in self.READS:
                words[delta.fragment_id] = words.get(delta.fragment_id, "") + element.body
            elif kind == "exception" or (kind == "alert" and "none is counted" not in element.body):  # a skipped step
                self.errors.append(element.message if kind == "exception" else element.body)
            elif kind == "bidi_component" and element.id.endswith("script-memory"):
                self._question = element.id, json.loads(element.json)
            elif kind in ("button", "radio", "text_input", "slider"):
                widgets.append((kind, element, delta.fragment_id))
        self._shown |= words
        self._arriving, self.widgets = [], widgets or self.widgets
        self._finished.set()


async def reach(presenter, label, guests, pattern):
    """The seconds from the presenter's click until each guest's screen has been sent whole."""
    started = time.perf_counter()
    await presenter.press(label)
    return np.array([at - started for at, _ in await asyncio.gather(*(guest.sees(pattern) for guest in guests))])


async def answer(guest):
    await asyncio.sleep(guest.random.uniform(0, WINDOW))
    started, guess = time.perf_counter(), guest.some_guess()
    for _ in range(2):
        await guest.press("Lock in my guess", *guess)
    return (await guest.sees(r"Your \w+: <b>"))[0] - started


async def lecture(servers, database, options):
    """Returns each step's waits and processor times, the cores that the idle room uses, and whether all went well."""

    def processor_time():
        return sum(sum(psutil.Process(server.pid).cpu_times()[:2]) for server in servers)

    async with AsyncExitStack() as screens:

        async def screen(seat, query=""):
            port = servers[seat % len(servers)].port
            opened = await screens.enter_async_context(visiting(port, "workshop", query, seat, Screen, 120))
            await opened.open()
            return opened

        presenter = await screen(0)
        await presenter.press("Start a room")
        code = (await presenter.sees(r'class="code">(\w+)'))[1][1]
        guests = await asyncio.gather(*(screen(seat, f"room={code}") for seat in range(1, options.guests + 1)))
        await asyncio.gather(*(guest.sees("You're in") for guest in guests))
        rows, costs, passed = [], [], True
        for place in range(1, max(options.steps) + 1):
            times = [processor_time()]
            following = await reach(presenter, "Next" if place > 1 else "Start", guests, f"Step {place} of")
            await presenter.sees(f"Step {place} of")
            if place not in options.steps:
                continue
            times.append(processor_time())
            await asyncio.sleep(options.reading)
            times.append(processor_time())
            waits = await asyncio.gather(*map(answer, guests))
            await presenter.sees(f"<b>{len(guests)}</b> answered")
            times.append(processor_time())
            trying = await reach(presenter, "Let them try", guests, '-try"')
            await presenter.sees("on your own screen")
            await asyncio.sleep(SOON)
            times.append(processor_time())
            revealed_at = time.perf_counter()
            revealing = await reach(presenter, "Reveal", guests, '-reveal"')
            drawn = await asyncio.gather(*(guest.sees('data-words="headline"') for guest in guests))
            charts = [at - revealed_at for at, _ in drawn]
            await presenter.sees('-reveal"')
            work = np.diff([*times, processor_time()]) / len(guests)
            with closing(sqlite3.connect(database)) as db:
                query = "SELECT count(*), count(DISTINCT seat) FROM answers WHERE place = ?"
                counts = db.execute(query, (place,)).fetchone()
            slow = [np.quantile(seconds, 0.95) for seconds in (following, waits, trying, revealing, charts)]
            rows.append((place, f"{counts[0]} from {counts[1]}", *map(duration, slow)))
            costs.append((place, *map(duration, work)))
            passed &= counts == (len(guests), len(guests)) and slow[1] < AT_ONCE and slow[3] < SOON
            passed &= max(slow) < SOON * max(len(guests) / 100, 1)
        before = processor_time()
        await asyncio.sleep(IDLE)
        idle = (processor_time() - before) / IDLE
        if errors := {error for one in (presenter, *guests) for error in one.errors}:
            print("Errors:", *errors)
        return rows, costs, idle, passed and not errors and idle < MOST_IDLE_CORES


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--guests", type=int, default=200)
    parser.add_argument("--reading", type=float, default=10)
    parser.add_argument("--steps", nargs="+", type=int, default=range(1, 19))
    parser.add_argument("--processes", type=int, default=1, help="guests are dealt out among them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        database = Path(folder) / "rooms.sqlite"
        env = os.environ | {"STATLEARN_ROOMS": str(database)}
        servers = [running.enter_context(serving(env=env)) for _ in range(options.processes)]
        rows, costs, idle, passed = asyncio.run(lecture(servers, database, options))
        memory = max(psutil.Process(server.pid).memory_info().rss for server in servers)
    print("Waits are 95th percentiles over the guests.\n")
    print_table(("Step", "Answers stored", "Next", "Own answer", "Try", "Reveal", "Its charts"), rows)
    print("The server's processor time, for each guest.\n")
    print_table(("Step", "Next", "While reading", "Own answer", "Try", "Reveal"), costs)
    print(f"Idle: {idle:.3f} cores. Memory: {memory / 1e6:.0f} MB. Load average: {psutil.getloadavg()[0]:.1f}.")
    print_setup()
    sys.exit(not passed)


if __name__ == "__main__":
    main()
