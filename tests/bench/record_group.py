"""What --record itself costs the job."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from paths import HERE, REPORT
from table import Row, limit

# The job reads the processor time of all threads of its parent, which leaves out the loggers and the job itself.
JOB = """
import os, pathlib, sys, time

def used():
    threads = pathlib.Path(f"/proc/{os.getppid()}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

before, start = used(), time.monotonic()
for step in range(1, 2001):
    print(f"2026-05-15 07:30:24,686 - train - INFO - step {step} | loss {1 / step:.4f} | tokens {step * 65536}")
    time.sleep(max(0, start + step / 100 - time.monotonic()))
pathlib.Path(sys.argv[1]).write_text(str(100 * (used() - before) / (time.monotonic() - start)))
"""


def wrapper() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "nvidia-smi").symlink_to(HERE.parent / "recording" / "stand_in.py")
        environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "STAND_IN_GPUS": "0,1,2,3,4,5,6,7"}
        job = [sys.executable, "-c", JOB, str(folder / "percent")]
        subprocess.run(
            [REPORT, "--record", folder / "run", "--", *job], env=environment, capture_output=True, check=True
        )
        percent = float((folder / "percent").read_text())
    yield limit("`--record` itself, at 100 lines a second and 8 GPUs", percent, 1, "% of a core")
