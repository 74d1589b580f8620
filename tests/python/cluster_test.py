import importlib.util
import os
import signal
import tempfile
import tracemalloc
import unittest
from pathlib import Path

import distributed
import hws_viewer.dask
import pandas as pd
from program import DATA, result

FILES = [str(DATA / name) for name in ("hws/before.yaml", "hws/appended_runs.yaml", "hws/mpi_4_ranks.yaml")]


def die_once(partition, mark):
    try:
        Path(mark).touch(exist_ok=False)
    except FileExistsError:
        return partition
    os.kill(os.getpid(), signal.SIGKILL)


class ClusterTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "local_directory": cls.folder}
        cluster = cls.enterClassContext(distributed.LocalCluster(host="127.0.0.1", processes=True, **options))
        cls.enterClassContext(distributed.Client(cluster))

    def assert_totals(self, phases):
        expected = {run["label"]: run["energy_j"] for file in FILES for run in result("--summary", file)["runs"]}
        totals = phases.groupby("run").energy_j.sum().compute()
        self.assertEqual(set(totals.index), set(expected))
        for label, energy in expected.items():
            self.assertAlmostEqual(totals[label], energy, places=6)

    def test_the_totals_are_those_of_the_summary(self):
        self.assert_totals(hws_viewer.dask.phases(FILES))
        self.assert_totals(hws_viewer.dask.ledger(FILES))
        power = hws_viewer.dask.samples(FILES, metric="power.power_usage")
        expected = pd.concat(run.to_pandas() for run in hws_viewer.load(FILES, metric="power.power_usage"))
        self.assertEqual(len(power), len(expected))
        self.assertAlmostEqual(power.value.sum().compute(), expected.value.sum(), places=4)

    def test_a_killed_worker_changes_nothing(self):
        phases = hws_viewer.dask.phases(FILES)
        self.assert_totals(phases.map_partitions(die_once, str(self.folder / "killed"), meta=phases._meta))
        self.assertTrue((self.folder / "killed").exists())

    def test_a_bad_file_is_a_named_row(self):
        bad = self.folder / "bad.yaml"
        bad.write_text("nothing")
        for frame in (hws_viewer.dask.phases, hws_viewer.dask.samples, hws_viewer.dask.ledger):
            table = frame([FILES[0], bad, "missing.yaml"]).compute()
            failed = table[table.error.notna()]
            self.assertEqual(failed.path.tolist(), [str(bad), "missing.yaml"])
            self.assertIn("no recording", failed.error.iloc[0])
            self.assertGreater(len(table), len(failed))
        self.assertRaises(hws_viewer.Error, hws_viewer.dask.phases, FILES, metrik="power")

    def test_the_client_holds_no_samples(self):
        rows = 1_000_000
        log = self.folder / "long.csv"
        log.write_text("time,power [W]\n" + "".join(f"{second},100\n" for second in range(rows)))
        hws_viewer.dask.samples(FILES[0]).value.sum().compute()
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.assertEqual(hws_viewer.dask.samples(str(self.folder / "lo*.csv")).value.sum().compute(), 100 * rows)
        self.assertLess(tracemalloc.get_traced_memory()[1], 8 * rows)

    @unittest.skipUnless(importlib.util.find_spec("pyarrow"), "Debian has no pyarrow; scripts/release python runs this")
    def test_both_frames_go_to_parquet(self):
        for frame in (hws_viewer.dask.phases, hws_viewer.dask.samples):
            table = frame([*FILES, "missing.yaml", DATA / "darshan/synthetic.dxt.txt"])
            table.to_parquet(self.folder / frame.__name__)
            self.assertEqual(len(pd.read_parquet(self.folder / frame.__name__)), len(table))


if __name__ == "__main__":
    unittest.main()
