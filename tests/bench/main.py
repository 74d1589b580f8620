"""Measures the product against its speed bars, and prints a Markdown table. docs/performance.md has the method."""

import argparse
import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import big_groups
import command_groups
import prometheus_group
import record_group
import report_groups
import table
import window_groups
from measure import BenchmarkError

GROUPS: dict[str, Callable[[], Iterator[table.Row]]] = {
    "load": command_groups.load,
    "floors": command_groups.floors,
    "start": window_groups.start,
    "window": window_groups.interaction,
    "follow": window_groups.following,
    "report": report_groups.writing,
    "page": report_groups.opening,
    "analysis": command_groups.analysis,
    "logs": command_groups.logs,
    "darshan": command_groups.darshan,
    "perf": command_groups.perf,
    "python": command_groups.python,
    "trend": command_groups.trend,
    "ledger": command_groups.ledger,
    "prometheus": prometheus_group.week,
    "job-log": command_groups.program_log,
    "fleet": command_groups.fleet,
    "folders": command_groups.folders,
    "record": record_group.wrapper,
    "scale": command_groups.scale,
    "compact": big_groups.compact,
    "huge": big_groups.huge,
}


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    return f"{model[1] if model else platform.machine()}, {cores} cores; load {os.getloadavg()[0]:.1f} at the start."


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; default: all")
    groups = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}; choose from {', '.join(GROUPS)}")

    print(f"{machine()}\n\n{table.HEADER}", flush=True)
    status = 0
    for name in groups:
        try:
            for row in GROUPS[name]():
                print(row.markdown(), flush=True)
                if row.met is False:
                    status = status or 3
        except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
            print(f"scripts/bench: the group {name} was not measured: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
