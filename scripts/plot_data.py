#!/usr/bin/env python3
"""Draws a data JSON file that hws-viewer or a report exported, single or overlay, with matplotlib."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from matplotlib import pyplot


def draw(export: dict[str, Any]) -> Any:
    """Returns the figure. A single chart has the keys of one series at its top."""
    # Names come from a recording, where a dollar sign starts no formula.
    pyplot.rcParams["text.parse_math"] = False
    figure, axes = pyplot.subplots(figsize=(8, 4), layout="constrained")
    curves = export["series"] if export["type"] == "overlay" else [export]
    states = sorted({y for curve in curves for y in curve["data"]["y"] if isinstance(y, str)})
    heights = {None: math.nan} | {state: float(row) for row, state in enumerate(states)}

    for curve in curves:
        values = [heights.get(y, y) for y in curve["data"]["y"]]
        style = {"drawstyle": "steps-post" if states else "default", "marker": "." if len(values) < 50 else ""}
        (line,) = axes.plot(curve["data"]["x"], values, label=curve.get("label"), **style)
        for event in curve["events"]:
            axes.axvline(event["x"], color=line.get_color(), linestyle=":", linewidth=1)
            top = axes.get_xaxis_transform()
            axes.text(event["x"], 0.98, event["label"], transform=top, rotation=90, ha="right", va="top", size="small")

    axes.set(title=export["title"], xlabel=export["x_axis"]["label"], ylabel=export["y_axis"]["label"])
    if states:
        axes.set_yticks(range(len(states)), states)
    axes.set(xlim=export["view"]["x_range"], ylim=export["view"]["y_range"])
    if export["type"] == "overlay":
        axes.legend()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the exported JSON file")
    parser.add_argument("-o", "--output", type=Path, help="an image to write, such as plot.pdf; default: a window")
    arguments = parser.parse_args()
    try:
        figure = draw(json.loads(arguments.data.read_bytes()))
        if arguments.output:
            figure.savefig(arguments.output)
        else:
            pyplot.show()
    except (KeyError, TypeError, json.JSONDecodeError) as error:
        raise SystemExit(f"{arguments.data}: not the data JSON of a chart ({error}); export one with --format json")
    except (OSError, ValueError) as error:
        raise SystemExit(error)


if __name__ == "__main__":
    main()
