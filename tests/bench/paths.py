"""Where the benchmarks find the programs and keep their files."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASE = ROOT / "build" / "release"
REPORT = RELEASE / "bin" / "hws-report"
TOOLS = RELEASE / "tests"
CACHE = ROOT / "build" / "bench"
