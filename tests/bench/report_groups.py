"""The bars of the HTML report, against the Plotly baseline."""

from collections.abc import Iterator
from pathlib import Path

from command_groups import page, report
from environments import python_with
from floors import with_floors
from measure import Command, measure
from paths import CACHE, HERE
from table import Row, amount, at_most, faster, limit
from workloads import recording

BASELINE = "Plotly baseline"


def plotly_page(name: str) -> Path:
    return CACHE / f"{name}-plotly.html"


def plotly_report(name: str) -> Command:
    return [python_with("plotly", "plotly", "pyyaml"), HERE / "plotly_baseline.py", recording(name), plotly_page(name)]


def open_page(*arguments: str | Path) -> Command:
    return ["node", HERE / "open_page.js", *arguments]


def writing() -> Iterator[Row]:
    measure(plotly_report("small"), report("small"), rounds=1)
    plotly, _, ours = measure(plotly_report("node"), report("node"), report("node"), rounds=3)
    row = faster("Writing the report of `node`", ours["wall_ms"], BASELINE, plotly["wall_ms"], 60)
    yield with_floors(row, recording("node"))
    for name, bar in (("node", 3), ("small", 0.3)):
        against = f"{BASELINE}: {amount(plotly_page(name).stat().st_size / 1e6, 'MB')}"
        yield limit(f"Size of the report of `{name}`", page(name).stat().st_size / 1e6, bar, "MB", against)


def opening() -> Iterator[Row]:
    measure(report("node"), report("job"), rounds=1)
    commands = [open_page("report", page(name)) for name in ("node", "job")]
    node, job = measure(*commands, rounds=5, prints_figures=True)
    yield at_most("Opening the report of `job`", job["open_ms"], "`node`", node["open_ms"], 4)

    (scrolled,) = measure(open_page("report", page("job"), "scroll"), rounds=1, prints_figures=True)
    blank = f"{scrolled['blank']:.0f} of {scrolled['seen']:.0f}"
    met = scrolled["seen"] > 0 and scrolled["blank"] == 0
    yield Row("Blank charts on scrolling it down and back", blank, bar="none", met=met)

    if not plotly_page("node").exists():
        measure(plotly_report("node"), rounds=1)
    (plotly,) = measure(open_page("plotly", plotly_page("node")), rounds=1, prints_figures=True)
    yield faster("Opening the report of `node`", node["open_ms"], BASELINE, plotly["open_ms"], 50)
