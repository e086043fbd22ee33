"""Printing records as a table, JSON or CSV."""

from __future__ import annotations

import json
import math
import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from versehue.color.ink import ink
from versehue.progress import note, printable
from versehue.sheets import write_csv
from versehue.terms import BASIC_COLORS

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, Any]
_NARROWEST_TEXT = 16
_LEAST_P = 0.0001


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print records.")]


def emit_result(frame: pd.DataFrame, form: Format, *layout: Any, **more: Any) -> None:
    """As `emit_frame`, followed by the frame's notes."""
    emit_frame(frame, form, *layout, **more)
    for remark in frame.attrs.get("notes", ()):
        note(remark)


def emit_frame(
    frame: pd.DataFrame,
    form: Format,
    table_columns: Sequence[str] | None = None,
    decimals: Mapping[str, int] = {},
    flush_right: Sequence[str] = (),
) -> None:
    """In a table, a `share` is headed by what it is a share of, and some columns may have their own `decimals`."""
    if form is Format.TABLE:
        heading = f"{frame['share_of'].iloc[0]}_share" if "share_of" in frame and len(frame) else "share"
        table_columns = [heading if name == "share" else name for name in table_columns or frame.columns]
        frame = frame.rename(columns={"share": heading})
    columns = [str(column) for column in frame.columns]
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = (dict(zip(columns, row, strict=True)) for row in values)
    if form is Format.TABLE:
        _print_table(list(rows), table_columns or columns, decimals, flush_right)
    else:
        emit(rows, columns, form)


def emit(rows: Iterable[Row], columns: Sequence[str], form: Format, table_columns: Sequence[str] | None = None) -> None:
    """Print `columns` of `rows`. A table, which people read, may show fewer: `table_columns`."""
    if form is Format.JSON:
        records = (json.dumps({c: _finite(row.get(c)) for c in columns}, ensure_ascii=False) for row in rows)
        sys.stdout.write("[" + next(records, ""))
        sys.stdout.writelines(f",\n {record}" for record in records)
        print("]")
    elif form is Format.CSV:
        write_csv(rows, columns, sys.stdout)
    else:
        _print_table(list(rows), table_columns or columns)


def shows_color() -> bool:
    return not os.environ.get("NO_COLOR") and (sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR")))


def tint(text: str, hex_color: str) -> str:
    """`text` on a background of that color, in whichever of black and white reads better."""
    paper, letters = (";".join(map(str, bytes.fromhex(shade.lstrip("#")))) for shade in (hex_color, ink(hex_color)))
    return f"\x1b[48;2;{paper};38;2;{letters}m{text}\x1b[0m"


def _finite(value: object) -> object:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _print_table(
    rows: list[Row], columns: Sequence[str], decimals: Mapping[str, int] = {}, flush_right: Sequence[str] = ()
) -> None:
    """rich's own tables take 0.6 ms a row, which is ten seconds for the works of a large study."""
    if not rows:
        return
    lines = [
        list(columns),
        *([_cell(row.get(column), column, decimals.get(column)) for column in columns] for row in rows),
    ]
    widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]
    numeric = [
        column in flush_right or any(type(row.get(column)) in (int, float) for row in rows) for column in columns
    ]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(columns) - 3
        while sum(widths) > room and max(widths) > _NARROWEST_TEXT:
            widths[widths.index(max(widths))] -= 1
    swatch_column = next((columns.index(c) for c in ("color", "hex") if c in columns and shows_color()), None)
    for row, cells in zip([{}, *rows], lines, strict=True):
        padded = [_pad(*layout) for layout in zip(cells, widths, numeric, strict=True)]
        if swatch_column is not None:
            shade = row.get("hex") or BASIC_COLORS.get(cells[swatch_column])
            padded[swatch_column] = f"{_swatch(shade)} {padded[swatch_column]}"
        print("  ".join(padded).rstrip())


def _swatch(shade: object) -> str:
    is_hex = isinstance(shade, str) and len(shade) == 7 and not shade.strip("#0123456789abcdefABCDEF")
    return tint("  ", str(shade)) if is_hex else "  "


def _cell(value: object, column: str, decimals: int | None) -> str:
    if _finite(value) is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and column in ("p", "p_adjusted") and value < _LEAST_P:
        return f"<{_LEAST_P:.4f}"
    if isinstance(value, float) and decimals is not None:
        return f"{value:z.{decimals}f}"
    if isinstance(value, float):
        return f"{value:z.4f}" if 0 < abs(value) < 0.01 else f"{value:.3f}"
    return printable(" ".join(str(value).split()))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _pad(text: str, width: int, right: bool) -> str:
    if _width(text) > width:
        text = "…" + text[1 - width :] if right else text[: width - 1] + "…"
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding
