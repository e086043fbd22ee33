"""EPUB: its documents in reading order, read as one HTML page."""

import posixpath
import re
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from versehue.errors import VersehueError
from versehue.ingest.books.layout.html import Page, parse_html
from versehue.ingest.books.limits import open_zip, parse_xml, read_member
from versehue.ingest.books.mending import decode_book
from versehue.ingest.books.split.blocks import Layout
from versehue.records import DRAMA

_BETWEEN_DOCUMENTS = 2
_TEXT = re.compile("html|dtbook|oeb1-document|(?:text|application)/xml")


def read_epub(raw: bytes, name: str) -> Layout:
    with open_zip(raw, name) as archive:
        container = parse_xml(read_member(archive, "META-INF/container.xml", name), name)
        path = next((file.get("full-path", "") for file in container.iter("{*}rootfile")), "content.opf")
        package = parse_xml(read_member(archive, path, name), name)
        members = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
            for item in package.iter("{*}item")
        }
        spine = _spine(package, members)
        _refuse_locked(archive, list(spine), name)
        page = Page()
        kinds = []
        for member, is_linear in spine.items():
            root = parse_html(decode_book(read_member(archive, member, name), name), name)
            page.aside = "" if is_linear else "outside the reading order"
            page.add(root)
            page.gap = _BETWEEN_DOCUMENTS
            kinds += [{*part.get("epub:type", "").split()} for part in root.iter("body", "section", "article")]
        blocks, bookmarks = page.finish(), _bookmarks(archive, package, members, name)
    # Bookmarks that were made from the headings say nothing new, and list every part as well.
    if sum(bool(block.rank) for block in blocks) >= len(bookmarks) / 2:
        bookmarks = []
    title = (package.findtext(".//{*}title") or "").strip()
    poems = [kind for kind in kinds if "z3998:poem" in kind]
    if (poems and all(kind & {"chapter", "dedication", "prologue", "epilogue"} for kind in poems)) or _wraps(kinds):
        for block in blocks:  # the chapters of one long poem
            block.work = 1
    is_play = any(kind >= {"bodymatter", "z3998:drama"} for kind in kinds) and not poems
    return Layout(blocks, title, _author(package), bookmarks=bookmarks, bound=True, genre=DRAMA if is_play else "")


def _wraps(kinds: list[set[str]]) -> bool:
    """Whether there are chapters, each with one poem inside it, and no other poem."""
    marks = "".join("c" if "chapter" in kind else "p" if "z3998:poem" in kind else "" for kind in kinds)
    return len(marks) > 2 and marks == "cp" * (len(marks) // 2)


def _spine(package: etree._Element, members: dict[str | None, str]) -> dict[str, bool]:
    """The documents in order, and whether each is in the main flow. A picture gives way to its fallback."""
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine: dict[str, bool] = {}
    for reference in package.iter("{*}itemref"):
        key, met = reference.get("idref"), set()
        while key in items and key not in met and not _TEXT.search(items[key].get("media-type", "html")):
            met.add(key)
            key = items[key].get("fallback")
        if key in items and key not in met:
            spine.setdefault(members[key], reference.get("linear") != "no")
    return spine if any(spine.values()) else dict.fromkeys(spine, True)


def _bookmarks(archive: ZipFile, package: etree._Element, members: dict[str | None, str], name: str) -> list[str]:
    for item in package.iter("{*}item"):
        is_list = item.get("media-type") == "application/x-dtbncx+xml" or "nav" in item.get("properties", "").split()
        if is_list and (member := members[item.get("id")]) in archive.namelist():
            root = parse_html(decode_book(read_member(archive, member, name), name), name)
            entries = root.findall(".//navpoint/navlabel") or next(root.iter("nav"), root).findall(".//a")
            return [" ".join("".join(entry.itertext()).split()) for entry in entries]
    return []


def _refuse_locked(archive: ZipFile, spine: list[str], name: str) -> None:
    """Many open books encrypt their fonts alone."""
    if "META-INF/encryption.xml" in archive.namelist():
        listing = parse_xml(read_member(archive, "META-INF/encryption.xml", name), name)
        if {unquote(file.get("URI", "")) for file in listing.iter("{*}CipherReference")} & set(spine):
            raise VersehueError(f"{name} is encrypted (DRM). Use a copy that is not.")


def _author(package: etree._Element) -> str:
    roles = {meta.get("refines"): meta.text for meta in package.iter("{*}meta") if meta.get("property") == "role"}
    by_role: dict[str, list[str]] = {}
    for creator in package.iter("{*}creator"):
        role = creator.get("{http://www.idpf.org/2007/opf}role") or roles.get(f"#{creator.get('id')}")
        by_role.setdefault(role if role in ("edt", "com", "trl", "ill") else "aut", []).append(
            (creator.text or "").strip()
        )
    poets = by_role.get("aut", [])
    return poets[0] if len(poets) == 1 else "Various" if poets or {"edt", "com"} & set(by_role) else ""
