"""Signatures, and the references that they are set against."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.samples import book, lexicon_of
from tests.support import ROOT
from versehue import VersehueError
from versehue.analysis import reference
from versehue.scope import Lens, Selection

SCORES = {"blood": {"red": 3}, "wine": {"red": 1.5}, "sea": {"blue": 2}, "snow": {"white": 3}}
WORDS = [*SCORES, "road", "barn", "hill", "lamp", "stone", "field"]
NAMES = ["Ann Bell Ash", "Bea Brook", "Cy Coal", "Di Dale", "Ed Elm", "Flo Fern", "Gus Glen", "Hal Heath"]


def poet(name, seed, more=(), title="Poems", **common):
    rng = random.Random(seed)
    texts = (" ".join(rng.choices([*WORDS, *more], k=rng.randint(50, 90))) for _ in range(12))
    return book(title, name, {f"Poem {number}": text for number, text in enumerate(texts)}, **common)


BOOKS = [poet(name, n, ["wine"] * 4 * (n == 0), year=1800 + 10 * n) for n, name in enumerate(NAMES)]


@pytest.fixture
def eight(study):
    lexicon_of("few", SCORES)
    study.use_lexicon("few")
    study.add_books(BOOKS)
    return study


def numbers(signature):
    return signature.set_index("color").sort_index()[["rate", "typical", "ratio", "low", "high", "percentile", "words"]]


def test_a_signature_is_her_rate_over_the_mean_of_the_other_poets(eight, cli):
    found = eight.signature(Selection("Ash"), reference="study")
    rates = eight.amount().pivot(index="author", columns="color", values="rate")
    red = found.iloc[0]
    assert (red["color"], red["percentile"], red["reference_poets"], found["color"].iloc[-1]) == ("red", 100, 7, "all")
    assert (red["rate"], red["typical"]) == pytest.approx((rates["red"].iloc[0], rates["red"][1:].mean()))
    assert 1 < red["low"] < red["ratio"] == pytest.approx(red["rate"] / red["typical"]) and red["words"] == "wine"
    assert found.set_index("color")["rarer_words"]["blue"] == "sea"
    in_cypher = eight.query("signature", {"author": "Ash"}).set_index("color")["ratio"]
    assert in_cypher.to_dict() == pytest.approx(found.set_index("color")["ratio"].drop("all").dropna().to_dict())
    fields = {"author", "color", "rate", "typical", "ratio", "low", "high", "percentile", "words"}
    assert fields <= cli.json("signature")[0].keys() and "percentile" in cli("signature", "--reference", "study").stdout


def test_a_reference_of_her_own_follows_any_lexicon_settings_and_overrides(eight, cli, tmp_path):
    cli("reference", "make", "Mine")
    assert "exists" in cli.error("reference", "make", "mine") and "mine" in set(eight.references()["name"])
    (tmp_path / "own.txt").write_text("stopwords: road\nbarn = snow\nhill: green\n")
    for change in (lambda: None, lambda: eight.use_overrides(tmp_path / "own.txt"), lambda: eight.use_lexicon("paper")):
        change()
        for lens, period in ((Lens(), None), (Lens(2, "equal"), (1800, 1850))):
            saved, live = (
                eight.signature(Selection("Ash"), lens, reference=r, period=period) for r in ("mine", "study")
            )
            pd.testing.assert_frame_equal(numbers(saved), numbers(live))
            assert saved["reference_poets"][0] == (5 if period else 7)
    with pytest.raises(VersehueError, match="1 other poet"):
        eight.signature(Selection("Ash"), reference="mine", period=(1800, 1810))


def test_a_poet_is_never_compared_with_herself_however_she_is_called(eight, tmp_path):
    (tmp_path / "poets.csv").write_text("poet,other names\nAsh,Currer Grey; Anonyma")
    eight.add_metadata(tmp_path / "poets.csv")
    eight.make_reference("mine")
    eight.remove(Selection())
    spellings = ["ASH, ANN BELL, 1780-1850", "A. B. Ash", "Anne Ash", "Ash", "Currer Grey"]
    unsigned = replace(BOOKS[0], author="A Lady", poems=tuple(replace(p, author="A Lady") for p in BOOKS[0].poems))
    eight.add_books([unsigned, *(poet(name, 50 + n) for n, name in enumerate([*spellings, "Zoe Ash"]))])
    others = eight.signature(reference="mine").groupby("author")["reference_poets"].first()
    assert others.pop("Zoe Ash") == 8 and list(others) == [7] * 6


def test_prose_is_not_set_against_verse_without_a_note(eight):
    eight.add_books([poet("Ida Ink", 20, title="A Novel", genre="prose")])
    for ask in (eight.signature, eight.rank):
        assert "12 of these works are prose" in ask(Selection("Ink")).attrs["notes"][0]
        assert not any("prose" in note for note in ask(Selection("Ash")).attrs["notes"])
    assert "prose" in eight.figure("signature", Selection("Ink")).get_supxlabel()


def test_rank_shows_the_mean_share_of_the_shipped_poets(eight, monkeypatch, tmp_path):
    eight.make_reference(str(tmp_path / "english.reference"))
    monkeypatch.setattr(reference, "SHIPPED_FOLDER", tmp_path)
    for options in ({}, {"normalizer": "hits", "thresholds": [2]}):
        ranks = eight.rank(**options).pivot(index="color", columns="author", values=["share", "typical"])
        assert ranks["typical"][NAMES[0]].to_numpy() == pytest.approx(ranks["share"][NAMES[1:]].mean(axis=1))


def test_a_reference_can_be_ingested_and_gives_the_same_file(eight, cli, tmp_path):
    counts, file = sorted(eight.counts().values(), key=str), tmp_path / "a.reference"
    eight.make_reference(str(file))
    first = file.read_bytes()
    eight.make_reference(str(file), overwrite=True)
    assert file.read_bytes() == first
    cli("reference", "export", tmp_path / "books", "--reference", file)
    eight.remove(Selection())
    eight.ingest(tmp_path / "books")
    assert sorted(eight.counts().values(), key=str) == counts and eight.authors() == NAMES


def test_a_damaged_or_newer_reference_is_refused(tmp_path):
    file = tmp_path / "bad.reference"
    for content in (b"", b"no zip", reference.paths()["english"].read_bytes()[:5000]):
        file.write_bytes(content)
        with pytest.raises(VersehueError, match="not a whole reference"):
            reference.open_reference(str(file))
    with file.open("wb") as out:
        np.savez(out, about=np.frombuffer(json.dumps({"format": 2}).encode(), np.uint8))
    with pytest.raises(VersehueError, match="newer versehue"):
        reference.open_reference(str(file))


def test_who_ships_is_who_the_docs_list():
    who = reference.open_reference("english").who()
    assert len(who) >= 150 and who["first_year"].min() >= 1550 and who["last_year"].max() <= 1928
    assert (who["gender"] == "female").sum() >= 50 and (who["african_american"] == "yes").sum() >= 15
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8").partition("## Who is in it")[2]
    rows = re.findall(r"^\| \d{4}.*? \| (.*) \|$", page, re.MULTILINE)
    assert sorted(name for row in rows for name in row.split("; ")) == sorted(who["author"])
