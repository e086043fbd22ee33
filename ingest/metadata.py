"""Metadata from a scholar's table, whose rows are of poets, of books or of poems."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

import pandas as pd

from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import metadata, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import one_of, poet_among, some
from versehue.ingest.books.columns import HEADINGS
from versehue.ingest.books.years import find_year
from versehue.ingest.works import OWN_NAMES
from versehue.scope import EVERYTHING
from versehue.tables import Table, column_key, read_table
from versehue.titles import plain

_NAMING = {
    "id": ("id",),
    "author": HEADINGS["author"],
    "collection": HEADINGS["collection"],
    "title": tuple(heading for heading in HEADINGS["title"] if heading != "name"),
}
# What a table of `versehue works` has beside its metadata.
_NO_METADATA = frozenset({"", "text", "tokens", "repeats", "demo"})
_ROWS_NAMED = 5


def add(tx: Transaction, path: Path, level: str | None) -> list[str]:
    """Gives notes. Without a `level`, the rows are of the narrowest thing that the table names."""
    if level not in (None, *metadata.LEVELS):
        raise unknown("kind of row", str(level), metadata.LEVELS)
    table = read_table(path, {heading for headings in _NAMING.values() for heading in headings})
    level, naming = _naming(table, level)
    kept = {at: key for at, key in enumerate(table.keys) if at not in naming.values() and key not in _NO_METADATA}
    names = {at: f"{key}_column" if key in OWN_NAMES - {"year"} else key for at, key in kept.items()}
    if not names or len(set(names.values())) < len(names):
        raise VersehueError(f"{table.name} needs columns of metadata beside the names, each with its own heading.")
    stored, unmatched = some(tx, EVERYTHING), []
    find, cells = _finder(tx, stored, level), defaultdict[str, Row](dict)
    for number, row in table.rows:
        place, given = f"{table.name}, row {number}", {role: row[at] for role, at in naming.items() if row[at]}
        if not (keys := find(given)):
            unmatched.append(f"{number} ({', '.join(given.values())[:60]})")
        own = {name: _value(name, row[at], place) for at, name in names.items() if row[at]}
        for key in keys:
            if clashing := [name for name in own if cells[key].get(name, own[name]) != own[name]]:
                raise VersehueError(f"{place}: an earlier row gives this {level} another {clashing[0]}. Keep one.")
            cells[key] |= own
    if not cells:
        raise NotFoundError(f"No row of {table.name} names a {level} of this study. `versehue works` lists them.")
    matched = len(cells)
    for work in stored if level == "poem" else ():
        # What a poem has already is left to its file, which may yet correct it.
        cells[work["id"]] = {name: value for name, value in cells[work["id"]].items() if work.get(name) != value}
    added = sorted({name for own in cells.values() for name in own})
    tx.update(metadata=sorted({*tx.state.metadata, *added}))
    metadata.write(tx, level, {key: own for key, own in cells.items() if own})
    notes = [f"Added {', '.join(added) or 'nothing new'} to {matched:,} {level}(s)."]
    rows = ", ".join(unmatched[:_ROWS_NAMED]) + ", ..." * (len(unmatched) > _ROWS_NAMED)
    return notes + [f"{len(unmatched):,} row(s) name no one {level} here, and were left out: {rows}."] * bool(unmatched)


def listed(tx: Transaction) -> pd.DataFrame:
    found = metadata.added(tx)
    counts = Counter((name, level) for level, own in found.items() for cells in own.values() for name in cells)
    return pd.DataFrame([(*key, number) for key, number in sorted(counts.items())], columns=["column", "of", "values"])


def remove(tx: Transaction, asked: str) -> None:
    if not tx.state.metadata:
        raise NotFoundError(
            "You have added no metadata. A column that came with the poems goes when their file drops it."
        )
    name = one_of("added column", column_key(asked), tx.state.metadata)
    for level, own in metadata.added(tx).items():
        metadata.write(tx, level, {key: {name: None} for key, cells in own.items() if name in cells})
    tx.update(metadata=[other for other in tx.state.metadata if other != name])


def _naming(table: Table, level: str | None) -> tuple[str, dict[str, int]]:
    """What the rows are of, and the places of the columns that say which."""
    found = {role: [table.keys.index(key) for key in keys if key in table.keys] for role, keys in _NAMING.items()}
    naming = {role: places[0] for role, places in found.items() if places}
    if "name" in table.keys and not naming:
        naming["author"] = table.keys.index("name")
    if level == "book" and "title" in naming and "collection" not in naming:
        naming["collection"] = naming.pop("title")
    needs = {"poem": {"id", "title"}, "book": {"collection"}, "poet": {"author"}}
    level = level or next((each for each, roles in needs.items() if roles & naming.keys()), "poet")
    if not needs[level] & naming.keys():
        raise VersehueError(
            f"{table.name} does not say what its rows are of. Give it a column called poet, book, title or id."
        )
    roles = {"poem": set(_NAMING), "book": {"author", "collection"}, "poet": {"author"}}[level]
    return level, {role: at for role, at in naming.items() if role in roles}


def _finder(tx: Transaction, stored: list[Row], level: str) -> Callable[[Mapping[str, str]], set[str]]:
    """Gives the poet, or the ids of the books or poems, that a row names: none if it could be several."""
    poets, ids, known = works.poets(tx), {work["id"] for work in stored}, dict[str, str]()
    by_name, field = defaultdict(list), "title" if level == "poem" else "collection"
    for work in stored if level == "poem" else {(w["book"], w["author"]): w for w in stored}.values():
        by_name[plain(work[field])].append(work)

    def poet(name: str) -> str:
        if name not in known:
            try:
                known[name] = poet_among(tx, poets, name)
            except VersehueError:
                known[name] = ""
        return known[name]

    def find(given: Mapping[str, str]) -> set[str]:
        if level == "poet":
            return {poet(given.get("author", ""))} - {""}
        if given.get("id", "").lower() in ids:
            return {given["id"].lower()}
        meant = [
            work
            for work in by_name.get(plain(given.get(field, "")), ())
            if "author" not in given or work["author"] == poet(given["author"])
            if plain(given.get("collection", work["collection"])) == plain(work["collection"])
        ]
        if level == "book":
            return {work["book"] for work in meant}
        return {work["id"] for work in meant} if len({work["repeats"] or work["id"] for work in meant}) == 1 else set()

    return find


def _value(name: str, cell: str, place: str) -> str | int:
    if name != "year":
        return cell
    if (year := find_year(cell)) is None:
        raise VersehueError(f"{place}: {cell[:40]!r} is no year. Write it like 1912, or leave the cell empty.")
    return year
