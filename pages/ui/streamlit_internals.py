"""Every use of Streamlit's internals. They are why requirements.txt pins its minor version."""

import asyncio
import copy
import gc
import math
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import pyarrow as pa
import scipy.linalg  # noqa: F401  (loads SciPy's own BLAS, so that it is limited too)
import streamlit as st
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser
from starlette.types import Message
from starlette.websockets import WebSocket
from streamlit import delta_generator, file_util, runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.web import cli
from threadpoolctl import threadpool_limits

from core import tables

from . import budget, log, machine

DOWNLOAD_SECONDS = 60  # for a browser to start fetching a file that it has asked for
TURNED_AWAY = b"\0no room for this upload\0"  # arrives in place of such a file, followed by the bytes that it needed
_UPLOAD_PATIENCE = 120  # seconds
_AFTER_CLOSING = 120  # seconds for which a closed tab's files are kept; a phone may close a socket and then come back
_CLOSED_ON_PURPOSE = (1000, 1001)  # the WebSocket's codes
_NO_SESSION = "dontcare"  # Streamlit's name for the owner of a file that was added outside a run


@cache
def prepare() -> None:
    """Process-wide set-up that Streamlit's configuration has no option for."""
    log.start()
    machine.use_one_heap()
    WebSocket.receive = _receive_noting_close  # type: ignore[method-assign, assignment]
    delta_generator.DeltaGenerator.__deepcopy__ = _copy_container  # type: ignore[method-assign, assignment]
    # Visitors already run in parallel; BLAS threads on top of them stall a room.
    threadpool_limits(1)
    # Arrow's own allocator keeps what other threads have freed, which would count against the budget.
    pa.set_memory_pool(pa.system_memory_pool())
    # Starlette would spool any upload over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * tables.MAX_BYTES
    MultiPartParser.parse = _parse_within_budget  # type: ignore[method-assign, assignment]
    # Even a fragment's run would search the whole configuration six times for the theme, which never changes.
    app_session._populate_theme_msg = lambda msg, section="theme": msg.MergeFrom(_theme(section))
    # Imported modules live for good, and scanning them is what makes a full collection pause everyone.
    gc.freeze()
    # Nearly all that a run makes is freed as it ends, so frequent collections find nothing and cost a room dearly.
    gc.set_threshold(20_000, 10, 10)


def _copy_container(container: delta_generator.DeltaGenerator, _: object) -> delta_generator.DeltaGenerator:
    """Copies a container's place for a fragment's run. Streamlit would copy its parents too, which no run writes to."""
    cursor, parent = copy.deepcopy(container._cursor), container._parent
    twin = delta_generator.DeltaGenerator(container._root_container, cursor, parent, container._block_type)
    twin._form_data, twin._creating_fragment_id = container._form_data, container._creating_fragment_id
    return twin


_populate_theme = app_session._populate_theme_msg


@cache
def _theme(section: str) -> CustomThemeConfig:
    theme = CustomThemeConfig()
    _populate_theme(theme, section)
    return theme


def serve(script: str, flags: list[str]) -> None:
    """`streamlit run`, in this process."""
    cli.main(["run", script, *flags], prog_name="streamlit")


def index_page() -> str:
    """The HTML that Streamlit serves for every page."""
    return Path(file_util.get_static_dir(), "index.html").read_text(encoding="utf-8")


def in_a_run() -> bool:
    """False in tests of scenes, in download callables and in threads of our own."""
    return get_script_run_ctx(suppress_warning=True) is not None


def is_fragment_run() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def reserve(container: delta_generator.DeltaGenerator) -> None:
    """Lets the running fragment write to a container outside it on later runs, even if it writes nothing now."""
    if context := get_script_run_ctx():
        delta_generator._get_or_create_outside_wrapper(container, ThreadState.get(), context)


def is_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def stop_if_abandoned() -> None:
    """Ends this run here if its visitor has left, or has already asked for something else."""
    if context := get_script_run_ctx(suppress_warning=True):
        context.yield_check()


def presence() -> Callable[[], bool]:
    """A function that says, in any thread, whether this visitor is still here or may yet come back."""
    context = get_script_run_ctx(suppress_warning=True)
    if context is None or not runtime.exists():
        return lambda: True
    return partial(_Connection(context.session_id).is_expected, after_closing=0)


class _Connection:
    """Follows one visitor's connection, to tell a closed tab from a network that has dropped."""

    def __init__(self, session_id: str) -> None:
        self._session_id = session_id
        self._patience = st.get_option("server.disconnectedSessionTTL")
        self._socket: object = None
        self._last_seen = time.monotonic()
        self.is_expected(0)

    def is_expected(self, after_closing: float) -> bool:
        """Whether they are connected, or can still reconnect. A closed tab is waited for `after_closing` seconds."""
        if client := runtime.get_instance().get_client(self._session_id):
            self._socket, self._last_seen = getattr(client, "_websocket", None), time.monotonic()
            return True
        has_left = getattr(self._socket, "close_code", None) in _CLOSED_ON_PURPOSE
        return time.monotonic() - self._last_seen < min(self._patience, after_closing if has_left else math.inf)


_receive = WebSocket.receive


async def _receive_noting_close(socket: WebSocket) -> Message:
    message = await _receive(socket)
    if message["type"] == "websocket.disconnect":
        socket.close_code = message["code"]  # type: ignore[attr-defined]
    return message


def browser_url() -> str:
    """The address without its query. `st.context.url` would cut “ml-workshop” down to “ml-”."""
    context = get_script_run_ctx()
    return (context and context.context_info and context.context_info.url) or "http://localhost"


def drop_uploaded_files() -> None:
    """Frees Streamlit's own copy of this visitor's uploads."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def after_leaving(clear: Callable[[], None]) -> None:
    """Calls `clear`, and drops this visitor's files, once they have been gone too long to reconnect.

    Streamlit keeps a dropped session for reconnection, but expires it only when some later visitor leaves.
    """
    if (context := get_script_run_ctx()) and runtime.exists():
        threading.Thread(target=_wait_and_clear, args=(context.session_id, clear), daemon=True).start()


def download_keeper() -> Callable[[bytes, str, str], None]:
    """A function of (content, filename, MIME type) that keeps a download callable's result until it is fetched.

    Left alone, that is deleted after two runs by anybody. It is kept for a minute, or until this visitor has left.
    """
    context = get_script_run_ctx()
    owner = _downloads_of(context.session_id if context else "")

    def keep(content: bytes, filename: str, mime: str) -> None:
        files, place = runtime.get_instance().media_file_mgr, uuid.uuid4().hex
        files.add(content, mime, place, filename, is_for_static_download=True)
        with files._lock:
            held = files._files_by_session_and_coord
            held[owner][place] = held[_NO_SESSION].pop(place)

        def release() -> None:
            with files._lock:
                held[owner].pop(place, None)
                if not held[owner]:
                    del held[owner]
            _delete_unused_files()

        timer = threading.Timer(DOWNLOAD_SECONDS, release)
        timer.daemon = True
        timer.start()

    return keep


def _downloads_of(session_id: str) -> str:
    """An owner for a visitor's downloads that their own runs don't clear."""
    return f"downloads of {session_id}"


_parse = MultiPartParser.parse


async def _parse_within_budget(parser: MultiPartParser) -> FormData:
    """An upload is in memory, twice, before any page hears of it. One that couldn't be used is dropped as it comes."""
    size = int(parser.headers.get("content-length", tables.MAX_BYTES))
    claim = budget.Claim(2 * size, f"upload {id(parser)}", spare=budget.for_table(size) - size)  # one copy stays
    deadline = time.monotonic() + _UPLOAD_PATIENCE
    try:
        with suppress(budget.NoRoomError):
            while claim.needs >= budget.SMALL and not claim.attempt() and time.monotonic() < deadline:
                await asyncio.sleep(0.2)
        if claim.granted or claim.needs < budget.SMALL:
            return await _parse(parser)
        parser.on_part_data = lambda *_: None  # type: ignore[method-assign]
        form = await _parse(parser)
        for file in form.values():
            if isinstance(file, UploadFile):
                await file.write(TURNED_AWAY + str(claim.needs + claim.spare).encode())
                await file.seek(0)
        return form
    finally:
        asyncio.get_running_loop().call_later(0.1, claim.release)  # by then Streamlit has made its copy


@dataclass(frozen=True)
class Fragment:
    """A fragment of one visitor's page, which any thread can ask to run again."""

    session_id: str
    fragment_id: str

    @property
    def is_connected(self) -> bool:
        return runtime.get_instance().is_active_session(self.session_id)

    @property
    def is_on_page(self) -> bool:
        session = runtime.get_instance().get_app_session(self.session_id)
        return session is not None and session.has_fragment(self.fragment_id)

    @property
    def is_busy(self) -> bool:
        """Whether any part of its page is running."""
        session = runtime.get_instance().get_app_session(self.session_id)
        return session is not None and session._scriptrunner is not None

    def rerun(self) -> None:
        """Does nothing while the page is busy, since that run may be taking in a click."""
        runtime.get_instance()._get_async_objs().eventloop.call_soon_threadsafe(self._rerun_if_idle)

    def _rerun_if_idle(self) -> None:
        session = runtime.get_instance().get_app_session(self.session_id)
        if session and not self.is_busy:
            request = ClientState(fragment_id=self.fragment_id, is_auto_rerun=True)
            request.MergeFrom(session._client_state)
            session.request_rerun(request)


def running_fragment() -> Fragment | None:
    """The innermost one. None outside a fragment, and where there is no server."""
    context = get_script_run_ctx()
    if context is None or not runtime.exists() or not (fragment_id := ThreadState.get().fragment_id):
        return None
    return Fragment(context.session_id, fragment_id)


def _wait_and_clear(session_id: str, clear: Callable[[], None]) -> None:
    server, connection = runtime.get_instance(), _Connection(session_id)
    while connection.is_expected(_AFTER_CLOSING):
        time.sleep(1)
    clear()
    server.uploaded_file_mgr.remove_session_files(session_id)
    server.media_file_mgr.clear_session_refs(session_id)  # download buttons refer to the table
    server.media_file_mgr.clear_session_refs(_downloads_of(session_id))
    _delete_unused_files()
    budget.give_back()


def _delete_unused_files() -> None:
    for _ in range(2):  # the first pass only marks a download
        runtime.get_instance().media_file_mgr.remove_orphaned_files()
