"""The Python environments of the baselines, which come from conda-forge."""

import os
import subprocess
import sys
from pathlib import Path
from shutil import which

from measure import BenchmarkError
from paths import CACHE


def python_with(name: str, *packages: str) -> Path:
    """Installs them on first use, unless HWS_<NAME>_ENV names an environment that has them."""
    variable = f"HWS_{name.upper()}_ENV"
    if environment := os.environ.get(variable):
        return Path(environment) / "bin" / "python"
    python = CACHE / name / "bin" / "python"
    if not python.exists():
        if not which("micromamba"):
            raise BenchmarkError(f"install micromamba, or set {variable} to an environment with {', '.join(packages)}")
        create = ["micromamba", "create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", str(CACHE / name), *packages], stdout=sys.stderr, check=True)
    return python
