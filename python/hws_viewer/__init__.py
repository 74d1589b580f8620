"""Reads hardware recordings of HPC and GPU runs. Options are those of the command line, as keywords."""

import json
import os
from collections.abc import Iterable
from typing import Any

from ._arguments import Path, listed, load_arguments, option_arguments
from ._errors import Error, RecordingWarning, warn_caller
from ._events import with_events_in_a_file
from ._native import core
from ._run import Run, Sampler

__all__ = ["Error", "RecordingWarning", "Run", "Sampler", "compare", "load", "report"]
__version__ = core.version


def load(*inputs: Path | Iterable[Path], **options: Any) -> list[Run]:
    """Reads files, folders or a workspace. Raises Error for a bad one, and warns of each doubt."""
    with with_events_in_a_file(options) as spelled:
        handles, doubts = core.open_runs(load_arguments(inputs, spelled))
    warn_caller(doubts)
    return [Run(handle) for handle in handles]


def compare(baseline: Run | Iterable[Run], candidate: Run | Iterable[Run], **options: Any) -> dict[str, Any]:
    """What `--compare --format json` prints. Several runs on a side are repeats, which give intervals."""
    first = _handles(baseline)
    changes: dict[str, Any] = json.loads(
        core.compare(first + _handles(candidate), len(first), option_arguments(options))
    )
    return changes


def report(runs: Run | Iterable[Run], path: Path, **options: Any) -> None:
    """Writes the HTML report."""
    if not os.fspath(path):
        raise Error("the path of the report is empty; name a file")
    _, doubts = core.report(_handles(runs), option_arguments(options), os.fspath(path))
    warn_caller(doubts)


def _handles(runs: Run | Iterable[Run]) -> list[core.RunHandle]:
    given = listed(runs)
    if not all(isinstance(run, Run) for run in given):
        raise TypeError("expected a Run or several, as load() returns them")
    return [run._handle for run in given]
