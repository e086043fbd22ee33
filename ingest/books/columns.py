"""Which column of a table holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from versehue.errors import VersehueError, unknown
from versehue.records import GENRES, VERSE, Poem
from versehue.tables import column_key

# Each role's usual headings, the likeliest first.
_USUAL = {
    "text": "text poem_text full_text fulltext content poem_content body poem_body poem lines verse verses "
    "stanzas contents lyrics line_text line",
    "counts": "counts word_counts",
    "word": "word lemma token term",
    "count": "count frequency freq n",
    "title": "title poem_title poem_name title_of_poem poem name heading",
    "author": "author poet author_name poet_name author_first_last author_full_name authors poets writer creator by",
    "first_name": "author_first_name poet_first_name first_name firstname given_name forename author_first",
    "last_name": "author_last_name poet_last_name last_name lastname surname family_name author_last",
    "collection": "collection book book_title collection_title volume_title",
    "year": "year publication_year year_published pub_year year_of_publication date publication_date "
    "date_published pub_date pubdate date_of_publication first_published published year_written date_written",
    "line_number": "line_number line_no line_num line",
}
HEADINGS = {role: tuple(headings.split()) for role, headings in _USUAL.items()}
NO_COLUMN = "none"
# What PoetryDB, spreadsheets and pandas add by themselves.
_BOOKKEEPING = re.compile(r"|linecount|unnamed_\d+")


@dataclass(frozen=True, slots=True)
class Layout:
    """The heading of each role that the table has, and the field name of each other heading."""

    roles: Mapping[str, str]
    extras: Mapping[str, str]


def expected_keys(chosen: Mapping[str, str]) -> set[str]:
    return {*(key for keys in HEADINGS.values() for key in keys), *map(column_key, chosen.values())}


def check_roles(chosen: Mapping[str, str]) -> None:
    for role in chosen.keys() - HEADINGS.keys():
        raise unknown("column role", role, HEADINGS)


def recognize(headings: Sequence[str], chosen: Mapping[str, str], name: str) -> Layout:
    """Give each role the column that the scholar chose for it, or else the one with its usual heading."""
    free = {column_key(heading): heading for heading in headings}
    roles = {}
    for role, heading in chosen.items():
        if column_key(heading) in free:
            roles[role] = free.pop(column_key(heading))
        elif heading.casefold() != NO_COLUMN:
            raise VersehueError(f"{name}: {unknown('column', heading, filter(None, headings))}")
    usual = {role: keys for role, keys in HEADINGS.items() if role not in chosen}
    if "text" in usual and "title" not in roles and not free.keys() & set(HEADINGS["title"]) - {"poem"}:
        # Beside "line" or "verse", and with no other title, "poem" is the title.
        usual["text"] = tuple(sorted(usual["text"], key=lambda key: key == "poem"))
    # A remark does not change what a column is, but exact headings go first: "Year", then "Year (if known)".
    for spelling in (column_key, _without_remark):
        for role, keys in usual.items():
            offered = {spelling(heading): key for key, heading in reversed(free.items())}
            key = next((offered[key] for key in keys if key in offered), None)
            if key and role not in roles and not _is_needless(role, roles):
                roles[role] = free.pop(key)
    return Layout(roles, {heading: key for key, heading in free.items() if not _BOOKKEEPING.fullmatch(key)})


def holds_poems(layout: Layout) -> bool:
    return "text" in layout.roles or "counts" in layout.roles or {"word", "count"} <= layout.roles.keys()


def take_genre(fields: dict[str, str]) -> str:
    """Moves "verse", "prose" or "drama" out of a row's fields. A genre such as "Sonnet" stays among them."""
    key = next((key for key in ("work_genre", "genre") if fields.get(key, "").casefold() in GENRES), None)
    return fields.pop(key).casefold() if key else VERSE


def genre_cell(poem: Poem) -> dict[str, str]:
    """What a saved row needs for `take_genre` to find the poem's genre again."""
    return {} if poem.genre == VERSE else {"work_genre" if "genre" in poem.fields else "genre": poem.genre}


def no_poems(name: str, headings: Sequence[str]) -> VersehueError:
    shown = ", ".join(heading[:30] for heading in headings[:12] if heading)
    return VersehueError(
        f"{name} has no column for the poems' text (it has: {shown}). "
        "Call it 'text', or name it with --column text=HEADING."
    )


def _without_remark(heading: str) -> str:
    return column_key(re.sub(r"[(\[].*", "", heading))


def _is_needless(role: str, found: Mapping[str, str]) -> bool:
    if role in ("word", "count"):
        return "text" in found or "counts" in found
    return role in ("first_name", "last_name") and "author" in found
