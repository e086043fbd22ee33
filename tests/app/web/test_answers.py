"""What the reading room answers, without a browser."""

import csv
import html
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import samples
from tests.app.web.conftest import EMBERS, SCREENS, picture
from versehue.app.close_reading import LONGEST_PASTE
from versehue.app.study import Study
from versehue.app.web import network, reading_room, verse
from versehue.scope import Lens, Selection


def test_the_api_gives_the_studys_own_numbers(client, shelf):
    def api(path):
        return client.get(f"/api{path}").json

    expected = shelf.poems("blue", lens=Lens(2), limit=20)
    answer = api("/poems?color=Blue&threshold=2")
    assert [(p["id"], p["score"]) for p in answer["poems"]] == [
        (work, pytest.approx(score)) for work, score in zip(expected["id"], expected["score"], strict=True)
    ]
    assert answer["settings"]["threshold"] == 2
    before = samples.snapshot(shelf)
    listed = [rank["share"] for poet in api("/poets?threshold=2.1")["poets"] for rank in poet["colors"]]
    assert samples.snapshot(shelf) == before
    assert sorted(listed) == pytest.approx(sorted(shelf.rank(lens=Lens(2.1))["share"]))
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
        ("/poems/Embers/words/1", 404, "No word that counts"),
        ("/lines?color=red&where=form~ode", 400, "is not understood"),
        ("/lines?side=a", 400, "Two groups"),
        ("/lines?offset=-1", 400, "whole number"),
        ("/signature?period=then", 400, "no span of years"),
        ("/timeline?measure=depth", 404, "Unknown measure"),
        ("/paste?text=forgotten", 404, "Paste it again"),
        ("/books/dropped/..", 404, "no longer kept"),
        ("/books/plan", 404, "No book is waiting"),
        ("/nowhere", 404, "no page at this address"),
    ],
)
def test_a_bad_address_says_what_to_do(client, path, status, words):
    page, answer = client.get(path), client.get(f"/api{path}")
    assert (page.status_code, answer.status_code) == (status, status)
    assert words in page.text
    assert words in answer.json["error"]


@pytest.mark.parametrize(
    ("text", "settings", "words"),
    [
        ("Белеет парус одинокий в тумане моря голубом, что ищет он в стране далёкой", "", "looks like Russian"),
        ("Zorblax quindle frobnitz", "", "does not know these words"),
        ("The berries", "?threshold=3", "Lower the threshold"),
        ("The snow", "?words=explicit", "let all words count"),
    ],
)
def test_a_poem_without_color_is_given_only_a_remedy_that_works(client, text, settings, words):
    page = client.post(f"/paste{settings}", data={"text": text}, follow_redirects=True).text
    assert words in page and text in page
    assert ("Lower the threshold" in page) == (words == "Lower the threshold")


def test_a_palette_has_the_leading_color_however_it_is_spread(client):
    heaviest = {shade["color"] for shade in client.get("/api/palette?author=Poet A").json["shades"]}
    light = next(row["color"] for row in client.get("/api/poets/Poet A").json["colors"] if row["color"] not in heaviest)
    assert light in {s["color"] for s in client.get(f"/api/palette?author=Poet A&including={light}").json["shades"]}
    assert re.search(r'href="/palette\?[^"]*including=red', client.get("/poets/Poet A").text)


def test_every_link_to_a_file_gives_one(client):
    asked = {}
    for path, _ in SCREENS:
        for address in re.findall(r'href="(/(?:csv|xlsx|figures)/[^"]*)"', client.get(path).text):
            asked.setdefault(re.sub(r"\.(png|pdf)", ".svg", html.unescape(address)), path)
    assert len(asked) > 50
    for address in asked:
        answer = client.get(address)
        assert answer.status_code == 200, (address, answer.text)
        assert re.fullmatch(r"attachment; filename=[\w-]+\.(csv|xlsx|svg)", answer.headers["Content-Disposition"])
        assert b"<script" not in answer.data or not address.startswith("/figures")
    for address, opening in {
        "/figures/tree.pdf": b"%PDF",
        "/figures/tree.png": b"\x89PNG",
        "/study.xlsx": b"PK",
    }.items():
        assert client.get(f"{address}?author=Poet B").data.startswith(opening)


def test_a_table_is_downloaded_whole_with_what_it_was_made_with(client, shelf):
    answer = client.get("/csv/lines?color=blue&author=Poet B&threshold=2&limit=5")
    rows = list(csv.DictReader(io.StringIO(answer.text)))
    assert len(rows) == len(shelf.lines(Selection(author="Poet B"), Lens(2), color="blue")) > 5
    assert (rows[0]["filters"], rows[0]["year"]) == ("Poet B", "1920")
    assert rows[0]["settings"].startswith("threshold 2,") and rows[0]["lexicon"].startswith("sample ")


def test_a_request_whose_page_has_gone_is_not_worked_on(client, monkeypatch):
    compared, compare = [], Study.compare
    monkeypatch.setattr(Study, "compare", lambda *a, **more: compared.append(1) or compare(*a, **more))
    address = "/compare?a=Poet A&b=Poet B&threshold=1.1"
    assert client.get(address, environ_overrides={"waitress.client_disconnected": lambda: True}).status_code == 499
    assert not compared
    midway = {"waitress.client_disconnected": lambda: bool(compared)}
    assert client.get(address, environ_overrides=midway).status_code == 499
    assert [client.get(form + address).status_code for form in ("", "/api", "/csv")] == [200] * 3
    assert len(compared) == 2


@pytest.mark.usefixtures("capped")
def test_uploads_are_held_to_the_stated_limits(client):
    def upload(data):
        return client.post("/api/picture", data={"picture": (io.BytesIO(data), "a.png")})

    most = reading_room.LIMITS["picture_mb"] * 10**6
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
    spans = [(start, start + 1, "a") for start in starts]
    tints = [{"start": start, "end": start + 1, "color": "red"} for start in starts[::2]]
    set_lines = ["".join(piece for piece, _ in line.pieces) for line in verse.lines(text, "verse", spans, tints)]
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
