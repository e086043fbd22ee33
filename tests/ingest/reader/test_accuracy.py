"""The figures of docs/lexicon.md, on material that neither the reader nor the lexicon was fitted on."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from tests.support import shared
from versehue.app.words import Vocabulary, word_colors
from versehue.lexicon.catalog import open_lexicon
from versehue.settings import DEFAULT_THRESHOLD

VOCABULARY = Vocabulary(open_lexicon("default"))
COLORS = list(VOCABULARY.lexicon.colors)


def tints(texts):
    """For each text, the color of each tinted word by its start."""
    readings = VOCABULARY.reader.read(texts)
    entries = VOCABULARY.entries({term for reading in readings for term in reading.terms})
    colors = {
        t: COLORS[e.counted.index(max(e.counted))] for t, e in entries.items() if max(e.counted) >= DEFAULT_THRESHOLD
    }
    return [{start: colors[term] for start, _, term in reading.spans() if term in colors} for reading in readings]


def json_lines(name):
    with gzip.open(shared(name), "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


@pytest.mark.parametrize(
    ("heading", "least"), [("sense", 0.95), ("stereotype", 1), ("name", 0.95), ("epithet", 0.95), ("spelling", 0.95)]
)
def test_lines_made_to_test_one_thing(heading, least):
    sections = Path(__file__).with_name("lines.txt").read_text(encoding="utf-8").split("\n## ")
    lines = [line for section in sections if section.startswith(heading) for line in section.strip().splitlines()[1:]]
    wrong = []
    for line in lines:
        text, expected = "", {}
        for before, word, color in re.findall(r"([^\[]*)(?:\[(\S+) (\S+)\]|$)", line):
            expected |= {len(text + before): color} if word else {}
            text += before + word
        (found,) = tints([text])
        if {start: found.get(start, "-") for start in expected} != expected:
            wrong.append(line)
    assert 1 - len(wrong) / len(lines) >= least, wrong


def test_names_in_novels_are_not_tinted():
    sentences = json_lines("data/senses/litbank-entities.jsonl.gz")
    held_out = set(sorted({sentence["doc"] for sentence in sentences})[1::2])
    texts, names = [], []
    for sentence in (sentence for sentence in sentences if sentence["doc"] in held_out):
        text, starts = "", []
        for token in sentence["tokens"]:
            text += "" if re.match(r"[.,;:!?]|['’]s$|n['’]t", token) else " "
            starts.append(len(text))
            text += token
        people = (e for e in sentence["entities"] if (e["type"], e["kind"]) == ("PER", "PROP"))
        names.append({start for e in people for start in starts[e["start"] : e["end"]] if text[start].isupper()})
        texts.append(text)
    counted = [
        set(reading.starts.tolist()) & some for reading, some in zip(VOCABULARY.reader.read(texts), names, strict=True)
    ]
    tinted = sum(len(found.keys() & some) for found, some in zip(tints(texts), counted, strict=True))
    assert sum(map(len, counted)) > 1000
    assert tinted / sum(map(len, counted)) <= 0.02


def test_epithets_are_tied_to_their_things():
    """200 ties drawn at random, then model-labelled: each poem's row, and where the two words start in it."""
    labels = pd.read_csv(Path(__file__).with_name("epithets.csv"))
    poems = json_lines("data/corpora/large/poems.jsonl.gz")
    readings = VOCABULARY.reader.read([poems[row]["text"] for row in labels["poem"]])
    ties = [dict(r.starts[r.ties].tolist()).get(color) for r, color in zip(readings, labels["color"], strict=True)]
    right = [tie == thing for tie, thing in zip(ties, labels["thing"], strict=True) if tie is not None]
    assert len(right) >= 190
    assert sum(right) / len(right) >= 0.95


def test_colorless_words_do_not_count_and_strongly_colored_ones_do():
    """Colorless: Lancaster's raters hardly see it (under 2 of 5). Colored: most of CoDa's give it one color."""

    def counted(words):
        found = word_colors(words, VOCABULARY).entries
        return sum(entries[0].kind != "faint" for entries in found.values()) / len(found)

    poems = json_lines("data/corpora/large/poems.jsonl.gz")[::4]
    uses = Counter(
        term for reading in VOCABULARY.reader.read([poem["text"] for poem in poems]) for term in reading.terms
    )
    seen = pd.read_csv(shared("data/senses/lancaster.csv"), index_col="word", keep_default_na=False)["visual"]
    objects = pd.read_csv(shared("data/judgments/coda.csv"), index_col="word")[COLORS].max(axis=1)
    assert counted([word for word in seen.index[seen < 2] if uses[word] >= 10]) <= 0.06
    assert counted([word for word in objects.index[objects >= 0.6] if " " not in word]) >= 0.9
