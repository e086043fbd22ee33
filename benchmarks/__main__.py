"""`python -m benchmarks [NAME...]` runs every `bench_NAME` module, or those named."""

import importlib
import sys
from pathlib import Path

from benchmarks.harness import SHARED, Report

if not SHARED.is_dir():
    sys.exit(f"The benchmarks read their books and pictures from {SHARED}, which is missing.")
report = Report()
modules = sorted(Path(__file__).parent.glob("bench_*.py"))
for name in sys.argv[1:] or [path.stem.removeprefix("bench_") for path in modules]:
    importlib.import_module(f"benchmarks.bench_{name}").run(report)
