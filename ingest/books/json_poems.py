"""Poems in JSON and JSON Lines: PoetryDB's answers, lists of records, and books that hold their poems."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import IO, Any

from versehue.errors import VersehueError
from versehue.ingest.books import columns, counts, limits
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.rows import Entry, gather, make_entry, whole_count
from versehue.tables import column_key, text_stream, trim

_LayoutOf = Callable[[tuple[str, ...]], columns.Layout]


def read_json(stream: IO[bytes], name: str, options: Options) -> Iterator[Reading]:
    @lru_cache(maxsize=256)
    def layout_of(headings: tuple[str, ...]) -> columns.Layout:
        # A record may leave out what it has no value for.
        keys = {*map(column_key, headings), columns.NO_COLUMN}
        chosen = {role: key if column_key(key) in keys else columns.NO_COLUMN for role, key in options.columns.items()}
        seen.update(dict.fromkeys(headings))
        return columns.recognize(headings, chosen, name)

    def entries() -> Iterator[Entry]:
        for place, value in _values(text_stream(stream, name), name):
            yield from _entries(value, place, {}, layout_of, 1)
        if seen and not columns.holds_poems(columns.recognize(list(seen), options.columns, name)):
            raise columns.no_poems(name, list(seen))

    seen: dict[str, None] = {}
    return gather(entries(), name, options)


def _values(text: IO[str], name: str) -> Iterator[tuple[str, object]]:
    """Each line's value, or the one value of the whole file: either is found under either suffix."""
    limit = limits.MAX_JSON_BYTES
    is_first = True
    for number, line in enumerate(iter(lambda: text.readline(limit + 1), ""), 1):
        if line.isspace():
            continue
        limits.check_size(len(line), limit, name)
        try:
            value = _parse(line, name, number)
        except VersehueError:
            if not is_first:
                raise
            whole = line + text.read(limit)
            limits.check_size(len(whole), limit, name)
            yield name, _parse(whole, name, number)
            return
        is_first = False
        yield name if isinstance(value, list) else f"{name}, line {number}", value


def _parse(text: str, name: str, first_line: int) -> object:
    try:
        return json.loads(text.rstrip(), strict=False)
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", "a number is too long").removesuffix(" at")
        raise VersehueError(f"{name}, line {line}: broken or cut-off JSON ({cause}). Mend it there.") from error


def _entries(value: object, place: str, above: Mapping[str, str], layout_of: _LayoutOf, depth: int) -> Iterator[Entry]:
    """The poems in `value`. `above` holds what the book or poet around them says for all of them."""
    if depth > limits.MAX_JSON_DEPTH:
        raise _too_deep(place)
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _entries(item, f"{place}, item {number}", above, layout_of, depth + 1)
        return
    if not isinstance(value, dict):
        raise VersehueError(f'{place} is no poem. Write each as {{"author": ..., "title": ..., "text": ...}}.')
    if counts.is_header(value, place):
        return
    layout = layout_of(tuple(value))
    if rows := _transposed(value, layout):
        yield from _entries(rows, place, above, layout_of, depth + 1)
        return
    is_poem = columns.holds_poems(layout) and not _has_titles(value.get(layout.roles.get("text")))
    inner = [] if is_poem else [key for key, item in value.items() if _holds_records(item)]
    word_counts = _counts(value, layout, place)
    cells = {
        key: _text(item, place, depth + 1, "\n" if key == layout.roles.get("text") else ", ")
        if key not in inner and key != layout.roles.get("counts")
        else ""
        for key, item in value.items()
    }
    for key in inner:
        yield from _entries(value[key], place, _said_for_all(cells, layout, above), layout_of, depth + 1)
    if not inner:
        if above:
            layout = columns.Layout({role: role for role in above} | dict(layout.roles), layout.extras)
            cells |= {layout.roles[role]: cells.get(layout.roles[role]) or above[role] for role in above}
        yield make_entry(place, cells, layout, word_counts)


def _transposed(record: dict[str, Any], layout: columns.Layout) -> list[dict[str, Any]]:
    """The rows of a table saved column by column, as pandas and R save one."""
    texts, titles = (record.get(layout.roles.get(role, "")) for role in ("text", "title"))
    if isinstance(texts, dict) and isinstance(titles, dict) and texts.keys() == titles.keys():
        return [{k: v.get(row) if isinstance(v, dict) else v for k, v in record.items()} for row in texts]
    if isinstance(texts, list) and isinstance(titles, list) and len(texts) == len(titles):
        return [
            {k: v[row] if isinstance(v, list) and len(v) == len(texts) else v for k, v in record.items()}
            for row in range(len(texts))
        ]
    return []


def _counts(record: dict[str, Any], layout: columns.Layout, place: str) -> dict[str, int] | None:
    given = record.get(layout.roles["counts"]) if "counts" in layout.roles else None
    if isinstance(given, dict):
        return {_clean(word): whole_count(count, word, place) for word, count in given.items()}
    if given is not None and "text" not in layout.roles:
        raise VersehueError(f'{place}: counts must pair words with numbers, as in {{"rose": 2}}. Mend them.')
    return None


def _said_for_all(cells: Mapping[str, str], layout: columns.Layout, above: Mapping[str, str]) -> dict[str, str]:
    """The title over a list of poems is their collection's, and a lone name over it their poet's."""
    said = {role: cells[heading] for role, heading in layout.roles.items() if cells[heading]}
    if "title" in said:
        is_poet = column_key(layout.roles["title"]) == "name" and "author" not in {*said, *above}
        said.setdefault("author" if is_poet else "collection", said["title"])
    return {**above, **{role: said[role] for role in ("author", "collection", "year") if role in said}}


def _has_titles(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) and "title" in map(column_key, item) for item in items)


def _holds_records(value: object) -> bool:
    if isinstance(value, dict):
        return any(
            isinstance(item, list | dict) or column_key(key) in columns.HEADINGS["text"] for key, item in value.items()
        )
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _text(value: object, place: str, depth: int, joint: str) -> str:
    if isinstance(value, str):
        return trim(_clean(value))
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if not isinstance(value, list | dict):
        return str(value).removesuffix(".0")
    if depth > limits.MAX_JSON_DEPTH:
        raise _too_deep(place)
    if isinstance(value, dict):
        chief = next((key for key in ("text", "lines", "line", "name") if key in value), None)
        value = [value[chief]] if chief else list(value.values())
    parts = [_clean(item) if isinstance(item, str) else _text(item, place, depth + 1, joint) for item in value]
    # A list of lists is a poem's stanzas.
    return trim((joint * 2 if joint == "\n" and any("\n" in part.strip() for part in parts) else joint).join(parts))


def _clean(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # JSON can spell half of a surrogate pair, which no database stores.
    return text if text.isascii() else text.encode(errors="replace").decode()


def _too_deep(place: str) -> VersehueError:
    return VersehueError(f"{place} nests more than {limits.MAX_JSON_DEPTH} deep, which is the limit. Flatten it.")
