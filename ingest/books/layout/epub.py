"""EPUB: its documents in reading order, read as one HTML page."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from versehue.errors import VersehueError
from versehue.files import decode
from versehue.ingest.books.layout.html import Page, parse_html
from versehue.ingest.books.limits import open_zip, parse_xml, read_member
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import Layout
from versehue.ingest.books.split.book import split

_BETWEEN_DOCUMENTS = 2


def read_epub(raw: bytes, name: str) -> Reading:
    with open_zip(raw, name) as archive:
        container = parse_xml(read_member(archive, "META-INF/container.xml", name), name)
        path = next((file.get("full-path", "") for file in container.iter("{*}rootfile")), "content.opf")
        package = parse_xml(read_member(archive, path, name), name)
        members = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
            for item in package.iter("{*}item")
        }
        spine = list(dict.fromkeys(filter(None, (members.get(r.get("idref")) for r in package.iter("{*}itemref")))))
        _refuse_locked(archive, spine, name)
        page = Page()
        for member in spine:
            page.add(parse_html(decode(read_member(archive, member, name), name), name))
            page.gap = _BETWEEN_DOCUMENTS
        blocks, bookmarks = page.finish(), _bookmarks(archive, package, members, name)
    # Bookmarks that were made from the headings say nothing new, and list every part as well.
    if sum(bool(block.rank) for block in blocks) >= len(bookmarks) / 2:
        bookmarks = []
    title = (package.findtext(".//{*}title") or "").strip()
    return split(Layout(blocks, title, _author(package), bookmarks=bookmarks, bound=True))


def _bookmarks(archive: ZipFile, package: etree._Element, members: dict[str | None, str], name: str) -> list[str]:
    for item in package.iter("{*}item"):
        is_list = item.get("media-type") == "application/x-dtbncx+xml" or "nav" in item.get("properties", "").split()
        if is_list and (member := members[item.get("id")]) in archive.namelist():
            root = parse_html(decode(read_member(archive, member, name), name), name)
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
