"""prometheus_baseline.py FOLDER prints the joules of each job, from the first and last counter reading of its GPUs."""

import sys

import duckdb

QUERY = """
    with series as (
        select unnest(data.result) as own
        from read_json(?, maximum_object_size = 400000000, columns = {data: 'struct(result struct(
            metric struct(__name__ varchar, "UUID" varchar, hpc_job varchar), "values" varchar[][])[])'})),
    gpus as (
        select own.metric.hpc_job as job, max(own."values"[-1][2]::double) - min(own."values"[1][2]::double) as used
        from series
        where own.metric.__name__ = 'DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION' and own.metric.hpc_job is not null
        group by job, own.metric."UUID")
    select job, sum(used) / 1000 from gpus group by job"""

if __name__ == "__main__":
    duckdb.execute("set enable_progress_bar = false")
    for job, joules in duckdb.execute(QUERY, [f"{sys.argv[1]}/*.json"]).fetchall():
        print(job, joules)
