"""A run and its samplers, as NumPy sees them."""

import html
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import Error
from ._native import core

if TYPE_CHECKING:
    import pandas

LEDGER_COLUMNS = ["part", "energy_j", "share_percent", "device_hours", "count", "waits_for", "after"]
PHASE_COLUMNS = ["name", "count", "start_s", "duration_s", "energy_j", "mean_power_w", "too_short", "complete"]
FINDING_COLUMNS = ["kind", "run", "rank", "device", "quantity", "message", "change_percent"]


class SeriesName(NamedTuple):
    group: str
    metric: str
    unit: str
    # None for a series of numbers.
    states: list[str] | None


class Sampler(Mapping[str, NDArray[Any]]):
    """One device on one rank. It maps "group.metric" to a value for each of `times`.

    Numbers are floats, with NaN for a gap. States, such as throttle reasons, are strings, with None for a gap.
    """

    def __init__(
        self, handle: core.RunHandle, index: int, device: str, rank: int | None, host: str, series: list[SeriesName]
    ) -> None:
        self._handle = handle
        self._index = index
        self._series = series
        self._places = {f"{each.group}.{each.metric}": place for place, each in enumerate(series)}
        self.device = device
        self.rank = rank
        self.host = host or None
        self.units = {name: series[place].unit for name, place in self._places.items()}

    @property
    def times(self) -> NDArray[np.float64]:
        """In seconds; NaN in a log without times."""
        return self._handle.times(self._index)

    def __getitem__(self, name: str) -> NDArray[Any]:
        place = self._places[name]
        values = self._handle.values(self._index, place)
        states = self._series[place].states
        if states is None:
            return values
        named: NDArray[Any] = np.array([*states, None], dtype=object)[state_codes(values)]
        return named

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return f"<Sampler {self.device!r} of rank {self.rank} with {len(self)} series>"


class Run:
    """One recording. In a notebook it shows its report."""

    def __init__(self, handle: core.RunHandle) -> None:
        self._handle = handle
        self.label = handle.label

    @cached_property
    def samplers(self) -> list[Sampler]:
        return [
            Sampler(self._handle, index, device, rank, host, [SeriesName(*each) for each in series])
            for index, (device, rank, host, series) in enumerate(self._handle.samplers())
        ]

    def summary(self) -> dict[str, Any]:
        """What `--summary --format json` prints for this run."""
        figures: dict[str, Any] = json.loads(self._handle.summary())["runs"][0]
        return figures

    def ledger(self) -> "pandas.DataFrame":
        """Where the energy went: a row for each part. It has no rows where no device can be judged."""
        return frame_of(self.summary()["ledger"], LEDGER_COLUMNS)

    def phases(self) -> "pandas.DataFrame":
        """A row for each phase, with the keys of the JSON."""
        return frame_of(self.summary()["phases"], PHASE_COLUMNS)

    def findings(self) -> "pandas.DataFrame":
        """A row for each finding, with the keys that `--analyze --format json` prints."""
        return frame_of(json.loads(self._handle.findings())["findings"], FINDING_COLUMNS)

    def to_pandas(self, wide: bool = False, every: float | None = None) -> "pandas.DataFrame":
        """The table of `--export-data`, with a float `value`, and with `state` and `phase`.

        With `wide`, each series is a column, and there is a row for `every` so many seconds.
        """
        from ._table import sample_table
        from ._wide_table import wide_table

        if every is not None and not (wide and every > 0):
            raise Error("every takes seconds above 0, and goes with wide=True")
        return wide_table(self, every) if wide else sample_table(self)

    def _repr_html_(self) -> str:
        page, _ = core.report([self._handle], ["--max-points=4000"], "")
        source = html.escape(page.decode())
        return f'<iframe srcdoc="{source}" title="Report" style="width: 100%; height: 720px; border: 0"></iframe>'

    def __repr__(self) -> str:
        return f"<Run {self.label!r} with {len(self.samplers)} samplers>"


def frame_of(rows: list[dict[str, Any]] | None, columns_without_rows: list[str]) -> "pandas.DataFrame":
    import pandas

    return pandas.DataFrame(rows) if rows else pandas.DataFrame(columns=columns_without_rows)


def state_codes(values: NDArray[np.float64]) -> NDArray[np.int32]:
    """-1 is a gap."""
    return np.where(np.isnan(values), -1, values).astype(np.int32)
