"""A small study for each module, the real server on it, and two browsers for them all."""

import io
import random
import subprocess
from collections import namedtuple
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from PIL import Image

import versehue
from tests import samples
from tests.app.web.browsers import LAPTOP, Page, chromium, console_errors, firefox, requested, resize
from tests.conftest import COMMAND, point_at, wipe
from versehue.app.web import reading_room
from versehue.records import Book, Poem

Site = namedtuple("Site", "printed address key process")

MARKUP = '<script>document.title = "run"</script><b onmouseover="x()">'
EMBERS = """  The Embers’ glow 🔥 upon the SNOW,
A crow, a sky of ink;

And blood-red berries hanging low
Above the river's brink."""
SCORES = {
    "ember": {"red": 3.5, "orange": 2.0},
    "blood": {"red": 5},
    "red": {"red": 9},
    "berry": {"red": 1.5, "purple": 1.0},
    "snow": {"white": 6},
    "crow": {"black": 4},
    "ink": {"black": 3, "blue": 1.4},
    "sky": {"blue": 5},
    "river": {"blue": 2, "green": 1.3},
    "moss": {"green": 4},
    "lemon": {"yellow": 6},
    "plum": {"purple": 4, "pink": 1.5},
}


SCREENS = [
    ("/", "Begin with a color"),
    ("/poems?color=%23cc2222&without=gray&author=A&threshold=2", "Read as red"),
    ("/poems/Embers?at=6", "In line 1 it counts for red"),
    ("/poems/Counted", "word counts, not its text"),
    ("/poems/Embers/similar", "Fields"),
    ("/poems/Embers/words/14", "counts for no color"),
    ("/words/berries", "hanging low"),
    ("/poets", "Poet C/D"),
    ("/poets/Poet A", "Central colors"),
    ("/palette?author=Poet C/D", "yellow · lemon"),
    ("/signature?by=collection", "a color’s rate over the typical one"),
    ("/amount?by=form", "Tone"),
    ("/lines?color=red", "More lines"),
    ("/passages?color=red", "Here is red blood"),
    ("/epithets", "red blood"),
    ("/epithets?a=Poet A&b=Poet B", "All of these"),
    ("/timeline", "1910"),
    ("/compare?a=Poet A&b=rest&measure=amount", "More in"),
    ("/holds?a=Poet A&b=Poet B", "holds"),
    ("/groups", "Sailors"),
    ("/books", "Harbors"),
    ("/downloads", "A backup"),
    ("/paste", "not stored"),
    ("/poets/Nobody", "Unknown author"),
]


def picture(color, form="PNG"):
    Image.new("RGB", (40, 40), color).save(saved := io.BytesIO(), form)
    return saved.getvalue()


def _verses(title, author, phrases, year):
    """Poems over twenty years, which lean to the first of these phrases. Every second one is an ode."""
    choose, phrases = random.Random(year).choices, [*phrases.split(", "), "the snow", "the sky", "blood"]
    poems = []
    for number in range(20):
        lines = zip(choose(phrases, [8, 4, 2, 2, 2, 1, 1], k=12), choose(samples.NOUNS, k=12), strict=True)
        text = "\n".join(f"Here is {phrase}, and there a {noun}" for phrase, noun in lines)
        poems.append(Poem(author, f"{title} {number}", text, year + number, {"form": ("ode", "song")[number % 2]}))
    return Book(title, author, f"/books/{title}.txt", tuple(poems))


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VERSEHUE_HOME", str(folder := tmp_path_factory.mktemp("home")))
        yield folder


@pytest.fixture(scope="module")
def shelf(server, home):
    samples.lexicon_of("sample", SCORES)
    counted = Poem("Poet C/D", "Counted", counts={"lemon": 3, "sky": 1})
    with pytest.MonkeyPatch.context() as patch:
        point_at(server, patch)
        wipe(server)
        with versehue.open() as study:
            study.use_lexicon("sample")
            study.add_books(
                [
                    samples.book("Winter", "Poet A", {"Embers": EMBERS, f"Marked {MARKUP}": f"{MARKUP} plum snow"}),
                    _verses("Fields", "Poet A", "red blood, a lemon, the moss, a plum", 1900),
                    _verses("Harbors", "Poet B", "the sky, a river, a crow, the moss", 1920),
                    Book("Tallies", "Poet C/D", "/books/tallies.jsonl", (counted,)),
                ]
            )
            study.save_group("Sailors", "Poet B")
            yield study


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """Gives a browser by name, and its folder of downloads. Each starts when it is first asked for."""
    with ExitStack() as running:

        @cache
        def start(name):
            folder = tmp_path_factory.mktemp("downloads")
            return running.enter_context({"chromium": chromium, "firefox": firefox}[name](folder)), folder

        yield start


@pytest.fixture
def browser(request, browsers):
    opened, _ = browsers(name := getattr(request, "param", "chromium"))
    if name == "chromium":
        requested(opened)
    yield opened
    opened.get("about:blank")


@pytest.fixture(scope="module")
def site(shelf):
    with running("serve") as started:
        yield started


@pytest.fixture(params=["chromium", "firefox"])
def page(request, browsers, site):
    """A tab that has been let in. Chromium's logs show that it had no error and asked nothing of another site."""
    browser, downloads = browsers(request.param)
    logs = (lambda: (console_errors(browser), requested(browser))) if request.param == "chromium" else lambda: ([], [])
    logs()
    resize(browser, LAPTOP)
    browser.get(site.printed)
    yield Page(browser, site, downloads)
    browser.get("about:blank")
    errors, asked = logs()
    assert [error for error in errors if "responded with a status of 4" not in error] == []
    assert [url for url in asked if not url.startswith("http://localhost:")] == []


@pytest.fixture(scope="module")
def client(shelf):
    return client_of(reading_room.create_app(shelf))


@contextmanager
def running(command, *options):
    """The real command, on a free port unless the options name one."""
    arguments = [COMMAND, command, "--no-open", "--port", "0", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            printed = process.stdout.readline().strip()
            assert printed, process.stderr.read()
            yield Site(printed, *printed.split("/?key="), process)
        finally:
            process.terminate()


def client_of(site):
    """A program that has the key."""
    client = site.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {site.config['KEY']}"
    return client
