"""Tidy tables as CSV files, or as the sheets of one workbook."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from versehue.files import replacing
from versehue.progress import track
from versehue.sheets import write_csv

MOST_SHEET_ROWS = 1_048_575  # Excel's limit, less the heading
_ROWS_A_BLOCK = 50_000


def write_table(table: pd.DataFrame, path: Path) -> None:
    columns = list(table.columns)
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as out:
        write_csv((dict(zip(columns, row, strict=True)) for row in _rows(table, path.name)), columns, out)


def write_workbook(tables: Mapping[str, pd.DataFrame], path: Path) -> None:
    import xlsxwriter

    # Text is written as text, whatever it looks like.
    options = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with replacing(path) as scratch, scratch.open("wb") as out, xlsxwriter.Workbook(out, options) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, table in tables.items():
            sheet = workbook.add_worksheet(name)
            # Even with the option off, write() takes "{=...}" for an array formula.
            sheet.add_write_handler(str, lambda sheet, row, column, *cell: sheet.write_string(row, column, *cell))
            sheet.freeze_panes(1, 0)
            for place, heading in enumerate(table.columns):
                sheet.set_column(place, place, 13 if pd.api.types.is_numeric_dtype(table[heading]) else 26)
            sheet.write_row(0, 0, list(table.columns), bold)
            for number, row in enumerate(_rows(table, name), 1):
                sheet.write_row(number, 0, row)


def _rows(table: pd.DataFrame, name: str) -> Iterator[list[Any]]:
    """Rows of plain values, with None for a missing one."""
    starts = range(0, len(table), _ROWS_A_BLOCK)
    for start in track(starts, f"Writing {name}", len(starts)):
        block = table.iloc[start : start + _ROWS_A_BLOCK]
        yield from block.astype(object).where(block.notna(), None).to_numpy().tolist()
