import gzip
import hashlib
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import shared
from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.lemmas.homographs import homographs
from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION
from versehue.ingest.reader import context
from versehue.ingest.reader import reader as module
from versehue.ingest.reader.reader import Reader
from versehue.lexicon.labels import colored_senses
from versehue.lexicon.senses import split_term

READER = Reader()
WORDS = "Rose|rose|Mr.|Brown|the|black|sea|is|and|of|as|white|light|bear|May|art|thou|doe|bright|blue|leaves|é|'s"
MARKS = [*"      \n-,.'“\ud800", "--"]
verse = st.lists(st.sampled_from([*WORDS.split("|"), *MARKS]), max_size=30).map("".join) | st.text()


def terms(text):
    return " ".join(term for _, _, term in READER.read([text])[0].spans())


def whole(reading):
    return list(reading.spans()), reading.terms, reading.ties.tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I cannot bear the bear that took our honey", "bear bear#animal take honey"),
        ("Mr. Brown gave Rose a brown coat", "brown#name give rose#name brown coat"),
        ("the black sea, the blue sea", "black sea#overruled blue sea"),
        ("her bright blue eyes", "bright#overruled blue eye"),
        ("a rose as white as the rose", "rose#overruled white rose#overruled"),
        ("rocking and waving, he crowed", "rock#verb wave#verb crow#verb"),
        ("a bag of gold, and hair of gold", "bag gold#metal hair gold"),
        ("bear", "bear#animal"),
        ("moss " + "a" * 201, "moss"),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the black night", ["black night"]),
        ("The night is black", ["black night"]),
        ("Black was the night", ["Black night"]),
        ("the night was cold and black", ["black night"]),
        ("the black and starless night", ["black night"]),
        ("upon the mountains green,", ["green mountains"]),
        ("her eyes of blue", ["blue eyes"]),
        ("a blue-eyed girl, a grey-haired man", ["blue eyed", "grey haired"]),
        ("the dark red wine", ["red wine"]),
        ("a golden summer day", ["golden day"]),
        ("a crimson-colored dress", ["crimson dress"]),
        ("White as snow, she came", []),
        ("It was snow-white", []),
        ("She wore black. Night fell", []),
    ],
)
def test_a_color_word_is_tied_to_what_it_describes(text, expected):
    (reading,) = READER.read([text])
    words = [text[start:end] for start, end, _ in reading.spans()]
    assert [f"{words[color]} {words[thing]}" for color, thing in reading.ties] == expected


@settings(max_examples=120, deadline=None)
@given(st.lists(verse, max_size=4))
def test_a_reading_is_whole_and_does_not_depend_on_its_neighbors(texts):
    for text, reading in zip(texts, READER.read(texts), strict=True):
        assert whole(reading) == whole(Reader().read([text])[0])
        assert reading.counts == Counter(term for _, _, term in reading.spans())
        assert READER.recount(reading.counts) == reading.counts
        edges = np.column_stack([reading.starts, reading.ends]).ravel().tolist()
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
        assert all(colored_senses()[reading.terms[reading.indexes[at]]].kind == "explicit" for at in reading.ties[:, 0])


def test_batches_and_a_full_cache_change_nothing(monkeypatch):
    texts = ["The black sea rose.", "", "Rose smiled at Mr. Grey", "I bear a light load"] * 2
    expected = list(map(whole, READER.read(texts)))
    monkeypatch.setattr(module, "_CHARACTERS_A_BATCH", 150)
    monkeypatch.setattr(module, "_CACHED_CHUNKS", 2)
    reader = Reader()
    assert list(map(whole, reader.read(texts))) == expected
    reader.read(["Moss"])
    assert len(reader._forms) == 1


def test_forms_without_a_line_take_their_commonest_sense():
    counts = {"Bears": 1, "bear": 2, "ashes": 3, "rocking": 4, "rose#name": 5, "the": 6, "#1": 7}
    assert READER.recount(counts) == {"bear": 3, "ash#cinder": 3, "rock#verb": 4, "rose#name": 5}
    assert Reader(Cleaner({"rose": "lily"}, ["bear"])).recount({"rose#name": 1, "bear#animal": 1}) == {"lily#name": 1}


def test_the_tables_agree():
    cleaner = Cleaner()
    listed = {term for terms in homographs().values() for term in terms}
    assert [term for term in {*colored_senses(), *listed} if cleaner.lemma(lemma := split_term(term)[0]) != lemma] == []
    assert [term for term in colored_senses() if "#" in term and term not in listed] == []
    assert [term for term in listed if READER.recount({term: 1}) not in ({term: 1}, {})] == []
    sizes = {form: weights.shape[1] for form, weights in context.classifiers().items()}
    assert sizes == {form: len(terms) for form, terms in homographs().items() if len(terms) > 1}


def test_every_sum_is_exact_in_float32():
    with np.load(context.NETWORK) as arrays:
        assert np.abs(arrays["vectors"]).max() + np.abs(arrays["marks"]).max() <= 255 / 4
        layers = [
            np.vstack([arrays[f"{name}_weights"], arrays[f"{name}_biases"]]) for name in ("first", "second", "tags")
        ]
        assert all(np.log2(arrays[f"{name}_scale"]).is_integer() for name in ("first", "second", "tags"))
    for weights in (*layers, *context.classifiers().values()):
        assert np.array_equal(weights, np.round(weights))
        assert (255 * np.abs(weights[:-1]).sum(axis=0) + np.abs(weights[-1])).max() < 2**24


def test_counts_change_only_with_the_version():
    with gzip.open(shared("data/corpora/large/poems.jsonl.gz"), "rt", encoding="utf-8") as lines:
        readings = READER.read([json.loads(line)["text"] for line in lines][::8])
    counts = [reading.counts for reading in readings]
    assert all(READER.recount(some) == some for some in counts[::10])
    digest = hashlib.sha256(json.dumps(counts).encode()).hexdigest()[:12]
    assert (CLEANING_VERSION, digest) == ("2", "8bc5548f3a5f")


def test_reading_needs_no_heavy_library():
    code = "import sys, versehue.ingest.reader.reader as r; r.Reader().read(['He rose']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "scipy", "sklearn", "pandas", "nltk"} & set(loaded)
