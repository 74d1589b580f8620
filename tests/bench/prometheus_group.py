"""The ledger of a cluster's week, as Prometheus answers for it."""

import itertools
import json
import math
import random
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from environments import python_with
from measure import BenchmarkError, Command, measure
from paths import HERE, REPORT
from table import Row, faster, limit
from workloads import cached

NODES = 250
GPUS_PER_NODE = 4
DAYS = 7
STEP = 30
PER_DAY = 86400 // STEP
MONDAY = 1_780_272_000
METRICS = ("DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_POWER_USAGE", "DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION")


def node_jobs(node: int, chance: random.Random) -> Iterator[tuple[str, int, list[bool]]]:
    """The job or none, its first sample, and whether it works at each. Jobs last from 20 minutes to a day."""
    first = 0
    for number in itertools.count(node * 1000 + 1):
        length = int(40 * 72 ** chance.random())
        start_up, period = chance.randrange(2, 20), chance.randrange(20, 200)
        stall = chance.choice((0, 0, 2, 8))
        pause = [False] * chance.choice((0, 4, 60, 200))
        for job, works in ((str(number), [n >= start_up and n % period >= stall for n in range(length)]), ("", pause)):
            if first >= DAYS * PER_DAY:
                return
            yield job, first, works[: DAYS * PER_DAY - first]
            first += len(works)


def node_series(node: int) -> Iterator[tuple[int, str]]:
    """Each series of the node, with its day."""
    chance = random.Random(node)
    stamps = [f'[{MONDAY + STEP * n + node % 29}.{node * 4 + 1:03},"' for n in range(DAYS * PER_DAY)]
    jobs = list(node_jobs(node, chance))
    for gpu in range(GPUS_PER_NODE):
        counter = chance.randrange(10**12)
        labels = (
            f'"Hostname":"node{node:03}","UUID":"GPU-{chance.getrandbits(128):032x}","device":"nvidia{gpu}",'
            f'"gpu":"{gpu}","instance":"node{node:03}:9400","job":"dcgm","modelName":"NVIDIA H100 80GB HBM3"'
        )
        for job, first, works in jobs:
            percents = [90 + chance.getrandbits(3) if busy else 0 for busy in works]
            milliwatts = [
                550_000 + chance.getrandbits(16) if busy else 70_000 + chance.getrandbits(10) for busy in works
            ]
            counters = list(itertools.accumulate((each * STEP for each in milliwatts), initial=counter))
            counter = counters[-1]
            own = labels + (f',"hpc_job":"{job}"' if job else "")
            columns: list[Sequence[float]] = [percents, [each / 1000 for each in milliwatts], counters[1:]]
            for metric, values in zip(METRICS, columns):
                for day in range(first // PER_DAY, DAYS):
                    low, high = max(first, day * PER_DAY), min(first + len(works), (day + 1) * PER_DAY)
                    if low < high:
                        points = ",".join(f'{stamps[n]}{values[n - first]}"]' for n in range(low, high))
                        yield day, f'{{"metric":{{"__name__":"{metric}",{own}}},"values":[{points}]}}'


def write_week(folder: Path) -> None:
    folder.mkdir()
    files = [(folder / f"day{day + 1}.json").open("w", encoding="utf-8") for day in range(DAYS)]
    leads = ['{"status":"success","data":{"resultType":"matrix","result":['] * DAYS
    for node in range(NODES):
        for day, series in node_series(node):
            files[day].write(leads[day] + series)
            leads[day] = ","
    for file in files:
        file.write("]}}")
        file.close()


def week() -> Iterator[Row]:
    folder = cached("prometheus-week", write_week)
    ledger: Command = [REPORT, "--ledger", folder]
    duckdb: Command = [python_with("frames", "polars", "python-duckdb"), HERE / "prometheus_baseline.py", folder]
    printed = subprocess.run([*ledger, "--format", "json"], capture_output=True, check=True).stdout
    joules = {run["label"]: run["energy_j"] or 0 for run in json.loads(printed)["runs"]}
    (theirs,) = measure(duckdb, rounds=1, prints_figures=True)
    for job in filter(str.isdigit, theirs):
        if not math.isclose(theirs[job], joules.get(job, math.nan), rel_tol=1e-6):
            raise BenchmarkError(f"DuckDB disagrees about the energy of job {job}")

    ours, theirs = measure(ledger, duckdb, rounds=3)
    yield faster("`--ledger` on `week`", ours["wall_ms"], "DuckDB, each job's energy", theirs["wall_ms"], 2)
    yield limit("Its peak memory", ours["peak_mb"], 1000, "MB", f"DuckDB: {theirs['peak_mb']:,.0f} MB")
