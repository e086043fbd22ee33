"""From what a user typed to the works that it means."""

from collections.abc import Iterable

from versehue.authors import author_key
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph.connection import Row, Transaction
from versehue.scope import Selection, several
from versehue.titles import plain

NO_POEMS = "The study has no poems yet. Add some with `versehue ingest poems PATH`, or try `versehue demo`."


def authors(tx: Transaction, asked: Iterable[str] = ()) -> list[str]:
    """The full names of the authors asked for ("lowell" will do), or of all."""
    names = {row["key"]: row["name"] for row in tx.read("authors/all")}
    if not names:
        raise NotFoundError(NO_POEMS)
    found = [names.get(author_key(name)) or _one("author", name, names.values()) for name in asked]
    return list(dict.fromkeys(found or names.values()))


def select(tx: Transaction, selection: Selection) -> list[Row]:
    """The works of a selection, with their kept columns. Only an empty study gives none."""
    named, books = several(selection.author), several(selection.collection)
    ids = [work.strip().lower() for work in several(selection.ids)]
    rows = tx.read(
        "works/select",
        "works/of_ids" if ids else "works/of_authors",
        ids=ids,
        authors=authors(tx, named) if named else None,
        collections=_collections(tx, books) if books else None,
        years=selection.years,
        where=[[column(tx, name), str(value).strip()] for name, value in selection.where.items()],
    )
    if lacking := set(ids) - {row["id"] for row in rows}:
        raise NotFoundError(f"No work here has the id {min(lacking)!r}. `versehue works` lists the ids.")
    if selection and not rows:
        raise NotFoundError("No poem passes all of these filters. `versehue works` shows what there is.")
    for row in rows:
        row.update(row.pop("columns"))
    return rows


def counted(tx: Transaction, selection: Selection) -> list[Row]:
    """The works of a selection that a question counts: each poem once. An empty study is refused."""
    if not (rows := distinct(select(tx, selection))):
        raise NotFoundError(NO_POEMS)
    return rows


def by_id(tx: Transaction, ids: Iterable[str]) -> dict[str, Row]:
    wanted = sorted(set(ids))
    return {row["id"]: row for row in select(tx, Selection(ids=wanted))} if wanted else {}


def find_poem(tx: Transaction, name: str, selection: Selection) -> Row:
    if tx.column("works/stored", ids=[name.strip().lower()]):
        return select(tx, Selection(ids=[name]))[0]
    works = counted(tx, selection)
    matches = [work for work in works if plain(work["title"]) == plain(name)]
    matches = matches or [work for work in works if f" {plain(name)} " in f" {plain(work['title'])} "]
    if not matches:
        raise unknown("poem", name, (work["title"] for work in works), "`versehue works` lists titles and ids.")
    if len(matches) > 1:
        choices = "; ".join(f"{work['id']} ({work['author']}, {work['title']})" for work in matches[:5])
        raise VersehueError(f"{len(matches)} poems are called {name!r}. Give an id: {choices}.")
    return matches[0]


def book_titles(tx: Transaction) -> set[str]:
    return {book["title"] for book in tx.column("books/all")}


def distinct(rows: list[Row]) -> list[Row]:
    """Works without those that repeat another among them."""
    first = {row["repeats"]: row for row in reversed(rows) if row["repeats"]}
    ids = {row["id"] for row in rows}
    return [r for r in rows if not r["repeats"] or (r["repeats"] not in ids and first[r["repeats"]] is r)]


def column(tx: Transaction, asked: str) -> str:
    """The name of a kept column."""
    known = ["title", "year", *tx.column("works/columns")]
    return _one("column", "_".join(asked.split()), known)


def _collections(tx: Transaction, asked: list[str]) -> list[str]:
    titles = book_titles(tx)
    chosen = {_one("collection", title, titles).casefold() for title in asked}
    return [title for title in titles if title.casefold() in chosen]


def _one(kind: str, asked: str, known: Iterable[str]) -> str:
    """The known name that is `asked`, or else the only one that has all its words."""
    names = {name.casefold(): name for name in known}
    if asked.casefold().strip() in names:
        return names[asked.casefold().strip()]
    wanted = _words(asked)
    matches = sorted(name for name in names.values() if wanted and wanted <= _words(name))
    if len(matches) > 1:
        raise VersehueError(f"The {kind} {asked!r} could be {' or '.join(matches[:6])}. Give it in full.")
    if not matches:
        raise unknown(kind, asked, names.values())
    return matches[0]


def _words(name: str) -> set[str]:
    return set(map(author_key, "".join(c if c.isalnum() else " " for c in name).split()))
