"""Real Chromium, and a site served for it on loopback."""

import json
import os
from contextlib import contextmanager

from tests import support


@contextmanager
def chromium():
    support.package("selenium")
    from selenium import webdriver

    from versehue.ingest.images.google import FLAGS

    options = webdriver.ChromeOptions()
    options.binary_location = support.program("chromium")
    # Chromium will not start as root with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(support.program("chromedriver"))) as browser:
        yield browser


def wait(browser, condition):
    from selenium.common import NoSuchElementException, StaleElementReferenceException
    from selenium.webdriver.support.wait import WebDriverWait

    passing = (NoSuchElementException, StaleElementReferenceException)
    return WebDriverWait(browser, 60, 0.1, passing).until(lambda _: condition())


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
