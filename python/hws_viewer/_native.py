"""Imports the compiled module."""

import os
import sys

__all__ = ["core"]

# It brings in OpenMP's runtime, which binds the importing thread to one core where a job sets OMP_PROC_BIND.
if sys.platform == "linux":
    _processors = os.sched_getaffinity(0)

from . import _core as core

if sys.platform == "linux":
    os.sched_setaffinity(0, _processors)
