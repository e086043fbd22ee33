"""Amount, tone, lines, epithets and whether a finding holds, on a real graph. The verse is model-written."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.samples import NOUNS, book, cypher, lexicon_of, random_book, random_lexicon
from versehue import VersehueError
from versehue.graph import readings
from versehue.ingest import word_colors
from versehue.scope import Lens, Selection
from versehue.state import State

SCORES = {color: {color: 4} for color in ("black", "white", "red", "blue", "green")}
SCORES |= {"night": {"black": 2}, "snow": {"white": 3, "blue": 1.5}, "sea": {"blue": 2}, "blood": {"red": 3}}
NIGHT = """PART I

The black night lay on the snow, and on the road, and on the boats, and
    on the green sea.
A black man came.

PART II

RED

His sail was white,
And the black night went."""
COAST = book("Coast", "Ann Ash", {"Night": NIGHT, "Bare": "The road goes on."}, year=1911)
HARBOR = book("Harbor", "Bea Brook", {"Quay": "The blue sea, the blue sea.\nA white sail."}, year=1925)


@pytest.fixture
def coast(study):
    lexicon_of("few", SCORES)
    study.use_lexicon("few")
    study.add_books([COAST, HARBOR])
    return study


@pytest.fixture
def noisy(study):
    random_lexicon("noise", 7)
    study.use_lexicon("noise")
    study.add_books([random_book(f"Book {n}", f"Poet {'AB'[n % 2]}", n, 10) for n in range(4)])
    return study


def test_every_amount_leads_to_as_many_lines_and_the_colors_sum_to_all(noisy):
    for lens in (Lens(), Lens(0), Lens(2, evidence="observed"), Lens(words="explicit")):
        found, lines = noisy.amount(lens=lens).set_index(["author", "color"]), noisy.lines(lens=lens)
        colors = found.drop("all", level="color")
        assert colors["count"][colors["count"] > 0].to_dict() == lines.groupby(["author", "color"]).size().to_dict()
        assert colors["rate"].groupby("author").sum().to_numpy() == pytest.approx(found.xs("all", level=1)["rate"])
        assert found["rate"].to_numpy() == pytest.approx(1000 * found["count"] / found["tokens"])
        assert found["rate"].to_numpy() == pytest.approx(found[["explicit", "seen", "symbolic"]].sum(axis=1))
        assert ((found["low"] <= found["rate"]) & (found["rate"] < found["high"])).all()
    own = noisy.amount(Selection("Poet A")).set_index("color")
    compared = noisy.compare("Poet A", "Poet B", measure="amount").set_index("color")
    assert compared.index[0] == "all" and compared["rate_a"].to_dict() == pytest.approx(own["rate"].to_dict())
    assert compared["difference"].to_numpy() == pytest.approx(compared["rate_a"] - compared["rate_b"])
    in_cypher = noisy.query("amount", {"author": "Poet A"}).set_index("color")["rate"]
    assert in_cypher.to_dict() == pytest.approx(own["rate"][own["rate"] > 0].to_dict())
    exported = noisy.table("work_colors", Selection("Poet A")).groupby("color")["count"].sum()
    assert exported.to_dict() == own["count"].drop("all").to_dict()


def test_a_poem_without_color_counts_for_amount_and_equal_weighting_is_the_mean_poem(coast):
    ash, tokens = Selection("Ash"), coast.works(Selection("Ash")).set_index("title")["tokens"]
    count, rate, poems = coast.amount(ash)[["count", "rate", "poems"]].iloc[0]
    assert poems == 2 and rate == pytest.approx(1000 * count / tokens.sum())
    assert coast.amount(ash, Lens(weighting="equal"))["rate"][0] == pytest.approx(1000 * count / tokens["Night"] / 2)
    years = coast.timeline(measure="amount", step=10).query("color == 'blue'")
    assert list(years["poems"]) == [2, 1] and list(years["count"]) == [1, 4]
    assert list(coast.query("amount-by-year", {"color": "blue"})["rate"]) == pytest.approx(list(years["rate"]))


def test_tone_is_the_mean_shade(coast):
    coast.add_books(
        [
            book(name, "Cy Coal", {name: text})
            for name, text in {"A": "white", "B": "black white", "C": "blood", "D": "sea", "E": "road"}.items()
        ]
    )
    tone = coast.tone(Selection("Coal"), by="collection").pivot(index="collection", columns="quality", values="value")
    assert list(tone["lightness"][:2]) == pytest.approx([100, 53.6], abs=0.1) and tone["saturation"]["A"] < 0.1
    assert tone["warmth"]["C"] > 50 > 0 > tone["warmth"]["D"] and tone.loc["E"].isna().all()


def test_lines_have_numbers_to_cite(coast, cli):
    found = coast.lines(Selection("Ash"))
    cited = found[["word", "line", "part", "part_line"]].astype(object).fillna("").to_numpy().tolist()
    assert cited[:6] == [
        *([word, 1, "PART I", 1] for word in ("black", "night", "snow", "green", "sea")),
        ["black", 2, "PART I", 2],
    ]
    assert cited[6:8] == [["RED", "", "", ""], ["white", 3, "PART II", 1]]
    assert found["text"][4].endswith("and on the boats, and on the green sea.")
    assert all(NIGHT[row.start :].startswith(row.word) for row in found.itertuples())
    assert list(coast.along("Night")["line"].dropna().unique()) == [1, 2, 3, 4]
    assert [number for number in coast.poem("Night").numbers if number] == [1, 1, 2, 3, 4]
    (row,) = cli.json("lines", "--colour", "Black", "--thing", "men")
    assert (row["text"], row["line"], row["lemma"], row["kind"], row["z"]) == (
        "A black man came.",
        2,
        "black",
        "explicit",
        4,
    )


def test_lines_by_word_in_order_and_by_the_page(coast):
    roads = coast.lines(word="Roads")
    assert list(roads["title"]) == ["Night", "Bare"] and roads["color"].isna().all()
    assert list(coast.lines(word="black", sort="right")["thing"]) == ["man", "night", "night"]
    assert list(coast.lines(word="sea", sort="left")["left"].str.split().str[-1]) == ["blue", "blue", "green"]
    assert coast.lines(word="snow", color="blue").empty and coast.lines(word="the").empty
    for sort in ("poem", "word"):
        whole = coast.lines(sort=sort)
        pages = [coast.lines(sort=sort, limit=5, offset=offset) for offset in range(0, 25, 5)]
        assert {page.attrs["total"] for page in pages} == {len(whole)}
        pd.testing.assert_frame_equal(pd.concat([page for page in pages if len(page)], ignore_index=True), whole)
    for ask, cause in (({"color": "whit"}, "'white'"), ({"sort": "up"}, "Unknown order"), ({"limit": 0}, "at least")):
        with pytest.raises(VersehueError, match=cause):
            coast.lines(**ask)


def test_poems_held_as_counts_are_said_to_have_no_lines(coast):
    counts = replace(COAST.poems[0], author="Cy Coal", text="", counts={"snow": 3})
    coast.add_books([replace(book("Counted", "Cy Coal", {}), poems=(counts,))])
    assert "3 occurrence(s) are in 1 poem(s)" in coast.lines(color="white").attrs["notes"][0]
    assert "word counts" in coast.epithets().attrs["notes"][0]


def test_the_most_colored_passages_of_a_long_work(coast, cli):
    lines = ["The road goes by the barn."] * 200
    lines[50:52], lines[120] = ["Blood on the road, red blood,", "And red on the barn."], "A red barn, and blood."
    coast.add_books([book("Epic", "Cy Coal", {"Epic": "\n".join(lines)})])
    found = coast.colored_passages("red", Selection("Coal"), length=10)
    assert found[["line", "last_line", "count"]].to_numpy().tolist() == [[51, 52, 4], [121, 121, 2]]
    assert found["text"][0] == "\n".join(lines[50:52])
    assert "Epic, 51–52" in cli("lines", "--color", "red", "--passages", "--limit", 1).stdout


@pytest.mark.parametrize("length", [2, 7, 10**12])
def test_the_first_passages_are_the_same_however_many_are_asked_for(noisy, length):
    every = noisy.colored_passages("red", length=length, limit=10_000)
    assert len(every) > 12
    for limit in (1, 12):
        pd.testing.assert_frame_equal(noisy.colored_passages("red", length=length, limit=limit), every[:limit])


def test_color_along_a_book_keeps_its_order(coast):
    chapters = {f"Chapter {n}": "snow " * n + "road" for n in range(12, 0, -1)}
    coast.add_books([book("Winter", "Cy Coal", chapters, genre="prose")])
    white = coast.along("Winter").query("color == 'white'")
    assert list(white["title"]) == list(chapters) and list(white["count"]) == list(range(12, 0, -1))
    pd.testing.assert_frame_equal(coast.along(None, Selection("Coal")), coast.along("Winter"))
    assert "Winter, by Cy Coal" in coast.figure("along", Selection(collection="Winter")).get_suptitle()
    with pytest.raises(VersehueError, match="one book"):
        coast.along()


def said(study, **asked):
    return {(row.word, row.thing): row.count for row in study.epithets(**asked).itertuples()}


def test_epithets_tell_a_black_man_from_a_black_night(coast, cli):
    assert said(coast, color="black") == {("black", "night"): 2, ("black", "man"): 1}
    assert said(coast, word="seas") == {("blue", "sea"): 2, ("green", "sea"): 1}
    by_poet = cli.json("epithets", "--word", "sail", "--by", "author")
    assert [(row["author"], row["color"]) for row in by_poet] == [("Ann Ash", "white"), ("Bea Brook", "white")]
    for row in coast.epithets().itertuples():
        assert len(coast.lines(color=row.color, word=row.word, thing=row.thing)) == row.count
    assert list(coast.query("epithets", {"author": "Ash", "color": "black"})["thing"]) == ["night", "man"]
    assert coast.query("thing-colors", {"thing": "sea"})[["color", "count"]].to_numpy().tolist() == [
        ["blue", 2],
        ["green", 1],
    ]


def test_the_ties_in_the_graph_are_never_stale(coast, tmp_path):
    def ties():
        query = "MATCH (:Work {title: 'Quay'})-[e:HAS_EPITHET]->(thing) RETURN e.word, thing.lemma, e.frequency"
        return set(cypher(coast, query))

    first = {("blue", "sea", 2), ("white", "sail", 1)}
    assert ties() == first
    coast.add_books(
        [replace(HARBOR, poems=(replace(HARBOR.poems[0], text="The blue sea, the red sea.\nA white sail."),))]
    )
    assert ties() == {("blue", "sea", 1), ("red", "sea", 1), ("white", "sail", 1)}
    coast.undo()
    coast.remove(Selection("Brook"))
    coast.undo()
    coast.backup(tmp_path / "all.versehue")
    coast.restore(tmp_path / "all.versehue", replace=True)
    assert ties() == first
    coast.correct_word("white", "green")
    assert said(coast, color="green", thing="sail") == {("white", "sail"): 2}
    coast.correct_place("Quay", HARBOR.poems[0].text.index("white"), "none")
    assert ties() == {("blue", "sea", 2)}


def verses(title, author, words, seed, poems=20):
    rng = random.Random(seed)
    texts = (",\n".join(rng.choices([*words, "road", "barn", "hill", "snow"], k=30)) for _ in range(poems))
    return book(title, author, {f"{title} {number}": text for number, text in enumerate(texts)})


def test_two_groups_epithets_are_compared(coast):
    coast.add_books(
        [
            verses("One", "Cy Coal", ["the black man"] * 3 + ["the black night"], 1),
            verses("Two", "Di Dale", ["the black night", "lamp", "lamp", "lamp"], 2),
        ]
    )
    found = coast.compare_epithets("Coal", "Dale", color="black").set_index("thing")
    assert list(found.index) == ["all", "man", "night"] and list(found["verdict"][:2]) == ["more in Cy Coal"] * 2
    assert found["count_a"]["man"] == said(coast, selection=Selection("Coal"))["black", "man"]
    assert "A: Cy Coal" in coast.figure("epithets", compare=("Coal", "Dale")).get_suptitle()


def test_a_difference_that_reverses_or_rests_on_one_word_says_so_and_the_study_is_unchanged(coast, cli):
    coast.add_books(
        [
            verses("One", "Cy Coal", ["sea"] * 4 + ["black", "night"], 1),
            verses("Two", "Di Dale", ["blue", "blood", "lamp", "lamp", "lamp", "lamp"], 2),
        ]
    )
    before = coast.revision()
    holds = coast.compare("Coal", "Dale", measure="amount").set_index("color")["holds"]
    assert holds["blue"].startswith("no: reverses with explicit words only")
    assert holds["red"].startswith("partly: rests on “blood”") and (holds["black"], holds["green"]) == ("yes", "")
    checks = pd.DataFrame(cli.json("compare", "Coal", "Dale", "--measure", "amount", "--checks"))
    blue = checks.query("color == 'blue'").set_index("check")
    for check, lens in {
        "with explicit words only": Lens(words="explicit"),
        "at threshold 2.576": Lens(2.576),
        "with equal weighting": Lens(weighting="equal"),
    }.items():
        again = coast.compare("Coal", "Dale", lens=lens, measure="amount").set_index("color")
        assert blue["difference"][check] == pytest.approx(again["difference"]["blue"])
    assert coast.revision() == before
    coast.use_lexicon("paper")
    again = coast.compare("Coal", "Dale", measure="amount").set_index("color")
    assert blue["difference"]["under lexicon paper"] == pytest.approx(again["difference"]["blue"])


def test_several_poets_are_resampled_as_poets_and_one_who_carries_a_group_is_named(coast):
    books = [verses(f"Book {n}", f"Poet {chr(65 + n)}", ["blood" if n < 7 else "sea"], n, 6) for n in range(14)]
    coast.add_books(
        [
            replace(b, poems=tuple(replace(p, fields={"school": "ab"[n // 7]}) for p in b.poems))
            for n, b in enumerate(books)
        ]
    )
    found = coast.compare("school=a", "school=b").set_index("color")
    assert list(found.loc["red", ["verdict", "unit", "poets_a"]]) == ["more in school=a", "poet", 7]
    assert coast.holds("school=a", "school=b")["check"].str.fullmatch("without Poet .").any()
    few = Selection(["Poet A", "Poet B", "Poet M", "Poet N"])
    assert set(coast.compare("school=a", "school=b", few)["verdict"]) == {"too few poets to tell"}
    assert coast.compare("school=a", "school=b", few, unit="poem")["verdict"][0] == "more in school=a"
    coast.add_books([verses("More", "Poet A", ["blood"], 99, 60)])
    notes = coast.compare(Selection([f"Poet {name}" for name in "ABCDEFG"]), "school=b").attrs["notes"]
    assert "too few poets" in notes[0]
    assert any("One poet carries" in note and "Poet A has 6" in note for note in notes)


def test_a_large_study_is_answered_as_a_small_one_and_its_kept_counts_follow_a_change(noisy, monkeypatch, home):
    def answers():
        with type(noisy).open() as study:
            return [study.compare("Poet A", "rest", measure=measure) for measure in ("share", "amount", "tone")] + [
                study.lines(color="red"),
                study.amount(),
                study.colored_passages("red", limit=3),
            ]

    noisy.add_books([verses("Red", "Poet A", NOUNS[:3], 5, 30)])
    for _ in range(2):
        small = answers()
        with monkeypatch.context() as patch:
            patch.setattr(readings, "MANY_WORKS", 5)
            patch.setattr("versehue.analysis.projection._MANY_EDGES", 5)
            patch.setattr("versehue.analysis.projection._WORKS_A_PRODUCT", 7)
            for expected, first, again in zip(small, answers(), answers(), strict=True):
                pd.testing.assert_frame_equal(first, expected)
                pd.testing.assert_frame_equal(again, expected)
        assert (home / "derived/word-counts.npz").exists()
        noisy.remove(Selection(ids=noisy.works()["id"][0]))


@pytest.mark.parametrize(("lexicon", "reading"), [("default", "context"), ("default", "paper"), ("paper", "context")])
def test_words_looked_up_in_bulk_have_their_entries_colors(lexicon, reading):
    known = word_colors.vocabulary(State(overrides="sea: green\nroad: none\nzzyx: red"), reading, lexicon)
    terms = [*NOUNS, "sea", "road", "zzyx", "qqq", "go", "red", "bear", "bear#animal", "rose#name", "snow"]
    found, entries = word_colors.links_of(known, terms), known.entries(terms)
    for term, z, kind, evidence in zip(terms, found.z, found.kinds, found.evidence, strict=True):
        entry = entries.get(term)
        assert (kind, evidence) == ((entry.kind, entry.evidence) if entry else ("", "")), term
        assert (z == np.clip(entry.counted if entry else 0, 0, None)).all(), term
