import html
import json
import re
import socket
from dataclasses import replace

import pytest

from tests import samples
from tests.app.web.browsers import ENTER, console_errors, find, requested, resize, texts, wait
from tests.app.web.conftest import client_of, running
from versehue.app.study import Study
from versehue.app.web import neo4j_browser
from versehue.cypher.library import named_queries
from versehue.graph import connection
from versehue.scope import Selection


def log_in(browser, address, server):
    browser.get(address)
    field = find(browser, "input[data-testid=password]")
    wait(browser, lambda: server.uri.endswith(find(browser, "[data-testid=boltaddress]").get_attribute("value")))
    if not (username := find(browser, "input[data-testid=username]")).get_attribute("value"):
        username.send_keys(server.username)
    field.send_keys(server.password + ENTER)


def assert_nothing_left_this_computer(browser):
    """Chromium logs a request that the content policy stops, too; then it also says so on the console."""
    asked = requested(browser)
    assert any(url.startswith("ws://127.0.0.1") for url in asked)
    foreign = {url for url in asked if not re.match(r"\w+://(localhost|127\.0\.0\.1):", url)}
    blocked = []

    def all_were_blocked():
        blocked.extend(error for error in console_errors(browser) if "Content Security Policy" in error)
        return all(url in " ".join(blocked) for url in foreign)

    # The console's message can come a moment after the request's.
    wait(browser, all_were_blocked)
    return asked


NODES = """
    const picture = document.querySelector("[data-testid=frame] svg.neod3viz");
    return [...picture?.querySelectorAll("g.node") ?? []].map((node) => {
      const text = node.querySelector("text"), circle = node.querySelector("circle.b-outline");
      const { x, y, width } = circle.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + width / 2);
      const size = parseFloat(text.getAttribute("font-size")) * text.getScreenCTM().a;
      return { caption: node.textContent.trim(), fill: circle.getAttribute("fill"), size, isSeen: node.contains(top) };
    });
"""


def draw(browser, name):
    """Run one of the guide's pictures, and give its nodes once all are in sight."""
    frames = len(texts(browser, "[data-testid=frame]"))
    while name not in texts(browser, "p > code"):
        shown = texts(browser, "h3")
        find(browser, "[data-testid=guideNextSlide]").click()
        wait(browser, lambda shown=shown: texts(browser, "h3") != shown)
    browser.execute_script("arguments[0].click()", browser.find_element("xpath", f"//p[code='{name}']/following::i"))
    wait(browser, lambda: len(texts(browser, "[data-testid=frame]")) > frames)
    return wait(browser, lambda: (nodes := browser.execute_script(NODES)) and all(n["isSeen"] for n in nodes) and nodes)


def stored(browser, key):
    return json.loads(browser.execute_script("return localStorage.getItem(arguments[0])", f"neo4j.{key}"))


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
def test_a_scholar_reads_the_guides_pictures_and_keeps_what_she_changed(shelf, server, browser):
    """The tests' server is named by NEO4J_URI."""
    shelf.communities()
    with running("browser") as site:
        resize(browser, 1280, 800)
        log_in(browser, site.printed, server)
        find(browser, "pre.runnable i")
        for name in ("model", "colors", "poem-graph", "poet-graph", "community-graph"):
            nodes = draw(browser, name)
            assert min(node["size"] for node in nodes) >= 10, name
            assert [node["caption"] for node in nodes if not node["caption"] or "…" in node["caption"][:20]] == []

        find(browser, "[data-testid=navigationFavorites]").click()
        find(browser, "[data-testid=expandFolder-versehue]").click()
        wait(browser, lambda: all(f"{name}: " in find(browser, "body").text for name in named_queries()))
        browser.find_element("xpath", "//*[starts-with(text(), 'colors: ')]").click()
        wait(browser, lambda: "MATCH" in find(browser, "#monaco-main-editor").text)
        editor = find(browser, "#monaco-main-editor textarea")
        editor.send_keys(" LIMIT 7 ")
        find(browser, "[data-testid=editor-Favorite]").click()
        wait(browser, lambda: any("LIMIT 7" in saved["content"] for saved in stored(browser, "documents")))
        find(browser, "[data-testid=editor-discard]").click()
        wait(browser, lambda: "MATCH" not in find(browser, "#monaco-main-editor").text)
        find(browser, "#monaco-main-editor textarea").send_keys(":style reset " + ENTER)
        wait(browser, lambda: "node.ColorRed" not in (stored(browser, "grass") or {}))

        shelf.add_books([samples.book("Fire", "Poet Z", {"Fire": "blood red " * 2000})])
        browser.refresh()
        find(browser, "pre.runnable i")
        shelf.undo()
        saved = {each["id"]: each["content"] for each in stored(browser, "documents") if "id" in each}
        assert "LIMIT 7" in saved["versehue-colors"] and "Poet Z" in saved["versehue-ranks"]
        assert {node["caption"]: node["fill"] for node in draw(browser, "colors")} == shelf.colors()

        if browser.name != "firefox":  # which keeps no log of requests
            assert server.password not in " ".join(assert_nothing_left_this_computer(browser))
        site.process.terminate()
        assert server.password not in "".join(site.process.communicate())


def test_the_servers_own_browser_does_not_phone_home_either(shelf, server, browser):
    log_in(browser, server.browser_url, server)
    wait(browser, lambda: "You are connected as user" in find(browser, "body").text)
    assert_nothing_left_this_computer(browser)


def test_every_query_of_the_guide_runs_and_finds_something(shelf, server):
    shelf.communities()
    client = client_of(neo4j_browser.create_app(shelf))
    guide, page = client.get("/guide.html").text, client.get("/browser/").text
    blocks = [html.unescape(block) for block in re.findall(r'runnable">(.*?)</pre>', guide, re.DOTALL)]
    favorites = neo4j_browser.favorites(shelf.example_parameters())
    assert len(blocks) >= 15
    assert sorted(blocks) == sorted(text.partition("\n")[2] for text in favorites.values())
    for text in favorites.values():
        assert len(shelf.query(text)), text
    assert server.password not in guide + page
    assert client.get("/guide.html", headers={"Host": "elsewhere.example"}).status_code == 403
    for path in ("/", "/browser/", "/guide.html"):
        assert client.application.test_client().get(path).status_code == 403
    assert client.get("/browser/lacking.js").status_code == 404


def test_the_page_follows_a_server_that_moved_and_explains_an_emptied_study(shelf, server, monkeypatch):
    monkeypatch.delenv("NEO4J_URI")
    monkeypatch.setattr(connection, "credentials", lambda: server)
    with Study.open() as study, socket.socket() as left:
        left.bind(("127.0.0.1", 0))
        client = client_of(neo4j_browser.create_app(study))
        for path in ("/", "/browser/"):
            # As if the local server had been at a port where nothing listens any more.
            study.close()
            study.graph._connect(replace(server, uri=f"bolt://127.0.0.1:{left.getsockname()[1]}"))
            assert server.uri in client.get(path).text
        shelf.remove(Selection())
        pages = [client.get(path) for path in ("/browser/", "/guide.html")]
        shelf.undo()
    assert all(page.status_code == 503 and "no poems yet" in page.text for page in pages)


def test_any_lexicons_colors_are_styled():
    style = neo4j_browser.style({"sea green": "#2e8b57", "bone": "#f9f6ee"})
    assert list(style)[-2:] == ["node.ColorSeaGreen", "node.ColorBone"]
    assert style["node.ColorBone"] == {"color": "#f9f6ee", "text-color-internal": "#000000"}
