import io
import socket

import httpx2
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests import samples
from tests.app.web.browsers import console_errors, find, requested, texts, wait
from tests.app.web.conftest import EMBERS, MARKUP, client_of, running
from versehue.app.close_reading import LONGEST_PASTE
from versehue.app.web import network, reading_room, verse
from versehue.scope import Lens, Selection

ARROW_RIGHT, ESCAPE, END = "\ue014", "\ue00c", "\ue010"


@pytest.fixture(scope="module")
def served(shelf, browser):
    with running("serve") as started:
        browser.get(started.printed)
        yield started


@pytest.fixture
def visit(served, browser):
    def go(path, width=1280):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.get(served.address + path)

    yield go
    assert console_errors(browser) == []
    assert all(url.startswith(served.address) for url in requested(browser))


@pytest.fixture(scope="module")
def client(shelf):
    return client_of(reading_room.create_app(shelf))


def picture(color):
    Image.new("RGB", (40, 40), color).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/", "Begin with a color"),
        ("/poems?color=red&color=white", "Embers"),
        ("/poems?color=%23cc2222", "Read as red"),
        ("/poems?color=red&color=yellow&author=C/D", "No poem has these colors. Lower the threshold"),
        ("/poems/Embers?word=snow", "Used most in"),
        ("/poems/Counted", "word counts, not its text"),
        ("/poems/Embers?threshold=50", "No word has a color at this threshold"),
        ("/poems/Embers/similar", "Fields"),
        ("/words/berries", "hanging low"),
        ("/words/brink", "is unknown"),
        ("/poets", "Poet C/D"),
        ("/poets/Poet A", "Leading words"),
        ("/poets/Poet C/D", "lemon"),
        ("/poets/Poet B?threshold=50", "Lower it"),
        ("/palette?author=Poet C/D", "yellow · lemon"),
        ("/compare", "Choose two poets"),
        ("/compare?a=Poet A&b=rest", "more in Poet A"),
        ("/paste", "not stored"),
    ],
)
def test_each_view_fits_a_narrow_screen_without_a_console_error(visit, browser, path, words):
    visit(path, width=340)
    assert words in texts(browser, "main")[0]
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 340


def test_from_a_color_to_a_line_to_a_word_by_keyboard(visit, browser):
    def press(keys):
        browser.switch_to.active_element.send_keys(keys)

    visit("/")
    find(browser, ".tiles a").send_keys("\n")
    assert find(browser, ".results h2").text == "Embers"
    find(browser, ".quoted").send_keys("\n")
    assert "blood-red berries" in find(browser, ".line:target").text
    assert texts(browser, ".tint") == ["Embers", "blood", "red", "berries"]

    assert "red" in find(browser, ".swatches").text

    find(browser, "#all").send_keys("\n")
    wait(browser, lambda: "SNOW" in texts(browser, ".tint"))
    lines = browser.execute_script("return [...document.querySelectorAll('.words')].map(e => e.textContent)")
    assert lines == [line for line in EMBERS.split("\n") if line]
    assert texts(browser, ".gloss") == ["red, white", "black, blue", "red", "blue"]

    find(browser, ".tint[tabindex='0']").send_keys(ARROW_RIGHT)
    press("\n")
    wait(browser, lambda: find(browser, "#panel h1").text == "snow")
    assert "inferred" in find(browser, "#panel").text
    assert "word=snow" in browser.current_url
    press(ESCAPE)
    assert not find(browser, "#panel").is_displayed()
    assert browser.switch_to.active_element.text == "SNOW"

    find(browser, "[type=range]").send_keys(END)
    wait(browser, lambda: texts(browser, ".tint") == ["SNOW", "sky", "blood", "red"])
    find(browser, ".byline a").send_keys("\n")
    wait(browser, lambda: browser.current_url.endswith("/poets/Poet%20A?threshold=5"))


def test_colors_are_named_in_words_on_a_narrow_screen_too(visit, browser):
    visit("/poems/Embers", width=340)
    find(browser, ".naming input").send_keys(" ")
    assert find(browser, ".gloss").text == "red, white"


def test_a_picture_and_a_phrase_lead_to_poems(visit, browser, tmp_path):
    (tmp_path / "sky.png").write_bytes(picture("#2a66c9"))
    visit("/")
    find(browser, "#picture").send_keys(str(tmp_path / "sky.png"))
    find(browser, "#picture + button").click()
    assert find(browser, "#asked").text == "blue"
    visit("/")
    find(browser, "#phrase").send_keys("deep crimson\n")
    assert find(browser, ".results h2").text == "Embers"


def test_the_wheel_leads_to_poems(visit, browser):
    visit("/wheel")
    find(browser, "#poems[href*=color]").click()
    assert find(browser, "#asked").text.startswith("#")


def test_markup_stays_text_and_a_pasted_poem_is_not_stored(visit, browser, shelf):
    before = samples.snapshot(shelf)
    for path in ("/poems/Marked", "/poems?color=purple", "/words/plum", "/poets/Poet A?threshold=2"):
        visit(path)
        assert MARKUP in texts(browser, "main")[0]
        assert not texts(browser, "main script, [onmouseover]")
    visit("/paste")
    find(browser, "textarea").send_keys(f"</textarea>{MARKUP}\nLemons on the moss")
    find(browser, "main button").click()
    wait(browser, lambda: texts(browser, ".tint") == ["Lemons", "moss"])
    assert texts(browser, ".words")[0] == f"</textarea>{MARKUP}"
    assert samples.snapshot(shelf) == before


def test_choosing_a_second_poet_compares_in_place(visit, browser):
    visit("/compare?a=Poet A")
    find(browser, "[name=b] option:nth-child(3)").click()
    assert "more in Poet B" in find(browser, ".poles").text
    assert "b=Poet+B" in browser.current_url


def test_it_listens_on_loopback_and_answers_only_its_own_pages(served, server, cli):
    _, address, key, process = served
    listening = [c.laddr.ip for c in psutil.Process(process.pid).net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"]
    assert server.password not in " ".join(psutil.Process(process.pid).cmdline())
    with httpx2.Client(base_url=address, trust_env=False, headers={"Authorization": f"Bearer {key}"}) as web:
        answer = web.get("/api/", headers={"Origin": address})
        assert answer.status_code == 200
        assert server.password not in answer.text
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        for headers in (
            {"Host": "elsewhere.example"},
            {"Host": "localhost.elsewhere.example"},
            {"Origin": "http://elsewhere.example"},
            {"Origin": "http://localhost:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        ):
            assert web.get("/api/", headers=headers).status_code == 403
            assert web.post("/paste", data={"text": "snow"}, headers=headers).status_code == 403
        assert web.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cli.error("serve", "--no-open", "--port", taken.getsockname()[1])


def test_the_api_gives_the_studys_own_numbers(client, shelf):
    def api(path):
        return client.get(f"/api{path}").json

    expected = shelf.poems("blue", lens=Lens(2), limit=20)
    answer = api("/poems?color=Blue&threshold=2")
    assert [(p["id"], p["score"]) for p in answer["poems"]] == [
        (work, pytest.approx(score)) for work, score in zip(expected["id"], expected["score"], strict=True)
    ]
    assert answer["settings"]["threshold"] == 2
    assert api("/poets?threshold=2")["settings"]["threshold"] == 1.282
    for weighting in ("frequency", "equal"):
        ranks = shelf.rank(Selection(author="Poet A"), Lens(weighting=weighting))
        shares = {row["color"]: row["share"] for row in api(f"/poets/Poet A?weighting={weighting}")["colors"]}
        assert shares == pytest.approx(dict(zip(ranks["color"], ranks["share"], strict=True)))
    poem = api("/poems/Embers")
    assert [poem["text"][t["start"] : t["end"]] for t in poem["tints"]][:2] == ["Embers", "SNOW"]
    assert client.post("/api/paste", data={"text": EMBERS}).json["tints"] == poem["tints"]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/poems", 400, "No color was chosen"),
        ("/poems?color=purpel", 404, "Did you mean"),
        ("/poems?color=red&threshold=high", 400, "A threshold is a number"),
        ("/poems?color=red&threshold=nan", 400, "A threshold is"),
        ("/poems?color=red&limit=501", 400, "from 1 to 500"),
        ("/poems?color=red&limit=²", 400, "from 1 to 500"),
        ("/poems/nothing-like-it", 404, "Unknown poem"),
        ("/poets/Nobody", 404, "Unknown author"),
        ("/poets/Poet A?weighting=heavy", 400, "weighting is one of"),
        ("/words/zzyzx", 404, "Try another word"),
        ("/compare?a=Poet A&b=Poet A", 400, "do not overlap"),
        ("/palette", 400, "Open one of those"),
        ("/nowhere", 404, "no page at this address"),
    ],
)
def test_a_bad_address_says_what_to_do(client, path, status, words):
    page, answer = client.get(path), client.get(f"/api{path}")
    assert (page.status_code, answer.status_code) == (status, status)
    assert words in page.text
    assert words in answer.json["error"]


@pytest.mark.usefixtures("capped")
def test_uploads_are_held_to_the_stated_limits(client):
    def upload(data):
        return client.post("/api/picture", data={"picture": (io.BytesIO(data), "a.png")})

    most = reading_room.MOST_MEGABYTES * 10**6
    assert upload(picture("red").ljust(most, b"\0")).json["colors"] == ["red"]
    assert upload(picture("red").ljust(most + 1001, b"\0")).status_code == 413
    assert upload(b"not a picture").status_code == 400
    assert client.post("/api/picture").status_code == 400
    longest = "snow".ljust(LONGEST_PASTE, "—")
    assert client.post("/api/paste", data={"text": longest}).status_code == 200
    assert "characters" in client.post("/api/paste", data={"text": longest + "."}).json["error"]
    assert "no words" in client.post("/api/paste", data={"text": " the "}).json["error"]


@given(st.text("ab \n", max_size=40), st.data())
def test_setting_verse_loses_no_letter(text, data):
    starts = sorted(data.draw(st.lists(st.sampled_from([i for i, c in enumerate(text + "a") if c == "a"]))))
    tints = [{"start": start, "end": start + 1, "color": "red"} for start in starts]
    set_lines = ["".join(piece for piece, _ in line.pieces) for line in verse.lines(text, tints)]
    assert set_lines == [line for line in text.split("\n") if line.strip()]


@given(st.lists(st.integers(1, 200), min_size=1, max_size=12))
def test_no_dot_of_a_network_covers_another_color_or_leaves_the_picture(sizes):
    tree = [
        {"id": f"{color} {poem}", "color": str(color), "work_birank": 1, "color_birank": 1}
        for color, size in enumerate(sizes)
        for poem in range(size)
    ]
    drawing = network.draw(tree)
    left, top, width, height = drawing.box
    assert len(drawing.poems) == len(tree)
    for dot in drawing.poems:
        assert left < dot.at.real < left + width and top < dot.at.imag < top + height
        assert all(abs(dot.at - hub.at) > dot.radius + hub.radius for hub in drawing.colors)
