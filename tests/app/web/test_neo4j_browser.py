import html
import re

from tests.app.web.chromium import console_errors, find, requested, texts, wait
from tests.app.web.conftest import running
from versehue.app.web import neo4j_browser
from versehue.cypher.library import named_queries


def log_in(browser, address, server):
    browser.get(address)
    field = find(browser, "input[data-testid=password]")
    wait(browser, lambda: server.uri.endswith(find(browser, "[data-testid=boltaddress]").get_attribute("value")))
    if not (username := find(browser, "input[data-testid=username]")).get_attribute("value"):
        username.send_keys(server.username)
    field.send_keys(server.password + "\n")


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


def test_a_scholar_logs_in_runs_a_guide_query_and_sees_colored_nodes(shelf, server, browser):
    with running("browser") as (address, process):
        log_in(browser, address, server)
        find(browser, "pre.runnable i").click()
        wait(browser, lambda: len(texts(browser, "g.node")) == 5)
        nodes = browser.execute_script(
            "return [...document.querySelectorAll('g.node')]"
            ".map(node => [node.textContent.trim(), node.querySelector('circle.b-outline').getAttribute('fill')])"
        )
        assert ["red", shelf.colors()["red"]] in nodes
        assert "Poet A" in dict(nodes)

        find(browser, "[data-testid=navigationFavorites]").click()
        find(browser, "[data-testid=expandFolder-versehue]").click()
        wait(browser, lambda: "poems-by-color" in find(browser, "body").text)
        assert all(f"{name}: " in find(browser, "body").text for name in named_queries())

        assert server.password not in " ".join(assert_nothing_left_this_computer(browser))
        process.terminate()
        assert server.password not in "".join(process.communicate())


def test_the_servers_own_browser_does_not_phone_home_either(shelf, server, browser):
    log_in(browser, server.browser_url, server)
    wait(browser, lambda: "You are connected as user" in find(browser, "body").text)
    assert_nothing_left_this_computer(browser)


def test_every_query_of_the_guide_runs_and_finds_something(shelf, server):
    shelf.communities()
    client = neo4j_browser.create_app(shelf).test_client()
    guide, page = client.get("/guide.html").text, client.get("/browser/").text
    blocks = [html.unescape(block) for block in re.findall(r'runnable">(.*?)</pre>', guide, re.DOTALL)]
    favorites = neo4j_browser.favorites(shelf.example_parameters())
    assert len(blocks) >= 15
    assert sorted(blocks) == sorted(text.partition("\n")[2] for text in favorites.values())
    for text in favorites.values():
        assert len(shelf.query(text)), text
    assert server.password not in guide + page
    assert client.get("/guide.html", headers={"Host": "elsewhere.example"}).status_code == 403
    assert client.get("/browser/lacking.js").status_code == 404


def test_any_lexicons_colors_are_styled():
    style = neo4j_browser.style({"sea green": "#2e8b57", "bone": "#f9f6ee"})
    assert list(style)[-2:] == ["node.ColorSeaGreen", "node.ColorBone"]
    assert style["node.ColorBone"] == {"color": "#f9f6ee", "text-color-internal": "#000000"}
