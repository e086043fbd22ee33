"""Groups of poems: by a column, or the two that `compare A B` names."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.filters import is_filter, year_span
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import (
    authors,
    book_labels,
    books_called,
    column,
    distinct,
    one_of,
    saved_groups,
    select,
    some,
)
from versehue.scope import EVERYTHING, GROUP, KINDS, Selection, several

REST, WHOLE = "rest", "all"
# A column of metadata with one of these names would take the place of a result.
_RESULTS = {"count", "rate", "low", "high", "value", "quality", "ratio", "typical", "percentile", "poems", "poets"}
_RESULTS |= {"tokens", "reference", "word", "thing", "rank", "seed", *KINDS}
_YEARS = re.compile(r"(?:years?\s*=\s*)?(\d{3}0s|\d{1,4}(?:\s*(?:-|–|\.\.)\s*\d{1,4})?)", re.IGNORECASE)


@dataclass(frozen=True)
class Group:
    """`columns` are those that say who is in it."""

    name: str
    works: list[Row]
    columns: tuple[str, ...] = ()


def selected(tx: Transaction, selection: Selection) -> list[Row]:
    """As `some`. Those of the whole study are read once and shared, so the rows must not be changed."""
    return list(tx.cached("all works", lambda: some(tx, selection))) if selection == EVERYTHING else some(tx, selection)


def group_by(tx: Transaction, selection: Selection, by: str) -> tuple[str, dict[str, list[str]]]:
    """As `grouped`, with the works' ids."""
    by, groups = grouped(tx, selection, by)
    return by, {name: [work["id"] for work in works] for name, works in groups.items()}


def grouped(tx: Transaction, selection: Selection, by: str) -> tuple[str, dict[str, list[Row]]]:
    """The column's full name, and works by its values, whatever their case. A poem counts once in a group."""
    works, groups = selected(tx, selection), defaultdict[str, list[Row]](list)
    if (by := by.strip()).casefold() == WHOLE:
        by, groups[str(selection) or "all poems"] = GROUP, works
    elif (by := column(tx, by)) == GROUP and tx.state.groups:
        named = [one_of(GROUP, name, saved_groups(tx)) for name in several(selection.group)]
        for name, ids in saved_groups(tx).items():
            if (not named or name in named) and (own := [work for work in works if work["id"] in ids]):
                groups[name] = own
        if not groups:
            raise NotFoundError("None of these poems is in a group. `versehue group list` shows the groups.")
    else:
        spellings, books = dict[str, str](), book_labels(tx) if by == "collection" else {}
        for work in works:
            value = books.get(work["book"]) or ("(none)" if work.get(by) is None else str(work[by]))
            groups[spellings.setdefault(value.casefold(), value)].append(work)
    heading = f"{by}_column" if by in _RESULTS else by
    return heading, {name: sorted(distinct(groups[name]), key=lambda work: work["id"]) for name in sorted(groups)}


def two_groups(
    tx: Transaction, a: str | Selection, b: str | Selection, within: Selection
) -> tuple[Group, Group, list[str]]:
    """Both groups, with no poem in common, and notes on the poems that were left out."""
    authors(tx)
    is_rest = [isinstance(asked, str) and asked.strip().casefold() == REST for asked in (a, b)]
    if all(is_rest):
        raise VersehueError("Only one group can be the rest. Name a poet, a book or some years for the other.")
    sides = [_group(tx, asked, within) for asked, skips in zip((a, b), is_rest, strict=True) if not skips]
    columns = dict.fromkeys(name for group in sides for name in group.columns)
    everyone = selected(tx, within) if within or columns or any(is_rest) else []
    if any(is_rest):
        taken = {_poem(work) for work in sides[0].works}
        sides.insert(is_rest.index(True), Group("the rest", [work for work in everyone if _poem(work) not in taken]))
    if within:
        allowed = {work["id"] for work in everyone}
        sides = [Group(group.name, [work for work in group.works if work["id"] in allowed]) for group in sides]
    first, second = sides
    if both := {work["id"] for work in first.works} & {work["id"] for work in second.works}:
        raise VersehueError(
            f"{len(both):,} poem(s) are in both {first.name!r} and {second.name!r}, and a poem cannot be on both "
            f"sides. Choose groups that do not overlap, or compare one with '{REST}'."
        )
    reprinted = set(map(_poem, first.works)) & set(map(_poem, second.works))
    first, second = (Group(g.name, distinct([w for w in g.works if _poem(w) not in reprinted])) for g in sides)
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


def named(tx: Transaction, asked: str | Selection, within: Selection = EVERYTHING) -> tuple[str, Selection]:
    """The full name of a saved group, a poet, a book, some years or a filter, and what it selects."""
    if isinstance(asked, Selection):
        return str(asked) or "all poems", asked
    for name in tx.state.saved_groups:
        if name.casefold() == asked.strip().casefold():
            return name, Selection(group=name)
    if years := _YEARS.fullmatch(asked.strip()):
        return named(tx, Selection(years=year_span(years[1])))
    heading, sign, value = (part.strip() for part in asked.partition("="))
    kind = heading.casefold() if sign and not is_filter(value) and "|" not in value else ""
    name = value if kind in ("author", "collection") else asked
    if kind != "collection" and not is_filter(name):
        with suppress(NotFoundError):
            (poet,) = authors(tx, [name])
            return poet, Selection(author=poet)
    if kind != "author" and (not is_filter(name) or name in book_labels(tx).values()):
        with suppress(NotFoundError):
            label = _book(tx, name, within)
            return label, Selection(collection=label)
    if is_filter(asked) and kind != "collection":
        return named(tx, Selection(where=asked))
    remedy = "A group is a poet, a book, years such as 1910-1919, a filter such as form=sonnet, or one that you saved."
    raise unknown("poet or book", name, [*authors(tx), *book_labels(tx).values(), *tx.state.saved_groups], remedy)


def _group(tx: Transaction, asked: str | Selection, within: Selection) -> Group:
    name, selection = named(tx, asked, within)
    try:
        columns = [column(tx, condition.column) for condition in selection.conditions]
        return Group(name, select(tx, selection), tuple(c for c in columns if c != GROUP or not tx.state.groups))
    except NotFoundError as error:
        raise NotFoundError(f"{name}: {error}") from None


def _book(tx: Transaction, name: str, within: Selection) -> str:
    labels, meant = book_labels(tx), books_called(tx, name)
    names = {labels[book].casefold(): labels[book] for book in meant}
    if len(names) > 1 and within:
        kept = {labels[work["book"]].casefold() for work in some(tx, within)}
        names = {key: label for key, label in names.items() if key in kept} or names
    if len(names) > 1:
        raise VersehueError(f"The book {name!r} could be {' or '.join(sorted(names.values())[:6])}. Give it so.")
    (label,) = names.values()
    return label
