import pytest

from tests.app.web.chromium import chromium, console_errors, find, requested, texts, wait
from versehue.app import wheel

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
    teals = [row[3] for row in rows if "teal" in f"{row[3]} {row[4]}".lower()]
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
    assert link.get_dom_attribute("href") == f"/poems?color=%23{rows[50][2][1:]}"
    assert find(browser, "#poems").is_displayed() and not find(browser, "#command").is_displayed()
