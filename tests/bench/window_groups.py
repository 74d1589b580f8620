"""The bars of the window. hws-window-bench drives the viewer's own main window, and its figures include painting."""

from collections.abc import Iterator

from command_groups import plain_parse, summary
from floors import with_floors
from measure import Command, measure
from paths import TOOLS
from table import Row, amount, at_most, faster, limit
from workloads import recording, smi_log


def window(measurements: str, *names: str) -> Command:
    return [TOOLS / "hws-window-bench", measurements, *map(recording, names)]


def start() -> Iterator[Row]:
    commands = [window("start"), window("start", "node"), window("start", "job"), summary(recording("job"))]
    plain, empty, node, job, job_summary, tenfold = measure(
        plain_parse("node"), *commands, window("start", "job×10"), rounds=3
    )
    yield Row("Start to the empty window", amount(empty["wall_ms"]))
    row = at_most("Start to first charts on `node`", node["wall_ms"], "plain yaml-cpp", plain["wall_ms"], 0.25)
    yield with_floors(row, recording("node"))
    allowed = 3 * job_summary["wall_ms"] + empty["wall_ms"]
    row = at_most("Start to first charts on `job`", job["wall_ms"], "3 × `--summary` + empty window", allowed, 1)
    yield with_floors(row, recording("job"))
    row = at_most("Start to first charts on `job×10`", tenfold["wall_ms"], "`job`", job["wall_ms"], 11)
    yield with_floors(row, recording("job×10"))
    yield at_most("Its peak memory", tenfold["peak_mb"], "`job`", job["peak_mb"], 11, "MB")


def interaction() -> Iterator[Row]:
    commands = [window("zoom,timeline,scroll,filter,tab", name) for name in ("node", "job", "job×10")]
    node, job, tenfold = measure(*commands, rounds=3, prints_figures=True)
    plain, scrolled = measure(window("zoom-baseline", "node"), window("memory", "job"), rounds=1, prints_figures=True)

    yield faster("Redraw after a zoom on `node`", node["zoom_ms"], "every point", plain["zoom_baseline_ms"], 10)
    shown = node["spike_shown"] == 1
    yield Row("Its one-sample spike of 999.5 W", "shown" if shown else "lost", bar="shown", met=shown)
    yield at_most("A zoom of the Timeline on `node`", node["timeline_zoom_ms"], "the cards", node["zoom_ms"], 1)
    yield at_most("The same on `job×10`", tenfold["timeline_zoom_ms"], "`node`", node["timeline_zoom_ms"], 2)
    for name, figures in (("node", node), ("job×10", tenfold)):
        yield at_most(
            f"Opening the Timeline on `{name}`", figures["timeline_open_ms"], "the start", figures["start_ms"], 0.2
        )
    for work, figure in (("A filter click", "filter_ms"), ("A tab change", "tab_ms")):
        yield at_most(f"{work} on `job`", job[figure], "`node`", node[figure], 2)
    yield limit("Memory growth on scrolling through `job`", scrolled["scroll_growth_mb"], 50, "MB")
    for work, figure in (("Scrolling a page", "scroll_ms"), ("A filter click", "filter_ms"), ("A zoom", "zoom_ms")):
        yield at_most(f"{work} on `job×10`", tenfold[figure], "`job`", job[figure], 2)


def following() -> Iterator[Row]:
    """`smi_log` has ten samples a second."""
    commands: list[Command] = [[TOOLS / "hws-window-bench", "follow", smi_log(samples)] for samples in (640, 360_000)]
    minute, hours = measure(*commands, rounds=3, prints_figures=True)
    yield at_most("A live update after ten hours", hours["follow_ms"], "after a minute", minute["follow_ms"], 2)
