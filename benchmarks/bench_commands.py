"""The installed command and the Python API, on the paper's corpus and the large one."""

import gzip
import sys
import tempfile
from itertools import islice
from pathlib import Path

import versehue
from benchmarks.harness import SHARED, timed
from benchmarks.studies import CORPORA, command, loaded, use_home
from versehue.scope import Lens, Selection

ONE_BOOK = SHARED / "corpora/books/goblin-market-and-other-poems.txt"
PICTURE = SHARED / "images/things/koala.webp"
POETS = {"paper": ("Amy Lowell", "Georgia Douglas Johnson"), "large": ("John Keats", "Matthew Arnold")}


def run(report):
    driver, _ = command("-c", "import neo4j", program=sys.executable, repeats=7)
    beside_driver = ('python -c "import neo4j"', driver)
    for arguments in (["--help"], ["word", "lilac"]):
        _add(report, "", arguments, 7, beside_driver)
    for arguments in (["lexicon", "list"], ["name", "#c8a2c8"], ["color", "dusty rose"], ["measure", PICTURE]):
        _add(report, "", arguments, 3)
    with tempfile.TemporaryDirectory() as folder:
        _growth(report, Path(folder))
        for corpus in CORPORA:
            _questions(report, corpus, Path(folder), beside_driver)
            _api(report, corpus)


def _add(report, corpus, arguments, repeats=1, baseline=(), shown=None):
    seconds, peak = command(*arguments, repeats=repeats)
    words = " ".join(argument.name if isinstance(argument, Path) else argument for argument in arguments)
    report.add(f"`{shown or words}`", corpus, seconds, *baseline, peak_mb=peak)
    return seconds


def _growth(report, folder):
    tenth = folder / "tenth.jsonl"
    with gzip.open(CORPORA["large"], "rb") as lines:
        tenth.write_bytes(b"".join(islice(lines, 0, None, 10)))
    server = use_home("growth")
    _add(report, "a new study", ["db", "start"])
    _add(report, "a new server", ["demo"])
    with versehue.open() as study:
        study.remove(Selection())
        _add(report, "paper", ["ingest", "poems", CORPORA["paper"]], shown="ingest poems")
        _add(report, "paper", ["remove", "--all"])
        empty = _one_book(study)
        _add(report, "a tenth of large", ["ingest", "poems", tenth], shown="ingest poems")
        study.remove(Selection())
        _add(report, "large", ["ingest", "poems", CORPORA["large"]], shown="ingest poems")
        report.add("Add one book", "large", _one_book(study), "Adding it to an empty graph", empty)
        _add(report, "large", ["settings", "--threshold", "1.645"])
        _add(report, "large", ["lexicon", "use", "paper"])
    report.add("The server, through all of that", "large", None, peak_mb=_server_peak(server))
    server.stop()


def _one_book(study):
    seconds = []
    for _ in range(3):
        seconds.append(command("ingest", "poems", ONE_BOOK, "--collection", "One book")[0])
        study.remove(Selection(collection="One book"))
    return min(seconds)


def _server_peak(server):
    status = Path(f"/proc/{server.pid()}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), None)


def _questions(report, corpus, folder, beside_driver):
    with loaded(corpus) as study:
        poem = study.poems("red")["id"][0]
    one, other = POETS[corpus]
    _add(report, corpus, ["poems", "--color", "red"], 7, beside_driver)
    for arguments in (["poems", "--color", "dusty rose"], ["rank"], ["works"], ["db", "status"]):
        _add(report, corpus, arguments, 2)
    for name in ("show", "similar", "along"):
        _add(report, corpus, [name, poem], 2, shown=f"{name} POEM")
    _add(report, corpus, ["compare", one, other], shown="compare POET POET")
    _add(report, corpus, ["sweep", "--author", one], shown="sweep --author POET")
    for arguments in (["unknown"], ["communities"]):
        _add(report, corpus, arguments)
    _add(report, corpus, ["report", folder / f"{corpus}.html"])
    _add(report, corpus, ["export", folder / f"{corpus}.versehue"])


def _api(report, corpus):
    with loaded(corpus) as study:
        poem, poet = study.poems("red")["id"][0], Selection(author=POETS[corpus][0])
        calls = {
            'poems("red")': lambda: study.poems("red"),
            "poem(id)": lambda: study.poem(poem),
            "rank(poet)": lambda: study.rank(poet),
            "weights()": study.weights,
            "weights(lens=Lens(1.96))": lambda: study.weights(lens=Lens(1.96)),
        }
        for name, call in calls.items():
            report.add(f"`study.{name}`", corpus, timed(call, 5)[0])
