"""Building the tables that the palettes ship with."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd

from versehue.color.basic_terms import SHIPPED_NETWORK, fit_network
from versehue.color.perceptual import PERCEPTUAL
from versehue.color.reference import SHIPPED_WILDTYPE, SHIPPED_WORDS
from versehue.color.regions import SHIPPED_REGIONS, fit_region
from versehue.color.wildtype import fit_wildtype
from versehue.ingest.images.decoding import decode_picture, read_picture
from versehue.ingest.images.files import picture_files
from versehue.lexicon import wordnet
from versehue.terms import BASIC_COLORS

# The training split lacks the five commonest terms. Their rows come from the dev split, a 14th of its size.
_DEV_WEIGHT = 14.0
_OFFENSIVE = re.compile(r"offensive|obscen|vulgar|slur\b|derogatory|disparaging|sexual|genital|erotic|porn")
_VULGAR_NAMES = re.compile(r"shit|piss|poo|puke|vomit|barf|diarrhea|snot|booger")


def build_tables(survey: Path, photographs: Path, out: Path) -> list[Path]:
    """From the folder of the xkcd survey's train.csv.gz and dev.csv.gz, a folder of photographs, and WordNet.

    The photographs are measured with the installed network, so after a change to it, build twice.
    """
    train, dev = (pd.read_csv(survey / f"{split}.csv.gz") for split in ("train", "dev"))
    answers = pd.concat([train.assign(weight=1.0), dev[~dev["name"].isin(train["name"])].assign(weight=_DEV_WEIGHT)])
    tallies = [PERCEPTUAL.tally(decode_picture(read_picture(p), str(p))) for p in picture_files(photographs)]
    tables = {
        SHIPPED_NETWORK.name: _network(answers).encode(),
        SHIPPED_REGIONS.name: _regions(answers).encode(),
        SHIPPED_WILDTYPE.name: json.dumps(fit_wildtype(tallies).to_dict()).encode(),
        SHIPPED_WORDS.name: gzip.compress("\n".join(_content_words()).encode(), mtime=0),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, content in tables.items():
        (out / name).write_bytes(content)
    return [out / name for name in tables]


def _network(answers: pd.DataFrame) -> str:
    basic = answers[answers["name"].isin(BASIC_COLORS)]
    terms = pd.Index(list(BASIC_COLORS)).get_indexer(pd.Index(basic["name"]))
    return fit_network(basic[["r", "g", "b"]].to_numpy(float), terms, basic["weight"].to_numpy()).to_json()


def _regions(answers: pd.DataFrame) -> str:
    groups = answers[~answers["name"].str.contains(_VULGAR_NAMES)].groupby("name")
    regions = {name: fit_region(np.array(rows[["r", "g", "b"]], float)) for name, rows in groups}
    return json.dumps(regions, separators=(",", ":")).replace("},", "},\n")


def _content_words() -> list[str]:
    senses = wordnet.senses()
    return [w for w in wordnet.content_lemmas() if not any(_OFFENSIVE.search(s.gloss) for s in senses[w])]
