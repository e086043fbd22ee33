"""Senses and kinds in the graph, the paper's way beside them, and the scholar's last word."""

import numpy as np
import pytest

from tests.conftest import wipe
from tests.samples import book, cypher, snapshot
from versehue import VersehueError
from versehue.lexicon.catalog import open_lexicon
from versehue.scope import KINDS, Lens, Selection

POEMS = {
    "Garden": "A scarlet rose lay on the snow,\nAnd Mrs. Rose went by the black sea.",
    "Shore": "The sea is wide, and death is near;\nWe go to see the grass and sea.",
}


@pytest.fixture
def read(study):
    study.add_books([book("Verses", "Poet A", POEMS)])
    return study


def tints(study, title, lens=None):
    poem = study.poem(title, lens=lens or Lens())
    return [(poem.text[tint.start : tint.end], tint.color) for tint in poem.tints]


def test_names_overruled_things_and_faint_words_do_not_count(read):
    assert [word for word, _ in tints(read, "Garden")] == ["scarlet", "rose", "snow", "black"]
    assert [word for word, _ in tints(read, "Shore")] == ["sea", "death", "grass", "sea"]
    assert sorted(cypher(read, "MATCH (w:Word {lemma: 'sea'}) RETURN w.sense, w.kind")) == [
        ("overruled", "faint"),
        ("usual", "seen"),
    ]
    assert read.counts(Selection(where={"title": "Garden"})).popitem()[1]["rose"] == 2


def test_the_plain_two_hop_sum_is_the_projection(read):
    plain = """MATCH (w:Work)-[c:CONTAINS]->()-[e:EVOKES]->(color) WHERE e.z >= 1.282
               RETURN w.id + color.name, sum(c.frequency * e.z)"""
    stored = "MATCH (w:Work)-[h:HAS_COLOR]->(color) RETURN w.id + color.name, h.weight"
    assert dict(cypher(read, plain)) == pytest.approx(dict(cypher(read, stored)))


@pytest.mark.parametrize(
    "lens", [*(Lens(words=words) for words in (*KINDS, "evoked")), Lens(0.5, "equal", reading="paper")]
)
def test_cypher_and_numpy_give_one_projection(read, lens):
    in_numpy, tinted = read.weights(lens=lens), tints(read, "Garden", lens)
    read.use_lens(lens)
    assert in_numpy.to_numpy().any() and tints(read, "Garden") == tinted
    np.testing.assert_allclose(read.weights(), in_numpy, rtol=0, atol=1e-9)


def test_the_papers_way_is_every_word_at_its_z(read):
    for name, lens in (("default", Lens(reading="paper")), ("paper", Lens())):
        read.use_lexicon(name)
        lexicon, weights = open_lexicon(name), read.weights(lens=lens)
        for work, counts in read.counts().items():
            z = {lemma: np.array(entry.z) for lemma, entry in lexicon.lookup(counts).items()}
            np.testing.assert_allclose(weights.loc[work], sum(counts[w] * z[w] * (z[w] >= 1.282) for w in z))
        assert not read.poem("Garden", lens=lens).words.duplicated(["lemma", "color"]).any()


def test_rankings_say_how_much_comes_from_each_kind(read, cli):
    ranks = {row["color"]: row for row in cli.json("rank", "--kinds")}
    whole = read.weights().sum()
    for kind in KINDS:
        part = read.weights(lens=Lens(words=kind)).sum()
        assert {color: row[kind] for color, row in ranks.items()} == pytest.approx((part / whole).dropna().to_dict())
    assert 0 < ranks["black"]["symbolic"] < 1
    assert read.poems("green")[list(KINDS)].iloc[0].tolist() == [0, 1, 0]


def test_a_correction_of_one_place_outlasts_an_ingest_and_a_backup(read, server, tmp_path):
    plain = snapshot(read)
    read.correct_place("Shore", POEMS["Shore"].rindex("sea"), "grey")
    read.correct_word("grass", "none")
    read.correct_word("Grasses", "yellow")
    expected = [("sea", "blue"), ("death", "black"), ("grass", "yellow"), ("sea", "grey")]
    assert tints(read, "Shore") == expected
    read.add_books([book("Verses", "Poet A", {"Strand": f"So be it.\n{POEMS['Shore']}", "Garden": POEMS["Garden"]})])
    read.backup(tmp_path / "study.versehue")
    wipe(server)
    read.restore(tmp_path / "study.versehue")
    assert tints(read, "Strand") == expected
    assert read.corrections()[["word", "applies"]].to_numpy().tolist() == [["sea", True], ["Grasses", True]]
    read.add_books([book("Verses", "Poet A", POEMS)])
    for rule in read.corrections()["rule"]:
        read.withdraw(rule)
    assert snapshot(read) == plain
    with pytest.raises(VersehueError, match="Did you mean 'green'"):
        read.correct_word("sea", "gren")
