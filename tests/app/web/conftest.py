"""One small study that these tests only read, and one Chromium."""

import subprocess
from collections import namedtuple
from contextlib import contextmanager

import pytest

import versehue
from tests import samples
from tests.app.web.browsers import chromium
from tests.conftest import COMMAND, point_at, wipe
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
                    samples.random_book("Fields", "Poet A", seed=1),
                    samples.random_book("Harbors", "Poet B", seed=2),
                    Book("Tallies", "Poet C/D", "/books/tallies.jsonl", (counted,)),
                ]
            )
            yield study


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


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
