"""Google Images in Chromium, as in the paper: search, count, scroll 15%, screenshot."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from selenium import webdriver
from selenium.common import JavascriptException, TimeoutException, WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from versehue.downloads import duration
from versehue.ingest.images.gate import FIRST_PICTURES
from versehue.ingest.images.source import PICTURES_PER_WORD, Pace, Picture, Search, SourceError
from versehue.ingest.images.store import Store
from versehue.progress import note

SECONDS_BETWEEN_SEARCHES = 8.0
SECONDS_FOR_MORE_TILES = 5.0
TIMEOUT_SECONDS = 20.0
SECONDS_FOR_CONSENT = 600.0
FLAGS = [
    "--headless",
    "--window-size=1920,1080",
    "--force-device-scale-factor=1",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--lang=en-US",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# What a headless window of that size leaves for the page.
_SCREEN = {"width": 1920, "height": 937, "deviceScaleFactor": 1, "mobile": False}
_SEARCH = "https://www.google.com/search"
_NO_RESULTS = re.compile(r"did not match any|aren.t any .{0,20}matches|no results found", re.IGNORECASE)
_THUMBNAILS = """
const thumbnails = [...document.querySelectorAll('div[data-attrid="images universal"]')]
    .map(tile => tile.querySelector("img")).filter(Boolean);
"""
# A lazy tile holds a placeholder of one pixel until it comes into view.
_ARE_LOADED = f"""{_THUMBNAILS}
const shown = image => image.getBoundingClientRect().top < innerHeight;
return thumbnails.filter(shown).every(image => image.complete && image.naturalWidth > 1);
"""
_IS_COVERED = """
return [...document.querySelectorAll('[aria-modal="true"], form[action*="consent."]')]
    .some(element => element.checkVisibility());
"""


class _ConsentError(SourceError):
    pass


class GoogleSource:
    pace: Pace | None = Pace("Google", SECONDS_BETWEEN_SEARCHES + 3)

    def __init__(self, store: Store, watch: bool) -> None:
        self._store, self._watch = store, watch
        self._url = os.environ.get("VERSEHUE_GOOGLE_URL") or _SEARCH
        self._browser: webdriver.Chrome | None = None
        self._next_search = 0.0
        self.id = "google"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        for word in words:
            self._browser = self._browser or _start_browser(self._watch)
            time.sleep(max(0, self._next_search - time.monotonic()))
            try:
                yield (self._search_watched if self._watch else self._search)(self._browser, word)
            except TimeoutException as error:
                raise SourceError(
                    f"Google's pictures of {word!r} did not appear: the network is slow, or its page has changed"
                ) from error
            except WebDriverException as error:
                raise SourceError(f"The browser failed on Google's page ({_first_line(error)})") from error
            finally:
                self._next_search = time.monotonic() + SECONDS_BETWEEN_SEARCHES

    def close(self) -> None:
        if self._browser:
            self._browser.quit()

    def _search_watched(self, browser: webdriver.Chrome, word: str) -> Search:
        with suppress(_ConsentError):
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _SCREEN)
            return self._search(browser, word)
        _await_consent(browser)
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", _SCREEN)
        return self._search(browser, word)

    def _search(self, browser: webdriver.Chrome, word: str) -> Search:
        url = f"{self._url}?{urlencode({'q': word, 'udm': 2, 'hl': 'en'})}"
        browser.get(url)
        wait = WebDriverWait(browser, TIMEOUT_SECONDS, poll_frequency=0.1)
        if wait.until(_outcome) == "nothing":
            return Search(0)
        browser.execute_script("scrollTo(0, innerHeight * 0.15)")
        wait.until(lambda _: browser.execute_script(_ARE_LOADED))
        if _count(browser) < PICTURES_PER_WORD:
            # Tiles come in batches, and a slow one must not pass for a word with few pictures.
            time.sleep(SECONDS_FOR_MORE_TILES)
            wait.until(lambda _: browser.execute_script(_ARE_LOADED))
        _refuse_obstacles(browser)

        def kept(data: bytes, title: str) -> Picture:
            return Picture(self._store.add(data, url), title, license="Rights reserved by the owners", origin=url)

        screenshot = kept(browser.get_screenshot_as_png(), f"Google Images: {word}")
        thumbnails = browser.execute_script(f"{_THUMBNAILS} return thumbnails")
        first = [kept(t.screenshot_as_png, t.get_attribute("alt") or "") for t in thumbnails[:FIRST_PICTURES]]
        return Search(len(thumbnails), tuple(first), screenshot)


def _start_browser(watch: bool) -> webdriver.Chrome:
    note(
        "Google's terms forbid automated queries, and you use this source at your own risk. "
        "It goes slowly, and stops at a CAPTCHA."
    )
    options = webdriver.ChromeOptions()
    # Chromium will not start as root with its sandbox.
    for flag in FLAGS + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        if not (watch and flag == "--headless"):
            options.add_argument(flag)
    if chromium := shutil.which("chromium") or shutil.which("chromium-browser"):
        options.binary_location = chromium
    os.environ.setdefault("SE_AVOID_STATS", "true")
    try:
        browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    except WebDriverException as error:
        remedy = f"Install Chrome or Chromium and its chromedriver{', use a desktop' * watch}, and run the same command"
        raise SourceError(f"The browser did not start ({_first_line(error)})", remedy) from error
    browser.set_page_load_timeout(TIMEOUT_SECONDS)
    light = {"name": "prefers-color-scheme", "value": "light"}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [light]})
    return browser


def _outcome(browser: webdriver.Chrome) -> str | None:
    """What the page shows, or None while it shows neither pictures nor that there are none."""
    _refuse_obstacles(browser)
    if _count(browser):
        return "pictures"
    return "nothing" if _NO_RESULTS.search(browser.execute_script("return document.body.innerText")) else None


def _count(browser: webdriver.Chrome) -> int:
    return int(browser.execute_script(f"{_THUMBNAILS} return thumbnails.length"))


def _await_consent(browser: webdriver.Chrome) -> None:
    # At the size of her own window, so that the buttons are in sight.
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    note(f"Google shows a consent page. Answer it in the window within {duration(SECONDS_FOR_CONSENT)}.")
    # A script fails if the page changes under it.
    wait = WebDriverWait(browser, SECONDS_FOR_CONSENT, 0.2, [JavascriptException])
    with suppress(TimeoutException):
        wait.until(lambda _: not _asks_consent(browser))


def _asks_consent(browser: webdriver.Chrome) -> bool:
    return urlsplit(browser.current_url).netloc.startswith("consent.") or bool(browser.execute_script(_IS_COVERED))


def _refuse_obstacles(browser: webdriver.Chrome) -> None:
    if urlsplit(browser.current_url).path.startswith("/sorry"):
        remedy = "Use another source, or run the same command later, with --watch for a visible window"
        raise SourceError("Google asks for a CAPTCHA, which versehue does not get around", remedy)
    if _asks_consent(browser):
        remedy = "Run the same command with --watch, and answer it in the window"
        raise _ConsentError("Google shows a consent page, which versehue does not answer for you", remedy)


def _first_line(error: WebDriverException) -> str:
    return (error.msg or "no reason given").splitlines()[0]
