import html
import io
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

import hws_viewer
import numpy as np
import pandas as pd
from program import DATA, printed, result

BEFORE, AFTER, NODE = (DATA / "hws" / f"{name}.yaml" for name in ("before", "after", "nvidia2_cpu"))
EXAMPLES = DATA.parents[1] / "resources" / "examples"


class PackageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore", hws_viewer.RecordingWarning)

    def test_every_input_gives_the_summary_of_the_command_line(self):
        files = [
            *DATA.glob("hws/*.yaml"),
            *DATA.glob("darshan/*"),
            *DATA.glob("pipeline/*.json"),
            *DATA.glob("logs/*.csv"),
        ]
        self.assertGreater(len(files), 25)
        for file in files:
            with self.subTest(file.name):
                if printed("--summary", file):
                    self.assertEqual(
                        [run.summary() for run in hws_viewer.load(file)], result("--summary", file)["runs"]
                    )
                else:
                    self.assertRaises(hws_viewer.Error, hws_viewer.load, file)

    def test_options_are_keywords(self):
        runs = hws_viewer.load([BEFORE, AFTER], metric=["power", "clock"], range=(2, None), work="4:step", merge=False)
        options = ("--metric", "power", "--metric", "clock", "--range", "2:", "--work", "4:step")
        self.assertEqual([run.summary() for run in runs], result("--summary", BEFORE, AFTER, *options)["runs"])
        self.assertRaisesRegex(hws_viewer.Error, "metrik", hws_viewer.load, BEFORE, metrik="power")

    def test_the_ledger_the_phases_and_the_findings_are_frames(self):
        run = hws_viewer.load(EXAMPLES / "example.csv", events=EXAMPLES / "events.csv", price=(0.3, "EUR"))[0]
        ledger = run.ledger().set_index("part")
        self.assertAlmostEqual(ledger.energy_j.sum(), run.summary()["energy_j"], places=3)
        self.assertAlmostEqual(ledger.cost.sum(), run.summary()["cost"])
        self.assertEqual(ledger.waits_for["stall"], ["gpu0"])
        self.assertEqual(run.phases().set_index("name").duration_s["checkpoint"], 110)
        self.assertEqual((len(run.findings()), run.findings().columns[0]), (0, "kind"))
        self.assertTrue(hws_viewer.load(DATA / "logs/meter.csv")[0].ledger().empty)
        messages = [finding["message"] for finding in result("--analyze", NODE)["findings"]]
        self.assertTrue(messages)
        self.assertEqual(hws_viewer.load(NODE)[0].findings().message.tolist(), messages)

    def test_events_may_be_a_frame(self):
        noon = pd.Timestamp("2026-06-01 11:00:00", tz="Europe/Berlin")
        stamps = [noon + pd.Timedelta(seconds=10), noon + pd.Timedelta(seconds=100.5)]
        for times in (
            [10, 100.5],
            pd.to_timedelta([10, 100.5], unit="s"),
            stamps,
            [stamp.timestamp() for stamp in stamps],
        ):
            frame = pd.DataFrame({"name": ['warm, "up"', "rest"], "note": "x", "Time": times})
            phases = hws_viewer.load(EXAMPLES / "example.csv", events=frame)[0].phases()
            self.assertEqual(phases.name.tolist(), ["(start)", 'warm, "up"', "rest"])
            self.assertEqual(phases.duration_s[1], 90.5)
        self.assertRaisesRegex(hws_viewer.Error, "time and name", hws_viewer.load, BEFORE, events=frame[["note"]])

    def test_the_wide_table_has_one_grid_and_the_wall_clock(self):
        run = hws_viewer.load(EXAMPLES / "example.csv", events=EXAMPLES / "events.csv")[0]
        table = run.to_pandas(wide=True, every=10)
        self.assertEqual(table.time_s.tolist(), list(range(0, 270, 10)))
        self.assertEqual(table.wall_clock[6], pd.Timestamp("2026-06-01 09:01:00", tz="UTC"))
        self.assertEqual((table.phase[1], table.phase[4]), ("load", "train"))
        self.assertAlmostEqual(table["gpu2.power.power_usage"][4], run.samplers[2]["power.power_usage"][80:100].mean())
        self.assertEqual(len(run.to_pandas(wide=True)), 540)
        self.assertFalse(run.to_pandas(wide=True, every=0.1)["gpu0.power.power_usage"].isna().any())
        self.assertIn(
            "idle", hws_viewer.load(NODE)[0].to_pandas(wide=True).filter(like="clock.throttle_reason").to_numpy()
        )
        self.assertRaises(hws_viewer.Error, run.to_pandas, every=1)

    def test_samplers_give_arrays(self):
        gpu = hws_viewer.load(BEFORE)[0].samplers[0]
        self.assertEqual((gpu.times.shape, gpu["power.power_usage"].dtype), ((144,), np.float64))
        self.assertAlmostEqual(gpu["power.power_usage"].max(), 276.1, places=1)
        self.assertEqual(gpu.units["power.power_usage"], "W")
        self.assertIn("idle", hws_viewer.load(NODE)[0].samplers[1]["clock.throttle_reason"].tolist())
        self.assertNotIn("power.nothing", gpu)

    def test_the_table_is_that_of_export_data(self):
        for file, options in ((NODE, {}), (DATA / "hws/mpi_4_ranks.yaml", {"range": "0.25:1.05", "align": "clock"})):
            table = hws_viewer.load(file, **options)[0].to_pandas()
            text = printed("--export-data", file, *(f"--{key}={value}" for key, value in options.items()))
            exported = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)
            self.assertEqual(list(table), [*exported, "state", "phase"])
            self.assertEqual(
                [table[name].dtype.name for name in ("value", "metric", "rank")], ["float64", "category", "Int64"]
            )
            for name in ("run", "device", "group", "metric", "unit"):
                self.assertEqual(table[name].tolist(), exported[name].tolist())
            self.assertEqual(table.time_s.tolist(), list(map(float, exported.time_s)))
            is_state = table.state.notna()
            self.assertEqual(table.state[is_state].tolist(), exported.value[is_state].tolist())
            np.testing.assert_array_equal(
                table.value[~is_state], [float(each or "nan") for each in exported.value[~is_state]]
            )

    def test_each_sample_names_its_phase(self):
        run = hws_viewer.load(BEFORE)[0]
        times = run.to_pandas().query("phase == 'solve'").time_s
        solve = next(phase for phase in run.summary()["phases"] if phase["name"] == "solve")
        self.assertAlmostEqual(times.min(), solve["start_s"], delta=0.11)
        self.assertAlmostEqual(times.max(), solve["start_s"] + solve["duration_s"], delta=0.11)

    def test_errors_have_their_place_and_doubts_are_warnings(self):
        bad = self.folder / "-bad.csv"
        bad.write_text("time,power [W]\n0,1\n" + "x" * 2_000_000 + "\n")
        with self.assertRaises(hws_viewer.Error) as raised:
            hws_viewer.load(bad)
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((error.file, error.line), (str(bad), 3))
        with self.assertWarns(hws_viewer.RecordingWarning) as warned:
            hws_viewer.load(DATA / "hws/truncated.yaml")
        self.assertEqual((warned.warning.kind, warned.filename), ("truncated", __file__))

    def test_comparing_equals_the_command_line(self):
        before, after = hws_viewer.load(BEFORE, AFTER)
        self.assertEqual(hws_viewer.compare(before, after), result("--compare", BEFORE, AFTER))
        gated = result("--compare", "--baseline", AFTER, "--baseline", NODE, BEFORE, "--fail-above", "time=1")
        self.assertEqual(hws_viewer.compare([after, *hws_viewer.load(NODE)], [before], fail_above="time=1"), gated)
        self.assertRaisesRegex(hws_viewer.Error, "load", hws_viewer.compare, before, after, range="1:2")

    def test_the_report_equals_the_command_lines(self):
        runs = hws_viewer.load(BEFORE, AFTER)
        hws_viewer.report(runs, self.folder / "ours.html", title="<b>")
        printed(BEFORE, AFTER, "--title", "<b>", "-o", self.folder / "theirs.html")
        self.assertTrue((self.folder / "ours.html").read_bytes() == (self.folder / "theirs.html").read_bytes())
        self.assertTrue(html.unescape(runs[0]._repr_html_()).startswith('<iframe srcdoc="<!DOCTYPE html>'))

    def test_no_input_is_overwritten(self):
        copy = self.folder / "run.yaml"
        copy.write_bytes(BEFORE.read_bytes())
        self.assertRaises(hws_viewer.Error, hws_viewer.report, hws_viewer.load(copy), copy)

    def test_the_factors_of_cost_are_keywords(self):
        intensity = self.folder / "grid.csv"
        intensity.write_text("time,intensity\n2000-01-01T00:00:00Z,300\n2100-01-01T00:00:00Z,300\n")
        runs = hws_viewer.load(BEFORE, price=(0.3, "EUR"), carbon=intensity, pue=1.2)
        self.assertRaisesRegex(hws_viewer.Error, "input", hws_viewer.report, runs, intensity)
        self.assertRaisesRegex(hws_viewer.Error, "--pue", hws_viewer.load, BEFORE, pue=0.5)

    def test_loading_releases_the_gil(self):
        """With the GIL held, nothing could ever be written to the pipe."""
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        writer = threading.Thread(target=pipe.write_bytes, args=(BEFORE.read_bytes(),))
        writer.start()
        self.assertEqual(len(hws_viewer.load(pipe)), 1)
        writer.join()

    def test_importing_binds_no_thread(self):
        code = "import os, hws_viewer._native; print(len(os.sched_getaffinity(0)))"
        output = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "OMP_PROC_BIND": "true"})
        self.assertEqual(int(output), len(os.sched_getaffinity(0)))


if __name__ == "__main__":
    unittest.main()
