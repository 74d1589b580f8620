"""plotly_baseline.py RECORDING PAGE: the method of the Python hws-report, not its code.

It loads the recording with libyaml, and puts a Plotly figure of each series, with its events, on one offline page.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from plotly import graph_objects

Mapping = dict[str, Any]
GROUPS = ("general", "clock", "power", "memory", "temperature")


def samplers(recording: Path) -> Iterator[Mapping]:
    for document in yaml.load_all(recording.read_bytes(), yaml.CSafeLoader):
        yield from [value for key, value in document.items() if key.startswith("sampler_")] or [document]


def figures(sampler: Mapping) -> Iterator[Any]:
    times = sampler["time_points"]["values"]
    events = sampler["events"]
    for group in GROUPS:
        for metric, entry in sampler[group].items():
            curve = graph_objects.Scatter(x=times, y=entry["values"], mode="lines+markers")
            figure = graph_objects.Figure(curve, layout={"title": f"{group}.{metric}", "height": 315})
            for name, time in zip(events["names"], events["time_points"]["values"]):
                figure.add_vline(time)
                figure.add_annotation(text=name, x=time)
            yield figure


def main(recording: Path, page: Path) -> None:
    with page.open("w", encoding="utf-8") as file:
        file.write('<!doctype html>\n<meta charset="utf-8">\n')
        for index, figure in enumerate(figure for sampler in samplers(recording) for figure in figures(sampler)):
            figure.write_html(file, full_html=False, include_plotlyjs=index == 0)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
