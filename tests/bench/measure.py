"""Runs programs side by side and takes medians."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]
Figures = dict[str, float]


class BenchmarkError(Exception):
    pass


def parse_figures(text: str) -> Figures:
    """One JSON object, or lines of "name value"."""
    pairs = json.loads(text).items() if text.startswith("{") else map(str.split, text.splitlines())
    return {name: float(value) for name, value in pairs}


def run_once(command: Command, prints_figures: bool) -> Figures:
    """`wall_ms` and `peak_mb` of the whole process, and the figures that it prints."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        figures = {"wall_ms": (time.perf_counter() - start) * 1000, "peak_mb": usage.ru_maxrss * 1024 / 1e6}
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            name = " ".join(map(str, command[:6]))
            raise BenchmarkError(f"{name} ended with status {process.returncode}:\n{errors.read()}")
        if prints_figures:
            output.seek(0)
            figures |= parse_figures(output.read())
    return figures


def measure(*commands: Command, rounds: int, prints_figures: bool = False) -> list[Figures]:
    """The median figures of each command. They take turns, so that a busy moment of the machine hits them alike."""
    turns = [[run_once(command, prints_figures) for command in commands] for _ in range(rounds)]
    return [{name: statistics.median(run[name] for run in runs) for name in runs[0]} for runs in zip(*turns)]
