"""A visitor without a browser: speaks Streamlit's websocket protocol to a server on loopback."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

PATIENCE = 60  # seconds


class Visitor:
    def __init__(self, socket, page, query, seed, patience=PATIENCE):
        self._socket, self._random, self._patience = socket, random.Random(seed), patience
        self._state = BackMsg().rerun_script
        self._state.page_name, self._state.query_string = page, query
        self._slider = self._position = None
        self.errors = []

    async def load(self):
        """Asks for a run, and returns the seconds until it has finished."""
        started = time.perf_counter()
        await self._socket.send(BackMsg(rerun_script=self._state).SerializeToString())
        async with asyncio.timeout(self._patience):
            async for received in self._socket:
                if self._is_last(ForwardMsg.FromString(received)):
                    return time.perf_counter() - started
        raise ConnectionError("the server closed the connection")

    async def move(self):
        """Puts the main slider somewhere else."""
        slider = self._slider
        stops = len(slider.options) or round((slider.max - slider.min) / slider.step) + 1
        self._position = self._random.choice([stop for stop in range(stops) if stop != self._position])
        self._state.ClearField("widget_states")
        widget = self._state.widget_states.widgets.add(id=slider.id)
        if slider.options:
            widget.string_array_value.data.append(slider.options[self._position])
        else:
            widget.double_array_value.data.append(min(slider.min + self._position * slider.step, slider.max))
        return await self.load()

    @property
    def has_slider(self):
        return self._slider is not None

    def _is_last(self, message):
        element = message.delta.new_element
        if message.HasField("navigation"):
            self._state.page_script_hash = message.navigation.page_script_hash
        elif message.HasField("page_info_changed"):
            self._state.query_string = message.page_info_changed.query_string
        elif element.HasField("slider") and (self._slider is None or "live0" in element.slider.id):
            self._slider, self._state.fragment_id = element.slider, message.delta.fragment_id
        elif element.HasField("exception") or message.HasField("page_not_found"):
            self.errors.append(element.exception.message or "page not found")
        return message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


@asynccontextmanager
async def visiting(port, page="", query="", seed=0, kind=Visitor, patience=PATIENCE):
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    options = {"subprotocols": ["streamlit"], "max_size": None, "proxy": None, "ping_interval": None}
    async with connect(address, open_timeout=PATIENCE, **options) as socket:
        yield kind(socket, page, query, seed, patience)
