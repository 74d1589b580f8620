"""numpy_loading.py ours|pyyaml FILE loads every series of a recording into NumPy, and prints the time and a checksum."""

import json
import sys
import time
from collections.abc import Iterator
from typing import Any

import hws_viewer
import numpy as np
import yaml


def ours(path: str) -> Iterator[tuple[str, Any]]:
    for sampler in hws_viewer.load(path)[0].samplers:
        yield "time_points", sampler.times
        yield from sampler.items()


def pyyaml(path: str) -> Iterator[tuple[str, Any]]:
    with open(path, encoding="utf-8") as file:
        for document in yaml.load_all(file, yaml.CSafeLoader):
            yield "time_points", np.array(document["time_points"]["values"])
            for group in ("general", "clock", "power", "memory", "temperature"):
                for metric, leaf in document.get(group, {}).items():
                    yield f"{group}.{metric}", np.array(leaf["values"])


start = time.perf_counter()
arrays = list({"ours": ours, "pyyaml": pyyaml}[sys.argv[1]](sys.argv[2]))
elapsed = time.perf_counter() - start
print(
    json.dumps(
        {"load_ms": 1000 * elapsed, "watts": sum(each.sum() for name, each in arrays if name == "power.power_usage")}
    )
)
