"""The samples of a run as one long DataFrame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._run import Run, state_codes


class NameColumn:
    """Gathers a categorical column piece by piece, so that no row ever holds a string."""

    def __init__(self) -> None:
        self.codes: dict[str, int] = {}
        self.pieces: list[NDArray[np.int32]] = []

    def add(self, names: Sequence[str], indices: NDArray[np.int32]) -> None:
        """The index -1 is a missing name."""
        codes = [self.codes.setdefault(name, len(self.codes)) for name in names]
        self.pieces.append(np.array([*codes, -1], dtype=np.int32)[indices])

    def categorical(self) -> Any:
        return pd.Categorical.from_codes(joined(self.pieces, np.int32), list(self.codes))


def joined(pieces: Sequence[NDArray[Any]], dtype: type) -> NDArray[Any]:
    return np.concatenate([np.empty(0, dtype), *pieces])


def sample_table(run: Run) -> pd.DataFrame:
    names = {name: NameColumn() for name in ("run", "device", "group", "metric", "unit", "state", "phase")}
    numbers: dict[str, list[NDArray[np.float64]]] = {"rank": [], "time_s": [], "value": []}
    for index, sampler in enumerate(run.samplers):
        times = sampler.times
        phases = run._handle.phases(index)
        first = np.zeros(len(times), np.int32)
        for place, (group, metric, unit, states) in enumerate(sampler._series):
            values = run._handle.values(index, place)
            for column, name in zip(names.values(), (run.label, sampler.device, group, metric, unit)):
                column.add([name], first)
            names["state"].add(states or [], first - 1 if states is None else state_codes(values))
            names["phase"].add(*phases)
            numbers["rank"].append(np.full(len(times), np.nan if sampler.rank is None else sampler.rank))
            numbers["time_s"].append(times)
            numbers["value"].append(values if states is None else np.full(len(times), np.nan))
    columns = {name: column.categorical() for name, column in names.items()}
    columns |= {name: joined(pieces, np.float64) for name, pieces in numbers.items()}
    order = ["run", "rank", "device", "group", "metric", "unit", "time_s", "value", "state", "phase"]
    return pd.DataFrame({name: columns[name] for name in order}).astype({"rank": "Int64"})
