"""The Google source in real Chromium, against pages on a loopback server."""

import subprocess
from contextlib import closing

import pytest

from tests.pictures import lettered
from tests.support import package, program
from versehue.color.perceptual import PERCEPTUAL
from versehue.ingest.images.source import SourceError
from versehue.ingest.images.sources import SourceChoice, open_source
from versehue.ingest.images.survey import Survey

PLACEHOLDER = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw=="
FRAME = """<!doctype html><style>
body { margin: 0; background: white } @media (prefers-color-scheme: dark) { body { background: black } }
header { height: 15vh; background: #2a66c9 } div[data-attrid] { display: inline-block; margin: 10px }
img[data-src] { width: 300px; height: 160px } .icon { width: 4px }
</style><header></header>%s<div style="height: 100vh"></div><script>
const lazy = new IntersectionObserver(changes => changes.filter(change => change.isIntersecting)
    .forEach(({target}) => setTimeout(() => target.src = target.dataset.src, 300)));
document.querySelectorAll("img[data-src]").forEach(image => lazy.observe(image));
</script>"""


def tiles(sources):
    return "".join(
        f'<div data-attrid="images universal"><img src="{PLACEHOLDER}" data-src="{source}" alt="tile {n}">'
        f'<img class="icon" src="/thumb/ffffff/0"></div>'
        for n, source in enumerate(sources)
    )


RED = [f"/thumb/d62828/{n}" for n in range(60)]
PAGES = {
    "cherry": tiles(RED),
    "rare": tiles(RED[:12]),
    "although": tiles([f"/text/{n}" for n in range(5)] + RED),
    "qzxv": "<p>Your search did not match any documents.</p>",
    "consent": '<div role="dialog" aria-modal="true">Before you continue</div>' + tiles(RED),
    "redesigned": tiles(RED).replace("images universal", "gallery"),
    "blank": "",
    "unloaded": tiles(["/missing"] * 40),
}
ERRORS = {
    "captcha": "CAPTCHA",
    "consent": "consent page",
    **dict.fromkeys(["redesigned", "blank", "unloaded"], "did not appear"),
}


def answer(path, query):
    if path.startswith("/text/"):
        return lettered(f"meaning {path[-1]}")
    if path == "/google" and query["q"] == "captcha":
        return 302, {"Location": "/sorry/index"}, b""
    if path in ("/google", "/sorry/index"):
        return 200, {"Content-Type": "text/html"}, (FRAME % PAGES.get(query.get("q"), "")).encode()
    return None


@pytest.fixture
def google(service, monkeypatch):
    for name in ("chromium", "chromedriver", "tesseract"):
        program(name)
    package("selenium")
    from versehue.ingest.images import google

    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    monkeypatch.setattr(google, "FLAGS", [*google.FLAGS, loopback_only, "--force-dark-mode"])
    monkeypatch.setattr(google, "SECONDS_BETWEEN_SEARCHES", 0)
    monkeypatch.setattr(google, "SECONDS_FOR_MORE_TILES", 0)
    service.answer = answer
    return google


def test_search_count_scroll_and_screenshot(google, store, monkeypatch, capsys):
    with closing(open_source(SourceChoice("google"), store)) as source:
        survey = Survey(source, store, PERCEPTUAL)
        cherry, *others = survey.findings(["cherry", "rare", "although", "qzxv"])
        assert (cherry.search.count, len(cherry.search.pictures)) == (60, 10)
        assert cherry.tally[0] > 0.98, "the tiles are red; the header is scrolled away, and the page is light"
        assert store.open(cherry.search.screenshot.digest).getpixel((0, 100)) == (255, 255, 255)
        assert [finding.reason for finding in others] == [
            "fewer than 30 pictures (12 found)",
            "text in 5 of the first 10 pictures",
            "fewer than 30 pictures (0 found)",
        ]
        monkeypatch.setattr(google, "TIMEOUT_SECONDS", 0.5)
        for word, cause in ERRORS.items():
            with pytest.raises(SourceError, match=cause):
                list(survey.findings([word]))
            assert store.saved_search("google", word) is None
    assert "forbid automated queries" in capsys.readouterr().err


@pytest.fixture
def small_screen(monkeypatch):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        screen.terminate()


@pytest.mark.usefixtures("small_screen")
def test_in_a_window_she_answers_a_consent_page_and_a_captcha_still_stops_it(google, service, store, capsys):
    # The timer plays the user.
    consent = """<div role="dialog" aria-modal="true">Before you continue</div>
        <script>setTimeout(() => { document.cookie = "consent=no"; location.reload() }, 3000)</script>"""

    def asking(path, query):
        is_new = path == "/google" and not service.requests[-1][2]["Cookie"]
        return (200, {"Content-Type": "text/html"}, consent.encode()) if is_new else answer(path, query)

    service.answer = asking
    with closing(open_source(SourceChoice("google", watch=True), store)) as source:
        survey = Survey(source, store, PERCEPTUAL)
        (cherry,) = survey.findings(["cherry"])
        assert cherry.tally[0] > 0.98
        assert store.open(cherry.search.screenshot.digest).size == (1920, google._SCREEN["height"])
        with pytest.raises(SourceError, match="CAPTCHA"):
            list(survey.findings(["captcha"]))
    assert "Answer it in the window" in capsys.readouterr().err
    assert "Headless" not in service.requests[0][2]["User-Agent"]
