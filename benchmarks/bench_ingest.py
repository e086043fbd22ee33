"""From files to every poet's ranks in a new study, beside a short script and Neo4j's importer; then its changes."""

import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import pandas as pd

import versehue
from benchmarks.harness import SHARED, timed
from benchmarks.studies import CORPORA, command, server_peak, use_home
from versehue.graph.local import java
from versehue.scope import Selection

ONE_BOOK = SHARED / "corpora/books/goblin-market-and-other-poems.txt"
SCRIPT = Path(__file__).with_name("script.py")


def run(report):
    def add(data, *arguments, shown=None):
        seconds, peak = command(*arguments)
        report.add(f"`{shown or ' '.join(arguments)}`", data, seconds, peak_mb=peak)

    server = use_home("ingest")
    add("a new study", "db", "start")
    add("a new server", "demo")
    add("paper", "ingest", "poems", CORPORA["paper"], shown="ingest poems")
    add("paper", "remove", "--all")
    add("paper", "undo")
    command("remove", "--all")
    into_empty = _one_book()
    server.stop()

    with tempfile.TemporaryDirectory() as folder:
        script, _ = command(SCRIPT, CORPORA["large"], _z_scores(Path(folder)), program=sys.executable)
        use_home("ingest")
        command("db", "start")
        (ingest, peak), (rank, _) = command("ingest", "poems", CORPORA["large"]), command("rank")
        report.add("Files to ranks", "large", ingest + rank, "A script with NLTK and NumPy", script, peak)
        report.add("Add one book", "large", _one_book(), "Adding it to an empty graph", into_empty)
        add("large", "ingest", "poems", CORPORA["large"], shown="ingest poems, unchanged")
        add("large", "export", backup := Path(folder, "large.versehue"), shown="export FILE.versehue")
        add("large", "settings", "--threshold", "1.645")
        add("large", "lexicon", "use", "paper")
        report.add("The server, through all of that", "large", None, peak_mb=server_peak(server))
        use_home("ingest")
        command("db", "start")
        add("large", "restore", backup, shown="restore FILE.versehue")
    _beside_importer(report)
    server.stop()


def _z_scores(folder):
    """The table that such a script would be given: a row for each word."""
    command("lexicon", "export", "default", path := folder / "z.csv")
    rows = pd.read_csv(path, keep_default_na=False, usecols=["lemma", "sense", "color", "z"], dtype=str)
    rows[rows["sense"] == ""].pivot(index="lemma", columns="color", values="z").to_csv(path, index_label="word")
    return path


def _one_book():
    seconds = []
    for _ in range(3):
        seconds.append(command("ingest", "poems", ONE_BOOK, "--collection", "One book")[0])
        with versehue.open() as study:
            study.remove(Selection(collection="One book"))
    return min(seconds)


def _beside_importer(report):
    """A large first ingest runs the importer itself, so that part of it is the baseline."""
    use_home("ingest").start()
    admin, imports = java.admin, []
    timing = patch.object(java, "admin", lambda *given: imports.append(timed(lambda: admin(*given))[0]))
    with timing, versehue.open() as study:
        seconds, _ = timed(lambda: study.ingest(CORPORA["large"]))
    (importer,) = imports
    report.add("`study.ingest`", "large", seconds, "Neo4j's importer alone, on ready CSV files", importer)
