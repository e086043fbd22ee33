"""Building the `paper` lexicon that ships with versehue."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from versehue.ingest.images.derivations import derive_intervals
from versehue.ingest.images.files import Credits
from versehue.ingest.images.harvest import harvest_lemmas
from versehue.ingest.images.method import MethodChoice, method_of
from versehue.ingest.images.sources import SourceChoice
from versehue.lexicon.embeddings import SIGLIP
from versehue.lexicon.table import Lexicon, write_lexicon

# The harvest is also kept under this name, so that `versehue pictures` can show it.
WORKING_NAME = "paper-pictures"


def build_paper_lexicon(lemmas: Iterable[str], library: Path, out: Path) -> Lexicon:
    """The paper's palette and gate on a picture library, rounded to three decimals.

    Beside `harvest`, the manifest has `derived`: the intervals and curves that the same library gives.
    """
    source = SourceChoice("library", library)
    done = harvest_lemmas(list(dict.fromkeys(lemmas)), WORKING_NAME, source, MethodChoice("paper"))
    harvested = done.lexicon
    derived = derive_intervals(source)
    entries = list(harvested.lookup(done.colored).values())
    # The z-scores are those of the rounded ratios, so that a reader can check one by the other.
    ratios = np.round([entry.ratio or () for entry in entries], 3)
    z = method_of(harvested).baseline.wildtype.z_scores(ratios).round(3)
    rounded = [
        replace(entry, z=tuple(scores), ratio=tuple(shares))
        for entry, scores, shares in zip(entries, z.tolist(), ratios.tolist(), strict=True)
    ]
    manifest = {
        "description": "Wang and Park's steps on openly licensed pictures found by SigLIP; not from Google.",
        "command": "versehue lexicon build-paper",
        "models": [SIGLIP],
        "credits": Credits(library).makers(),
        "harvest": harvested.manifest["harvest"],
        "derived": {"intervals": derived.intervals(), **derived.derivation},
    }
    return write_lexicon(out, "paper", harvested.colors, rounded, manifest, done.left_out)
