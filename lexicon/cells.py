"""Headings and numbers in users' tables of words and colors."""

import math
import re
import unicodedata

from PIL import ImageColor

from versehue.errors import VersehueError
from versehue.tables import Table
from versehue.terms import BASIC_COLORS, color_name

WORD_KEYS = ("lemma", "word", "words", "term", "concept", "object", "keyword")
COLOR_KEYS = ("color", "colour")
EXPECTED_KEYS = (*WORD_KEYS, *COLOR_KEYS, *BASIC_COLORS, "gray")

HEX = re.compile(r"#[0-9a-f]{6}\b", re.IGNORECASE)
_UNITS = re.compile(r"\b(z|scores?|zscores?|ratios?|shares?|percent)\b|[%()]")
_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null", "-", "–", "—")


def find_column(table: Table, *keys: str) -> int | None:
    """The place of the first of `keys` that the table has."""
    found = next((key for key in keys if key in table.keys), None)
    if found and table.keys.count(found) > 1:
        raise VersehueError(f"{table.name} has two columns named {found!r}. Keep one of them.")
    return table.keys.index(found) if found else None


def word_column(table: Table) -> int:
    """The column of words: by its heading, or else the first."""
    place = find_column(table, *WORD_KEYS)
    if place is None and (table.keys[0] in COLOR_KEYS or named_color(table.columns[0])[1]):
        raise VersehueError(f"{table.name} has no column of words. Head it with: word")
    return place or 0


def named_color(text: str) -> tuple[str, str | None]:
    """Name and hex value in "Gray", "gold_ratio" or "woad #3b5b92". A name that is no known color has no hex."""
    name = color_name(_UNITS.sub(" ", HEX.sub(" ", text).casefold().replace("_", " "))).strip(" -")
    if given := HEX.search(text):
        return name or given[0].lower(), given[0].lower()
    if name in BASIC_COLORS:
        return name, BASIC_COLORS[name]
    css = name.replace(" ", "")
    return name, f"#{bytes(ImageColor.getrgb(css)).hex()}" if css in ImageColor.colormap else None


def color_columns(table: Table) -> dict[str, tuple[int, str]]:
    """Place and hex value of each column that a color heads."""
    columns: dict[str, tuple[int, str]] = {}
    for place, (name, shade) in enumerate(map(named_color, table.columns)):
        if shade and name in columns:
            raise VersehueError(f"{table.name} has two columns for {name}. Keep one of them.")
        if shade:
            columns[name] = place, shade
    return columns


def number(cell: str, table: Table, row: int) -> float | None:
    """A number with either decimal mark; "25%" is 0.25, and an empty cell None."""
    if cell.casefold() in _BLANKS:
        return None
    try:
        value = float(cell.removeprefix("'").removesuffix("%").replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise VersehueError(f"{table.name}, row {row}: {cell[:40]!r} is no number. Correct it, or empty the cell.")
    return value / 100 if cell.endswith("%") else value


def word(cell: str, table: Table, row: int, exact: bool = False) -> str:
    """The word in a cell: unless `exact`, the same however it was typed."""
    if not cell:
        raise VersehueError(f"{table.name}, row {row}: the word is missing. Fill it in, or delete the row.")
    if exact:
        return unmarked(cell)
    plain = " ".join(unicodedata.normalize("NFKC", unmarked(cell)).casefold().split())
    return plain.strip('.,;*_"“”\0') or plain


def unmarked(cell: str) -> str:
    """`cell` without the apostrophe that keeps spreadsheets from running it."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell
