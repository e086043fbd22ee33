"""What a TEI file says of its title, its poets and its dates."""

import re
from dataclasses import dataclass, replace

from lxml.etree import _Element as Element

from versehue.ingest.books.tei_text import ignore, inline_text
from versehue.ingest.books.years import find_year
from versehue.tables import column_key

_OF_THE_EDITION = re.compile(r"(?i)\W+(?:an? |the )?(?:electronic|digital|eltec|machine.readable) \w+\W*$")
_OPENERS = ("", "opener/", "closer/", "front/titlePage/", "front/titlePage/docImprint/")
_AUTHORS = (*(path + tag for path in _OPENERS for tag in ("docAuthor", "byline")), "bibl/author", "head/bibl/author")
_DATES = (*(path + tag for path in _OPENERS for tag in ("docDate", "dateline/date")), "bibl/date", "head/bibl/date")


@dataclass(frozen=True, slots=True)
class Setting:
    """What the elements around a poem say of it."""

    title: str = ""
    author: str = ""
    year: int | None = None
    section: str = ""
    matter: str = ""


def read_header(document: Element, outer: Setting) -> Setting:
    header = document.find("teiHeader")
    if header is None:
        return outer
    source = "fileDesc/sourceDesc/"
    title = _first(header, f"{source}/monogr/title", "fileDesc/titleStmt/title[@type='main']", "*/titleStmt/title")
    name = outer.title if title is None else _OF_THE_EDITION.sub("", inline_text(title, ignore))
    author = _first(header, "fileDesc/titleStmt/author", f"{source}/author")
    # The date of the electronic edition is not the poems'.
    dates = f"{source}/bibl[@type='firstEdition']/date", f"{source}/imprint/date", f"{source}/date"
    date = _first(header, *dates, "profileDesc/creation/date")
    if date is None:
        date = _date_of_witness(header, name)
    return Setting(name, outer.author if author is None else _name(author), outer.year if date is None else _year(date))


def within(element: Element, setting: Setting) -> Setting:
    """The setting inside `element`, which may name a poet and a date of its own."""
    tags = {child.tag for child in element}
    author, date = (
        _first(element, *(path for path in paths if path.partition("/")[0] in tags)) for paths in (_AUTHORS, _DATES)
    )
    # A title page says less plainly what the header has said.
    if element.tag == "text" and setting.author and next(element.iterancestors("group"), None) is None:
        author = None
    year = None if date is None else _year(date)
    return replace(setting, author=setting.author if author is None else _name(author), year=year or setting.year)


def _first(parent: Element, *paths: str) -> Element | None:
    """Not within a witness, which is another printing, perhaps in another book."""
    found = (e for path in paths for e in parent.iterfind(path) if next(e.iterancestors("witness"), None) is None)
    return next((e for e in found if inline_text(e, ignore) or e.get("when")), None)


def _date_of_witness(header: Element, title: str) -> Element | None:
    """That of the earliest witness that is this book."""
    witnesses = (
        w for w in header.iter("witness") if column_key(title) in (column_key(t.text or "") for t in w.iter("title"))
    )
    dates = (date for witness in witnesses for date in witness.iter("date") if _year(date))
    return min(dates, key=lambda date: _year(date) or 0, default=None)


def _name(element: Element) -> str:
    element = next(element.iter("docAuthor", "persName", "name"), element)
    given, surname = (
        [inline_text(e, ignore) for e in element.iter(*tags)] for tags in (["forename"], ["nameLink", "surname"])
    )
    whole = " ".join(given + surname) if given and surname else inline_text(element, ignore)
    return re.sub(r"^(written )?by ", "", whole, flags=re.I)


def _year(date: Element) -> int | None:
    return find_year(date.get("when") or date.get("from") or date.get("notBefore") or inline_text(date, ignore))
