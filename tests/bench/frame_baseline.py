"""frame_baseline.py polars|duckdb LOG prints the joules of each GPU of an nvidia-smi log, and reads nothing else."""

import sys
from collections.abc import Iterable

STAMP = "%Y/%m/%d %H:%M:%S"


def with_polars(log: str) -> Iterable[tuple[int, float]]:
    import polars as pl

    seconds = pl.col("timestamp").str.to_datetime(STAMP + "%.3f").dt.epoch("ms") / 1000
    watts = pl.col(" power.draw [W]").str.strip_chars(" W").cast(pl.Float64)
    rows = pl.scan_csv(log, infer_schema=False).select(
        gpu=pl.col(" index").str.strip_chars().cast(pl.Int32), t=seconds, w=watts
    )
    joules = (pl.col("t").diff() * (pl.col("w") + pl.col("w").shift()) / 2).sum()
    return list(rows.group_by("gpu").agg(joules).collect().rows())


def with_duckdb(log: str) -> Iterable[tuple[int, float]]:
    import duckdb

    query = f"""
        with samples as (
            select index::int as gpu, epoch(strptime(timestamp, '{STAMP}.%g')) as t,
                   rtrim("power.draw [W]", ' W')::double as w
            from read_csv(?, all_varchar = true)),
        steps as (
            select gpu, (t - lag(t) over each) * (w + lag(w) over each) / 2 as joules
            from samples window each as (partition by gpu order by t))
        select gpu, sum(joules) from steps group by gpu"""
    return list(duckdb.execute(query, [log]).fetchall())


if __name__ == "__main__":
    for gpu, energy in {"polars": with_polars, "duckdb": with_duckdb}[sys.argv[1]](sys.argv[2]):
        print(f"gpu{gpu} {energy}")
