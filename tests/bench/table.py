"""The rows of the benchmark's table. A bar is a ratio to a baseline from the same run, or a limit on a size."""

from dataclasses import dataclass

HEADER = "| Work | Ours | Floors: bytes; numbers | Against | Result | Bar | Verdict |\n|---|--:|--:|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    against: str = ""
    result: str = ""
    bar: str = ""
    # None for a row that only informs.
    met: bool | None = None
    floors: str = ""

    def markdown(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return (
            f"| {self.work} | {self.ours} | {self.floors} | {self.against} | {self.result} | {self.bar} | {verdict} |"
        )


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def amount(value: float, unit: str = "ms") -> str:
    return f"{number(value / 1000)} s" if unit == "ms" and value >= 1000 else f"{number(value)} {unit}"


def faster(work: str, ours: float, name: str, baseline: float, bar: float) -> Row:
    ratio = baseline / ours
    against = f"{name}: {amount(baseline)}"
    return Row(work, amount(ours), against, f"{number(ratio)}× faster", f"{bar}× faster", ratio >= bar)


def at_most(work: str, ours: float, name: str, baseline: float, bar: float, unit: str = "ms") -> Row:
    ratio = ours / baseline
    against = f"{name}: {amount(baseline, unit)}"
    return Row(work, amount(ours, unit), against, f"{number(ratio)}×", f"at most {bar}×", ratio <= bar)


def limit(work: str, ours: float, bar: float, unit: str, against: str = "") -> Row:
    return Row(work, amount(ours, unit), against, bar=f"at most {amount(bar, unit)}", met=ours <= bar)
