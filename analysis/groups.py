"""Groups of poems: by a column, or the two that `compare A B` names."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.filters import is_filter, year_span
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, book_labels, books_called, column, distinct, select, some
from versehue.scope import Selection

REST = "rest"
_YEARS = re.compile(r"(?:years?\s*=\s*)?(\d{3}0s|\d{1,4}(?:\s*(?:-|–|\.\.)\s*\d{1,4})?)", re.IGNORECASE)


@dataclass(frozen=True)
class Group:
    """`columns` are those that say who is in it."""

    name: str
    works: list[Row]
    columns: tuple[str, ...] = ()


def group_by(tx: Transaction, selection: Selection, by: str) -> tuple[str, dict[str, list[str]]]:
    """The column's full name, and work ids by its values, whatever their case. A poem counts once in a group."""
    works, by = some(tx, selection), column(tx, by)
    groups, spellings, books = defaultdict(list), dict[str, str](), book_labels(tx) if by == "collection" else {}
    for work in works:
        value = books.get(work["book"]) or ("(none)" if work.get(by) is None else str(work[by]))
        groups[spellings.setdefault(value.casefold(), value)].append(work)
    return by, {name: sorted(work["id"] for work in distinct(groups[name])) for name in sorted(groups)}


def two_groups(
    tx: Transaction, a: str | Selection, b: str | Selection, within: Selection
) -> tuple[Group, Group, list[str]]:
    """Both groups, with no poem in common, and notes on the poems that were left out."""
    authors(tx)
    is_rest = [isinstance(asked, str) and asked.strip().casefold() == REST for asked in (a, b)]
    if all(is_rest):
        raise VersehueError("Only one group can be the rest. Name a poet, a book or some years for the other.")
    named = [_group(tx, asked, within) for asked, skips in zip((a, b), is_rest, strict=True) if not skips]
    columns = dict.fromkeys(name for group in named for name in group.columns)
    everyone = some(tx, within) if within or columns or any(is_rest) else []
    if any(is_rest):
        taken = {_poem(work) for work in named[0].works}
        named.insert(is_rest.index(True), Group("the rest", [work for work in everyone if _poem(work) not in taken]))
    if within:
        allowed = {work["id"] for work in everyone}
        named = [Group(group.name, [work for work in group.works if work["id"] in allowed]) for group in named]
    first, second = named
    if both := {work["id"] for work in first.works} & {work["id"] for work in second.works}:
        raise VersehueError(
            f"{len(both):,} poem(s) are in both {first.name!r} and {second.name!r}, and a poem cannot be on both "
            f"sides. Choose groups that do not overlap, or compare one with '{REST}'."
        )
    reprinted = set(map(_poem, first.works)) & set(map(_poem, second.works))
    first, second = (Group(g.name, distinct([w for w in g.works if _poem(w) not in reprinted])) for g in named)
    for group in (first, second):
        if not group.works:
            raise NotFoundError(f"{group.name!r} has no poems of its own here. `versehue works` shows what there is.")
    notes = [note for name in columns for note in _without_a_value(name, distinct(everyone), first, second)]
    notes += [f"{len(reprinted):,} poem(s) printed in both groups were left out of both."] * bool(reprinted)
    return first, second, notes


def _without_a_value(name: str, everyone: list[Row], *groups: Group) -> list[str]:
    lacking, notes = {work["id"] for work in everyone if work.get(name) is None}, []
    for group in groups:
        if inside := lacking.intersection(work["id"] for work in group.works):
            notes.append(f"{len(inside):,} poem(s) have no {name}, and are counted in {group.name}.")
            lacking -= inside
    return notes + [f"{len(lacking):,} poem(s) have no {name}, and were left out."] * bool(lacking)


def _poem(work: Row) -> str:
    return str(work["repeats"] or work["id"])


def _group(tx: Transaction, asked: str | Selection, within: Selection) -> Group:
    if isinstance(asked, Selection):
        columns = tuple(column(tx, condition.column) for condition in asked.conditions)
        return Group(str(asked) or "all poems", select(tx, asked), columns)
    if years := _YEARS.fullmatch(asked.strip()):
        return _filtered(tx, Selection(years=year_span(years[1])))
    heading, sign, value = (part.strip() for part in asked.partition("="))
    kind = heading.casefold() if sign and not is_filter(value) and "|" not in value else ""
    name = value if kind in ("author", "collection") else asked
    if kind != "collection":
        with suppress(NotFoundError):
            works = select(tx, Selection(author=[name])) if not is_filter(name) else []
            if works:
                return Group(works[0]["author"], works)
    if kind != "author" and (not is_filter(name) or name in book_labels(tx).values()):
        with suppress(NotFoundError):
            return _book(tx, name, within)
    if is_filter(asked) and kind != "collection":
        return _filtered(tx, Selection(where=asked))
    remedy = "A group is a poet, a book, years such as 1910-1919, or a filter such as form=sonnet."
    raise unknown("poet or book", name, [*authors(tx), *book_labels(tx).values()], remedy)


def _book(tx: Transaction, name: str, within: Selection) -> Group:
    labels, meant = book_labels(tx), books_called(tx, name)
    names = {labels[book].casefold(): labels[book] for book in meant}
    if len(names) > 1 and within:
        kept = {labels[work["book"]].casefold() for work in some(tx, within)}
        names = {key: label for key, label in names.items() if key in kept} or names
    if len(names) > 1:
        raise VersehueError(f"The book {name!r} could be {' or '.join(sorted(names.values())[:6])}. Give it so.")
    (label,) = names.values()
    return Group(label, select(tx, Selection(collection=label)))


def _filtered(tx: Transaction, selection: Selection) -> Group:
    try:
        return _group(tx, selection, Selection())
    except NotFoundError as error:
        raise NotFoundError(f"{selection}: {error}") from None
