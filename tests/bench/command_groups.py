"""The bars that time hws-report as a whole process."""

import json
import math
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from environments import python_with
from floors import with_floors
from measure import BenchmarkError, Command, measure
from paths import CACHE, HERE, REPORT, TOOLS
from table import Row, amount, at_most, faster, limit
from workloads import (
    TRACE_OPERATIONS,
    compressed,
    heatmap_log,
    job_logs,
    nightly_runs,
    perf_logs,
    recording,
    run_folders,
    smi_log,
    trace,
    training_log,
)


def summary(path: Path) -> Command:
    return [REPORT, "--summary", path]


def heatmap(path: Path) -> Command:
    return [REPORT, "--heatmap", "power.power_usage", "--format", "json", path]


def plain_parse(name: str) -> Command:
    return [TOOLS / "bench-baseline", "yaml", recording(name)]


def page(name: str) -> Path:
    return CACHE / f"{recording(name).stem}.html"


def report(name: str) -> Command:
    return [REPORT, recording(name), "-o", page(name)]


def load() -> Iterator[Row]:
    for name in ("node", "real"):
        # The first run after the baseline finds the caches cold, so one that is not counted follows it.
        plain, _, ours = measure(plain_parse(name), summary(recording(name)), summary(recording(name)), rounds=5)
        row = faster(f"`--summary` on `{name}`", ours["wall_ms"], "plain yaml-cpp", plain["wall_ms"], 100)
        yield with_floors(row, recording(name))
        if program := os.environ.get("HWS_EARLIER_REPORT"):
            earlier, ours = measure([program, "--summary", recording(name)], summary(recording(name)), rounds=21)
            yield at_most("The same", ours["wall_ms"], "the earlier build", earlier["wall_ms"], 1)
    (job,) = measure(summary(recording("job")), rounds=3)
    yield limit("Peak memory of `--summary` on `job`", job["peak_mb"], 220, "MB")


def floors() -> Iterator[Row]:
    (start,) = measure([REPORT, "--version"], rounds=9)
    yield Row("Starting `hws-report` and doing nothing", amount(start["wall_ms"]))
    job = recording("job")
    plain, table = measure(summary(job), [REPORT, "--export-data", job, "-o", os.devnull], rounds=3)
    yield with_floors(Row("`--summary` on `job`", amount(plain["wall_ms"])), job)
    yield with_floors(at_most("`--export-data` on `job`", table["wall_ms"], "`--summary`", plain["wall_ms"], 5), job)
    packed, zstd = measure(summary(compressed(job)), ["zstd", "-dc", compressed(job), "-o", os.devnull], rounds=7)
    yield at_most("`--summary` on `job` as `.zst`", packed["wall_ms"], "`zstd -dc`", zstd["wall_ms"], 2)
    blocks, node = measure(summary(recording("blocks")), summary(recording("node")), rounds=7)
    yield at_most("`--summary` on `node` with block lists", blocks["wall_ms"], "`node`", node["wall_ms"], 5)


def analysis() -> Iterator[Row]:
    job = recording("job")
    plain, binned, analyze = measure(summary(job), heatmap(job), [REPORT, "--analyze", job], rounds=7)
    yield with_floors(at_most("`--heatmap` on `job`", binned["wall_ms"], "`--summary`", plain["wall_ms"], 1.3), job)
    yield with_floors(at_most("`--analyze` on `job`", analyze["wall_ms"], "`--summary`", plain["wall_ms"], 1.3), job)
    (zoomed,) = measure([TOOLS / "rebin-bench", job], rounds=3, prints_figures=True)
    yield at_most("Re-binning `job` after a zoom", zoomed["rebin_ms"], "loading it", zoomed["load_ms"], 0.1)


def darshan() -> Iterator[Row]:
    ours, awk = measure(summary(trace()), ["awk", "{ sum += $6 } END { print sum }", trace()], rounds=3)
    row = at_most("`--summary` on the trace", ours["wall_ms"], "`awk` summing a column", awk["wall_ms"], 1)
    yield with_floors(row, trace())
    yield limit("Its peak memory for each operation", ours["peak_mb"] * 1e6 / TRACE_OPERATIONS, 64, "B")
    log = heatmap_log()
    ours, awk = measure(summary(log), ["awk", "{ sum += $5 } END { print sum }", log], rounds=3)
    yield at_most("`--summary` on the heatmap log", ours["wall_ms"], "`awk` summing a column", awk["wall_ms"], 1)


def logs() -> Iterator[Row]:
    log = smi_log(250_000)
    python = python_with("frames", "polars", "python-duckdb")
    names = ("Polars", "DuckDB")
    frames: list[Command] = [[python, HERE / "frame_baseline.py", name.lower(), log] for name in names]
    printed = subprocess.run([*summary(log), "--format", "json"], capture_output=True, check=True).stdout
    others = measure(*frames, rounds=1, prints_figures=True)
    for gpu in json.loads(printed)["runs"][0]["samplers"]:
        if not all(math.isclose(other[gpu["device"]], gpu["energy_j"], rel_tol=1e-6) for other in others):
            raise BenchmarkError(f"a baseline disagrees about the energy of {gpu['device']}")

    ours, tenth, *others = measure(summary(log), summary(smi_log(25_000)), *frames, rounds=7)
    wall, name = min((other["wall_ms"], name) for other, name in zip(others, names))
    yield with_floors(at_most("`--summary` on `smi`", ours["wall_ms"], f"{name}, the faster", wall, 0.5), log)
    peak, name = min((other["peak_mb"], name) for other, name in zip(others, names))
    yield at_most("Its peak memory", ours["peak_mb"], f"{name}, the smaller", peak, 1, "MB")
    yield at_most("`--summary` on `smi`", ours["wall_ms"], "a tenth of its rows", tenth["wall_ms"], 11)


def perf() -> Iterator[Row]:
    analyze = (REPORT, "--analyze", "--categories", "compiler,flags,threads")
    logs = sorted(perf_logs(5000).iterdir())
    few, many, cat = measure([*analyze, perf_logs(500)], [*analyze, perf_logs(5000)], ["cat", *logs], rounds=7)
    work = "`--analyze` on 5,000 perf logs"
    yield at_most(work, many["wall_ms"], "500 logs", few["wall_ms"], 12)
    yield at_most(work, many["wall_ms"], "`cat` on them", cat["wall_ms"], 10)


def python() -> Iterator[Row]:
    script: Command = [
        "env",
        f"PYTHONPATH={REPORT.parents[1] / 'python'}",
        "/usr/bin/python3",
        HERE / "numpy_loading.py",
    ]
    commands: list[Command] = [[*script, name, recording("node")] for name in ("ours", "pyyaml")]
    ours, pyyaml = measure(*commands, rounds=3, prints_figures=True)
    if not math.isclose(ours["watts"], pyyaml["watts"]):
        raise BenchmarkError("PyYAML disagrees about the power samples")
    yield faster("Loading `node` into NumPy", ours["load_ms"], "PyYAML's C loader", pyyaml["load_ms"], 50)


def trend() -> Iterator[Row]:
    shapes = ((200, "small"), (2000, "small"), (2000, "small×10"))
    commands: list[Command] = [[REPORT, "--trend", nightly_runs(count, name)] for count, name in shapes]
    few, many, longer = measure(*commands, rounds=5)
    yield at_most("`--trend` on 2,000 runs", many["wall_ms"], "200 runs", few["wall_ms"], 11)
    work = "Its peak memory with ten times the samples"
    yield at_most(work, longer["peak_mb"], "2,000 runs", many["peak_mb"], 1.2, "MB")


def ledger() -> Iterator[Row]:
    for name, path in (("smi", smi_log(250_000)), ("job×10", recording("job×10"))):
        (whole,) = measure(summary(path), rounds=3)
        (own,) = measure([TOOLS / "ledger-bench", path], rounds=3, prints_figures=True)
        rest = "the rest of `--summary`"
        yield at_most(f"The ledger of `{name}`", own["ledger_ms"], rest, whole["wall_ms"] - own["ledger_ms"], 0.2)
        yield at_most("Its memory", own["ledger_mb"], rest, whole["peak_mb"] - own["ledger_mb"], 0.1, "MB")


def program_log() -> Iterator[Row]:
    log = training_log()
    ours, smi = measure([*summary(smi_log(25_000)), "--events", log], summary(smi_log(250_000)), rounds=5)
    yield at_most("`--summary` with a job's log of 200 MB", ours["wall_ms"], "`smi`", smi["wall_ms"], 2)
    yield at_most("Its peak memory", ours["peak_mb"], "the log", log.stat().st_size / 1e6, 1, "MB")


def fleet() -> Iterator[Row]:
    few, many, floor = measure(
        [REPORT, "--ledger", job_logs(300)],
        [REPORT, "--ledger", job_logs(3000)],
        ["md5sum", *job_logs(3000).iterdir()],
        rounds=1,
    )
    yield at_most("`--ledger` on 3,000 job logs of 4 MB", many["wall_ms"], "`md5sum`", floor["wall_ms"], 1.5)
    yield at_most("Its peak memory", many["peak_mb"], "300 logs", few["peak_mb"], 1.3, "MB")


def folders() -> Iterator[Row]:
    few, many = measure(summary(run_folders(100)), summary(run_folders(1000)), rounds=5)
    yield at_most("`--summary` on 1,000 run folders", many["wall_ms"], "100 folders", few["wall_ms"], 11)


def scale() -> Iterator[Row]:
    sizes = ("job", "job×10")
    for action, commands in (
        ("`--summary`", [summary(recording(name)) for name in sizes]),
        ("`--heatmap`", [heatmap(recording(name)) for name in sizes]),
        ("The report", [report(name) for name in sizes]),
    ):
        job, tenfold = measure(*commands, rounds=9)
        row = at_most(f"{action} of `job×10`", tenfold["wall_ms"], "`job`", job["wall_ms"], 11)
        yield with_floors(row, recording("job×10"))
        yield at_most("Its peak memory", tenfold["peak_mb"], "`job`", job["peak_mb"], 11, "MB")
    page("job×10").unlink()
