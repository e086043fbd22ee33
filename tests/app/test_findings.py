"""The sweep, comparisons, communities and the like, on a real graph."""

import random
from dataclasses import replace

import pandas as pd
import pytest

from tests.conftest import wipe
from tests.samples import book, cypher, lexicon_of, random_book, random_lexicon, snapshot
from versehue import VersehueError
from versehue.scope import Lens, Selection

WARM, COOL, PLAIN = ["blood", "wine", "brick", "ember"], ["lake", "river", "ocean", "rain"], ["hill", "barn"]
SCORES = {word: {"red": 3} for word in WARM} | {word: {"blue": 2} for word in COOL} | {"snow": {"white": 3}}


def leaning(title, author, words, seed, poems=12, **common):
    rng = random.Random(seed)
    texts = [" ".join(rng.choices([*words * 3, "snow", *PLAIN], k=20)) for _ in range(poems)]
    return book(title, author, {f"{title} {number}": text for number, text in enumerate(texts)}, **common)


EMBERS = leaning("Embers", "Ann Ash", WARM, 1, year=1911, fields={"form": "ode"})
TIDES = leaning("Tides", "Bea Brook", COOL, 2, year=1925, fields={"form": "song"})


@pytest.fixture
def two_poets(study):
    lexicon_of("few", SCORES)
    study.use_lexicon("few")
    study.add_books([EMBERS, TIDES])
    return study


def test_the_sweep_is_rank_at_every_threshold_with_intervals(study):
    random_lexicon("noise", 7)
    study.use_lexicon("noise")
    study.add_books([random_book("One", "Poet A", 1, 12), random_book("Two", "Poet B", 2, 3)])
    columns = ["author", "threshold", "color", "birank", "share"]
    for lens in (Lens(), Lens(weighting="equal", evidence="observed")):
        swept, ranked = study.sweep(lens=lens), study.rank(lens=lens, thresholds=[0, 1.282, 1.645, 1.96, 2.576])
        pd.testing.assert_frame_equal(
            *(f[columns].sort_values(columns[:3], ignore_index=True) for f in (swept, ranked))
        )
    own = swept[swept["author"] == "Poet A"]
    assert (own["low"] < own["high"]).all() and swept[swept["author"] == "Poet B"]["low"].isna().all()
    pd.testing.assert_frame_equal(study.sweep(Selection("Poet A"), lens), own)
    assert not study.sweep(lens=lens, seed=1).equals(swept.assign(seed=1))


def test_a_difference_is_found_with_its_words_however_the_groups_are_named(two_poets):
    found = two_poets.compare("Ash", "brook").set_index("color")
    weights = [two_poets.weights(Selection(poet)).sum() for poet in ("Ash", "Brook")]
    expected = weights[0] / weights[0].sum() - weights[1] / weights[1].sum()
    assert found["difference"].to_dict() == pytest.approx(expected.to_dict())
    assert list(found["verdict"][["red", "blue", "green"]]) == [
        "more in Ann Ash",
        "more in Bea Brook",
        "no clear difference",
    ]
    assert set(found["words"]["red"].split(", ")) == set(WARM) and found["poems"]["blue"].startswith("Tides")
    assert found.attrs["notes"] == []
    numbers = ["difference", "low", "high", "p", "p_adjusted"]
    for groups in (
        ("Embers", "collection=tides"),
        ("1910s", "1920-1929"),
        ("form=ode", "Form = Song"),
        ("Ash", "rest"),
    ):
        pd.testing.assert_frame_equal(two_poets.compare(*groups).set_index("color")[numbers], found[numbers])
    for lens in (Lens(), Lens(weighting="equal")):
        drivers = two_poets.drivers("Ash", "Brook", lens=lens).query("kind == 'word' and color == 'red'")
        red = two_poets.compare("Ash", "Brook", lens=lens).set_index("color")["difference"]["red"]
        assert drivers["contribution"].sum() == pytest.approx(red)


def test_bad_questions_get_a_line_that_names_the_cause(two_poets):
    for ask, cause in (
        (lambda: two_poets.compare("Ash", "Embers"), "12 poem.s. are in both"),
        (lambda: two_poets.compare("Ash", "Broke"), "Did you mean 'Bea Brook'"),
        (lambda: two_poets.compare("Ash", "1800-1810"), "1800–1810: No poem"),
        (lambda: two_poets.compare("Ash", "meter=free"), "Unknown column 'meter'"),
        (lambda: two_poets.compare("rest", "rest"), "Only one group"),
        (lambda: two_poets.compare("Ash", "Brook", Selection("Ash")), "no poems of its own"),
        (lambda: two_poets.compare("Ash", "Brook", lens=Lens(9)), "threshold 9"),
        (lambda: two_poets.compare("Ash", "Brook", permutations=99), "100 to 1,000,000"),
        (lambda: two_poets.sweep(resamples=1_000_001), "100 to 1,000,000"),
        (lambda: two_poets.sweep(seed=-1), "A seed"),
        (lambda: two_poets.sweep(thresholds=[8, 9]), "threshold 8"),
        (lambda: two_poets.communities(lens=Lens(9)), "threshold 9"),
        (lambda: two_poets.communities(resolution=float("nan")), "A resolution"),
        (lambda: two_poets.topics(count=50), "Ask for 11 or fewer"),
        (lambda: two_poets.timeline(step=0), "A period"),
    ):
        with pytest.raises(VersehueError, match=cause):
            ask()


def test_it_says_when_poems_are_few_or_long_or_in_both_groups(two_poets):
    epic = book("Epic", "Ann Ash", {"The Flood": "ocean " * 300})
    reprint = replace(
        book("Selected", "Ann Ash", {}), poems=EMBERS.poems[:1] + leaning("New", "Ann Ash", WARM, 5, 2).poems
    )
    two_poets.add_books([epic, reprint, leaning("Sparks", "Cy Coal", WARM, 3)])
    carried = two_poets.compare("Ash", "Coal")
    assert carried.set_index("color")["caution"]["blue"] == "rests on a few long poems"
    assert any("The Flood" in note for note in carried.attrs["notes"])
    few = two_poets.compare("Embers", "Selected")
    assert (few["poems_a"][0], few["poems_b"][0]) == (11, 2) and set(few["verdict"]) == {"too few poems to tell"}
    assert "too few poems" in few.attrs["notes"][0] and "printed in both" in few.attrs["notes"][-1]


def test_communities_and_topics_find_the_planted_groups_and_are_in_the_graph(two_poets):
    communities, topics = two_poets.communities(resolution=0.5), two_poets.topics(count=2)
    assert sorted(topics["colors"].str.split(", ").str[0]) == ["blue", "red"]
    with_red = (
        "MATCH (:Color {name: 'red'})-[:IN_COMMUNITY]->(c:Community)<-[:IN_COMMUNITY]-(n) RETURN n.title, n.lemma"
    )
    titles, lemmas = (set(filter(None, names)) for names in zip(*cypher(two_poets, with_red), strict=True))
    assert titles == {poem.title for poem in EMBERS.poems} and lemmas - {"snow"} == set(WARM)
    assert communities["size"].sum() == 24
    assert cypher(two_poets, "MATCH (w:Work)-[:IN_TOPIC]->(:Topic) RETURN count(DISTINCT w)") == [(24,)]
    colors = two_poets.members("topics").query("kind == 'color'").groupby("topic")["weight"].sum()
    assert list(colors) == pytest.approx([1, 1], abs=1e-5)


def test_any_change_deletes_them_and_leaves_what_it_would_have_left(two_poets, tmp_path):
    cypher(two_poets, "CREATE (:Community {name: 'mine'}), (:Topic {name: 'mine'})")
    (tmp_path / "own.txt").write_text("stopwords: snow\n")
    lexicon_of("other", SCORES | {"hill": {"green": 2}})
    for change in (
        lambda: two_poets.add_books([leaning("Sparks", "Cy Coal", WARM, 3)]),
        lambda: two_poets.use_lens(Lens(1.5)),
        lambda: two_poets.use_lexicon("other"),
        lambda: two_poets.use_overrides(tmp_path / "own.txt"),
        lambda: two_poets.remove(Selection("Brook")),
    ):
        two_poets.communities(), two_poets.topics()
        change()
        assert cypher(two_poets, "MATCH (n:Community|Topic) RETURN n.name") == [("mine",)] * 2
        assert two_poets.members("communities").empty and two_poets.members("topics").empty
    assert {lemma for (lemma,) in cypher(two_poets, "MATCH (w:Word) RETURN w.lemma")} == {*WARM, *PLAIN}


def test_seeded_results_owe_nothing_to_the_order_of_loading(study, server):
    books, results = [random_book(f"Book {n}", f"Poet {'AB'[n % 2]}", n, 10) for n in range(4)], []
    random_lexicon("noise", 7)
    for order in (books, books[::-1]):
        wipe(server)
        study.use_lexicon("noise")
        for each in order:
            study.add_books([each])
        frames = study.compare("Poet A", "Poet B"), study.sweep(), study.communities(), study.topics()
        results.append(([frame.to_csv() for frame in frames], snapshot(study)))
    assert results[0] == results[1]


def test_similar_poems_the_years_and_the_lines(two_poets, cli):
    poems = {"Model": "blood blood\n\nhill\nlake snow", "Twin": "wine brick river snow barn", "Bare": "hill"}
    two_poets.add_books([book("More", "Cy Coal", poems)])
    nearest = two_poets.similar("Model", limit=3)
    assert (nearest["title"][0], nearest["similarity"][0], nearest["colors"][0]) == ("Twin", 1, "red, white, blue")
    everyone = Selection(two_poets.authors())
    pd.testing.assert_frame_equal(two_poets.similar("Embers 1", everyone), two_poets.similar("Embers 1"))
    assert set(two_poets.similar("Model", Selection("Brook"))["author"]) == {"Bea Brook"}
    with pytest.raises(VersehueError, match="has a color"):
        two_poets.similar("Bare")
    lines = two_poets.along("Model")[["line", "color", "weight", "words"]].fillna("").to_numpy().tolist()
    assert lines == [[1, "red", 6, "blood, blood"], [2, "", 0, ""], [3, "white", 3, "snow"], [3, "blue", 2, "lake"]]
    years = two_poets.timeline(step=10)
    leading = years.sort_values("share").groupby("start").last()
    assert leading["color"].to_dict() == {1910: "red", 1920: "blue"} and (leading["low"] < leading["share"]).all()
    assert years.attrs["notes"] == ["2 poem(s) have no year, and play no part."]


def test_the_commands(two_poets, cli):
    assert {"color", "difference", "low", "high", "p", "p_adjusted"} <= cli.json("compare", "Ash", "Brook")[0].keys()
    assert cli.json("sweep", "--author", "Ash")[0]["color"] == "red"
    assert "topic" in cli("communities").stdout and len(two_poets.members("topics"))
    assert cli.json("similar", "Embers 1", "--limit", "1")[0]["author"] == "Ann Ash"
    assert cli.json("timeline")[0]["start"] == 1911
    assert cli.json("along", "Tides 0")[0]["color"] == "blue"
