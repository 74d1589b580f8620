"""Dask DataFrames of many recordings, which are read on the workers.

`paths` are inputs of `load`, or one pattern such as "runs/*.yaml", and the options are those of `load`. An input that
cannot be read gives one row, with its `path` and the `error`.
"""

import glob
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import dask.dataframe as dd
import pandas as pd

from ._arguments import Path, listed, load_arguments
from ._errors import Error
from ._native import core
from ._run import Run

__all__ = ["ledger", "phases", "samples"]

# Strings rather than categories, since Parquet needs the same types in every partition.
_SAMPLE_TYPES = {
    "path": "string",
    "run": "string",
    "rank": "Int64",
    **dict.fromkeys(("device", "group", "metric", "unit"), "string"),
    "time_s": "float64",
    "value": "float64",
    **dict.fromkeys(("state", "phase", "error"), "string"),
}
_PHASE_TYPES = {
    "path": "string",
    "run": "string",
    "name": "string",
    "count": "Int64",
    **dict.fromkeys(("start_s", "duration_s", "energy_j", "mean_power_w"), "float64"),
    "too_short": "boolean",
    "complete": "boolean",
    "doubt": "string",
    **dict.fromkeys(("energy_above_idle_j", "work", "energy_per_work_j"), "float64"),
    **dict.fromkeys(("cpu_time_s", "cpu_percent", "peak_memory_mb", "memory_delta_mb", "gpu_delta_mb"), "float64"),
    **dict.fromkeys(("work_unit", "status", "error"), "string"),
}
_LEDGER_TYPES = {
    **dict.fromkeys(("path", "run", "part"), "string"),
    **dict.fromkeys(("energy_j", "share_percent", "device_hours", "cost", "carbon_g"), "float64"),
    "count": "Int64",
    "complete": "boolean",
    **dict.fromkeys(("waits_for", "after", "error"), "string"),
}
# Phases and parts are few, so with more paths than this they share partitions.
_MOST_SMALL_PARTITIONS = 1000


def samples(paths: Path | Iterable[Path], **options: Any) -> Any:
    """The table of `Run.to_pandas`, with `path` and `error`, and a partition for each path."""
    return _frame([[path] for path in _expanded(paths)], Run.to_pandas, _SAMPLE_TYPES, options)


def phases(paths: Path | Iterable[Path], **options: Any) -> Any:
    """A row for each path, run and phase, with the JSON's keys. A run without phases has one row with no `name`."""
    return _frame(_shared_partitions(paths), _phase_table, _PHASE_TYPES, options)


def ledger(paths: Path | Iterable[Path], **options: Any) -> Any:
    """A row for each path, run and part of its ledger. The energy of a run without one is the part `other`."""
    return _frame(_shared_partitions(paths), _ledger_table, _LEDGER_TYPES, options)


def _shared_partitions(paths: Path | Iterable[Path]) -> list[list[str]]:
    every = _expanded(paths)
    size = math.ceil(len(every) / _MOST_SMALL_PARTITIONS)
    return [every[first : first + size] for first in range(0, len(every), size)]


def _expanded(paths: Path | Iterable[Path]) -> list[str]:
    names = [os.fspath(path) for path in listed(paths)]
    if isinstance(paths, str) and not os.path.exists(paths):
        names = sorted(glob.glob(paths, recursive=True)) or names
    if not names:
        raise Error("there is no input; name one or more recordings")
    return names


def _frame(
    partitions: list[list[str]],
    table_of: Callable[[Run], pd.DataFrame],
    types: Mapping[str, str],
    options: Mapping[str, Any],
) -> Any:
    # A misspelt option should fail once and here, and not as a row for every path.
    core.check_options(load_arguments(partitions[0], options))
    reader = _PartitionReader(table_of, types, options, os.getcwd())
    return dd.from_map(reader, partitions, meta=reader.typed(pd.DataFrame()), label="read-hws", enforce_metadata=False)


class _PartitionReader:
    """Runs on a worker, whose working folder may be another."""

    def __init__(
        self, table_of: Callable[[Run], pd.DataFrame], types: Mapping[str, str], options: Mapping[str, Any], folder: str
    ) -> None:
        self.table_of = table_of
        self.types = types
        self.options = dict(options)
        if options.get("events"):
            self.options["events"] = [os.path.join(folder, path) for path in listed(options["events"])]
        self.folder = folder

    def __call__(self, paths: list[str]) -> pd.DataFrame:
        tables = [self.typed(table.assign(path=path)) for path in paths for table in self.tables(path)]
        return pd.concat(tables, ignore_index=True)

    def tables(self, path: str) -> Iterator[pd.DataFrame]:
        try:
            handles, _ = core.open_runs(load_arguments([os.path.join(self.folder, path)], self.options))
        except Error as error:
            yield pd.DataFrame({"error": [str(error)]})
        else:
            yield from (self.table_of(Run(handle)) for handle in handles)

    def typed(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.reindex(columns=list(self.types)).astype(self.types)


def _phase_table(run: Run) -> pd.DataFrame:
    figures = run.summary()
    return pd.DataFrame(figures["phases"] or [{key: figures.get(key) for key in _PHASE_TYPES}]).assign(run=run.label)


def _ledger_table(run: Run) -> pd.DataFrame:
    figures = run.summary()
    unjudged = {key: figures.get(key) for key in ("energy_j", "cost", "carbon_g")} | {"part": "other", "waits_for": []}
    parts = [{**part, "waits_for": "; ".join(part["waits_for"])} for part in figures["ledger"] or [unjudged]]
    return pd.DataFrame(parts).assign(run=run.label, complete=figures["complete"])
