"""The real hws-report, whose results the package must equal."""

import json
import os
import subprocess
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "data"


def printed(*arguments):
    return subprocess.run([os.environ["HWS_REPORT"], *map(str, arguments)], capture_output=True, text=True).stdout


def result(*arguments):
    return json.loads(printed(*arguments, "--format", "json"))
