"""How speed.py times one of our functions beside a peer, by the clock and by processor time."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np


@dataclass
class Race:
    peer: str
    ours: Callable
    theirs: Callable
    tolerance: float | None = 1e-8  # None where the peer does another job
    times_itself: bool = False  # `theirs` then returns what `timed` does
    software: str = ""


def timed(function):
    """((clock seconds, processor seconds), the answer)."""
    clock, processor = time.perf_counter(), time.process_time()
    answer = function()
    return (time.perf_counter() - clock, time.process_time() - processor), answer


def difference(ours, theirs):
    return np.abs(ours - theirs).max() / np.abs(ours).max()


def turn(function):
    """The mean (clock, processor) seconds of as many calls as take 60 ms of processor time.

    Both sides get turns of that length. Single short calls would slip between a busy machine's interruptions, and look
    better by the clock than they are.
    """
    times = [function()[0]]
    while sum(processor for _, processor in times) < 0.06:
        times.append(function()[0])
    return np.mean(times, axis=0)


def run(race):
    """Our (clock, processor) seconds, the peer's, and how far apart the answers are."""
    ours = partial(timed, race.ours)
    theirs = race.theirs if race.times_itself else partial(timed, race.theirs)
    (_, our_answer), (their_time, their_answer) = ours(), theirs()
    gap = None if race.tolerance is None else difference(our_answer, their_answer)
    if gap is not None and not gap <= race.tolerance:
        sys.exit(f"The answer differs from that of {race.peer} by {gap:.1e}.")

    slow = their_time[1] > 1  # one call of such a peer is enough
    our_times, their_times = [], [their_time] if slow else []
    for _ in range(5):
        our_times.append(turn(ours))
        if not slow:
            their_times.append(turn(theirs))
    return np.median(our_times, axis=0), np.median(their_times, axis=0), gap


def in_r(job, peer, ours, table, lambdas, tolerance):
    """Yields the race against a job of time_glmnet.R while R is running, or nothing if glmnet isn't installed."""
    if not shutil.which("Rscript"):
        return
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "data.csv"), table, delimiter=",")
        np.savetxt(Path(folder, "lambda.csv"), lambdas)
        command = ["Rscript", Path(__file__).with_name("time_glmnet.R"), folder, job]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as r:

            def theirs():
                r.stdin.write("\n")
                clock, processor, *answer = map(float, r.stdout.readline().split())
                return (clock, processor), np.array(answer)

            if versions := r.stdout.readline().strip():
                yield Race(peer, ours, theirs, tolerance, times_itself=True, software=versions)
