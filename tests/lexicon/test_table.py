import sqlite3
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from versehue.ingest.lexicons.tables import import_lexicon
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.exchange import export_lexicon
from versehue.lexicon.table import Entry, Lexicon, read_only_uri, write_lexicon

COLORS = {"red": "#ff0000", "blue": "#0000ff"}
ROSE, WOOD, GO = (Entry(lemma, (2.5, 1.5), (0.75, 0.25), "observed") for lemma in ("rose", "wood", "go"))
SENSES = [
    ROSE.of_kind("seen", counting=(0,)),
    ROSE.of_kind("explicit", sense="color", z=(4.0, 0.0), ratio=None, counting=(0,), shade="#ee8899"),
    WOOD.of_kind("symbolic", sense="timber", counting=(0, 1)),
    WOOD.of_kind("seen", z=(0.0, 2.0), ratio=None, counting=(1,)),
]


def format_of(lexicon):
    with sqlite3.connect(lexicon.path) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_lexicon_without_senses_keeps_the_first_format_and_its_version(tmp_path):
    lexicon = write_lexicon(tmp_path / "a.lexicon", "a", COLORS, [ROSE, WOOD, GO], {})
    assert (format_of(lexicon), lexicon.version, lexicon.has_senses) == (1, "a7523a910782", False)


@pytest.mark.parametrize("name", ["out.csv", "out.lexicon"])
def test_senses_go_out_and_come_back(tmp_path, name):
    lexicon = write_lexicon(tmp_path / "a.lexicon", "a", COLORS, [ROSE, WOOD, GO], {}, senses=SENSES)
    assert format_of(lexicon) == 2
    export_lexicon(lexicon, tmp_path / name)
    import_lexicon(tmp_path / name, "again")
    again = open_lexicon("again")
    assert again.version == lexicon.version
    assert again.senses(again.lookup(["rose", "wood", "go"])) == {"rose": SENSES[:2], "wood": SENSES[2:]}


def test_a_lexicon_opens_by_a_network_path(tmp_path):
    """Linux takes //tmp/a for /tmp/a, so SQLite meets a real file under a server's name."""
    path = write_lexicon(tmp_path / "my 100% #1?.lexicon", "a", COLORS, [ROSE], {}).path
    share = PureWindowsPath(f"/{path.as_posix()}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(share.as_uri(), uri=True)
    assert sqlite3.connect(read_only_uri(share), uri=True).execute("SELECT lemma FROM words").fetchall() == [("rose",)]
    assert Lexicon(path).size == 1
    assert read_only_uri(PureWindowsPath("C:/a b/c")) == "file:///C:/a%20b/c?mode=ro"
    assert read_only_uri(PurePosixPath("/a")) == "file:///a?mode=ro"
