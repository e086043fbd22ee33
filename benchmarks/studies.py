"""Servers of the benchmarks' own, with either corpus loaded on demand."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import versehue
from benchmarks.harness import SHARED
from versehue.app.study import Study
from versehue.graph.local.server import LocalServer

CORPORA = {"paper": SHARED / "corpora/paper", "large": SHARED / "corpora/large/poems.jsonl.gz"}
COMMAND = str(Path(sys.executable).with_name("versehue"))
# To try a benchmark again without loading the corpora again, name a folder to keep them in.
KEPT = os.environ.get("VERSEHUE_BENCH_HOME")


@cache
def _root() -> Path:
    root = Path(KEPT or tempfile.mkdtemp(prefix="versehue-bench-"))
    if not KEPT:
        atexit.register(shutil.rmtree, root)
    return root


def use_home(name: str) -> LocalServer:
    """Point this process, and the commands that it runs, at a server of the benchmarks' own.

    Under any name but a corpus's, it starts empty.
    """
    for variable in [variable for variable in os.environ if variable.startswith("NEO4J_")]:
        del os.environ[variable]
    os.environ["VERSEHUE_HOME"] = str(_root() / name)
    server = LocalServer()
    if name not in CORPORA:
        server.stop()
        shutil.rmtree(_root() / name)
    if not KEPT:
        atexit.register(server.stop)
    return server


def loaded(corpus: str) -> Study:
    """The study of "paper" or "large". Leave its books and settings as you found them."""
    use_home(corpus)
    study = versehue.open()
    if study.settings()["lexicon"] is None:
        study.ingest(CORPORA[corpus])
    return study


def server_peak(server: LocalServer) -> float | None:
    """In MB, where Linux tells it."""
    status = Path(f"/proc/{server.pid()}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), None)


def command(*arguments: object, repeats: int = 1, program: str = COMMAND) -> tuple[float, float]:
    """The best wall time of the installed command, and its peak memory in MB."""
    # A child starts with its parent's peak, so a small process in between runs the command and reports.
    between = (
        "import resource, subprocess as s, sys, time; start = time.perf_counter();"
        "code = s.run(sys.argv[1:], stdout=s.DEVNULL).returncode;"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(code)"
    )
    runs = []
    for _ in range(repeats):
        done = subprocess.run([sys.executable, "-Sc", between, program, *map(str, arguments)], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        runs.append(tuple(map(float, done.stdout.split())))
    seconds, peak = min(runs)
    return seconds, peak / (1024**2 if sys.platform == "darwin" else 1024)
