"""Real Chromium and Firefox, and what tests do in them."""

import base64
import json
import os
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from tests import support

TOOLS = support.ROOT / "build" / "tools"  # .ci/run installs these
ENTER, TAB, ESCAPE, SHIFT, END = "\ue007", "\ue004", "\ue00c", "\ue008", "\ue010"
PHONE, LAPTOP = 390, 1280
LEFT, RIGHT = "\ue012", "\ue014"


@contextmanager
def chromium(downloads=None):
    support.package("selenium")
    from selenium import webdriver

    from versehue.ingest.images.google import FLAGS

    options = webdriver.ChromeOptions()
    options.binary_location = support.program("chromium")
    # Chromium will not start as root with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(flag)
    if downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(support.program("chromedriver"))) as browser:
        yield browser


@contextmanager
def firefox(downloads):
    support.package("selenium")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = support.program("firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True  # its window cannot be as narrow as a phone, but its viewport can
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("pdfjs.disabled", True)
    driver = shutil.which("geckodriver", path=TOOLS / "geckodriver" / "bin") or support.program("geckodriver")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def resize(browser, width, height=800):
    if browser.name == "firefox":
        size = {"width": width, "height": height}
        browser.browsing_context.set_viewport(browser.current_window_handle, size)
    else:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def violations(browser):
    """What axe-core finds to be serious or critical on the page."""
    if not (axe := TOOLS / "node_modules" / "axe-core" / "axe.min.js").exists():
        support.lacking("needs axe-core: npm install --no-save --prefix build/tools axe-core")
    run = """
        const serious = ({ impact }) => ["serious", "critical"].includes(impact);
        const told = ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`;
        const found = window.axe.run({ resultTypes: ["violations"] });
        return found.then(({ violations }) => violations.filter(serious).map(told));
    """
    return browser.execute_script(f"{axe.read_text(encoding='utf-8')}\n{run}")


def wait(browser, condition):
    from selenium.common import NoSuchElementException, StaleElementReferenceException
    from selenium.webdriver.support.wait import WebDriverWait

    passing = (NoSuchElementException, StaleElementReferenceException)
    return WebDriverWait(browser, 60, 0.05, passing).until(lambda _: condition())


def find(browser, selector):
    return wait(browser, lambda: browser.find_element("css selector", selector))


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector
    )


def console_errors(browser):
    return [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]


def requested(browser):
    """The addresses that pages have asked for since the last call, sent or blocked."""
    events = (json.loads(entry["message"])["message"] for entry in browser.get_log("performance"))
    asked = (e["params"] for e in events if e["method"] in ("Network.requestWillBeSent", "Network.webSocketCreated"))
    return {url for event in asked if (url := event.get("request", event)["url"]).startswith(("http", "ws"))}


class Page:
    """One tab on one site. Each action waits until the page has come to rest."""

    def __init__(self, browser, site, downloads):
        self.browser, self.site, self.downloads = browser, site, downloads

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def rest(self):
        moving = "[aria-busy=true], [data-later], #progress, [data-left]"
        resting = f"return document.readyState === 'complete' && !document.querySelector('{moving}')"
        wait(self.browser, lambda: self.run(resting))

    def go(self, path):
        self.browser.get(self.site.address + path)
        self.rest()

    def back(self):
        with self.leaving():
            self.browser.back()

    def reload(self):
        with self.leaving():
            self.browser.refresh()

    @contextmanager
    def leaving(self):
        self.run("const { dataset } = document.body; dataset.left = 1; onpagehide = () => delete dataset.left")
        yield
        self.rest()

    def find(self, selector):
        """After "::", a selector may have the words that the element begins with."""
        selector, _, words = selector.partition("::")
        script = """
            const words = (element) => element.textContent.trim().replace(/\\s+/g, " ");
            return [...document.querySelectorAll(arguments[0])].find((each) => words(each).startsWith(arguments[1]));
        """
        return wait(self.browser, lambda: self.run(script, selector, words))

    def text(self, selector="main"):
        return " ".join(self.find(selector).text.split())

    def texts(self, selector):
        return [" ".join(text.split()) for text in texts(self.browser, selector)]

    def values(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.value)", selector)

    def keys(self, selector, *keys):
        self.find(selector).send_keys(*keys)
        self.rest()

    def type(self, selector, text):
        self.run("arguments[0].value = ''", self.find(selector))
        self.keys(selector, text)

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)
        self.rest()

    def use(self, selector):
        """By keyboard, a link or a button that stays on the page."""
        self.keys(selector, ENTER)

    def follow(self, selector):
        """By keyboard, a link or a button that leads to another page."""
        with self.leaving():
            self.find(selector).send_keys(ENTER)

    def click(self, selector):
        self.find(selector).click()
        self.rest()

    def choose(self, name, label):
        self.click(f"select[name={name}] option::{label}")

    def upload(self, selector, *paths):
        with self.leaving():
            self.find(selector).send_keys("\n".join(map(str, paths)))

    def download(self, selector):
        before = set(self.downloads.iterdir())
        self.find(selector).send_keys(ENTER)

        def done():
            new = set(self.downloads.iterdir()) - before
            is_whole = len(new) == 1 and not any(f.suffix in (".part", ".crdownload") or f.name[0] == "." for f in new)
            return is_whole and (file := new.pop()).exists() and file.stat().st_size and file

        return wait(self.browser, done)

    def printed(self):
        import pypdfium2

        pages = pypdfium2.PdfDocument(base64.b64decode(self.browser.print_page()))
        return " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())

    @property
    def focused(self):
        return self.run("return document.activeElement.textContent.trim()")

    @property
    def arguments(self):
        return parse_qs(urlsplit(self.browser.current_url).query)

    def is_in_sight(self, element):
        script = """
            const { x, y, width, height } = arguments[0].getClientRects()[0];
            return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
        """
        return self.run(script, self.find(element) if isinstance(element, str) else element)

    def check(self):
        """It fits a phone, and axe-core passes it: in Chromium at that width, and in Firefox at a laptop's."""
        resize(self.browser, PHONE)
        assert self.run("return document.documentElement.scrollWidth") <= PHONE, self.browser.current_url
        resize(self.browser, LAPTOP if self.browser.name == "firefox" else PHONE)
        found = violations(self.browser)
        assert not found, f"{self.browser.current_url}: {found}"
        resize(self.browser, LAPTOP)
