"""The groups that a scholar names and saves. One keeps what its members are, so a poet's next book is in it too."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from versehue.analysis.groups import REST, WHOLE, named
from versehue.errors import NotFoundError, VersehueError
from versehue.graph.connection import Transaction
from versehue.graph.selection import (
    authors,
    book_labels,
    column,
    distinct,
    member_ids,
    one_of,
    saved_groups,
    select,
    some,
)
from versehue.scope import EVERYTHING, GROUP, Selection, several


def save(tx: Transaction, name: str, members: Sequence[str | Selection], replace_old: bool) -> None:
    """A group of this name gains these members, or has them in place of its own."""
    groups, name = tx.state.saved_groups, " ".join(name.split())
    if known := [old for old in groups if old.casefold() == name.casefold()]:
        name = known[0]
    else:
        _check_name(tx, name)
    if not (new := [each for member in members for each in _resolved(tx, named(tx, member)[1])]):
        raise VersehueError(f"Say who is in {name!r}: poets, books, years or filters, such as: Lowell 'H. D.'")
    groups[name] = list(dict.fromkeys([*([] if replace_old else groups.get(name, [])), *new]))
    tx.update(tx.state.with_groups(groups))


def delete(tx: Transaction, name: str) -> None:
    if not (groups := tx.state.saved_groups):
        raise NotFoundError("The study has no groups.")
    del groups[one_of(GROUP, name, groups)]
    tx.update(tx.state.with_groups(groups))


def listed(tx: Transaction) -> pd.DataFrame:
    rows, notes, everyone = [], [], select(tx, EVERYTHING) if tx.state.groups else []
    for name, members in tx.state.saved_groups.items():
        ids = saved_groups(tx)[name]
        own = distinct([work for work in everyone if work["id"] in ids])
        rows.append((name, "; ".join(map(str, members)), len(own), len({work["author"] for work in own})))
        notes += [f"In {name}, {member} has no poems now." for member in members if not member_ids(tx, member)]
    frame = pd.DataFrame(rows, columns=[GROUP, "members", "poems", "poets"])
    frame.attrs["notes"] = notes
    return frame


def _check_name(tx: Transaction, name: str) -> None:
    """It stands where a poet, some years or a filter could."""
    if not re.fullmatch(r"[^=<>!|,;&≠≤≥]{1,80}", name) or re.fullmatch(r"[\d\W]+s?", name):
        raise VersehueError(f"{name[:80]!r} cannot name a group. Use up to 80 letters, without = < > ! | , ; or &.")
    taken = name.casefold() in (REST, WHOLE)
    with suppress(VersehueError):
        taken = taken or bool(authors(tx, [name]))
    if taken:
        raise VersehueError(f"{name!r} already means a poet, or other poems. Give the group another name.")


def _resolved(tx: Transaction, member: Selection) -> list[Selection]:
    """With names in full, one poet and one book each, so that the others stay if one is removed."""
    if member and member == Selection(group=member.group):
        groups = tx.state.saved_groups
        return [each for name in several(member.group) for each in groups[one_of(GROUP, name, groups)]]
    if any(column(tx, condition.column) == GROUP for condition in member.conditions):
        raise VersehueError("A group can hold another, but not a part of one. Name its poets or books.")
    works, labels = some(tx, member), book_labels(tx)
    pairs = {(member.author and work["author"], member.collection and labels[work["book"]]) for work in works}
    return [replace(member, author=poet, collection=book) for poet, book in sorted(pairs, key=str)] if member else []
