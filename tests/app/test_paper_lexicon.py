import zlib

import numpy as np
import pytest
from scipy.stats import yeojohnson

from tests.pictures import fill, mottled
from tests.support import program
from versehue.app.gallery import word_pictures
from versehue.color.paper import PAPER, SYNONYMS
from versehue.ingest.images import library
from versehue.ingest.images.method import method_of
from versehue.ingest.images.paper_lexicon import WORKING_NAME, build_paper_lexicon
from versehue.lexicon.catalog import open_lexicon


def check(lexicon):
    """Its z-scores follow from its ratios and its wildtype, and its derived intervals are in the paper's order."""
    wildtype = method_of(lexicon).baseline.wildtype
    entries = list(lexicon)
    ratios, z = np.array([entry.ratio for entry in entries]), np.array([entry.z for entry in entries])
    for color, (power, mean, std) in enumerate(zip(wildtype.lambdas, wildtype.mean, wildtype.std, strict=True)):
        np.testing.assert_allclose(z[:, color], (yeojohnson(ratios[:, color], power) - mean) / std, atol=6e-4)
    assert len(wildtype.sample) == 100
    rows = lexicon.manifest["derived"]["intervals"]
    assert [row["color"] for row in rows] == list(PAPER.colors)
    for axis in (rows[:7], rows[7:]):
        assert [row["end"] for row in axis[:-1]] == [row["start"] for row in axis[1:]]


def test_the_shipped_lexicon():
    shipped = open_lexicon("paper")
    check(shipped)
    assert shipped.size >= 50_000
    tried = {entry.lemma for entry in shipped} | set(shipped.left_out())
    assert sum(entry.lemma not in tried for entry in open_lexicon("default")) < shipped.size / 50


def test_building_it(tmp_path, monkeypatch):
    """With embeddings that lead each color word to swatches of its color, and other words anywhere."""
    program("tesseract")
    shades = ["#d62828", "#f28c1b", "#f2d024", "#3a9d46", "#2a66c9", "#7e3fa8", "#f28ab8", "#111", "#888", "#eee"]
    for place, shade in enumerate(shades):
        fill(tmp_path / "library" / str(place), [mottled(shade, seed) for seed in range(30)])
    places = {word: place for place, color in enumerate(SYNONYMS) for word in (color, *SYNONYMS[color])}

    def text_vectors(words):
        return np.eye(10)[[places.get(word, zlib.crc32(word.encode()) % 10) for word in words]]

    monkeypatch.setattr(library, "embed_texts", text_vectors)
    monkeypatch.setattr(library, "embed_images", lambda paths, _: np.eye(10)[[int(p.parent.name) for p in paths]])
    built = build_paper_lexicon(["ruby", "azure"], tmp_path / "library", tmp_path / "built.lexicon")
    check(built)
    assert (built.get("ruby").ratio[0], built.get("azure").ratio[4], built.size) == (1, 1, 2)
    assert word_pictures("ruby", WORKING_NAME).entry.z == pytest.approx(built.get("ruby").z, abs=0.01)
