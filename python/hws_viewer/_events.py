"""Hands a DataFrame of events to the reader of events files."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ._errors import Error


def event_rows(frame: Any) -> str:
    """Takes the columns time and name, or else the only two."""
    by_name = {str(column).lower(): column for column in frame.columns}
    if {"time", "name"} <= by_name.keys():
        frame = frame[[by_name["time"], by_name["name"]]]
    elif len(frame.columns) != 2:
        raise Error("a frame of events needs the columns time and name")
    if frame.isna().any(axis=None):
        raise Error("a frame of events has a missing time or name; drop that row")
    if frame.empty:
        raise Error("the frame of events has no rows")
    times, names = (frame.iloc[:, place] for place in (0, 1))
    if times.dtype.kind == "m":
        frame = times.dt.total_seconds().to_frame("time").assign(name=names)
    rows: str = frame.to_csv(index=False, header=["time", "name"], float_format="%.6f")
    return rows


@contextlib.contextmanager
def with_events_in_a_file(options: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    if not hasattr(options.get("events"), "columns"):
        yield options
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "events.csv")
        path.write_text(event_rows(options["events"]), encoding="utf-8")
        yield {**options, "events": path}
