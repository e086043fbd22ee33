import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.support import shared
from versehue.errors import VersehueError
from versehue.ingest.lexicons.tables import evaluate_lexicon
from versehue.lexicon.evaluate import Judgments, evaluate, read_judgments

Z = {"rose": {"red": 2, "blue": -1}, "sea": {"red": 0, "blue": 2}, "sky": {"red": 1, "blue": 0.5}}


@pytest.fixture
def judged(tmp_path):
    def read(text, **options):
        (tmp_path / "people.csv").write_text(text, encoding="utf-8")
        return read_judgments(tmp_path / "people.csv", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "word,color\nrose,red\nsea,blue\nsky,blue\nsky,red\nsky,blue\nember,red\nred,red\nsea foam,blue\nif,none",
        "Word;Colour;Votes\nRose;Red;3\nsea;blue;2\nsky;red;1\nsky;blue;2\nember;red;1",
        "concept,red,blue\nrose,.9,.1\nsea,,1\nsky,.3,.7\nember,1,0",
    ],
)
def test_named_colors(judged, text):
    top1, auc = evaluate(judged(text), Z)
    assert (top1.value, top1.words, top1.known) == (0.5, 4, 3)
    assert auc.value == pytest.approx((2.5 / 4 + 1) / 2)


@pytest.mark.parametrize(
    "text",
    [
        "word,#D00000,#0030e0,#00a000\nrose,9,0,3\nember,9,1,1",
        "word,hex,rating\nrose,#d00000,8\nrose,#d00000,10\nrose,#0030e0,0\nrose,#00a000,3\nember,#d00000,9",
    ],
)
def test_ratings_of_swatches(judged, text):
    (r,) = evaluate(judged(text), Z)
    assert (r.metric, r.words, r.known) == ("r", 2, 1)
    assert r.value == pytest.approx(0.5, abs=0.01)


def test_auc_and_intervals_on_random_data():
    random = np.random.default_rng(1)
    colors, words = ["red", "blue", "green"], [f"w{number}" for number in range(400)]
    votes = np.eye(3)[random.integers(3, size=400)]
    z = (votes + random.normal(size=(400, 3))).round(1)
    arguments = Judgments(words, colors, votes), {w: dict(zip(colors, z[i], strict=True)) for i, w in enumerate(words)}
    top1, auc = evaluate(*arguments)
    assert auc.value == pytest.approx(np.median([roc_auc_score(votes[:, at], z[:, at]) for at in range(3)]))
    assert auc.low < auc.value < auc.high
    assert top1.high - top1.low == pytest.approx(2 * 1.96 * np.sqrt(top1.value * (1 - top1.value) / 400), rel=0.1)
    assert evaluate(*arguments) == [top1, auc] != evaluate(*arguments, seed=1)


@pytest.mark.parametrize(
    ("text", "where", "cause"),
    [
        ("word,0,1\nrose,1,2", {}, "--swatches"),
        ("word,color\n", {}, "no judgments"),
        ("word,color\nrose,red\nsea,#0000ff", {}, "mixes"),
        ("word,color\n,red", {}, "word is missing"),
        ("word,color,half\nrose,red,dev", {"halve": "dev"}, "Did you mean 'half'"),
        ("word,color,half\nrose,red,dev", {"half": "test"}, "--where"),
    ],
)
def test_unusable_judgments(judged, text, where, cause):
    with pytest.raises(VersehueError, match=cause):
        judged(text, where=where)


def test_it_agrees_with_the_reference_scorer(cli, tmp_path):
    def scorer(argument):
        command = [sys.executable, shared("tools/score_lexicon.py"), argument]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    folder = shared("data/judgments")
    words = [
        line.split(",")[0] for name in ("coda", "uw71") for line in (folder / f"{name}.csv").read_text().splitlines()
    ]
    (tmp_path / "z.csv").write_text(cli("word", *words, "--format", "csv").stdout, encoding="utf-8")
    expected = json.loads(scorer(tmp_path / "z.csv"))
    for half, where in (("all", {}), ("test", {"half": "test"})):
        top1, auc = evaluate_lexicon(folder / "coda.csv", where=where)
        (r,) = evaluate_lexicon(folder / "uw71.csv", swatches=folder / "uw71-swatches.csv", where=where)
        assert [top1.value, auc.value, r.value] == pytest.approx(list(expected[half].values()), abs=0.0006)
    rows = cli.json("lexicon", "evaluate", folder / "coda.csv", "--where", "half=test")
    assert [row["value"] for row in rows] == [top1.value, auc.value]
