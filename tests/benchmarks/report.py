"""What the benchmarks print: Markdown tables, and the versions and hardware behind them."""

import os
import platform
from importlib.metadata import version
from pathlib import Path


def print_table(header, rows):
    """Prints each row as it arrives, since some take a while."""
    print(f"| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def print_setup(*others):
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    cpu = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), platform.processor())
    packages = [f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn", "statsmodels", "mpmath")]
    software = ", ".join([f"Python {platform.python_version()}", *packages, *others])
    print(f"{cpu}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}. {software}.")


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"
