"""The bars that time hws-report as a whole process."""

from collections.abc import Iterator
from pathlib import Path

from measure import Command, measure
from paths import CACHE, REPORT, TOOLS
from table import Row, amount, at_most, faster, limit, number
from workloads import TRACE_OPERATIONS, perf_logs, recording, trace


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
        yield faster(f"`--summary` on `{name}`", ours["wall_ms"], "plain yaml-cpp", plain["wall_ms"], 100)
    (job,) = measure(summary(recording("job")), rounds=3)
    yield limit("Peak memory of `--summary` on `job`", job["peak_mb"], 220, "MB")


def floors() -> Iterator[Row]:
    (start,) = measure([REPORT, "--version"], rounds=9)
    yield Row("Starting `hws-report` and doing nothing", amount(start["wall_ms"]))
    for name in ("node", "real", "job", "job×10"):
        (floor,) = measure([TOOLS / "bench-baseline", "floors", recording(name)], rounds=3, prints_figures=True)
        (ours,) = measure(summary(recording(name)), rounds=3)
        against = (
            f"reading the bytes: {amount(floor['read_ms'])}; converting the numbers: {amount(floor['convert_ms'])}"
        )
        ratio = ours["wall_ms"] / (floor["read_ms"] + floor["convert_ms"])
        yield Row(f"`--summary` on `{name}`", amount(ours["wall_ms"]), against, f"{number(ratio)}× their sum")


def analysis() -> Iterator[Row]:
    job = recording("job")
    plain, binned, analyze = measure(summary(job), heatmap(job), [REPORT, "--analyze", job], rounds=7)
    yield at_most("`--heatmap` on `job`", binned["wall_ms"], "`--summary`", plain["wall_ms"], 1.3)
    yield at_most("`--analyze` on `job`", analyze["wall_ms"], "`--summary`", plain["wall_ms"], 1.3)
    (zoomed,) = measure([TOOLS / "rebin-bench", job], rounds=3, prints_figures=True)
    yield at_most("Re-binning `job` after a zoom", zoomed["rebin_ms"], "loading it", zoomed["load_ms"], 0.1)


def darshan() -> Iterator[Row]:
    ours, awk = measure(summary(trace()), ["awk", "{ sum += $6 } END { print sum }", trace()], rounds=3)
    yield at_most("`--summary` on the trace", ours["wall_ms"], "`awk` summing a column", awk["wall_ms"], 1)
    yield limit("Its peak memory for each operation", ours["peak_mb"] * 1e6 / TRACE_OPERATIONS, 64, "B")


def perf() -> Iterator[Row]:
    analyze = (REPORT, "--analyze", "--categories", "compiler,flags,threads")
    logs = sorted(perf_logs(5000).iterdir())
    few, many, cat = measure([*analyze, perf_logs(500)], [*analyze, perf_logs(5000)], ["cat", *logs], rounds=7)
    work = "`--analyze` on 5,000 perf logs"
    yield at_most(work, many["wall_ms"], "500 logs", few["wall_ms"], 12)
    yield at_most(work, many["wall_ms"], "`cat` on them", cat["wall_ms"], 10)


def scale() -> Iterator[Row]:
    sizes = ("job", "job×10")
    for action, commands in (
        ("`--summary`", [summary(recording(name)) for name in sizes]),
        ("`--heatmap`", [heatmap(recording(name)) for name in sizes]),
        ("The report", [report(name) for name in sizes]),
    ):
        job, tenfold = measure(*commands, rounds=3)
        yield at_most(f"{action} of `job×10`", tenfold["wall_ms"], "`job`", job["wall_ms"], 11)
        yield at_most("Its peak memory", tenfold["peak_mb"], "`job`", job["peak_mb"], 11, "MB")
    page("job×10").unlink()
