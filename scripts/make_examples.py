#!/usr/bin/env python3
"""Writes resources/examples: two simulated nvidia-smi logs of one training job, and the events of both.

In example.csv, gpu0 saves a checkpoint every 20 steps while the other GPUs spin. In improved.csv it does so once.
"""

import random
from collections import deque
from datetime import datetime, timedelta, timezone
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "examples"
HEADER = "timestamp, index, name, power.draw [W], utilization.gpu [%], temperature.gpu"
GPUS = 4
ROWS_EACH_SECOND = 2
STEPS = 120
# Watts, and the percentage of the time that a GPU is busy.
LOADS = {"idle": (72, 0), "load": (118, 3), "step": (640, 97), "spin": (148, 100), "save": (121, 1)}


def stages(steps_between_saves: int) -> list[tuple[str, int, str]]:
    """Each is a load, its seconds, and the event that begins it, if there is one."""
    found = [("idle", 4, ""), ("load", 28, "load")]
    for step in range(0, STEPS, steps_between_saves):
        if step > 0:
            found.append(("spin", 22, "checkpoint"))
        found.append(("step", steps_between_saves, "train"))
    return [*found, ("idle", 8, "done")]


def write_run(name: str, start: datetime, steps_between_saves: int) -> list[str]:
    """Returns the rows of its events."""
    noise = random.Random(name)
    rows, events = [HEADER], []
    # An H100 reports the mean power of the past second.
    windows = [deque([72.0] * ROWS_EACH_SECOND, ROWS_EACH_SECOND) for _ in range(GPUS)]
    degrees = [34.0 + gpu for gpu in range(GPUS)]
    now = start
    for load, seconds, event in stages(steps_between_saves):
        if event:
            events.append(f"{now.timestamp():.3f},{event}")
        for _ in range(seconds * ROWS_EACH_SECOND):
            for gpu, window in enumerate(windows):
                watts, percent = LOADS["save" if load == "spin" and gpu == 0 else load]
                power = sum(window) / len(window)
                degrees[gpu] += (29 + gpu + power / 15 - degrees[gpu]) / 20
                stamp = f"{now + timedelta(milliseconds=2 * gpu):%Y/%m/%d %H:%M:%S.%f}"[:-3]
                rows.append(f"{stamp}, {gpu}, NVIDIA H100, {power:.2f} W, {percent} %, {degrees[gpu]:.0f}")
                window.append(watts * noise.gauss(1, 0.03 if load == "step" else 0.005))
            now += timedelta(seconds=1 / ROWS_EACH_SECOND)
    (FOLDER / name).write_text("\n".join(rows) + "\n")
    return events


def main() -> None:
    events = write_run("example.csv", datetime(2026, 6, 1, 9, tzinfo=timezone.utc), 20)
    events += write_run("improved.csv", datetime(2026, 6, 2, 9, tzinfo=timezone.utc), 60)
    (FOLDER / "events.csv").write_text("\n".join(events) + "\n")


if __name__ == "__main__":
    main()
