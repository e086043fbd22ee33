"""Neo4j's own bulk importer, which makes a whole database from CSV files, beside the one that is running."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from versehue.graph.local import java
from versehue.graph.local.jars import provide_jars
from versehue.graph.local.server import LocalServer

_ITEMS = "\x1f"  # between the items of a list
_TYPES = {str: "string", int: "long", float: "double", bool: "boolean", list: "string[]"}


class Tables:
    """The files of an import. Nodes are known by whole numbers, and `columns` give each property's type."""

    def __init__(self, folder: Path, opened: ExitStack) -> None:
        self._folder, self._opened, self._files = folder, opened, dict[str, IO[str]]()
        self.arguments: list[str] = []
        self.longest_row = 0

    def nodes(self, labels: str, columns: Mapping[str, type], rows: Iterable[tuple[int, Mapping[str, Any]]]) -> None:
        lines = [",".join([str(node), *(_cell(row.get(name)) for name in columns)]) + "\n" for node, row in rows]
        self.longest_row = max([self.longest_row, *map(len, lines)])
        self._file("nodes", labels, [":ID"], columns).writelines(lines)

    def edges(self, kind: str, columns: Mapping[str, type], rows: Iterable[Sequence[Any]]) -> None:
        """A row has the start, the end, and then the values of `columns`."""
        lines = (",".join(map(_cell, row)) + "\n" for row in rows)
        self._file("relationships", kind, [":START_ID", ":END_ID"], columns).writelines(lines)

    def counted_edges(self, kind: str, column: str, rows: NDArray[np.int64]) -> None:
        """As `edges`, for millions with one whole number each."""
        lines = "%d,%d,%d\n" * len(rows) % tuple(rows.ravel().tolist())
        self._file("relationships", kind, [":START_ID", ":END_ID"], {column: int}).write(lines)

    def _file(self, option: str, name: str, ids: list[str], columns: Mapping[str, type]) -> IO[str]:
        if name not in self._files:
            path = self._folder / f"{len(self._files)}.csv"
            self._files[name] = self._opened.enter_context(path.open("w", encoding="utf-8", newline=""))
            self._files[name].write(
                ",".join([*ids, *(f"{key}:{_TYPES[kind]}" for key, kind in columns.items())]) + "\n"
            )
            self.arguments.append(f"--{option}={name}={path.name}")
        return self._files[name]


@contextmanager
def importing(server: LocalServer) -> Iterator[Tables]:
    """Make a database of the tables that this block writes. `LocalServer.take_imported` puts it in place."""
    folder = server.staging
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "conf").mkdir(parents=True)
    try:
        with ExitStack() as opened:
            yield (tables := Tables(folder, opened))
        (folder / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false\n")
        options = ["--id-type=integer", "--multiline-fields=true", "--array-delimiter=U+001F", "--bad-tolerance=0"]
        # A character takes up to four bytes.
        options += [f"--read-buffer-size={max(4 * tables.longest_row, 1 << 22)}", "--max-off-heap-memory=512m"]
        java.admin(provide_jars(), folder, ["database", "import", "full", "neo4j", *options, *tables.arguments])
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _cell(value: object) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    if isinstance(value, list | tuple):
        return _cell(_ITEMS.join(value))
    return "" if value is None else str(value).lower()
