"""Tables, networks, the report and the study archive. Users' text must stay text in all of them."""

import base64
import csv
import json
import zipfile
from dataclasses import replace

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from lxml import etree, html

from tests.conftest import wipe
from tests.faults import stopping_after
from tests.samples import NOUNS, book, cypher, random_book, random_lexicon, snapshot
from versehue import VersehueError
from versehue.app.export import tables
from versehue.app.figures.style import figure_bytes
from versehue.app.report.drawing import FIGURES
from versehue.graph import connection
from versehue.ingest.backup import archive
from versehue.lexicon.catalog import open_lexicon, own_path
from versehue.lexicon.in_use import overrides_path
from versehue.scope import Lens, Selection

SCRIPT, FORMULA, ARRAY, MATH = "</script><script>alert(1)</script>", "=1+1", "{=1+1}", "$\\frac{$ & \x07"
POET = "<b>Poet</b> $B$"


@pytest.fixture
def full(study):
    random_lexicon("noise", 7)
    study.use_lexicon("noise")
    plain = random_book("One", "Poet A", 1, 12)
    dated = tuple(replace(p, year=1900 + n % 2, fields={"form": FORMULA}) for n, p in enumerate(plain.poems))
    texts = [poem.text for poem in random_book("Two", "", 2, 4).poems]
    odd = book(SCRIPT, POET, list(zip((SCRIPT, FORMULA, ARRAY, MATH), texts, strict=True)))
    study.add_books([replace(plain, poems=dated), odd, replace(plain, title="Selected", source="/s", poems=dated[:1])])
    return study


def test_tables_are_tidy_agree_with_each_other_and_hold_no_formula(full, tmp_path, monkeypatch):
    full.communities()
    written = full.export(tmp_path / "tables")
    read = {path.stem: pd.read_csv(path) for path in written}
    product = read["work_words"].merge(read["word_colors"]).eval("weight = frequency * z").groupby(["id", "color"])
    weights = read["work_colors"].query("weight > 0").set_index(["id", "color"])["weight"]
    assert product["weight"].sum().to_dict() == pytest.approx(weights.to_dict())
    assert (len(read["works"]), weights.index.get_level_values("id").nunique()) == (17, 16)
    assert len(read["communities"]) and read["topics"].empty
    cells = [cell for path in written for row in csv.reader(path.open(encoding="utf-8")) for cell in row]
    assert f"'{FORMULA}" in cells and not [cell for cell in cells if cell.startswith("=")]

    monkeypatch.setattr(tables, "MOST_SHEET_ROWS", len(read["work_words"]) - 1)
    full.export(tmp_path / "study.XLSX")
    workbook = openpyxl.load_workbook(tmp_path / "study.XLSX")
    assert "work_words" not in workbook.sheetnames and workbook["works"].max_row == 18
    kinds = {cell.value: cell.data_type for sheet in workbook for row in sheet.iter_rows() for cell in row}
    assert [kinds[text] for text in (FORMULA, ARRAY, SCRIPT, 1900)] == [
        "s",
        "s",
        "s",
        "n",
    ] and "f" not in kinds.values()

    with pytest.raises(VersehueError, match="--overwrite"):
        full.export(tmp_path / "tables")
    with pytest.raises(VersehueError, match="whole study"):
        full.export(tmp_path / "part.versehue", Selection("Poet A"))
    with pytest.raises(VersehueError, match="Cannot export"):
        full.export(tmp_path / "study.docx")


@pytest.mark.parametrize(("ending", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_networks_are_read_back_whole(full, tmp_path, ending, read):
    full.communities()
    network = read(*full.export(tmp_path / f"colors.{ending}"))
    assert network.size("weight") == pytest.approx(full.weights().sum().sum())
    nodes = {node["label"]: node for node in network.nodes.values()}
    assert nodes[SCRIPT]["author"] == POET and nodes[FORMULA]["community"] >= 1 and nodes["red"]["kind"] == "color"
    assert nodes[SCRIPT]["leading_color"] == full.weights(Selection(where={"title": SCRIPT})).iloc[0].idxmax()
    assert not any("color" in node for node in nodes.values())
    three = read(*full.export(tmp_path / f"words.{ending}", with_words=True))
    kinds = {frozenset(three.nodes[end]["kind"] for end in edge) for edge in three.edges}
    assert kinds == {frozenset(("work", "word")), frozenset(("word", "color"))}


def texts_of(svg):
    drawing = etree.fromstring(svg)
    assert not drawing.xpath("//*[local-name() = 'script' or local-name() = 'b']")
    return " ".join(drawing.itertext())


def test_the_report_is_one_file_in_which_titles_stay_text(full, tmp_path, cli):
    full.topics()
    cli("report", tmp_path / "r.html", "--title", SCRIPT, "--figures", tmp_path / "f", "--resamples", 200)
    page = html.fromstring((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert not page.xpath("//script | //link | //*[@href]") and page.findtext(".//h1") == SCRIPT
    drawn = {figure.get("id"): figure.find("img").get("src") for figure in page.iter("figure")}
    assert drawn.keys() == {path.stem for path in (tmp_path / "f").iterdir()}
    assert {*FIGURES} - drawn.keys() == {"palettes", "along", "lines", "holds"}
    texts = {
        name: texts_of(base64.b64decode(src.removeprefix("data:image/svg+xml;base64,"))) for name, src in drawn.items()
    }
    assert all(POET in texts[name] for name in ("tree", "sweep", "comparison"))
    assert {name for name, text in texts.items() if not ("white" in text and "black" in text)} <= {"epithets"}
    methods = " ".join(page.get_element_by_id("methods").text_content().split())
    for fact in (
        "16 poems",
        "1 reprinted poem",
        open_lexicon("noise").version,
        "1.282",
        "200 bootstrap",
        "coverage is",
    ):
        assert fact in methods
    assert "too few poems" in page.text_content()


def test_the_methods_cite_the_lexicons_sources_its_accuracy_and_the_reference(study, tmp_path):
    study.add_books([book("Coast", f"Poet {name}", {name: f"The red {name} lay on the snow."}) for name in NOUNS[:5]])
    study.report(tmp_path / "r.html", resamples=200)
    text = " ".join(html.fromstring((tmp_path / "r.html").read_text(encoding="utf-8")).text_content().split())
    for fact in ("xkcd color survey", "r = 0.7", "in its line", "the reference “english ", "Text Creation Partnership"):
        assert fact in text
    assert "For 5 of the 5, no color is clearly above" in text and text.count("Coast") == 1


def test_a_figure_is_the_same_file_every_time(full):
    for form, start in (("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")):
        once, again = (figure_bytes(full.figure("along", poem="One 2"), form) for _ in range(2))
        assert once == again and once.startswith(start)
    hard = full.works().set_index("title")["id"][MATH]
    assert "$\\frac{$ &" in texts_of(figure_bytes(full.figure("along", poem=hard)))
    assert POET in texts_of(figure_bytes(full.figure("palettes")))


@pytest.fixture
def saved(full, tmp_path):
    (tmp_path / "own.txt").write_text("wolf: grey\nstopwords: stone\n")
    full.use_overrides(tmp_path / "own.txt")
    full.use_lens(Lens(1.0, "equal"))
    full.rank(normalizer="hits"), full.communities(), full.topics()
    cypher(full, "MATCH (w:Work {title: 'One 1'}) SET w.my_note = 'see the draft'")
    return full.export(tmp_path / "study.versehue")[0]


def test_a_study_is_restored_unchanged_on_a_computer_that_lacks_its_lexicon(
    full, saved, server, tmp_path, monkeypatch, cli
):
    before = snapshot(full)
    wipe(server)
    monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path / "elsewhere"))
    cli("restore", saved)
    assert snapshot(full) == before and "wolf: grey" in overrides_path().read_text()
    full.add_books([random_book("Three", "Poet C", 3)])
    assert len(full.rank(Selection("Poet C")))


def test_a_restore_neither_mixes_with_a_study_nor_loses_it(full, saved, home):
    archived = full.weights()
    full.add_books([random_book("Three", "Poet C", 3)])
    mine = random_lexicon("noise", 8)
    cypher(full, "CREATE (:Work {title: 'not ours'})")
    full.use_lexicon("noise")
    before = snapshot(full)
    with pytest.raises(VersehueError, match="already holds 4 book"):
        full.restore(saved)
    assert snapshot(full) == before
    full.restore(saved, replace=True)
    pd.testing.assert_frame_equal(full.weights(), archived)
    assert open_lexicon("noise").version == mine.version
    (kept,) = (home / "backups").iterdir()
    full.restore(kept, replace=True)
    assert snapshot(full) == before


def test_a_stopped_restore_gives_no_results_and_can_be_run_again(full, saved, server, monkeypatch):
    before = snapshot(full)
    wipe(server)
    monkeypatch.setattr(connection, "EDGES_A_TRANSACTION", 200)

    def stop_midway():
        with stopping_after(6), pytest.raises(KeyboardInterrupt):
            full.restore(saved)

    stop_midway()
    assert 0 < cypher(full, "MATCH (w:Work) RETURN count(w)")[0][0] < 17
    with pytest.raises(VersehueError, match="has not finished"):
        full.rank()
    full.abandon_restore()
    assert full.works().empty
    stop_midway()
    full.restore(saved)
    assert snapshot(full) == before


def test_a_bad_archive_is_refused_before_anything_changes(full, saved, tmp_path, monkeypatch):
    def altered(member, change):
        with zipfile.ZipFile(saved) as source, zipfile.ZipFile(tmp_path / "bad.versehue", "w") as out:
            for name in source.namelist():
                out.writestr(name, change(source.read(name)) if name == member else source.read(name))
        return (tmp_path / "bad.versehue").read_bytes()

    before = snapshot(full)
    for content, cause in (
        (saved.read_bytes()[:-200], "damaged or cut short"),
        (altered("study.json", lambda raw: json.dumps(json.loads(raw) | {"format": 3})), "newer versehue"),
        (altered("study.json", lambda raw: raw.replace(b'"lexicon": "noise"', b'"lexicon": "../x"')), "not a whole"),
        (altered("works.jsonl", lambda raw: raw.partition(b"\n")[2]), "not a whole"),
        (altered("study.lexicon", lambda raw: raw[:100]), "not a whole"),
        (altered("groups.json", lambda raw: b"[" * 100_000), "not a whole"),
    ):
        (tmp_path / "bad.versehue").write_bytes(content)
        with pytest.raises(VersehueError, match=cause):
            full.restore(tmp_path / "bad.versehue", replace=True)
    with pytest.raises(VersehueError, match="no study archive"):
        full.restore(own_path("noise"), replace=True)
    monkeypatch.setattr(archive, "MAX_JSON_BYTES", 100)
    with pytest.raises(VersehueError, match="the limit"):
        full.restore(saved, replace=True)
    assert snapshot(full) == before
