"""Reading lists of colors, with names (to train on) or without (to be named)."""

import gzip
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from versehue.color.spaces import Floats
from versehue.errors import VersehueError
from versehue.files import read_text
from versehue.names.notation import Rgb, parse_color
from versehue.names.prefixes import Indexes
from versehue.names.text import spelling, words_of
from versehue.tables import read_table, read_tables

LONGEST_NAME = 100
_COLOR_COLUMNS = (["hex"], ["r", "g", "b"], ["red", "green", "blue"], ["color"], ["colour"], ["rgb"])


@dataclass(frozen=True)
class NameList:
    """Row by row: a color, the index of its name among the distinct, sorted `names`, and a weight."""

    names: list[str]
    answers: Indexes
    rgb: Floats
    weights: Floats

    @classmethod
    def of(cls, names: Sequence[str], rgb: Floats, weights: Floats) -> "NameList":
        number = {name: place for place, name in enumerate(sorted(set(names)))}
        return cls(list(number), np.array([number[name] for name in names], np.intp), rgb, weights)

    def row_names(self) -> list[str]:
        return [self.names[answer] for answer in self.answers.tolist()]

    def only(self, names: Sequence[bool]) -> "NameList":
        """The rows of the names that are marked."""
        rows = np.array(names)[self.answers]
        return NameList.of([self.names[n] for n in self.answers[rows]], self.rgb[rows], self.weights[rows])


def joined(lists: Sequence[NameList], weights: Sequence[float] | None = None) -> NameList:
    return NameList.of(
        [name for part in lists for name in part.row_names()],
        np.vstack([part.rgb for part in lists]),
        np.hstack([part.weights * w for part, w in zip(lists, weights or [1] * len(lists), strict=True)]),
    )


def read_names(path: Path) -> NameList:
    """A table with the columns name and hex (or r, g and b), and perhaps weight; it may be gzipped."""
    rows = _rows(path, ["name"])
    if rows is None:
        raise VersehueError(f"{path} has no header with name and hex (or name, r, g, b). Add that line.")
    names, colors, weights = [], [], []
    spellings: dict[str, str] = {}
    for number, row, color in rows:
        try:
            if row["name"] not in spellings:
                spellings[row["name"]] = _name(row["name"])
            names.append(spellings[row["name"]])
            colors.append(_color(color))
            weights.append(_weight(row.get("weight") or "1"))
        except VersehueError as error:
            raise VersehueError(f"{path}, line {number}: {error}") from None
    if not names:
        raise VersehueError(f"{path} has no names. Put a name and its color on each line under the header.")
    return NameList.of(names, np.array(colors, np.float64), np.array(weights))


def read_colors(path: Path) -> list[Rgb]:
    """One color a line, or a table with a hex column (or r, g and b)."""
    rows = _rows(path, []) or (
        (n, {}, [text]) for n, line in enumerate(read_text(path).split("\n"), 1) if (text := line.strip(' \t",;'))
    )
    colors = []
    for number, _, color in rows:
        try:
            colors.append(_color(color))
        except VersehueError as error:
            raise VersehueError(f"{path}, line {number}: {error}") from None
    if not colors:
        raise VersehueError(f"{path} has no colors. Put one on each line, like #c8a2c8.")
    return colors


def _rows(path: Path, needed: list[str]) -> Iterator[tuple[int, dict[str, str], list[str]]] | None:
    """If the table has a color and the `needed` columns: each row's number, its cells, and those of its color."""
    expected = {*needed, *(key for keys in _COLOR_COLUMNS for key in keys)}
    try:
        packed = path.suffix.lower() == ".gz" and io.BytesIO(gzip.decompress(path.read_bytes()))
    except (gzip.BadGzipFile, EOFError) as error:
        raise VersehueError(f"{path} is not a whole gzip file. Compress it again.") from error
    table = read_tables(packed, str(path), expected)[0] if packed else read_table(path, expected)
    keys = table.keys
    rows = ((number, dict(zip(keys, cells, strict=True))) for number, cells in table.rows)
    color = next((columns for columns in _COLOR_COLUMNS if {*needed, *columns} <= set(keys)), None)
    return ((number, row, [row[column] for column in color]) for number, row in rows) if color else None


def _color(cells: list[str]) -> Rgb:
    if len(cells) == 1:
        return parse_color(cells[0])
    try:
        red, green, blue = bytes(int(cell.removesuffix(".0")) for cell in cells)
    except ValueError:
        raise VersehueError(f"{', '.join(cells)[:60]!r} is not a color. Give whole numbers from 0 to 255.") from None
    return red, green, blue


def _name(text: str) -> str:
    if not words_of(text) or len(text) > LONGEST_NAME:
        raise VersehueError(f"{text[:60]!r} is not a name. Give words, {LONGEST_NAME} characters at the most.")
    return spelling(text)


def _weight(text: str) -> float:
    with suppress(ValueError):
        if 0 < (weight := float(text.replace(",", "."))) < math.inf:
            return weight
    raise VersehueError(f"{text[:60]!r} is not a weight. Give a number above 0.")
