"""Shipped references: the words that wildtypes are drawn from, and the wildtypes for a lone picture."""

import gzip
import json
from pathlib import Path

from versehue.color import paper
from versehue.color.palette import Baseline, Palette, palette_version
from versehue.color.perceptual import PERCEPTUAL
from versehue.color.wildtype import Wildtype

SHIPPED_WORDS = Path(__file__).parent / "data" / "content-words.txt.gz"
SHIPPED_WILDTYPE = Path(__file__).parent / "data" / "photographs-wildtype.json"


def content_words() -> list[str]:
    """WordNet's content words, less those that it marks as offensive: these are sent to search engines."""
    return gzip.decompress(SHIPPED_WORDS.read_bytes()).decode().split()


def reference_baseline(palette: Palette) -> Baseline | None:
    """Table 4 for the paper's palette, photographs of things for the perceptual one; else None."""
    version = palette_version(palette)
    if version == palette_version(paper.PAPER):
        return Baseline("the paper's Google screenshots (Table 4)", version, paper.GRID_SHARE, paper.WILDTYPE)
    if version == palette_version(PERCEPTUAL):
        wildtype = Wildtype(**json.loads(SHIPPED_WILDTYPE.read_text()))
        return Baseline("photographs of everyday things (THINGSplus)", version, 0.0, wildtype)
    return None
