import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.ingest.books.shelves import GATE, HARBOR
from versehue.errors import VersehueError
from versehue.ingest.books import gutenberg, limits

BOOK = f"""The Project Gutenberg eBook of Gates

Title: Gates

Author: Poet A

*** START OF THE PROJECT GUTENBERG EBOOK GATES ***




The Gate


{GATE}




Harbor


{HARBOR}



*** END OF THE PROJECT GUTENBERG EBOOK GATES ***
""".encode()


@pytest.fixture
def mirror(monkeypatch):
    """Books 1 and 2 exist, 3 is cut short, 4 is a web page, and a number from 300 is that status."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.events.append(self.path)
            number = int(self.path.split("/")[3])
            self.send_response(number if number >= 300 else 200)
            self.send_header("Content-Type", "text/html" if number == 4 else "text/plain")
            self.send_header("Content-Length", str(len(BOOK) + (number == 3)))
            self.send_header("Location", "/cache/epub/1/pg1.txt")
            self.end_headers()
            self.wfile.write(BOOK)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.events = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("VERSEHUE_GUTENBERG_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(gutenberg, "sleep", server.events.append)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_each_book_is_fetched_once_with_a_pause_between(mirror):
    for _ in range(2):
        assert [path.read_bytes() for path in gutenberg.download([1, 2, 1], mirror.url)] == [BOOK, BOOK]
    assert mirror.events == ["/cache/epub/1/pg1.txt", 2.0, "/cache/epub/2/pg2.txt"]


@pytest.mark.parametrize(
    ("number", "cause"), [(403, "403"), (429, "429"), (302, "302"), (3, "download failed"), (4, "a web page")]
)
def test_after_a_refusal_nothing_more_is_asked_or_kept(mirror, home, number, cause):
    refused, spared = gutenberg.download([number, 1], mirror.url)
    assert cause in refused.message
    assert "book 1" in spared.message
    assert len(mirror.events) == 1
    assert not list(home.glob("gutenberg/*"))


@pytest.mark.usefixtures("capped")
def test_limit_of_size(mirror, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", len(BOOK) - 1)
    assert "the limit" in next(gutenberg.download([1], mirror.url)).message
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", len(BOOK))
    assert next(gutenberg.download([1], mirror.url)).exists()


@pytest.mark.parametrize(("address", "cause"), [("https://www.gutenberg.org/", "blocks programs"), ("x", "no web")])
def test_what_is_no_mirror(address, cause):
    with pytest.raises(VersehueError, match=cause):
        gutenberg.check_mirror(address)


def test_the_command_reads_the_books_that_exist(mirror, cli):
    assert [(row["author"], row["title"]) for row in cli.json("ingest", "gutenberg", 1, "--dry-run")] == [
        ("Poet A", "The Gate"),
        ("Poet A", "Harbor"),
    ]
    done = cli("ingest", "gutenberg", 404, 1, "--dry-run", status=1)
    assert "book 404: the mirror has no plain text" in done.stderr
    assert "Harbor" in done.stdout
