"""Writing rows for spreadsheets."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO


def inert(value: object) -> object:
    """Text that a spreadsheet would run as a formula, marked as text with a leading apostrophe."""
    if isinstance(value, str) and value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r")):
        return f"'{value}"
    return value


def write_csv(rows: Iterable[Mapping[str, object]], columns: Sequence[str], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(inert, columns))
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
