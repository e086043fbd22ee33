"""The projection, the stored ranks and the poem query, against sums made without the graph."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from tests.conftest import wipe
from tests.faults import stopping_after
from tests.samples import NOUNS, book, cypher, lexicon_of, random_book, random_lexicon, snapshot
from versehue import VersehueError
from versehue.analysis.birank import birank
from versehue.app.words import open_vocabulary
from versehue.graph import connection
from versehue.lexicon import catalog
from versehue.scope import Lens, Normalizer, Selection

BOOKS = [random_book("One", "Poet A", 1), random_book("Two", "Poet A", 2), random_book("Three", "Poet B", 3)]
FEW = {"blood": {"red": 3}, "wine": {"red": 2, "purple": 2.5}, "snow": {"white": 3}, "grass": {"green": 3}}
OVERRIDES = "wolf: grey\nblood: none\nstopwords: stone\nember = flame\n"


@pytest.fixture
def lexicon(study):
    made = random_lexicon("noise", 7)
    study.use_lexicon("noise")
    for each in BOOKS:
        study.add_books([each])
    return made


def product(lexicon, threshold, admits=lambda entry: True):
    """Poem titles by colors."""
    counts = {poem.title: Counter(poem.text.split()) for each in BOOKS for poem in each.poems}
    frequencies = pd.DataFrame(counts).T.reindex(columns=NOUNS).fillna(0)
    z = pd.DataFrame({e.lemma: e.z for e in lexicon if admits(e)}, index=list(lexicon.colors)).T.reindex(NOUNS)
    return frequencies @ z.where(z >= threshold, 0)


def stored(study, like):
    edges = cypher(study, "MATCH (w:Work)-[h:HAS_COLOR]->(c:Color) RETURN w.title, c.name, h.weight")
    return pd.DataFrame(edges).pivot(index=0, columns=1, values=2).reindex_like(like).fillna(0)


def by_title(study, **arguments):
    return study.weights(**arguments).rename(index=study.works().set_index("id")["title"])


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected.loc[found.index], rtol=0, atol=1e-9)


def test_has_color_is_the_matrix_product_after_every_kind_of_change(study, lexicon):
    expected = product(lexicon, 1.282)
    assert_close(stored(study, expected), expected)
    study.use_lens(Lens(threshold=0.5))
    assert_close(stored(study, expected), product(lexicon, 0.5))
    other = random_lexicon("other", 8)
    study.use_lexicon("other")
    assert_close(stored(study, expected), product(other, 0.5))
    rewritten = random_lexicon("other", 9)
    study.use_lexicon("other")
    assert_close(stored(study, expected), product(rewritten, 0.5))


@pytest.mark.parametrize("selection", [Selection(), Selection(author="Poet B")])
def test_other_lenses_are_read_without_writing(study, lexicon, selection):
    before = snapshot(study)
    tokens = study.works().set_index("title")["tokens"]
    for lens, expected in [
        (Lens(threshold=0), product(lexicon, 0)),
        (Lens(weighting="equal"), product(lexicon, 1.282).div(tokens, axis=0)),
        (Lens(evidence="observed"), product(lexicon, 1.282, lambda entry: entry.evidence == "observed")),
        (Lens(words="explicit"), product(lexicon, 1.282, lambda entry: entry.explicit)),
        (Lens(words="evoked"), product(lexicon, 1.282, lambda entry: not entry.explicit)),
    ]:
        assert_close(by_title(study, selection=selection, lens=lens), expected)
    assert snapshot(study) == before


def test_a_z_exactly_at_the_threshold_counts(study):
    lexicon_of("edge", {"blood": {"red": 1.282}, "wine": {"red": 1.281}})
    study.use_lexicon("edge")
    study.add_books([book("One", "Poet A", {"Cup": "blood wine blood"})])
    assert study.weights()["red"].tolist() == [2.564]


@pytest.mark.parametrize(("threshold", "mode"), [(1.282, "birank"), (0.0, "hits")])
def test_each_poets_centralities_are_written_back(study, lexicon, threshold, mode):
    printed = study.rank(Selection(author="poet a"), thresholds=[threshold], normalizer=mode)
    weights = product(lexicon, threshold).iloc[:16]
    found = birank(weights.to_numpy(), Normalizer(mode))
    expected = dict(zip([*weights.index, *weights.columns], [*found.works, *found.colors], strict=True))
    query = """MATCH (:Analysis {author: 'Poet A', threshold: $threshold, normalizer: $mode, lexicon: 'noise'})
                     -[r:RANKS]->(n) RETURN coalesce(n.title, n.name), r.birank"""
    if mode == "hits":  # only the analysis under the study's own settings has an edge to every work
        expected = {color: expected[color] for color in weights.columns}
    assert dict(cypher(study, query, threshold=threshold, mode=mode)) == pytest.approx(expected)
    assert printed["birank"].tolist() == pytest.approx(sorted(found.colors, reverse=True))
    assert printed["share"].sum() == pytest.approx(1)


def test_a_prior_lifts_its_color(study, lexicon):
    plain, lifted = (study.rank(priors=p).set_index(["author", "color"])["share"] for p in (None, {"Gray": 5}))
    assert lifted["Poet A", "grey"] > plain["Poet A", "grey"]


def test_neither_epics_nor_couplets_win_by_length(study):
    lexicon_of("few", FEW)
    study.use_lexicon("few")
    poems = {"Epic": "blood " * 60 + "stone " * 3000, "Couplet": "blood stone", "Ode": "blood wine stone stone " * 10}
    study.add_books([book("One", "Poet A", poems)])
    found = study.poems("red")
    assert (found["title"][0], found["words"][0], found["score"][0]) == ("Ode", "blood, wine", pytest.approx(0.5))


def test_colors_combine_and_exclude(study):
    lexicon_of("few", FEW)
    study.use_lexicon("few")
    poems = {"Red": "blood blood blood", "Both": "blood snow", "Lawn": "blood blood blood blood" + " grass" * 5}
    study.add_books([book("One", "Poet A", poems)])
    assert list(study.poems(["red", "white"])["title"]) == ["Both"]
    assert list(study.poems("red")["title"]) == ["Lawn", "Red", "Both"]
    assert list(study.poems("red", without="green")["title"]) == ["Red", "Both"]
    assert study.poems("#e00000").equals(study.poems("RED"))


def test_the_index_of_scores_agrees_with_the_projection(study, lexicon):
    indexed, summed = study.poems("blue", limit=7), study.poems("blue", Selection(author=study.authors()), limit=7)
    pd.testing.assert_frame_equal(indexed, summed)


def test_tints_point_into_the_original_text(study):
    lexicon_of("few", FEW)
    study.use_lexicon("few")
    study.add_books([book("One", "Poet A", {"The Cup": "“Wines”—o’er blood-dark SNOW’S edge"})])
    poem = study.poem("cup")
    tinted = [(poem.text[tint.start : tint.end][:4], tint.color) for tint in poem.tints]
    assert tinted == [("Wine", "purple"), ("bloo", "red"), ("SNOW", "white")]


def test_the_scholars_file_gives_the_same_graph_before_or_after_the_books(study, lexicon, server, tmp_path):
    plain = snapshot(study)
    own = tmp_path / "own.txt"
    own.write_text(OVERRIDES)
    study.use_overrides(own)
    amended = snapshot(study)
    lemmas = study.vocabulary().set_index("lemma")["evidence"]
    assert ("stone" in lemmas, "ember" in lemmas, lemmas["wolf"]) == (False, False, "scholar")
    assert study.rank()["lexicon"][0].endswith("with overrides")
    study.use_overrides(None)
    assert snapshot(study) == plain
    wipe(server)
    study.use_lexicon("noise")
    study.use_overrides(own)
    study.add_books(BOOKS)
    assert snapshot(study) == amended


def test_a_change_too_large_for_one_transaction_is_finished_by_whoever_comes_next(
    study, lexicon, tmp_path, monkeypatch
):
    random_lexicon("other", 8)
    (tmp_path / "own.txt").write_text(OVERRIDES)
    study.use_lexicon("other")
    study.use_overrides(tmp_path / "own.txt")
    in_one_go = snapshot(study)
    study.use_overrides(None)
    study.use_lexicon("noise")

    study.use_overrides(tmp_path / "own.txt")
    monkeypatch.setattr(connection, "EDGES_A_TRANSACTION", 150)
    for commits in (3, 8, 14):
        study.use_lexicon("noise")
        assert cypher(study, "MATCH (s:VersehueStudy) RETURN s.changing") == [(None,)]
        with stopping_after(commits), pytest.raises(KeyboardInterrupt):
            study.use_lexicon("other")
        assert cypher(study, "MATCH (s:VersehueStudy) RETURN s.changing") == [(True,)]
        study.works()
        assert snapshot(study) == in_one_go


def test_an_upgraded_lexicon_changes_nothing_until_it_is_chosen(study, monkeypatch, tmp_path):
    study.add_books(BOOKS[:1])
    before, version = study.weights(), study.settings()["lexicon_version"]
    newer = random_lexicon("newer", 3)
    newer.path.rename(tmp_path / "default.lexicon")
    monkeypatch.setattr(catalog, "SHIPPED_FOLDER", tmp_path)
    study.add_books(BOOKS[1:])
    assert study.settings()["lexicon_version"] == version
    assert study.weights().loc[before.index].equals(before)
    assert open_vocabulary().lexicon.version == version
    study.use_lexicon("default")
    assert study.settings()["lexicon_version"] == open_vocabulary().lexicon.version == newer.version


def test_a_threshold_that_leaves_no_edges_is_an_error(study, lexicon):
    for ask in (lambda lens: study.rank(lens=lens), lambda lens: study.poems("red", lens=lens)):
        with pytest.raises(VersehueError, match="threshold 50"):
            ask(Lens(threshold=50))
