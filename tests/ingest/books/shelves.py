"""Model-written poems, and short ways to save and read them."""

import io
import json
import zipfile

from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books

GATE = """The red gate leans upon the wall,
And no one comes to mend it;

The ivy means to have it all,
And time is glad to lend it."""
HARBOR = """Grey is the harbor, grey the gull,
And grey the boats at mooring;
The tide is slack, the day is dull,
The rain is not yet pouring."""
GERMAN = """Der rote Mond steht auf dem Dach,
und ich bin noch nicht müde;
die Katze liegt mit mir noch wach,
es ist ein Tag wie Friede."""
RECORDS = [
    {"author": "Poet A", "title": "The Gate", "text": GATE},
    {"author": "Poet B", "title": "Harbor", "text": HARBOR},
]


def jsonl(records=RECORDS):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def readings(*paths, **options):
    found = list(read_books(paths, Options(**options)))
    assert [outcome.message for outcome in found if isinstance(outcome, Failure)] == []
    return found


def books(*paths, **options):
    return [reading.book for reading in readings(*paths, **options)]


def poems(*paths, **options):
    return [poem for book in books(*paths, **options) for poem in book.poems]


def failure(*paths, **options):
    """The message of a reading that gives one failure and nothing else."""
    (outcome,) = read_books(paths, Options(**options))
    assert "could not be read" not in outcome.message
    return outcome.message
