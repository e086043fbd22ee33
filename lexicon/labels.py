"""The model-labelled senses that bring a color to mind in verse. Any other sense is faint."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from versehue.lexicon.senses import Kind

COLORED_SENSES = Path(__file__).parent / "data" / "colored-senses.csv"


@dataclass(frozen=True, slots=True)
class Label:
    """`colors` has the best one first. `strength` runs from 1, for some readers, to 3, for any."""

    kind: Kind
    colors: tuple[str, ...]
    strength: int
    shade: str | None


@cache
def colored_senses() -> dict[str, Label]:
    with COLORED_SENSES.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {
        term: Label(Kind(kind), tuple(colors.split()), int(strength), shade or None)
        for term, kind, colors, strength, shade in rows
    }
