"""Which files an export makes, by the ending of its path."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from versehue.app.export import networks, tables
from versehue.app.export.contents import TABLES, Contents
from versehue.errors import VersehueError
from versehue.graph.connection import Transaction
from versehue.ingest.backup.archive import SUFFIX as SUFFIX
from versehue.progress import note
from versehue.scope import Lens, Selection

_NETWORKS = (".graphml", ".gexf")


def check_targets(
    path: Path, selection: Selection, lens: Lens, table: str | None, with_words: bool, overwrite: bool
) -> dict[str, Path]:
    """The file for each table."""
    ending = "" if path.is_dir() else path.suffix.lower()
    if ending not in ("", ".csv", ".xlsx", *_NETWORKS, SUFFIX):
        raise VersehueError(
            f"Cannot export to {path.name!r}. Name a folder, or a .csv, .xlsx, .graphml, .gexf or {SUFFIX} file."
        )
    if ending == SUFFIX and (selection or lens.chosen() or table):
        raise VersehueError(f"A {SUFFIX} file holds the whole study as it is. Leave out the filters and settings.")
    if (table and ending in _NETWORKS) or (with_words and ending not in _NETWORKS):
        raise VersehueError("--table is for CSV and XLSX, and --with-words for GraphML and GEXF. Leave it out.")
    names = [table] if table else ["work_colors"] if ending == ".csv" else TABLES
    targets = {name: path if ending else path / f"{name}.csv" for name in names}
    if not overwrite and (taken := [target for target in targets.values() if target.exists()]):
        raise VersehueError(f"{taken[0]} exists. Choose another name, or add --overwrite.")
    return targets


def gather(
    tx: Transaction, targets: dict[str, Path], selection: Selection, lens: Lens, with_words: bool
) -> Callable[[], None]:
    """Read all that the files hold, and give the function that writes them."""
    path, contents = next(iter(targets.values())), Contents(tx, selection, lens)
    if path.suffix.lower() in _NETWORKS:
        return partial(networks.write_network, *contents.network(with_words), path)
    return partial(_write_tables, {name: contents.table(name) for name in targets}, targets)


def _write_tables(frames: dict[str, pd.DataFrame], targets: dict[str, Path]) -> None:
    if (path := next(iter(targets.values()))).suffix.lower() == ".csv":
        for name, frame in frames.items():
            tables.write_table(frame, targets[name])
        return
    for name in [name for name in frames if len(frames[name]) > tables.MOST_SHEET_ROWS]:
        told = f"The table {name} has {len(frames.pop(name)):,} rows, more than a sheet holds. Export it as CSV."
        if not frames:
            raise VersehueError(told)
        note(told)
    tables.write_workbook(frames, path)
