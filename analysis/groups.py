"""Groups of poems: by a column, or the two that `compare A B` names."""

import re
from collections import defaultdict
from dataclasses import dataclass

from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, book_titles, column, distinct, select
from versehue.scope import Selection

REST = "rest"
_YEARS = re.compile(r"(?:years?\s*=\s*)?(?:(\d{3}0)s|(\d{1,4})(?:\s*(?:-|–|\.\.)\s*(\d{1,4}))?)", re.IGNORECASE)


@dataclass(frozen=True)
class Group:
    name: str
    works: list[Row]


def group_by(tx: Transaction, selection: Selection, by: str) -> tuple[str, dict[str, list[str]]]:
    """The column's full name, and work ids by its values, whatever their case. A poem counts once in a group."""
    authors(tx)
    by = by if by in ("author", "collection") else column(tx, by)
    groups, spellings = defaultdict(list), dict[str, str]()
    for work in select(tx, selection):
        value = "(none)" if work.get(by) is None else str(work[by])
        groups[spellings.setdefault(value.casefold(), value)].append(work)
    return by, {name: sorted(work["id"] for work in distinct(groups[name])) for name in sorted(groups)}


def two_groups(tx: Transaction, a: str | Selection, b: str | Selection, within: Selection) -> tuple[Group, Group, int]:
    """Both groups, and how many poems were left out because each group has a printing of them."""
    authors(tx)
    if not any(is_rest := [isinstance(asked, str) and asked.strip().casefold() == REST for asked in (a, b)]):
        first, second = _group(tx, a), _group(tx, b)
    elif all(is_rest):
        raise VersehueError("Only one group can be the rest. Name a poet, a book or some years for the other.")
    else:
        named = _group(tx, b if is_rest[0] else a)
        taken = {_poem(work) for work in named.works}
        rest = Group("the rest", [work for work in select(tx, within) if _poem(work) not in taken])
        first, second = (rest, named) if is_rest[0] else (named, rest)
    if within:
        allowed = {work["id"] for work in select(tx, within)}
        first, second = (Group(g.name, [w for w in g.works if w["id"] in allowed]) for g in (first, second))
    if both := {work["id"] for work in first.works} & {work["id"] for work in second.works}:
        raise VersehueError(
            f"{len(both):,} poem(s) are in both {first.name!r} and {second.name!r}, and a poem cannot be on both "
            f"sides. Choose groups that do not overlap, or compare one with '{REST}'."
        )
    reprinted = set(map(_poem, first.works)) & set(map(_poem, second.works))
    first, second = (
        Group(g.name, distinct([w for w in g.works if _poem(w) not in reprinted])) for g in (first, second)
    )
    for group in (first, second):
        if not group.works:
            raise NotFoundError(f"{group.name!r} has no poems of its own here. `versehue works` shows what there is.")
    return first, second, len(reprinted)


def _poem(work: Row) -> str:
    return str(work["repeats"] or work["id"])


def _group(tx: Transaction, asked: str | Selection) -> Group:
    if isinstance(asked, Selection):
        return Group(str(asked) or "all poems", select(tx, asked))
    if years := _YEARS.fullmatch(asked.strip()):
        start = int(years[1] or years[2])
        return _filtered(tx, Selection(years=(start, start + 9 if years[1] else int(years[3] or start))))
    heading, sign, value = (part.strip() for part in asked.partition("="))
    is_labelled = bool(sign) and heading.casefold() in ("author", "collection")
    kinds, name = ([heading.casefold()], value) if is_labelled else (["author", "collection"], asked)
    for kind in kinds:
        try:
            works = select(tx, Selection(author=[name]) if kind == "author" else Selection(collection=[name]))
        except NotFoundError:
            continue
        return Group(works[0][kind], works)
    if sign and heading and not is_labelled:
        return _filtered(tx, Selection(where={heading: value}))
    names = [*authors(tx), *book_titles(tx)]
    remedy = "A group is a poet, a book, years such as 1910-1919, or a kept column such as form=sonnet."
    raise unknown("poet or book", name, names, remedy)


def _filtered(tx: Transaction, selection: Selection) -> Group:
    try:
        return _group(tx, selection)
    except NotFoundError as error:
        raise NotFoundError(f"{selection}: {error}") from None
