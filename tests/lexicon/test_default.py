"""What the docs promise of the shipped lexicon."""

import gzip
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from tests.support import shared
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.catalog import open_lexicon
from versehue.terms import BASIC_COLORS

COLORS = list(BASIC_COLORS)


@pytest.fixture(scope="module")
def entries():
    return {entry.lemma: entry for entry in open_lexicon("default")}


def test_size(entries):
    assert len(entries) >= 50_000
    assert open_lexicon("default").path.stat().st_size < 10_000_000


def test_z_is_about_standard_normal(entries):
    z = np.array([entry.z for entry in entries.values()])
    assert z.mean(axis=0) == pytest.approx(0, abs=0.2)
    assert z.std(axis=0) == pytest.approx(1, abs=0.1)
    assert (z >= 1.282).mean(axis=0) == pytest.approx(0.1, abs=0.045)


@pytest.mark.parametrize("color", COLORS)
def test_a_color_term_is_its_own_color_and_no_other(entries, color):
    assert entries[color].explicit
    assert [name for name, z in zip(COLORS, entries[color].z, strict=True) if z >= 1.282] == [color]
    assert max(entries[color].z) > 2.576


def test_words_that_evoke_and_words_that_do_not(entries):
    for word, color in {"blood": "red", "snow": "white", "grass": "green", "envy": "green", "grief": "black"}.items():
        assert (COLORS[np.argmax(entries[word].z)], entries[word].explicit) == (color, False)
    assert max(max(entries[word].z) for word in ("say", "seem", "thing", "make", "come")) < 1.282


def test_coverage_of_the_large_corpus(entries):
    with gzip.open(shared("data/corpora/large/poems.jsonl.gz"), "rt", encoding="utf-8") as poems:
        uses = Counter(Lemmatizer().count("\n".join([json.loads(line)["text"] for line in poems][::5])))
    assert sum(times for lemma, times in uses.items() if lemma in entries) / uses.total() >= 0.99


def test_agreement_with_people(cli, tmp_path):
    def scorer(argument):
        command = [sys.executable, shared("tools/score_lexicon.py"), argument]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    (tmp_path / "words.txt").write_text(scorer("--words"))
    (tmp_path / "z.csv").write_text(cli("word", "--file", tmp_path / "words.txt", "--format", "csv").stdout)
    scores = json.loads(scorer(tmp_path / "z.csv"))["all"]
    assert scores["uw71_r"] >= 0.69
    assert scores["coda_top1"] >= 0.72
    assert scores["coda_auc"] >= 0.96
