"""Real Chromium and Firefox, and what tests do in them."""

import json
import os
import shutil
from contextlib import contextmanager

from tests import support

TOOLS = support.ROOT / "build" / "tools"  # .ci/run installs these
ENTER, TAB, ESCAPE, SHIFT, END = "\ue007", "\ue004", "\ue00c", "\ue008", "\ue010"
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
