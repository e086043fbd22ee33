"""From what a user typed to the works that it means."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from versehue.authors import author_key
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.filters import Condition
from versehue.graph import metadata, works
from versehue.graph.connection import Row, Transaction
from versehue.scope import EVERYTHING, GROUP, Selection, several
from versehue.titles import is_file_name, plain, title_key

NO_POEMS = "The study has no poems yet. Add some with `versehue ingest poems PATH`, or try `versehue demo`."
_FIELDS = ("id", "author", "collection", "title", "year", "tokens", "repeats", "book", "demo", "genre")
_NAMES = ("author", "collection", "title", "id")


def authors(tx: Transaction, asked: Iterable[str] = ()) -> list[str]:
    """The full names of the authors asked for ("lowell" will do), or of all."""
    if not (names := works.poets(tx)):
        raise NotFoundError(NO_POEMS)
    return list(dict.fromkeys([poet_among(tx, names, name) for name in asked] or names.values()))


def poet_among(tx: Transaction, names: dict[str, str], asked: str) -> str:
    """`names` are those of `works.poets`."""
    return names.get(author_key(tx.state.poet(asked))) or one_of("author", asked, names.values())


def select(tx: Transaction, selection: Selection) -> list[Row]:
    """The works of a selection, with their metadata. Only an empty study, or an empty list in it, gives none."""
    if selection.is_void:
        return []
    named, titles = several(selection.author), several(selection.collection)
    ids = [work.strip().lower() for work in several(selection.ids)]
    (found,) = tx.column(
        "works/select",
        "works/of_ids" if ids else "works/of_authors",
        ids=ids,
        authors=authors(tx, named) if named else None,
        books=[book for title in titles for book in books_called(tx, title)] if titles else None,
    )
    rows = [dict(zip(_FIELDS, row, strict=False)) | dict(row[-1] or ()) for row in found]
    if lacking := set(ids) - {row["id"] for row in rows}:
        raise NotFoundError(f"No work here has the id {min(lacking)[:40]!r}. `versehue works` lists the ids.")
    metadata.apply(tx, rows)
    for condition in selection.conditions:
        name = column(tx, condition.column)
        if name == GROUP and tx.state.groups:
            members = _in_groups(tx, condition)
            rows = [row for row in rows if (row["id"] in members) == ((condition.sign == "=") == bool(condition.value))]
            continue
        passing = _passing(tx, condition, name)
        rows = [row for row in rows if _cell(row.get(name)) in passing]
    if selection and not rows:
        raise NotFoundError("No poem passes all of these filters. `versehue works` shows what there is.")
    return rows


def saved_groups(tx: Transaction) -> dict[str, set[str]]:
    """The ids of the works in each of the scholar's groups. A table's column "group" gives more of them."""

    def load() -> dict[str, set[str]]:
        found = {
            name: {work for member in members for work in member_ids(tx, member)}
            for name, members in tx.state.saved_groups.items()
        }
        for work in select(tx, EVERYTHING) if GROUP in columns(tx) else ():
            if work.get(GROUP) is not None:
                found.setdefault(str(work[GROUP]), set()).add(work["id"])
        return found

    return tx.cached("groups", load)


def member_ids(tx: Transaction, member: Selection) -> list[str]:
    """A group outlasts its poems, so a member may select none."""
    if member.ids is not None:
        member = replace(member, ids=list(works.sizes(tx, several(member.ids))))
    with suppress(NotFoundError):
        # Part of another's name must not stand in for a name that is gone.
        for title in several(member.collection):
            books_called(tx, title, is_whole=True)
        if any(author_key(tx.state.poet(name)) not in works.poets(tx) for name in several(member.author)):
            return []
        return [work["id"] for work in select(tx, member)]
    return []


def counted(tx: Transaction, selection: Selection) -> list[Row]:
    """The works of a selection that a question counts: each poem once. Having none is an error."""
    return distinct(some(tx, selection))


def some(tx: Transaction, selection: Selection) -> list[Row]:
    if not (rows := select(tx, selection)):
        raise NotFoundError("Nothing is selected: a list of poets, books or ids is empty." if selection else NO_POEMS)
    return rows


def by_id(tx: Transaction, ids: Iterable[str]) -> dict[str, Row]:
    return {row["id"]: row for row in select(tx, Selection(ids=sorted(set(ids))))}


def to_remove(tx: Transaction, selection: Selection) -> list[Row]:
    """As `select`, but a book must be named in full, and be the only one that is meant."""
    titles = several(selection.collection)
    for title in titles:
        books_called(tx, title, is_whole=True)
    rows = select(tx, selection)
    sources, labels = {book["id"]: book["source"] or book["id"] for book in works.books(tx)}, book_labels(tx)
    for title in titles:
        meant = {row["book"] for row in rows}.intersection(books_called(tx, title))
        if len({sources[book] for book in meant}) > 1 and len(names := sorted({labels[book] for book in meant})) > 1:
            raise VersehueError(f"Nothing was removed: {title!r} is {' and '.join(names[:6])}. Add --author.")
    return rows


def find_poem(tx: Transaction, name: str, selection: Selection) -> Row:
    """The work with this id, or else the only one with this title or with a title that holds it."""
    if works.sizes(tx, [name.strip().lower()]):
        return select(tx, Selection(ids=[name]))[0]
    if selection:
        matches = _titled(counted(tx, selection), name)
    else:
        ids = tx.column("readings/titled", title=title_key(name))[0]
        # A title that was changed in Neo4j Browser is not in the index.
        matches = _titled(distinct(list(by_id(tx, ids).values())), name) or _titled(counted(tx, selection), name)
    if not matches:
        titles = (work["title"] for work in counted(tx, selection))
        raise unknown("poem", name, titles, "`versehue works` lists titles and ids.")
    if len(matches) > 1:
        choices = "; ".join(f"{work['id']} ({work['author']}, {work['title']})" for work in matches[:5])
        raise VersehueError(f"{len(matches)} poems are called {name!r}. Give an id: {choices}.")
    return matches[0]


def distinct(rows: list[Row]) -> list[Row]:
    """Works without those that repeat another among them."""
    first = {row["repeats"]: row for row in reversed(rows) if row["repeats"]}
    ids = {row["id"] for row in rows}
    return [r for r in rows if not r["repeats"] or (r["repeats"] not in ids and first[r["repeats"]] is r)]


def column(tx: Transaction, asked: str) -> str:
    """The full name of a column of metadata."""
    name = "_".join(asked.split()).casefold()
    if (name := {"poet": "author", "book": "collection"}.get(name, name)) in (*_NAMES, "year", "tokens"):
        return name
    if name in (GROUP, f"{GROUP}s") and (tx.state.groups or not any(GROUP in known for known in columns(tx))):
        if not tx.state.groups:
            raise NotFoundError("The study has no groups. Save one with `versehue group add NAME POET...`.")
        return GROUP
    return one_of("column", name, ["title", "year", "genre", *columns(tx)])


def columns(tx: Transaction) -> list[str]:
    """Those that tables brought with them, and those that the scholar added."""
    return tx.cached("columns", lambda: sorted({*tx.column("works/columns"), *tx.state.metadata}))


def values(tx: Transaction, name: str) -> set[object]:
    """What the whole study has in a column."""
    if name in ("author", "collection"):
        return {*works.poets(tx).values()} if name == "author" else {book["title"] for book in works.books(tx)}
    return {*map(_cell, tx.column("works/values", name=name)), *metadata.values(tx, name)}


def book_labels(tx: Transaction) -> dict[str, str]:
    """A name for each book, by id: its title, with its poet where another's book has that title too."""
    books, owners, sharing = works.books(tx), defaultdict(set), defaultdict(set)
    for book in books:
        sharing[book["source"]].add(book["id"])

    def owner(book: Row) -> str:
        """The poets of one table, which has no title but its file's, are one collection."""
        is_shared = book["source"] and len(sharing[book["source"]]) > 1 and is_file_name(book["title"], book["file"])
        return str(book["file"] if is_shared else book["author"] or "several poets")

    for book in books:
        owners[book["title"].casefold()].add(owner(book))
    return {b["id"]: b["title"] + (f" ({owner(b)})" if len(owners[b["title"].casefold()]) > 1 else "") for b in books}


def books_called(tx: Transaction, asked: str, is_whole: bool = False) -> list[str]:
    """The ids of the books with this id, title or label, or else with the only title that has all its words."""
    labels, titles = book_labels(tx), {book["id"]: book["title"] for book in works.books(tx)}
    if asked in titles:
        return [asked]
    for names in (titles, labels):
        if found := [book for book, name in names.items() if plain(name) == plain(asked) and plain(asked)]:
            return found
    if is_whole and asked not in titles.values():
        near = sorted({labels[book] for book, title in titles.items() if _words(asked) <= _words(title)})
        remedy = f"Near it: {'; '.join(near[:10])}." if near else "`versehue works` lists the books."
        raise NotFoundError(f"Nothing was removed: no book is called just {asked[:100]!r}. {remedy}")
    chosen = one_of("collection", asked, titles.values()).casefold()
    return [book for book, title in titles.items() if title.casefold() == chosen]


def _passing(tx: Transaction, condition: Condition, name: str) -> set[object]:
    """Of the whole study's values, so that a filter means the same whatever others stand beside it."""
    cells = {None, *values(tx, name)}
    if name == "author" and condition.sign in ("=", "!="):
        named = set(_names(lambda typed: authors(tx, [typed]), condition.value))
        return set(cells & named if condition.sign == "=" else cells - named)
    return condition.passing(cells, has_tags=name not in _NAMES)


def _in_groups(tx: Transaction, condition: Condition) -> set[str]:
    """The works of the groups that are named, or of all."""
    if condition.sign not in ("=", "!="):
        raise VersehueError(f"{condition} cannot be told: a group is a name. Use = or !=.")
    groups = saved_groups(tx)
    names = _names(lambda typed: [one_of(GROUP, typed, groups)], condition.value) or list(groups)
    return {work for name in names for work in groups[name]}


def _names(find: Callable[[str], list[str]], value: str) -> list[str]:
    """A comma may part two poets, or the names of one."""
    found = []
    for part in filter(str.strip, value.split("|")):
        try:
            found += find(part)
        except NotFoundError:
            found += [name for piece in part.split(",") for name in find(piece)]
    return found


def _cell(value: object) -> object:
    """A list, which only a user's own Cypher can have set, is its tags."""
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def _titled(rows: list[Row], name: str) -> list[Row]:
    wanted, titles = plain(name), [plain(row["title"]) for row in rows]
    same = [row for row, title in zip(rows, titles, strict=True) if title == wanted]
    return same or [row for row, title in zip(rows, titles, strict=True) if f" {wanted} " in f" {title} "]


def one_of(kind: str, asked: str, known: Iterable[str]) -> str:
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
