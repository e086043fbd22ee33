import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from versehue.color.wildtype import fit_wildtype
from versehue.errors import VersehueError
from versehue.ingest.lexicons.tables import import_lexicon
from versehue.lexicon.catalog import lexicon_paths, open_lexicon
from versehue.lexicon.exchange import export_lexicon
from versehue.lexicon.table import Entry, write_lexicon

COLORS = {"woad": "#3b5b92", "red": "#ff0000"}
pairs = st.tuples(st.floats(-50, 50), st.floats(-50, 50))
entries = st.builds(
    Entry,
    st.sampled_from(["rose", "roses", "sea foam", "=sum", "null", "o'clock", "a,b", "café", "lemma"]),
    pairs,
    st.none() | st.tuples(st.floats(0, 1), st.floats(0, 1)),
    st.sampled_from(["observed", "inferred", "imported"]),
    st.none() | st.floats(0, 1),
    st.integers(0, 500),
    st.integers(0, 500),
    st.booleans(),
)


@pytest.fixture
def imported(tmp_path):
    def load(text, **options):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return import_lexicon(tmp_path / "table.csv", "mine", **options)

    return load


def scores(lexicon):
    return {entry.lemma: dict(zip(lexicon.colors, entry.z, strict=True)) for entry in lexicon}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(entries, min_size=1, unique_by=lambda entry: entry.lemma), st.sampled_from([".csv", ".lexicon"]))
def test_the_round_trip_is_exact(tmp_path, words, suffix):
    original = write_lexicon(tmp_path / "a.lexicon", "a", COLORS, words, {}, {"page": "-text, in 5"})
    export_lexicon(original, tmp_path / f"b{suffix}", overwrite=True)
    copy = import_lexicon(tmp_path / f"b{suffix}", "Copy", overwrite=True)
    assert (copy.name, copy.version, copy.colors) == ("copy", original.version, COLORS)
    assert list(copy) == list(original)
    assert copy.left_out() == original.left_out()


@pytest.mark.parametrize(
    "text",
    [
        "word,red,grey\nrose,2.5,-1\nash,0,3",
        "My survey;;\n\nWord;Red;Gray\nRoses;2,5;−1\n;;\nashes;;3\n",
        ",word,red_z,Gray (z),notes\n0,rose,2.5,-1,nice\n1,ash,NA,3,",
        "word,red,grey\nrose,2.5,-1\nash,0,3\nTotal,2.5,2",
        "term,colour,z-score\nash,gray,3\nrose,Red,2.5\nRose.,grey,-1",
    ],
)
def test_tables_of_z_scores(imported, text):
    assert scores(imported(text)) == {"rose": {"red": 2.5, "grey": -1}, "ash": {"red": 0, "grey": 3}}


@pytest.mark.parametrize("transform", ["arcsine", "yeo-johnson"])
@pytest.mark.parametrize(
    "text",
    [
        "word,red,gold\nash,.1,.9\nelm,.5,.5\nyew,.8,.2",
        "word,red,gold\nash,10,90\nelm,50,50\nyew,80,20",
        "word,red,gold\nash,10%,90%\nelm,50%,50%\nyew,80%,20%",
        "word,color,ratio\nash,red,.1\nash,gold,.9\nelm,red,.5\nelm,gold,.5\nyew,red,.8\nyew,gold,.2",
    ],
)
def test_ratios_are_scored_against_the_tables_own_words(imported, text, transform):
    ratios = [(0.1, 0.9), (0.5, 0.5), (0.8, 0.2)]
    lexicon = imported(text, transform=transform)
    assert lexicon.colors["gold"] == "#ffd700"
    assert [entry.ratio for entry in lexicon] == ratios
    np.testing.assert_allclose([entry.z for entry in lexicon], fit_wildtype(ratios, transform).z_scores(ratios))


def test_a_form_never_displaces_its_lemma(imported, capsys):
    lexicon = imported("word,red z\nroses,1\nrose,2\nblood-red,3\nelms,4\nyew,")
    assert scores(lexicon) == {"roses": {"red": 1}, "rose": {"red": 2}, "blood-red": {"red": 3}, "elm": {"red": 4}}
    assert list(lexicon.left_out()) == ["yew"]
    assert "blood-red, roses" in capsys.readouterr().err


def test_an_unclear_table_is_asked_about(imported):
    with pytest.raises(VersehueError, match="--values"):
        imported("word,red,blue\nrose,2,1")
    assert scores(imported("word,red,blue\nrose,2,1", values="z")) == {"rose": {"red": 2, "blue": 1}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("word,red\n", "no words"),
        ("word,size\nrose,1", "no column that a color heads"),
        ("red,blue\n1,-1", "no column of words"),
        ("word,grey,gray\nash,1,-1", "two columns for grey"),
        ("word,red\nrose,much", "row 2: 'much' is no number"),
        ("word,red\nrose,inf", "no number"),
        ("word,red\n,1", "word is missing"),
        ("word,red\nrose,-1\nRose,2", "two rows for 'rose'"),
        ("word,red\nrose,0.5", "too few"),
        ("word,color\nrose,red", "z or ratio"),
        ("word,color,z\nrose,rud,1", "no known color"),
        ("word,color,z\nrose,red,1\nrose,red,2", "row 3"),
        ("lemma,color,z,evidence\nash,red,1,observed\nash,blue,1,observed\nelm,red,1,observed", "lacks some colors"),
    ],
)
def test_a_bad_table_leaves_nothing(imported, text, cause):
    with pytest.raises(VersehueError, match=cause):
        imported(text)
    assert "mine" not in lexicon_paths()


def test_a_cut_off_lexicon_is_refused(imported, tmp_path):
    (tmp_path / "cut.lexicon").write_bytes(imported("word,red\nrose,-1").path.read_bytes()[:5000])
    with pytest.raises(VersehueError, match="not a whole lexicon"):
        import_lexicon(tmp_path / "cut.lexicon", "cut")


def test_a_different_lexicon_is_replaced_only_on_request(imported):
    first = imported("word,red\nrose,-1").version
    assert imported("word,red\nroses,-1").version == first
    with pytest.raises(VersehueError, match="--replace"):
        imported("word,red\nrose,-2")
    assert open_lexicon("mine").version == first
    assert imported("word,red\nrose,-2", overwrite=True).version != first


def test_the_commands(cli, tmp_path):
    (tmp_path / "My survey.csv").write_text("word,red,blue\nrose,2,-1")
    assert "read as z-scores" in cli("lexicon", "import", tmp_path / "My survey.csv").stderr
    listed = {row["name"]: row for row in cli.json("lexicon", "list")}
    assert (listed["my-survey"]["words"], listed["default"]["shipped"]) == (1, True)
    cli("lexicon", "export", "my-survey", tmp_path / "out.csv")
    assert "--replace" in cli.error("lexicon", "export", "my-survey", tmp_path / "out.csv")
    assert "cannot change" in cli.error("lexicon", "import", tmp_path / "out.csv", "--name", "default")
