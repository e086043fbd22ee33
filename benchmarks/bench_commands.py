"""The installed command and the Python API, on the paper's corpus and the large one."""

import sys
import tempfile
from pathlib import Path

from benchmarks.harness import SHARED, timed
from benchmarks.studies import CORPORA, command, loaded, use_home
from versehue.scope import Lens, Selection

POETS = {"paper": ("Amy Lowell", "Georgia Douglas Johnson"), "large": ("John Keats", "Matthew Arnold")}


def run(report):
    driver, _ = command("-c", "import neo4j", program=sys.executable, repeats=7)
    beside_driver = ('python -c "import neo4j"', driver)
    with tempfile.TemporaryDirectory() as folder:
        _without_a_study(report, Path(folder), beside_driver)
        for corpus in CORPORA:
            (files := Path(folder, corpus)).mkdir()
            _questions(report, corpus, files, beside_driver)
            _changes(report, corpus, files)
            _api(report, corpus)


def _add(report, corpus, arguments, repeats=1, baseline=(), names=None):
    seconds, peak = command(*arguments, repeats=repeats)
    words = (word.name if isinstance(word, Path) else (names or {}).get(word, word) for word in arguments)
    report.add(f"`{' '.join(words)}`", corpus, seconds, *baseline, peak_mb=peak)


def _without_a_study(report, folder, beside_driver):
    use_home("commands")
    for arguments in (["--help"], ["word", "lilac"]):
        _add(report, "", arguments, 7, beside_driver)
    for arguments in (
        ["name", "#c8a2c8"],
        ["color", "dusty rose"],
        ["measure", SHARED / "images/things/koala.webp"],
        ["lexicon", "list"],
        ["palette", "list"],
        ["palette", "show", "paper"],
        ["reference", "list"],
        ["reference", "show"],
    ):
        _add(report, "", arguments, 3)
    for arguments in (
        ["wheel", "--out", folder / "wheel.html"],
        ["lexicon", "export", "default", folder / "default.csv"],
        ["lexicon", "import", folder / "default.csv", "--name", "copy"],
        ["lexicon", "evaluate", SHARED / "judgments/coda.csv"],
        ["namer", "evaluate", SHARED / "colors/munroe/test.csv.gz"],
        ["reference", "export", folder / "poets", "Whitman"],
        ["replicate"],
    ):
        _add(report, "", arguments)


def _questions(report, corpus, folder, beside_driver):
    with loaded(corpus) as study:
        poem = study.poems("red")["id"][0]
    one, other = POETS[corpus]
    names = {poem: "POEM", one: "POET", other: "POET"}
    _add(report, corpus, ["poems", "--color", "red"], 7, beside_driver)
    for arguments in (
        ["poems", "--color", "dusty rose"],
        ["poems", "--color", "red", "--threshold", "2"],
        ["rank"],
        ["works"],
        ["db", "status"],
        ["db", "credentials"],
        ["query", "colors"],
        *([name, poem] for name in ("show", "similar", "along")),
        ["signature", "--author", one],
        *([name] for name in ("signature", "amount", "tone", "epithets", "unknown", "merge")),
        ["lines", "--color", "red"],
        ["compare", one, other],
        ["compare", one, "rest"],
        ["sweep", "--author", one],
        *[["timeline"]] * (corpus == "paper"),
    ):
        _add(report, corpus, arguments, 2, names=names)
    for arguments in (
        ["communities"],
        ["topics"],
        ["figure", "signature", folder / "signature.svg", "--author", one],
        ["report", folder / "report.html"],
        ["export", folder / "tables.xlsx", "--author", one],
        ["reference", "make", folder / "own.reference"],
    ):
        _add(report, corpus, arguments, names=names)


def _changes(report, corpus, folder):
    one, other = POETS[corpus]
    (table := folder / "poets.csv").write_text(f"author,school\n{one},first\n{other},second\n")
    for arguments in (
        ["group", "add", "Two", one, other],
        ["group", "list"],
        ["group", "remove", "Two"],
        ["metadata", "add", table],
        ["metadata", "list"],
        ["metadata", "remove", "school"],
        ["remove", "--author", one],
        ["undo"],
    ):
        _add(report, corpus, arguments, names={one: "POET", other: "POET"})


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
