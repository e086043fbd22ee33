"""From cached pictures to z-scores, gate included, beside the plain way. Also the gate's error rates."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytesseract
import skimage.data
from PIL import Image, ImageDraw, ImageFont
from scipy.stats import yeojohnson
from skimage.color import lab2lch, rgb2lab

from benchmarks.harness import SHARED, timed
from versehue.app.harvest import harvest
from versehue.color.catalog import SHIPPED
from versehue.color.palette import palette_from_dict, palette_to_dict
from versehue.color.paper import PAPER, WILDTYPE
from versehue.ingest.images.ocr import show_text
from versehue.ingest.images.source import Picture, Search
from versehue.ingest.images.sources import SourceChoice
from versehue.ingest.images.store import open_store

WORDS = ["acorn", "badger", "candle", "daisy", "ember", "fern", "gull", "harp", "ivy"]
LARGE_PHOTOGRAPHS = ("grass", "gravel", "brick", "moon", "coins", "camera", "coffee", "chelsea", "rocket")


def plain_ratios(pictures):
    """The paper's steps, written down directly with scikit-image."""
    small = [np.asarray(picture.convert("RGB").resize((100, 100), Image.LANCZOS)) for picture in pictures]
    lch = np.concatenate([lab2lch(rgb2lab(pixels)).reshape(-1, 3) for pixels in small])
    lch = np.delete(lch, np.flatnonzero(lch[:, 0] == 100)[: 1272 * len(pictures)], axis=0)
    edges = [0, 19.3270, 45.6767, 80.9054, 120.1811, 203.2800, 293.8690, 331.2452, 360]
    early_pink, *hues = np.histogram(np.degrees(lch[:, 2]), edges)[0]
    hues[-1] += early_pink
    return np.array([*hues, *np.histogram(lch[:, 0], [-1, 41.6539, 82.8975, 101])[0]]) / len(lch)


def plain_z_scores(paths):
    pictures = [Image.open(path) for path in paths]
    texts = [pytesseract.image_to_string(picture.convert("L")) for picture in pictures[:10]]
    assert sum(any(len(word) > 2 and word.isalpha() for word in text.split()) for text in texts) <= 3
    table = zip(plain_ratios(pictures), WILDTYPE.lambdas, WILDTYPE.mean, WILDTYPE.std, strict=True)
    return [(yeojohnson([ratio], power)[0] - mean) / std for ratio, power, mean, std in table]


def photographs():
    """278 thumbnails, and some larger photographs with strong textures. None has legible text."""
    things = [Image.open(path).convert("RGB") for path in sorted((SHARED / "images" / "things").glob("*.webp"))]
    return things + [Image.fromarray(getattr(skimage.data, name)()).convert("RGB") for name in LARGE_PHOTOGRAPHS]


def pages(width):
    scans = [Image.open(path).convert("RGB") for path in sorted((SHARED / "corpora/formats/keats-pages").iterdir())]
    return [scan.resize((width, width * scan.height // scan.width), Image.LANCZOS) for scan in scans]


def word_cards():
    """One word on a plain ground, which is what searches find for abstract words."""
    inks = [("black", "white"), ("white", "navy"), ("darkred", "wheat")]
    for word in ("Although", "MEANING", "virtue", "Therefore", "HOPE"):
        for size, (ink, ground) in zip((28, 48, 72), inks, strict=True):
            card = Image.new("RGB", (500, 300), ground)
            ImageDraw.Draw(card).text((250, 150), word, ink, ImageFont.load_default(size), anchor="mm")
            yield card


def run(report):
    files = sorted((SHARED / "images" / "things").glob("*.webp"))
    with tempfile.TemporaryDirectory() as scratch:
        # Enlarged to the width that Commons serves.
        wide = [Path(scratch, f"{file.stem}.jpg") for file in files[:270]]
        for file, path in zip(files, wide, strict=False):
            Image.open(file).resize((500, 375), Image.LANCZOS).save(path)
        for pool, width, count in ((files, 100, 1), (files, 100, 9), (wide, 500, 9)):
            paths = {word: pool[30 * place : 30 * place + 30] for place, word in enumerate(WORDS[:count])}
            _compare(report, paths, f"{count} × 30 new pictures, {width} pixels wide")


def _compare(report, paths, data):
    with patch.dict(os.environ, OMP_THREAD_LIMIT="1"):
        plain_seconds, expected = timed(lambda: [plain_z_scores(files) for files in paths.values()])
    seconds, z = min(_from_cache(paths) for _ in range(2))
    np.testing.assert_allclose(z, expected, atol=1e-9)
    baseline = "A Tesseract process a picture, scikit-image"
    report.add("Cached pictures to z-scores", data, seconds, baseline, plain_seconds)


def _from_cache(paths):
    """The pictures are in the cache, but none has been read or measured."""
    fresh = {"paper": palette_from_dict(palette_to_dict(PAPER))}
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, VERSEHUE_HOME=home), patch.dict(SHIPPED, fresh):
        with open_store() as store:
            for word, files in paths.items():
                pictures = tuple(Picture(store.add(file.read_bytes(), file.name)) for file in files)
                store.save_searches("commons", {word: Search(30, pictures)})
        source = SourceChoice("commons")
        seconds, done = timed(lambda: harvest(paths, "timed", source, "paper", reference_wildtype=True))
        return seconds, [done.lexicon.get(word).z for word in paths]


if __name__ == "__main__":
    samples = {"photographs": photographs(), "word cards": list(word_cards())}
    samples |= {f"pages {width} wide": pages(width) for width in (800, 500, 250, 150)}
    for name, pictures in samples.items():
        print(f"{name}: text in {sum(show_text(pictures))} of {len(pictures)}")
