"""scripts/plot_data.py draws what the real program exports."""

import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import plot_data

SAMPLES = Path(__file__).resolve().parents[1] / "data" / "hws"


class PlotDataTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def export(self, metric: str, *names: str, options: tuple[str, ...] = ()) -> Path:
        command = [os.environ["HWS_REPORT"], "--export-plots", str(self.folder), "--format", "json", "--metric", metric]
        subprocess.run([*command, *options, *(str(SAMPLES / name) for name in names)], check=True, capture_output=True)
        return min(self.folder.glob("*.json"))

    def axes(self, path: Path) -> Any:
        return plot_data.draw(json.loads(path.read_bytes())).axes[0]

    def script(self, *arguments: Path | str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([sys.executable, plot_data.__file__, *arguments], capture_output=True, text=True)

    def test_single_chart_shows_its_samples_and_events(self) -> None:
        axes = self.axes(self.export("power.power_usage", "before.yaml"))
        self.assertEqual(len(axes.lines[0].get_xdata()), 144)
        self.assertAlmostEqual(max(axes.lines[0].get_ydata()), 276.1, places=1)
        self.assertEqual(axes.get_ylabel(), "power_usage [W]")
        self.assertIn("solve", [text.get_text() for text in axes.texts])

    def test_overlay_has_a_legend_and_keeps_the_zoom(self) -> None:
        axes = self.axes(self.export("power.power_usage", "before.yaml", "after.yaml", options=("--range", "2:5")))
        self.assertEqual([text.get_text() for text in axes.get_legend().get_texts()], ["before", "after"])
        self.assertEqual(axes.get_xlim(), (2, 5))

    def test_states_become_named_rows(self) -> None:
        axes = self.axes(self.export("clock.throttle_reason_string", "nvidia2_cpu.yaml"))
        self.assertIn("GpuIdle", [label.get_text() for label in axes.get_yticklabels()])

    def test_null_is_a_gap_and_dollars_are_text(self) -> None:
        path = self.export("power.power_usage", "before.yaml")
        export = json.loads(path.read_bytes())
        export["data"]["y"][1] = None
        path.write_text(json.dumps(export | {"title": r"$\no formula$"}))
        self.assertTrue(math.isnan(self.axes(path).lines[0].get_ydata()[1]))
        self.assertEqual(self.script(path, "-o", self.folder / "plot.png").stderr, "")
        self.assertTrue((self.folder / "plot.png").read_bytes().startswith(b"\x89PNG"))

    def test_another_file_gets_a_message(self) -> None:
        result = self.script(SAMPLES / "expected.json")
        self.assertEqual(result.returncode, 1)
        self.assertIn("not the data JSON of a chart", result.stderr)


if __name__ == "__main__":
    unittest.main()
