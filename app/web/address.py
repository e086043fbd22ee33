"""What an address asks for, and links that carry the reader's settings and filters on to the next page."""

from typing import Any
from urllib.parse import urlencode

from flask import g, request, url_for

from versehue.errors import VersehueError
from versehue.filters import year_span
from versehue.scope import Lens, Selection

SETTINGS = ("threshold", "weighting", "words", "evidence", "reading")
FILTERS = ("author", "collection", "group", "years", "where")
UNFILTERED = dict.fromkeys(FILTERS)
_NO_VALUE = "(none)"  # the name of the group whose cell is empty


def values(name: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, request.args.getlist(name)))))


def value(name: str) -> str | None:
    """The last one, so that a field can take the place of a menu before it."""
    return next(reversed(values(name)), None)


def number(name: str, usual: int, least: int = 0, most: int = 10**8) -> int:
    typed = value(name) or str(usual)
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10 and least <= int(typed) <= most):
        raise VersehueError(f"The {name} is a whole number from {least} to {most:,}, not {typed[:40]!r}.")
    return int(typed)


def years(name: str) -> tuple[int, int] | None:
    return year_span(typed) if (typed := value(name)) else None


def lens() -> Lens:
    """A program may send the settings in its form, beside a poem."""
    threshold, *others = (value(name) or request.form.get(name, "").strip() or None for name in SETTINGS)
    try:
        return Lens(float(threshold) if threshold else None, *others)  # type: ignore[arg-type]
    except ValueError:
        raise VersehueError(f"A threshold is a number, such as 1.282; not {str(threshold)[:40]!r}.") from None


def selection() -> Selection:
    author, collection, group, poems = (values(name) or None for name in ("author", "collection", "group", "poem"))
    return Selection(author, collection, years("years"), values("where"), poems, group=group)


def carried() -> dict[str, list[str]]:
    return {name: given for name in (*SETTINGS, *FILTERS) if (given := values(name))}


def link(view: str, **parts: Any) -> str:
    """A view's address, with the reader's settings and filters. A part that is None drops one."""
    if "carried" not in g:
        g.carried = carried()
    return url_for(view, **g.carried | parts)


def here(**changes: Any) -> str:
    """This address with some of its arguments changed; None drops one."""
    arguments = request.args.to_dict(flat=False) | changes
    return f"?{urlencode({name: given for name, given in arguments.items() if given is not None}, doseq=True)}"


def within(by: str, name: object) -> dict[str, Any]:
    """The parts of a link that keep to one of the groups that a table is `by`."""
    if by in ("author", "collection", "group"):
        return {by: name}
    return {} if by == "all" else {"where": [*values("where"), f"{by}={'' if name == _NO_VALUE else name}"]}


def is_download() -> bool:
    return request.path.startswith(("/csv/", "/xlsx/"))
