"""A whole study made in the page, from an empty one, in both browsers."""

import io
import threading

import pytest

import versehue
from tests import samples
from tests.app.web.browsers import ENTER, RIGHT, SHIFT, wait
from tests.app.web.conftest import client_of, running
from tests.conftest import point_at, wipe
from versehue.app.web import reading_room
from versehue.ingest.drops import tray
from versehue.progress import progress

STANZAS = {
    "THE GATE": "The snow lies deep beside the gate,\nAnd no one comes to call;\nThe supper cools upon the plate,\nThe clock ticks on the wall.",  # noqa: E501
    "THE FORD": "I crossed the water at the ford\nWith blood upon my sleeve,\nAnd never spoke another word\nOf what I had to leave.",  # noqa: E501
    "THE MILL": "The miller keeps a narrow door\nAnd counts his sacks by hand.\n\nHe sweeps the snow across the floor\nAs though it were the sand.",  # noqa: E501
    "THE LANE": "A cart goes down the lane at noon\nAnd rattles out of sight;\nThe carter hums a crooked tune\nAnd will not stop till night.",  # noqa: E501
    "THE WELL": "We let the bucket slowly down\nAnd heard it strike below;\nThe deepest well in all the town\nIs colder than the snow.",  # noqa: E501
}
BOOK = "\n\n\n\n".join(f"{title}\n\n{text}" for title, text in STANZAS.items()) + "\n"
DROP = """
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(arguments[0])) transfer.items.add(new File([text], name));
    document.getElementById("drop").dispatchEvent(new DragEvent("drop", { dataTransfer: transfer, bubbles: true }));
"""


@pytest.fixture(scope="module")
def shelf(server, home):
    with pytest.MonkeyPatch.context() as patch:
        point_at(server, patch)
        with versehue.open() as study:
            yield study


@pytest.fixture
def study(shelf, server):
    wipe(server)
    for drop in tray.drops():
        tray.forget(drop)
    return shelf


def load(page):
    page.follow("#plan")
    tally = page.text("#tally")
    page.follow("button::Load")
    return tally


def drop_folder(page, folder):
    if page.browser.name == "firefox":
        # Its driver can neither choose a folder nor drag one.
        with page.leaving():
            page.run(DROP, {f"{folder.name}/{file.name}": file.read_text() for file in folder.iterdir()})
        return
    page.upload("#folder", folder)
    dragged = {"x": 200, "y": 200, "data": {"items": [], "files": [str(folder)], "dragOperationsMask": 1}}
    with page.leaving():
        for step in ("dragEnter", "dragOver", "drop"):
            page.browser.execute_cdp_cmd("Input.dispatchDragEvent", dragged | {"type": step})


def test_books_are_dropped_mended_loaded_removed_and_taken_back(study, page, tmp_path):
    def titles():
        return page.texts(".split h2")

    page.go("/")
    page.check()
    with page.leaving():
        page.run(DROP, {"lanes.txt": BOOK})
    assert "5 poems, no poet is named" in page.text("#waiting")
    page.check()
    page.follow("a::Check the split")
    page.type("#describe [name=poet]", "Poet A")
    page.follow("#describe button")
    page.follow("#poem-1 button::Join")
    page.follow("#poem-1 a::Divide")
    page.check()
    page.follow("[aria-label*='He sweeps']")
    page.follow("#poem-2 a::Divide")
    page.type(".opened [name=title]", "The Floor")
    page.follow(".opened button::Save")
    page.follow("#poem-4 button::Leave out")
    page.follow("#poem-3 button::Leave out")
    page.follow("#made button")
    mended = ["THE GATE", "THE MILL", "The Floor", "THE LANE"]
    assert titles() == mended
    page.back()
    page.reload()
    assert titles() == mended and "THE WELL" in page.text(".left-out")
    page.follow("#plan")
    page.check()
    page.back()
    assert load(page).startswith("Poems: 4 added.")
    assert "Poet A · 4 poems" in page.text("#books") and sorted(study.works()["title"]) == sorted(mended)

    study.query("MATCH (w:Work {title: 'THE LANE'}) SET w.note = 'mine'", write=True)
    (tmp_path / "lanes (1).txt").write_text(BOOK.replace("crooked", "merry"))
    page.upload("#files", tmp_path / "lanes (1).txt")
    assert "5 of your 5 edit(s) were made again" in page.text("#said")
    assert load(page).startswith("Poems: 1 changed, 3 unchanged.")
    assert samples.cypher(study, "MATCH (w:Work {note: 'mine'}) RETURN w.text CONTAINS 'merry'") == [(True,)]

    (folder := tmp_path / "Small Hours").mkdir()
    for hour in ("One", "Two", "Three"):
        (folder / f"{hour}.txt").write_text(f"The clock has only just struck {hour},\nAnd {hour} is all it knows.\n")
    drop_folder(page, folder)
    assert load(page) == "Poems: 3 added. Books: 1 added."
    page.use("#books summary")
    page.follow("#books button")
    assert page.texts("#books cite") == ["Small Hours"]
    page.follow("#undo button")
    page.reload()
    assert page.texts("#books cite") == ["lanes", "Small Hours"] and len(study.works()) == 7


def test_words_are_corrected_groups_saved_and_all_of_it_downloaded(study, page, tmp_path):
    def tints():
        return page.run("return [...document.querySelectorAll('.tint')].map((w) => `${w.textContent} ${w.title}`)")

    def correct(color, button):
        page.use(".correcting summary")
        page.choose("color", color)
        page.follow(f".correcting button::{button}")

    study.add_books([samples.book("Lanes", "Poet A", STANZAS), samples.random_book("Harbors", "=Poet B", 2)])
    page.go("/poems/THE GATE?threshold=1.5")
    assert "snow white, seen" in tints()
    page.use(".tint::snow")
    correct("None", "Here only")
    assert "as you corrected it" in page.text("#here") and "snow" not in page.texts(".tint")
    assert page.arguments["threshold"] == ["1.5"] and "snow" in study.poem("THE MILL").words["lemma"].tolist()
    page.check()
    page.click("[data-at]::gate")
    correct("green", "Everywhere")
    assert any(tint.startswith("gate green") for tint in tints())
    page.follow("nav a::Corrections")
    assert page.texts(".rows p") == ["snow: none", "In THE GATE, line 1", "gate: green", "Everywhere"]
    page.check()
    page.follow(".rows button")
    page.back()
    page.back()
    assert "snow white, seen" in tints()
    page.keys("[tabindex='0'][data-at]", SHIFT, RIGHT)
    page.press(ENTER)
    page.use(".tint::gate")
    page.follow(".rule button")
    assert study.corrections().empty

    page.go("/groups")
    page.type("#name", "Walkers")
    page.keys("[name=poet][value='Poet A']", " ")
    page.follow("button::Save the group")
    (tmp_path / "poets.csv").write_text("poet,gender\nPoet A,female\n")
    page.find("#table").send_keys(str(tmp_path / "poets.csv"))
    page.follow("#table + button")
    assert "5 poems by 1 poet" in page.text(".rows") and "gender" in study.columns()

    page.go("/downloads?where=gender%3Dfemale")
    report = page.download("#report").read_text()
    assert "Poet A" in report and "Poet B" not in report
    backup = page.download("#backup")
    page.go("/groups")
    page.use(".asking summary")
    page.follow("button::Delete Walkers")
    assert study.groups().empty
    page.go("/downloads")
    page.find("#restored").send_keys(str(backup))
    page.follow("button::Restore")
    assert "Tick “Replace”" in page.text("#status")
    page.back()
    page.find("#restored").send_keys(str(backup))
    page.keys("[name=replace]", " ")
    page.follow("button::Restore")
    assert study.groups()["group"].tolist() == ["Walkers"]


def test_edits_outlast_the_server_and_a_page_that_is_out_of_date_changes_nothing(study, browser):
    client = client_of(reading_room.create_app(study))
    client.post("/books/drop", data={"files": (io.BytesIO(BOOK.encode()), "lanes.txt")})
    (waiting,) = wait(browser, lambda: client.get("/api/progress").json is None and tray.drops())
    shown = client.get("/api/books/plan").json["shown"]
    join = {"edit": "join 1", "shown": waiting.revision}
    assert [client.post(f"/books/dropped/{waiting.id}/edit", data=join).status_code for _ in range(2)] == [303, 400]
    for path in ("/books/load", "/books/undo"):
        assert "nothing was done" in client.post(path, data={"shown": shown}).text
    for edit in ("", "join 0", "join 9", "divide 0 0", "divide 0 99", "divide x", "burn 1"):
        sent = {"edit": edit, "shown": tray.drops()[0].revision}
        assert client.post(f"/books/dropped/{waiting.id}/edit", data=sent).status_code == 400, edit
    with running("serve") as later:
        browser.get(later.printed.replace("/?", f"/books/dropped/{waiting.id}?"))
        assert len(browser.find_elements("css selector", ".split h2")) == 4


def test_a_long_load_shows_its_progress_on_any_page_and_then_that_page(study, page):
    from waitress.server import create_server

    def work():
        with progress("Loading poems", 400) as advance:
            advance(100)
            may_end.wait(60)
        return ["It is done."]

    site, may_end = reading_room.create_app(study), threading.Event()
    server = create_server(site, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        site.extensions["desk"].start("Loading the books", work)
        page.browser.get(f"http://localhost:{server.effective_port}/paste?key={site.config['KEY']}")
        wait(page.browser, lambda: page.texts("#step") == ["Loading poems: 100 of 400"])
        page.check()
        assert "is busy" in client_of(site).post("/books/demo").text
    finally:
        may_end.set()
    page.rest()
    assert (page.text("h1"), page.text("#said")) == ("Your poem", "It is done.")
    server.close()
