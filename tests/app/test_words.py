import csv
import io
import subprocess
import sys

import pytest

from versehue.app.words import WORD_FIELDS, Vocabulary, word_colors
from versehue.errors import VersehueError
from versehue.lexicon.catalog import own_path
from versehue.lexicon.overrides import parse_overrides
from versehue.lexicon.table import Entry, write_lexicon
from versehue.terms import BASIC_COLORS


@pytest.fixture
def lexicon():
    entries = [
        Entry("rose", (2.5, -1.0), (0.9, 0.1), "observed", 0.9, 40, 7),
        Entry("red", (4.0, -1.0), None, "observed", explicit=True),
        Entry("sea", (-1.0, 2.0), None, "inferred"),
        Entry("roses", (1.5, 0.5), None, "imported"),
        Entry("sea foam", (0.0, 0.5), None, "imported"),
        Entry("above", (0.0, 1.0), None, "inferred"),
    ]
    colors = {"red": "#ff0000", "blue": "#0000ff"}
    return write_lexicon(own_path("mine"), "mine", colors, entries, {}, {"page": "text in 5 of 10 pictures"})


def amended(lexicon, text):
    return Vocabulary(lexicon, parse_overrides(text, "mine.txt"))


def test_overrides_set_silence_and_add(lexicon):
    vocabulary = amended(lexicon, "Roses: none\nseas: red 2\nwine-dark: blue\nred: blue\nroze = rose")
    counts = vocabulary.lemmatizer.count("A roze by the wine-dark sea; red, above all, and a page")
    assert vocabulary.entries(counts) == {
        "rose": Entry("rose", (0, 0), None, "scholar", counting=()),
        "sea": Entry("sea", (2, 0), None, "scholar"),
        "wine-dark": Entry("wine-dark", (0, 3), None, "scholar"),
        "red": Entry("red", (0, 3), None, "scholar", explicit=True),
    }
    assert word_colors(["roses"], vocabulary).entries["roses"][0].evidence == "scholar"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("sea: bleu", "Did you mean 'blue'"), ("thou: red", "stopword"), ("sea: red\nseas: blue", "two forms of 'sea'")],
)
def test_overrides_that_cannot_apply_are_refused(lexicon, text, cause):
    with pytest.raises(VersehueError, match=f"mine.txt.*{cause}"):
        amended(lexicon, text)


def test_every_word_is_found_or_accounted_for(lexicon):
    asked = ["Rose’s", "ROSES", "Sea  foam", "sea-red", "red-zorb", "zorb", "pages", "the", "above", "42"]
    found = word_colors(asked, Vocabulary(lexicon))
    assert {word: [entry.lemma for entry in entries] for word, entries in found.entries.items()} == {
        "Rose’s": ["rose"],
        "ROSES": ["roses"],
        "Sea  foam": ["sea foam"],
        "sea-red": ["sea", "red"],
        "red-zorb": ["red"],
        "above": ["above"],
    }
    assert found.missing == {
        "red-zorb": "unknown in part (zorb)",
        "zorb": "unknown",
        "pages": "left out (text in 5 of 10 pictures)",
        "the": "a stopword",
        "42": "unknown",
    }
    assert found.stopwords == ["above"]


def test_the_command_lists_unknown_words_beside_the_known(cli, lexicon, tmp_path):
    (tmp_path / "words.txt").write_text("Rose\r\n\r\nzorb, page\r\n", encoding="utf-16")
    done = cli("word", "sea", "--file", tmp_path / "words.txt", "--lexicon", "mine", "--format", "csv")
    header, *rows = csv.reader(io.StringIO(done.stdout))
    assert tuple(header) == WORD_FIELDS
    assert len(rows) == 4
    assert rows[2] == [
        "Rose",
        "rose",
        "red",
        "0.9",
        "2.5",
        "observed",
        "0.9",
        "40",
        "7",
        "False",
        "",
        "seen",
        "",
        "True",
    ]
    assert "unknown: zorb" in done.stderr
    assert "text in 5 of 10 pictures): page" in done.stderr
    assert "unknown: zorb" in cli.error("word", "zorb", "--lexicon", "mine")


def test_the_table_has_swatches_evidence_and_the_current_overrides(cli, lexicon, home, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    (home / "overrides.txt").write_text("sea: none")
    done = cli("word", "rose", "sea", "--lexicon", "mine")
    _, first, _, silenced = done.stdout.splitlines()
    assert "48;2;255;0;0" in first
    assert "observed, 40 pictures, 7 names, sources agree at r = 0.90" in first
    assert silenced.split() == ["sea", "sea", "none", "scholar"]
    assert "overrides.txt" in done.stderr


def test_the_default_lexicon(cli):
    rows = cli.json("word", "Lilacs")
    assert {row["color"] for row in rows} == set(BASIC_COLORS)
    assert (rows[0]["word"], rows[0]["lemma"], rows[0]["color"]) == ("Lilacs", "lilac", "purple")


def test_looking_a_word_up_loads_nothing_heavy():
    code = (
        "import sys; from versehue.app.cli.main import build; build()(['word', 'lilac'], standalone_mode=False);"
        "assert not {'numpy', 'pandas', 'neo4j'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
