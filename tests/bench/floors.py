"""What one thread needs just to read a file's bytes, and just to convert its numbers."""

import dataclasses
import functools
from pathlib import Path

from measure import Figures, measure
from paths import TOOLS
from table import Row, amount


@functools.cache
def floors_of(path: Path) -> Figures:
    return measure([TOOLS / "bench-baseline", "floors", path], rounds=3, prints_figures=True)[0]


def with_floors(row: Row, path: Path) -> Row:
    floors = floors_of(path)
    # Only the lists of a recording are searched for numbers.
    converting = f"; {amount(floors['convert_ms'])}" if path.suffix == ".yaml" else ""
    return dataclasses.replace(row, floors=amount(floors["read_ms"]) + converting)
