"""The bars of the largest recordings, on the command line and in the window."""

from collections.abc import Iterator

from command_groups import page, report, summary
from floors import floors_of
from measure import Figures, measure
from table import Row, at_most, limit
from window_groups import window
from workloads import recording

ACTIONS = ("`--summary`", "Start to first charts")


def opened(name: str, rounds: int) -> list[Figures]:
    return measure(summary(recording(name)), window("start", name), rounds=rounds)


def memory_share(name: str, figures: Figures, bar: float) -> Row:
    return at_most("Its peak memory", figures["peak_mb"], "the file", recording(name).stat().st_size / 1e6, bar, "MB")


def compact() -> Iterator[Row]:
    floor = floors_of(recording("job×10"))["convert_ms"]
    for action, figures, bar in zip(ACTIONS, opened("job×10", 5), (0.35, 0.45)):
        yield at_most(f"{action} on `job×10`", figures["wall_ms"], "`from_chars`", floor, bar)
        yield memory_share("job×10", figures, 0.25)
    written, plain = measure(report("job×10"), summary(recording("job×10")), rounds=5)
    page("job×10").unlink()
    yield at_most("The report of `job×10`", written["wall_ms"], "`--summary`", plain["wall_ms"], 1.5)
    for action, figures, bar in zip(ACTIONS, opened("real×10", 3), (0.6, 0.8)):
        size = recording("real×10").stat().st_size / 1e6
        yield at_most(f"{action} on `real×10`: peak memory", figures["peak_mb"], "the file", size, bar, "MB")


def huge() -> Iterator[Row]:
    for action, tenfold, hundredfold in zip(ACTIONS, opened("job×10", 3), opened("job×100", 3)):
        yield at_most(f"{action} on `job×100`", hundredfold["wall_ms"], "`job×10`", tenfold["wall_ms"], 11)
        yield limit("Its peak memory", hundredfold["peak_mb"], 3500, "MB")
    recording("job×100").unlink()
    long, node = measure(window("zoom", "long"), window("zoom", "node"), rounds=3, prints_figures=True)
    yield at_most("A zoom on `long`", long["zoom_ms"], "`node`", node["zoom_ms"], 1.5)
