"""The samples of a run on one grid of times, with a column for each series."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._errors import Error
from ._run import Run, Sampler

Floats = NDArray[np.float64]
MOST_CELLS = 500_000_000
# Beyond this many sampling intervals without a sample, a log has a hole.
LONGEST_GAP = 10


def usual_step(times: Floats) -> float:
    return float(np.median(np.diff(times)))


class Resampler:
    """Lays the samples of one device on a grid. A row stands for the time up to the next row."""

    def __init__(self, times: Floats, grid: Floats, every: float) -> None:
        self.times = times
        self.grid = grid
        # A sample that lies on the grid must not fall into the row before by rounding.
        self.rows = np.minimum(((times - grid[0]) / every + 1e-6).astype(np.int64), len(grid) - 1)
        self.has_samples = np.bincount(self.rows, minlength=len(grid)) > 0
        self.latest = np.searchsorted(self.rows, np.arange(len(grid)), side="right") - 1
        gaps = np.append(np.diff(times), np.inf)[self.latest]
        self.is_known = self.has_samples | ((self.latest >= 0) & (gaps <= LONGEST_GAP * usual_step(times)))

    def means(self, values: Floats) -> Floats:
        """A row without samples is interpolated."""
        is_read = ~np.isnan(values)
        counts = np.bincount(self.rows[is_read], minlength=len(self.grid))
        sums = np.bincount(self.rows[is_read], values[is_read], len(self.grid))
        means = np.divide(sums, counts, out=np.full(len(self.grid), np.nan), where=counts > 0)
        is_between = self.is_known & ~self.has_samples
        return np.where(is_between, np.interp(self.grid, self.times, values), means)

    def last(self, names: NDArray[Any]) -> Any:
        named = names[self.latest]
        named[~self.is_known] = None
        return pd.Categorical(named)


def device_name(sampler: Sampler) -> str:
    if sampler.rank is None:
        return sampler.device
    return f"rank{sampler.rank}.{sampler.device}"


def wide_table(run: Run, every: float | None) -> pd.DataFrame:
    timed = [(index, sampler, sampler.times) for index, sampler in enumerate(run.samplers)]
    timed = [(index, sampler, times) for index, sampler, times in timed if len(times) > 1 and times[-1] > times[0]]
    if not timed:
        raise Error(f"{run.label} has no samples over time; give interval= for a log without stamps")
    step = every or max(round(usual_step(times), 3) for _, _, times in timed) or 0.001
    first = np.floor(min(times[0] for _, _, times in timed) / step + 1e-6)
    last = np.floor(max(times[-1] for _, _, times in timed) / step + 1e-6)
    if (last - first + 1) * sum(len(sampler) for _, sampler, _ in timed) > MOST_CELLS:
        raise Error(f"the table would have over {MOST_CELLS:,} cells; give a larger every=")
    grid = np.round(np.arange(first, last + 1) * step, 9)

    zero = run._handle.unix_time_of_zero()
    start = pd.NaT if zero is None else pd.Timestamp(round(zero * 1000), unit="ms", tz="UTC")
    columns: dict[str, Any] = {"time_s": grid, "wall_clock": pd.Series(start, range(len(grid)))}
    if zero is not None:
        columns["wall_clock"] += pd.to_timedelta(grid, unit="s")
    longest, _, times = max(timed, key=lambda each: float(each[2][-1] - each[2][0]))
    names, phases = run._handle.phases(longest)
    columns["phase"] = Resampler(times, grid, step).last(np.array([*names, None], dtype=object)[phases])
    for _, sampler, times in timed:
        resampler = Resampler(times, grid, step)
        for name, values in sampler.items():
            resample = resampler.last if values.dtype == object else resampler.means
            columns[f"{device_name(sampler)}.{name}"] = resample(values)
    return pd.DataFrame(columns)
