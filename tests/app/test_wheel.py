import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.app.web.browsers import chromium, console_errors, find, requested, texts, wait
from tests.pictures import serving
from versehue.app import wheel
from versehue.names.basic_colors import basic_colors
from versehue.names.text import words_of

MARKUP = "</script><b>Bold"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Both pages, with one name that is markup."""
    folder, names = tmp_path_factory.mktemp("wheel"), wheel.shipped_names()
    names[0][0] = MARKUP
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wheel, "shipped_names", lambda: names)
        for name in ("file", "served"):
            (folder / f"{name}.html").write_text(wheel.wheel_page(name == "served"), "utf-8")
    return folder, [[*point, *pair] for point, pair in zip(wheel.layout(), names, strict=True)]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        browser.set_window_size(1300, 900)
        yield browser


@pytest.fixture
def rows(browser, pages):
    browser.get((pages[0] / "file.html").as_uri())
    yield pages[1]
    assert console_errors(browser) == [] and requested(browser) == set()


def dot(browser, color):
    return find(browser, f'circle[fill="{color}"]')


def actions(browser):
    from selenium.webdriver import ActionChains

    return ActionChains(browser, duration=0)


def test_the_wheel_has_4000_different_colors_in_the_disc():
    points = wheel.layout()
    assert len({color for _, _, color in points}) == 4000
    assert all(x * x + y * y <= 1.001 for x, y, _ in points)


def test_the_shipped_names_are_the_models(monkeypatch):
    some = wheel.layout()[::80]
    monkeypatch.setattr(wheel, "layout", lambda: some)
    shipped = list(map(tuple, wheel.shipped_names()[::80]))
    assert wheel.invent_wheel_names() == shipped, "Run wheel.write_shipped_names()."
    assert wheel.word_colors() == wheel.shipped_word_colors(), "Run wheel.write_shipped_names()."
    page = wheel.wheel_page(seed=1)
    assert sum(f'"{name}"' in page for name, _ in shipped) < 5


def test_the_command_keeps_a_file_that_is_there(cli, tmp_path):
    (tmp_path / "wheel.html").write_text("mine")
    assert "--force" in cli.error("wheel", "--out", tmp_path / "wheel.html")
    assert (tmp_path / "wheel.html").read_text() == "mine"
    cli("wheel", "--out", tmp_path / "wheel.html", "--force")
    assert (tmp_path / "wheel.html").read_text("utf-8") == wheel.wheel_page()


def test_hover_shows_a_name_and_a_click_keeps_its_command(browser, rows):
    _, _, color, name, plain = rows[50]
    actions(browser).move_to_element(dot(browser, color)).perform()
    assert find(browser, "#tip").text == name and find(browser, "#plain").text == plain
    actions(browser).click().move_to_element(dot(browser, rows[0][2])).perform()
    assert find(browser, "#tip").text == MARKUP
    actions(browser).move_to_element(find(browser, "h1")).perform()
    assert find(browser, "#command").text == f'versehue poems --color "{color}"'


def test_the_keyboard_reaches_colors(browser, rows):
    from selenium.webdriver import Keys

    by_name = {row[3]: row for row in rows}
    find(browser, "#search").send_keys(Keys.TAB)
    start = by_name[find(browser, "#tip").text]
    browser.switch_to.active_element.send_keys(Keys.ARROW_RIGHT)
    right = by_name[find(browser, "#tip").text]
    assert right[0] > start[0] and browser.switch_to.active_element.accessible_name.startswith(right[3])


def test_search_by_word_and_by_hex(browser, rows):
    from selenium.webdriver import Keys

    search = find(browser, "#search")
    search.send_keys("TEAL")
    teals = [row[3] for row in rows if "teal" in words_of(f"{row[3]} {row[4]}")]
    assert set(teals) >= set(texts(browser, "#matches button")) != set()
    assert len(texts(browser, ".dimmed")) == len(rows) - len(teals)
    search.clear()
    search.send_keys(rows[70][2], Keys.ENTER)
    assert find(browser, "#tip").text == rows[70][3]
    search.send_keys("zz")
    assert find(browser, "#found").text == "No colors"


def test_zooming_in_writes_the_names_and_dragging_moves(browser, rows):
    circle = dot(browser, rows[50][2])
    circle.click()
    before = circle.rect
    for _ in range(3):
        find(browser, "#zoom-in").click()
    zoomed = circle.rect
    assert zoomed["width"] == pytest.approx(8 * before["width"], rel=0.02)
    assert rows[50][3] in " ".join(texts(browser, "#labels text"))
    actions(browser).drag_and_drop_by_offset(circle, 60, 0).perform()
    wait(browser, lambda: circle.rect["x"] == pytest.approx(zoomed["x"] + 60, abs=2))
    find(browser, "#zoom-reset").click()
    assert circle.rect == before and texts(browser, "#labels text") == []


def test_a_served_color_links_to_its_poems(browser, pages):
    folder, rows = pages
    browser.get((folder / "served.html").as_uri())
    link = dot(browser, rows[50][2]).find_element("xpath", "..")
    assert link.get_dom_attribute("href") == f"/poems?color=%23{rows[50][2][1:]}&name={rows[50][3].replace(' ', '+')}"
    assert find(browser, "#poems").is_displayed() and not find(browser, "#command").is_displayed()


def found(browser, rows, query):
    find(browser, "#search").clear()
    find(browser, "#search").send_keys(query)
    by_name = {row[3]: row for row in rows}
    return [by_name[name] for name in texts(browser, "#matches button")]


def test_a_word_finds_its_own_colors_first_and_never_a_part_of_another_word(browser, rows):
    reds = found(browser, rows, "red")
    assert all("red" in words_of(f"{row[3]} {row[4]}") for row in reds)
    assert [basic_colors(row[2]) for row in reds[:10]] == [{"red": 1}] * 10
    assert all("lavender" in f"{row[3]} {row[4]}".lower() for row in found(browser, rows, "lavend") or [""])
    assert found(browser, rows, "constructor") == found(browser, rows, "?!") == []


def test_every_suggestion_finds_colors(browser, rows):
    for suggested in find(browser, "#search").get_dom_attribute("placeholder").split(", "):
        assert found(browser, rows, suggested)
    dusk = found(browser, rows, "dusk")
    assert len(dusk) == 12 and "like it" in find(browser, "#found").text
    assert {next(iter(basic_colors(row[2]))) for row in dusk} <= {"grey", "purple", "blue"}


@pytest.mark.parametrize("width", [1300, 390])
def test_search_and_zoom_survive_back_and_reload_by_keyboard(browser, pages, monkeypatch, width):
    from selenium.webdriver import Keys

    def state():
        view = [
            round(float(n), 1) for n in re.findall(r"-?[\d.]+", find(browser, "#view").get_dom_attribute("transform"))
        ]
        shown = find(browser, "#name").text, texts(browser, "#matches button"), len(texts(browser, ".dimmed"))
        return find(browser, "#search").get_property("value"), view, *shown

    metrics = {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": width < 500}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    with serving(monkeypatch) as site:
        headers, page = {"Content-Type": "text/html"}, (pages[0] / "served.html").read_bytes()
        site.answer = lambda path, query: (200, headers, page if path == "/wheel" else b"<h1>Poems</h1>")
        browser.get(f"{site.url}/wheel?threshold=1.96")
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
        find(browser, "#search").send_keys("moss", Keys.ENTER)
        browser.switch_to.active_element.send_keys("+", Keys.ARROW_LEFT)
        before, color, name = state(), find(browser, "#hex").text, find(browser, "#name").text
        assert texts(browser, "#labels text")
        browser.switch_to.active_element.send_keys(Keys.ENTER)
        wait(browser, lambda: texts(browser, "h1") == ["Poems"])
        assert dict(parse_qsl(urlsplit(browser.current_url).query)) == {
            "threshold": "1.96",
            "color": color,
            "name": name,
        }
        for move in (browser.back, browser.refresh):
            move()
            wait(browser, lambda: texts(browser, "#labels text"))
            assert state() == before
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
