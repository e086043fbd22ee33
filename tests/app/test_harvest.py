import random
import subprocess
import threading

import pytest

from tests.conftest import COMMAND
from tests.pictures import SHADES, fill, lettered, mottled, serving, word_folders
from tests.support import program
from versehue.app.gallery import gallery_page, word_pictures
from versehue.app.harvest import harvest
from versehue.errors import VersehueError
from versehue.ingest.images.measure import measure_picture
from versehue.ingest.images.method import method_of
from versehue.ingest.images.source import SourceError
from versehue.ingest.images.sources import SourceChoice
from versehue.lexicon.catalog import lexicon_paths, open_lexicon

OPENVERSE = SourceChoice("openverse")


@pytest.fixture(autouse=True)
def service(monkeypatch):
    program("tesseract")
    with serving(monkeypatch) as running:
        monkeypatch.setenv("VERSEHUE_OPENVERSE_TOKEN", "sesame")
        yield running


@pytest.fixture
def folder(tmp_path):
    made = word_folders(tmp_path / "pictures", cherries="#d62828", sky="#2a66c9", moss="#3a9d46")
    word_folders(made, 4, dodo="#8c8c8c")
    return made


def test_from_a_folder_to_a_words_colors_and_pictures(cli, folder, tmp_path):
    fill(folder / "virtue", [lettered(f"virtue {n}") if n < 4 else mottled("white", n) for n in range(30)])
    (folder / "credits.csv").write_text("file,creator,license,origin\ncherries/1.png,<b>A</b>,CC0,javascript:x\n")
    notes = cli("ingest", "images", "--source", "folder", "--folder", folder, "--lexicon", "mine").stderr
    assert "'dodo': fewer than 30 pictures (4 found)" in notes
    assert "'virtue': text in 4 of the first 10 pictures" in notes
    leading = max(cli.json("word", "Cherries", "--lexicon", "mine"), key=lambda row: row["z"])
    assert (leading["color"], leading["ratio"], leading["evidence"]) == ("red", 1, "observed")
    pictures = cli.json("pictures", "cherries", "--lexicon", "mine")
    assert [picture["ratio_red"] for picture in pictures] == [1] * 30
    assert (pictures[0]["creator"], pictures[0]["license"]) == ("<b>A</b>", "CC0")
    cli("pictures", "cherry", "--lexicon", "mine", "--out", tmp_path / "cherry.html")
    page = (tmp_path / "cherry.html").read_text()
    assert page.count("<img") == 30
    assert "&lt;b&gt;A" in page and "javascript" not in page
    assert gallery_page(word_pictures("virtue", "mine")).count("shows text") == 4


def test_a_lexicon_keeps_its_numbers_and_pictures_when_the_folder_changes(folder):
    source = SourceChoice(folder=folder)
    cherry = harvest(["cherry"], "mine", source).lexicon.get("cherry")
    word_folders(folder, cherries="black", dodo="#8c8c8c")
    harvest(["cherry"], "later", source)
    assert harvest(["dodo"], "mine", source).colored == ["dodo"]
    assert open_lexicon("mine").get("cherry") == cherry
    assert word_pictures("cherry", "mine").pictures[0].ratios["red"] == 1
    assert word_pictures("cherry", "later").pictures[0].ratios["black"] == 1


def test_sources_palettes_and_gates_cannot_be_mixed(folder, tmp_path, service):
    source = SourceChoice(folder=folder)
    version = harvest(["sky"], "mine", source).lexicon.version
    elsewhere = SourceChoice(folder=word_folders(tmp_path / "other", moss="green"))
    for options in ({"source": OPENVERSE}, {"source": elsewhere}, {"palette": "paper"}, {"min_pictures": 4}):
        with pytest.raises(VersehueError, match="another --lexicon name"):
            harvest(["moss"], "mine", **{"source": source} | options)
    assert open_lexicon("mine").version == version
    assert not service.requests


def test_the_gate_may_be_lowered_while_no_word_has_passed(folder):
    assert harvest(["dodo"], "mine", SourceChoice(folder=folder)).colored == []
    assert harvest(["dodo"], "mine", SourceChoice(folder=folder), min_pictures=4).colored == ["dodo"]


def test_screenshots_are_scored_against_their_own_wildtype_unless_told(tmp_path):
    source = SourceChoice(folder=tmp_path / "shots")
    source.folder.mkdir()
    (source.folder / "lilac.png").write_bytes(mottled("#c8a2c8"))
    with pytest.raises(VersehueError, match="--reference-wildtype"):
        harvest(None, "mine", source, "paper")
    lilac = harvest(None, "table4", source, "paper", reference_wildtype=True).lexicon.get("lilac")
    assert list(lilac.z) == [row["z"] for row in measure_picture(mottled("#c8a2c8"), palette="paper").rows]
    for letter, shade in zip("bcdfghjklmn", SHADES, strict=True):
        (source.folder / f"{letter}at.png").write_bytes(mottled(shade))
    lexicon = harvest(None, "mine", source, "paper").lexicon
    assert set(method_of(lexicon).baseline.wildtype.sample) == {entry.lemma for entry in lexicon}
    assert sum(entry.z[0] for entry in lexicon) == pytest.approx(0, abs=1e-6)


def test_a_blocked_harvest_keeps_its_words_resumes_and_is_measured_again_offline(service):
    service.answer = lambda path, query: query.get("q") == "plum" and (403, {}, b"")
    with pytest.raises(SourceError):
        harvest(["cherries", "plum"], "mine", OPENVERSE, wildtype_size=10)
    assert open_lexicon("mine").get("cherry").z[0] > 2.576
    assert open_lexicon("mine").left_out() == {}
    service.answer, service.requests = (lambda path, query: None), []
    assert harvest(["cherries", "plum"], "mine").colored == ["cherry", "plum"]
    assert [query["q"] for query in service.searches()] == ["plum"]
    service.requests = []
    again = harvest(["cherry"], "again", OPENVERSE, "paper", wildtype_size=10).lexicon
    assert (len(again.colors), again.get("cherry").pictures, service.requests) == (10, 30, [])
    assert "not endorsed" in gallery_page(word_pictures("cherry", "again"))
    harvest(["plum"], "mine", refresh=True)
    assert [query["q"] for query in service.searches()] == ["plum"]


def test_a_word_with_dead_pictures_does_not_hold_up_the_others(service):
    dead = {"result_count": 1, "page_count": 1, "results": [{"license": "by", "thumbnail": f"{service.url}/gone"}]}
    service.answer = lambda path, query: query.get("q", "").startswith("p") and dead
    with pytest.raises(SourceError, match="failed to give"):
        harvest(["plum", "cherry", "pear", "peach", "pine", "fern"], "mine", OPENVERSE, reference_wildtype=True)
    assert ([entry.lemma for entry in open_lexicon("mine")], open_lexicon("mine").left_out()) == (["cherry"], {})
    assert "fern" not in [query.get("q") for query in service.searches()], "three in a row is an outage"


def test_a_harvest_killed_at_random_points_gives_the_lexicon_of_a_clean_run(service, monkeypatch, tmp_path):
    words = ["cherry", "plum", "ember", "fern"]
    clean = harvest(words, "mine", OPENVERSE, wildtype_size=10).lexicon
    clean_pictures = [shown.credit for shown in word_pictures("fern", "mine").pictures]
    monkeypatch.setenv("VERSEHUE_HOME", str(tmp_path / "killed"))
    command = [COMMAND, "ingest", "images", *words, "--source=openverse", "--lexicon=mine", "--wildtype-size=10"]
    draw = random.Random(3)
    for signal in ("kill", "terminate", "kill", "kill"):
        due, last = threading.Event(), len(service.requests) + draw.randrange(60, 125)
        service.answer = lambda *_, due=due, last=last: due.set() if len(service.requests) >= last else None
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            assert due.wait(60)
            threading.Event().wait(draw.uniform(0, 0.02))
            getattr(process, signal)()
        assert process.returncode != 0
    subprocess.run(command, check=True)
    resumed = open_lexicon("mine")
    assert (resumed.version, resumed.manifest, resumed.size) == (clean.version, clean.manifest, 4)
    assert [shown.credit for shown in word_pictures("fern", "mine").pictures] == clean_pictures


def test_two_harvests_at_once_lose_no_word(folder):
    command = [COMMAND, "ingest", "images", "--folder", folder, "--lexicon", "mine"]
    processes = [subprocess.Popen([*command, word]) for word in ("sky", "moss")]
    assert [process.wait() for process in processes] == [0, 0]
    assert [entry.lemma for entry in open_lexicon("mine")] == ["moss", "sky"]


@pytest.mark.parametrize(
    ("words", "name", "source", "cause"),
    [
        (["sky"], "default", OPENVERSE, "ships with versehue"),
        ([" ", "42"], "mine", OPENVERSE, "No words"),
        (["sky"], "mine", SourceChoice("opnverse"), "Did you mean 'openverse'"),
        (["sky"], "mine", SourceChoice("library"), "--folder"),
        (["sky"], "mine", SourceChoice("folder", "nowhere"), "no folder nowhere"),
    ],
)
def test_a_mistaken_harvest_changes_nothing(service, words, name, source, cause):
    with pytest.raises(VersehueError, match=cause):
        harvest(words, name, source)
    assert "mine" not in lexicon_paths()
    assert not service.requests
