"""Long work, in the background: it waits its turn, shows progress, and stops when it is cancelled or abandoned."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

from . import budget, streamlit_internals

T = TypeVar("T")
Progress = Callable[[float, str], None]
_GRACE_SECONDS = 10  # for a visitor whose connection drops for a moment
_PATIENCE_SECONDS = 900


class Job(Generic[T]):
    """`share` and `words` are its latest progress. Keep it on the visitor's shelf."""

    def __init__(self) -> None:
        self.share, self.words, self.waiting = 0.0, "Waiting for other work to finish", True
        self.cancelled = False
        self._future: Future[T] = Future()
        self._is_present, self._last_seen = streamlit_internals.presence(), time.monotonic()

    @property
    def done(self) -> bool:
        """It has finished, failed or stopped."""
        return self._future.done()

    def result(self, timeout: float | None = None) -> T:
        """Raises what the work raised: a DataError, say, or CancelledError if it was stopped."""
        return self._future.result(timeout)

    def cancel(self) -> None:
        self.cancelled = True

    def _check(self) -> None:
        if self._is_present():
            self._last_seen = time.monotonic()
        self.cancelled |= time.monotonic() - self._last_seen > _GRACE_SECONDS
        if self.cancelled:
            raise CancelledError

    def _report(self, share: float, words: str) -> None:
        self._check()
        self.share, self.words, self.waiting = share, words, False

    def _run(self, compute: Callable[[Progress], T], needs: int, what: str) -> None:
        try:
            with budget.hold(max(needs, budget.SMALL), what, self._check, "long", _PATIENCE_SECONDS):
                self._report(0, "Starting")
                self._future.set_result(compute(self._report))
        except Exception as error:
            self._future.set_exception(error.with_traceback(None))  # its frames would keep the table


def start(compute: Callable[[Progress], T], *, needs: int, what: str) -> Job[T]:
    """Runs `compute(progress)`, which needs `needs` bytes. It must call `progress` often: that is where it stops."""
    job: Job[T] = Job()
    threading.Thread(target=job._run, args=(compute, needs, what), daemon=True).start()
    return job
