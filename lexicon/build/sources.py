"""What the lexicon learns from: colors that people named, and model-labelled words."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from versehue.color.basic_terms import term_shares
from versehue.color.spaces import Floats, parse_hex
from versehue.errors import VersehueError
from versehue.files import read_text
from versehue.lexicon.labels import COLORED_SENSES
from versehue.terms import BASIC_COLORS

COLORS = list(BASIC_COLORS)

GUESSES = "colorbot-guesses.csv"
NAME_FILES = {
    GUESSES: ("Colors that people picked on seeing a name (Andrew Ortman)", "MIT"),
    "meodai.csv": ("Color names (David Aerne and contributors)", "MIT"),
    "xkcd.csv": ("The xkcd color survey's names (Randall Munroe)", "CC0"),
    "iscc_nbs.csv": ("ISCC-NBS color names (Kelly and Judd)", "CC0"),
    "ridgway.csv": ("Color Standards and Color Nomenclature (Ridgway)", "CC0"),
    "werner.csv": ("Nomenclature of Colours (Werner and Syme)", "CC0"),
}

WORD_LIST = "dictionary.txt"
WORD_LIST_CREDIT = ("SCOWL (Kevin Atkinson)", "SCOWL's permissive notice")

_LABELS = Path(__file__).parent / "data" / "model-labels.csv"
_RATINGS = _LABELS.with_name("model-ratings.csv")
MODEL_FILES = {
    _LABELS: ("Model-labelled colors of common words (versehue)", "MIT"),
    _RATINGS: ("Model-labelled ratings of words against colors (versehue)", "MIT"),
    COLORED_SENSES: ("Model-labelled senses that bring a color to mind in verse (versehue)", "MIT"),
}

# Five people's guesses say more about a name than one paint maker's choice.
_GUESSED_WEIGHT, _LISTED_WEIGHT = 3.0, 0.7
_FIRST_SECOND_THIRD = (1.0, 0.5, 0.3)


@dataclass(frozen=True)
class Named:
    """Texts, each with a row of shares of the basic colors and a weight."""

    texts: list[str]
    shares: Floats
    weights: Floats


def read_names(folder: Path) -> Named:
    tables = []
    for file in NAME_FILES:
        rows = pd.read_csv(_needed(folder, file), keep_default_na=False, dtype={"name": str})
        rgb = np.array([parse_hex(text) for text in rows["hex"]] if "hex" in rows else rows[["r", "g", "b"]])
        shares = pd.DataFrame(term_shares(rgb), rows["name"].str.lower())
        tables.append(shares.assign(weight=_GUESSED_WEIGHT if file == GUESSES else _LISTED_WEIGHT))
    names = pd.concat(tables).groupby(["name", "weight"]).mean().reset_index()
    return Named(list(names["name"]), names.iloc[:, 2:].to_numpy(), names["weight"].to_numpy())


def read_word_list(folder: Path) -> list[str]:
    """Common words that WordNet lacks are here: prepositions, names, and words newer than it."""
    return [word for word in read_text(_needed(folder, WORD_LIST)).split() if len(word) > 2]


def read_labels() -> Named:
    """Words with up to three model-labelled colors. The weight is how colored the word is, from 0 to 1."""
    rows = pd.read_csv(_LABELS, keep_default_na=False)
    shares = np.zeros((len(rows), len(COLORS)))
    for row, colors in zip(shares, rows["colors"].str.split(), strict=True):
        row[[COLORS.index(color) for color in colors]] = _FIRST_SECOND_THIRD[: len(colors)]
    return Named(list(rows["word"]), shares / shares.sum(1, keepdims=True), rows["strength"].to_numpy() / 3)


def read_ratings() -> pd.DataFrame:
    """Words by colors: a model's rating, from 0 to 9, of how well the two go together."""
    return pd.read_csv(_RATINGS, index_col="word", keep_default_na=False)[COLORS]


def _needed(folder: Path, file: str) -> Path:
    if not (folder / file).is_file():
        raise VersehueError(f"There is no {file} in {folder}. docs/lexicon.md lists what the build needs.")
    return folder / file
