"""Timing and reporting, shared by the `bench_*` modules. Each of those has `run(report)`."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The best of `repeats` wall times in seconds, and the answer."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), answer


@dataclass
class Report:
    """Prints each measurement as a row of a Markdown table."""

    rows: list[str] = field(default_factory=list)

    def add(
        self,
        step: str,
        data: str,
        seconds: float | None,
        baseline: str = "",
        baseline_seconds: float | None = None,
        peak_mb: float | None = None,
    ) -> None:
        if not self.rows:
            print("| Step | Input | versehue | Baseline | Its time | Ratio | Peak memory |\n" + "|---" * 7 + "|")
        compared = (_time(baseline_seconds), f"{baseline_seconds / seconds:.2f}x") if baseline_seconds else ("", "")
        cells = (
            step,
            data,
            _time(seconds) if seconds else "",
            baseline,
            *compared,
            f"{peak_mb:.0f} MB" if peak_mb else "",
        )
        self.rows.append(f"| {' | '.join(cells)} |")
        print(self.rows[-1], flush=True)


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
