"""Rows of CSV, TSV and XLSX files as people save them: any separator, empty rows, a title on top."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO

from versehue.errors import VersehueError
from versehue.files import decode

HEADER_WITHIN_ROWS = 50
MAX_CELL_CHARACTERS = 50_000_000
MAX_WORKBOOK_BYTES = 200_000_000
MAX_SHEET_CELLS = 20_000_000
_SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Table:
    """`rows` gives, once, each row that holds something: its number, and a cell for each column."""

    name: str
    columns: tuple[str, ...]
    rows: Iterator[Row]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(column_key, self.columns))


@lru_cache(maxsize=1024)
def column_key(heading: str) -> str:
    """A heading in lower snake case: "Published in (city)" gives "published_in_city"."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", heading)
    return "_".join(re.findall(r"[^\W_]+", parted.casefold()))


def read_table(path: Path, expected: Collection[str] = ()) -> Table:
    """The table in a file; of a workbook, the sheet with the most of the `expected` column keys."""
    if not path.is_file():
        raise VersehueError(f"There is no file {path}. Check the path.")
    tables = read_tables(io.BytesIO(path.read_bytes()), str(path), expected)
    return max(tables, key=lambda table: len(set(table.keys).intersection(expected)))


def read_tables(stream: IO[bytes], name: str, expected: Collection[str] = ()) -> list[Table]:
    """A table for each sheet. Its header is the first row with the most of the `expected` column keys."""
    signature = stream.read(4)
    stream.seek(0)
    if signature == b"\xd0\xcf\x11\xe0":
        raise VersehueError(f"{name} is encrypted or in Excel's old format. Save it as plain XLSX or CSV.")
    if signature == b"PK\x03\x04" or name.casefold().endswith(".xlsx"):
        found = [_table(title, rows, rows, expected) for title, rows in _sheets(stream, name)]
    else:
        found = [_delimited(text_stream(stream, name), name, expected)]
    if not (tables := [table for table in found if table]):
        raise VersehueError(f"{name} is empty. Check that it is the file you meant.")
    return tables


def text_stream(stream: IO[bytes], name: str) -> IO[str]:
    """The text of a seekable stream. UTF-8, which large files are in, is never held in memory whole."""
    blocks = iter(lambda: stream.read(1 << 18), b"")
    try:
        is_utf8 = not any("\0" in text for text in codecs.iterdecode(blocks, "utf-8"))
    except UnicodeDecodeError:
        is_utf8 = False
    stream.seek(0)
    return io.TextIOWrapper(stream, "utf-8-sig") if is_utf8 else io.StringIO(decode(stream.read(), name))


def _delimited(text: IO[str], name: str, expected: Collection[str]) -> Table | None:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    top = text.read(1 << 16).split("\n", 4 * HEADER_WITHIN_ROWS)[: 4 * HEADER_WITHIN_ROWS]
    text.seek(0)
    tops = {
        separator: list(islice(csv.reader(top, delimiter=separator, skipinitialspace=True), HEADER_WITHIN_ROWS))
        for separator in _SEPARATORS
    }
    separator = max(tops, key=lambda separator: _header(tops[separator], expected)[0])
    return _table(name, tops[separator], _parse(text, separator, name), expected)


def _parse(text: IO[str], separator: str, name: str) -> Iterator[list[str]]:
    quote = None if separator == "\t" and _is_unquoted(text) else '"'
    text.seek(0)
    done = 0
    try:
        for cells in csv.reader(text, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True):
            done += 1
            yield cells
    except csv.Error as error:
        raise VersehueError(
            f"{name}, row {done + 1}: a quotation mark is unmatched, or the file is cut short. "
            "Mend the row, or save the table again from a spreadsheet."
        ) from error


def _is_unquoted(text: IO[str]) -> bool:
    """Whether quotation marks are mere text here, as in TSV from scripts: it cannot be read any other way."""
    try:
        deque(csv.reader(text, delimiter="\t", skipinitialspace=True, strict=True), 0)
    except csv.Error as error:
        text.seek(0)
        return "expected after" in str(error) and len({line.count("\t") for line in text if line.strip()}) == 1
    return False


def _header(rows: list[list[str]], expected: Collection[str]) -> tuple[tuple[int, int], int]:
    """How well the likeliest header fits, and its index."""
    keys = [{column_key(cell[:200]) for cell in cells} - {""} for cells in rows[:HEADER_WITHIN_ROWS]]
    fits = [(len(row.intersection(expected)), len(row)) for row in keys] or [(0, 0)]
    if max(fits)[0] == 0:
        # Nothing is recognized: a title fills one cell, a header most of them.
        widest = max(fits)[1]
        index = next(index for index, (_, width) in enumerate(fits) if width > widest / 2 or not widest)
        return fits[index], index
    return max(fits), fits.index(max(fits))


def _table(name: str, top: list[list[str]], rows: Iterable[list[str]], expected: Collection[str]) -> Table | None:
    (_, width), index = _header(top, expected)
    if not width:
        return None
    columns = [" ".join(cell.split()) for cell in top[index]]
    return Table(name, tuple(columns), _body(islice(enumerate(rows, 1), index + 1, None), columns, name))


def _body(rows: Iterable[Row], columns: list[str], name: str) -> Iterator[Row]:
    width = len(columns)
    for number, raw in rows:
        cells = [trim(cell) for cell in raw]
        if any(cells[width:]):
            raise VersehueError(
                f"{name}, row {number}: it has {len(cells)} cells, and the header has {width}. "
                "Put quotation marks around text that holds the separator."
            )
        cells = cells[:width] + [""] * (width - len(cells))
        if any(cells) and cells != columns:
            yield number, cells


def trim(cell: str) -> str:
    """`cell` without the space around it. Verse keeps the indentation of its first line."""
    cell = cell.rstrip()
    body = cell.lstrip()
    return cell[cell.rfind("\n", 0, len(cell) - len(body)) + 1 :] if "\n" in body else body


def _sheets(stream: IO[bytes], name: str) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_workbook(stream, name)
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        titles = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for title in titles:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=True)
            rows = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            # A cell merged down over several rows, such as a poet's name, belongs to each of them.
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1]:
                    if column < len(row) and any(row):
                        row[column] = rows[top][column]
            label = f"{name}, sheet {title!r}" if len(titles) > 1 else name
            yield label, rows
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise VersehueError(f"{name} is damaged, cut short or no XLSX workbook. Save it again.") from error


def _check_workbook(stream: IO[bytes], name: str) -> None:
    """Calamine sets aside room for the whole rectangle of a sheet, so one far cell could exhaust memory."""
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            limit = MAX_WORKBOOK_BYTES // 1_000_000
            raise VersehueError(f"{name} unpacks to more than {limit} MB, which is the limit. Save it as CSV.")
        for member in archive.infolist():
            if "worksheets/" not in member.filename:
                continue
            filled = re.findall(
                rb"""\sr=["']([A-Z]+)(\d{1,12})["'][^<>/]*>""", archive.open(member).read(member.file_size)
            )
            height = max((int(row) for _, row in filled), default=0)
            width = max(map(_column_number, {letters for letters, _ in filled}), default=0)
            if height * width > MAX_SHEET_CELLS:
                raise VersehueError(
                    f"{name} has a sheet that spans more than {MAX_SHEET_CELLS:,} cells, which is the limit. "
                    "Delete stray cells far from the table."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1][:8]))


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).replace("\r\n", "\n").replace("\r", "\n")
