"""The inputs of the benchmarks. Each is generated on first use, always with the same bytes, and then kept."""

import functools
import itertools
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from paths import CACHE, ROOT, TOOLS

TRACE_OPERATIONS = 5_000_000
# Ranks, GPUs and samples.
SHAPES = {
    "small": (0, 2, 600),
    "small×10": (0, 2, 6000),
    "node": (0, 4, 36000),
    "job": (64, 4, 6000),
    "job×10": (640, 4, 6000),
    "job×100": (6400, 4, 6000),
    "long": (0, 1, 20_000_000),
}


def cached(name: str, make: Callable[[Path], None]) -> Path:
    path = CACHE / name
    if not path.exists():
        print(f"Generating {name}", file=sys.stderr)
        # An interrupted run must not leave half a workload under the real name.
        unfinished = CACHE / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        make(unfinished / name)
        (unfinished / name).rename(path)
    return path


def write_lines(lines: Iterator[str], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


def recording(name: str) -> Path:
    def synthesise(path: Path) -> None:
        with path.open("wb") as file:
            subprocess.run([str(TOOLS / "bench-make-recording"), *map(str, SHAPES[name])], stdout=file, check=True)

    if name == "real":
        return cached("real.yaml", functools.partial(write_lines, repeated_recording(200)))
    if name == "real×10":
        return cached("real-x10.yaml", functools.partial(write_lines, repeated_recording(2000)))
    if name == "blocks":
        return cached("blocks.yaml", functools.partial(write_lines, with_block_lists(recording("node"))))
    return cached(name.replace("×", "-x") + ".yaml", synthesise)


def with_block_lists(path: Path) -> Iterator[str]:
    """As PyYAML saves lists: an item to a line, level with their key."""
    for line in path.read_text(encoding="utf-8").splitlines():
        key, bracket, rest = line.partition(": [")
        yield f"{key}:" if bracket else line
        indent = key.removesuffix(key.lstrip())
        yield from (f"{indent}- {item}" for item in rest.removesuffix("]").split(", ") if bracket)


def compressed(path: Path) -> Path:
    def make(target: Path) -> None:
        subprocess.run(["zstd", "-q", path, "-o", target], check=True)

    return cached(path.name + ".zst", make)


def repeated_recording(repeats: int) -> Iterator[str]:
    """A recording in hws's own words, played over and over. Its time and its energy counters keep rising."""
    text = (ROOT / "tests/data/hws/nvidia2_cpu.yaml").read_text(encoding="utf-8")
    # One pause stretched with the events would cover samples, so these two become ordinary events.
    text = text.replace("sampling_paused", "checkpoint").replace("sampling_resumed", "restart")
    section = entry = ""
    samples = 0
    for line in text.splitlines():
        key, bracket, rest = line.partition("values: [")
        if not bracket:
            if line.endswith(":"):
                entry = line.strip(" :")
                section = section if line.startswith(" ") else entry
            yield line
            continue
        items = rest.removesuffix("]").split(", ")
        if section == "events":
            items = [f"{float(time) * repeats:.3f}" for time in items]
        elif section == "time_points":
            samples = len(items)
            items = [f"{time:.3f}" for time in rising(items, repeats, pause=0.1)]
        elif len(items) == samples:
            items = list(map(repr, rising(items, repeats, pause=0))) if "energy" in entry else items * repeats
        yield f"{key}values: [{', '.join(items)}]"


def rising(items: list[str], repeats: int, pause: float) -> list[float]:
    period = float(items[-1]) + pause
    return [float(item) + period * lap for lap in range(repeats) for item in items]


def trace() -> Path:
    return cached("trace.dxt.txt", functools.partial(write_lines, trace_lines(ranks=500, seconds=600)))


def trace_lines(ranks: int, seconds: int) -> Iterator[str]:
    """What darshan-dxt-parser prints for a job in which every rank writes a file of its own and reads it back."""
    yield "# darshan log version: 3.41\n# compression method: ZLIB\n# exe: ./checkpoint\n# uid: 1000\n# jobid: 1"
    yield f"# start_time: 1767268800\n# end_time: {1767268800 + seconds}\n# nprocs: {ranks}\n# run time: {seconds}.0000"
    yield f"\n# {'*' * 51}\n# DXT_POSIX module data\n# {'*' * 51}"
    chance = random.Random(1)
    count = TRACE_OPERATIONS // ranks // 2
    slot = seconds / 2 / count
    for rank in range(ranks):
        yield f"\n# DXT, file_id: {10**19 + rank}, file_name: /scratch/checkpoint.{rank}"
        yield f"# DXT, rank: {rank}, hostname: node{rank // 20:03}"
        yield f"# DXT, write_count: {count}, read_count: {count}\n# DXT, mnt_pt: /scratch, fs_type: gpfs"
        yield "# Module    Rank  Wt/Rd  Segment          Offset       Length    Start(s)      End(s)"
        for half, direction in enumerate(("write", "read")):
            offset = 0
            for segment in range(count):
                length = 4096 << chance.getrandbits(3)
                start = (half * count + segment + chance.random() / 2) * slot
                end = start + chance.random() / 2 * slot
                yield f" X_POSIX{rank:8}{direction:>7}{segment:9}{offset:16}{length:16}{start:12.4f}{end:12.4f}"
                offset += length


def heatmap_log() -> Path:
    return cached("heatmap.parser.txt", functools.partial(write_lines, heatmap_lines(ranks=5120, bins=114)))


def heatmap_lines(ranks: int, bins: int) -> Iterator[str]:
    """What darshan-parser prints of the HEATMAP module. A third of the bins hold bytes."""
    yield f"# darshan log version: 3.41\n# nprocs: {ranks}\n# run time: 727.0000\n# description of columns:"
    yield "# HEATMAP module data"
    chance = random.Random(1)
    for rank, layer in itertools.product(range(ranks), ("POSIX", "MPIIO", "STDIO")):
        head, tail = (f"HEATMAP\t{rank}\t16592106915301738621\tHEATMAP", f"heatmap:{layer}\tUNKNOWN\tUNKNOWN")
        yield f"{head}_F_BIN_WIDTH_SECONDS\t6.400000\t{tail}"
        for direction, index in itertools.product(("READ", "WRITE"), range(bins)):
            yield f"{head}_{direction}_BIN_{index}\t{chance.getrandbits(24) * (chance.random() < 1 / 3)}\t{tail}"


def smi_log(samples: int) -> Path:
    return cached(f"smi-{samples}.csv", functools.partial(write_lines, smi_lines(gpus=8, samples=samples)))


def smi_lines(gpus: int, samples: int) -> Iterator[str]:
    """What `nvidia-smi --query-gpu --format=csv -lms 100` prints across midnight. The GPUs idle at both ends."""
    yield (
        "timestamp, index, name, pstate, power.draw [W], temperature.gpu, utilization.gpu [%], memory.used [MiB], "
        "clocks.current.sm [MHz], clocks_event_reasons.active"
    )
    chance = random.Random(1)
    for sample in range(samples):
        second = time.strftime("%Y/%m/%d %H:%M:%S", time.gmtime(1772494200 + sample // 10))
        works = 0.1 <= sample / samples < 0.9
        watts, degrees, rest = (300, 70, "30120 MiB, 1410 MHz") if works else (60, 35, "4 MiB, 210 MHz")
        for gpu in range(gpus):
            load = chance.randint(97, 100) * works
            readings = f"{watts + chance.uniform(-5, 5):.2f} W, {degrees + chance.randint(0, 2)}, {load} %, {rest}"
            yield f"{second}.{sample % 10}{gpu:02}, {gpu}, NVIDIA A100-SXM4-40GB, P0, {readings}, 0x{not works:016X}"


def training_log() -> Path:
    """200 MB of steps, with a checkpoint now and then, during `smi_log(25_000)`."""

    def lines() -> Iterator[str]:
        chance = random.Random(1)
        for step in range(1, 1_960_000):
            second = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1772494200 + 250 + step // 1000))
            lead = f"{second},{step % 1000:03} - trainer - INFO - "
            yield f"{lead}step {step} | loss {chance.uniform(2, 3):.4f} | lr 3.00e-04 | tokens {step * 4096}"
            if step % 50_000 == 0:
                yield f"{lead}Saving checkpoint to out/step_{step}"

    return cached("train.log", functools.partial(write_lines, lines()))


def nightly_runs(count: int, name: str) -> Path:
    """Links to one recording, each under the name of another night."""

    def make(folder: Path) -> None:
        folder.mkdir()
        for night in range(count):
            day = time.strftime("%Y-%m-%d", time.gmtime(1_600_000_000 + 86_400 * night))
            (folder / f"nightly_{day}.yaml").hardlink_to(source)

    source = recording(name)
    return cached(f"nightly-{name}-{count}", make)


def job_logs(count: int) -> Path:
    """Links to one log of 4 MB."""

    def make(folder: Path) -> None:
        folder.mkdir()
        for job in range(count):
            (folder / f"job{job}.csv").hardlink_to(source)

    source = smi_log(4500)
    return cached(f"jobs-{count}", make)


def run_folders(count: int) -> Path:
    """Each has a minute of two GPUs, a meter's table and events."""

    def make(top: Path) -> None:
        for run in range(count):
            folder = top / f"run{run}"
            folder.mkdir(parents=True)
            start = 1_772_494_200 + 600 * run
            stamps = (time.strftime("%Y/%m/%d %H:%M:%S", time.gmtime(start + second)) for second in range(60))
            rows = (
                f"{stamp}.{tenth}00, {gpu}, {300 + tenth + gpu}.25 W, 99 %"
                for stamp in stamps
                for tenth in range(10)
                for gpu in range(2)
            )
            write_lines(iter(["timestamp, index, power.draw [W], utilization.gpu [%]", *rows]), folder / "gpu.csv")
            write_lines(iter(["time,cpu_w", *(f"{start + second},80" for second in range(61))]), folder / "cpu.csv")
            write_lines(iter([f"{start + 5},load", f"{start + 20},train"]), folder / "events.csv")

    return cached(f"folders-{count}", make)


def perf_logs(count: int) -> Path:
    """A campaign of five compilers and five thread counts, with as many sets of flags as make up the count."""

    def make(folder: Path) -> None:
        folder.mkdir()
        chance = random.Random(count)
        compilers = ("gcc", "clang", "icx", "nvc", "cray")
        for compiler, flags, threads in itertools.product(compilers, range(count // 25), (1, 2, 4, 8, 16)):
            elapsed = 100 * (0.1 + 0.9 / threads) * chance.uniform(0.99, 1.01)
            (folder / f"{compiler}-flags{flags}-{threads}.log").write_text(perf_log(elapsed, chance), encoding="utf-8")

    return cached(f"perf-{count}", make)


def perf_log(elapsed: float, chance: random.Random) -> str:
    busy = 100 * chance.uniform(0.99, 1.01)
    rates = {"context-switches": 3, "page-faults": 2500, "cycles": 3e9, "instructions": 4.5e9, "branches": 6e8}
    lines = ["", " Performance counter stats for './solver':", ""]
    lines.append(f"{busy * 1000:18,.2f} msec {'task-clock':32} # {busy / elapsed:8.3f} CPUs utilized")
    for event, rate in {**rates, "branch-misses": 6e6}.items():
        lines.append(f"{busy * rate:18,.0f}      {event:32} # {rate / 1e6:8.3f} M/sec")
    lines += ["", f"{elapsed:18.9f} seconds time elapsed", ""]
    lines += [f"{busy - 1:18.9f} seconds user", f"{1:18.9f} seconds sys", "", ""]
    return "\n".join(lines)
