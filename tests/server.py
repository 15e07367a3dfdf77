"""Starts a Streamlit server on a free loopback port, for browser tests and benchmarks."""

import http.client
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


def free_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


@contextmanager
def serving(*flags, script=ROOT / "app.py", command=None, folder=None, env=None, base="", port=None):
    """Runs `script` from its own folder, so that only the configuration beside it applies."""
    port = port or free_port()
    start = command or [sys.executable, "-m", "streamlit", "run", script]
    local = [
        "--server.address=127.0.0.1",
        f"--server.port={port}",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    process = subprocess.Popen(
        [*start, *local, *flags], cwd=folder or script.parent, env=env, stdout=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 120
        while not _is_up(port, base):
            assert process.poll() is None and time.monotonic() < deadline, "the server didn't start"
            time.sleep(0.2)
        yield Server(port, process.pid)
    finally:
        process.kill()
        process.wait()


def _is_up(port, base):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
    with suppress(OSError):
        connection.request("GET", f"{base}/_stcore/health")
        return connection.getresponse().status == 200
    return False
