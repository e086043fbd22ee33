"""The limits on what is read, and the opening of archives and XML within them."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from versehue.errors import VersehueError

if TYPE_CHECKING:
    from lxml import etree

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE  # any file, and all that an archive unpacks to
MAX_DOCUMENT_BYTES = 50 * MEGABYTE  # one text, HTML or XML document
MAX_JSON_BYTES = 100 * MEGABYTE  # one JSON value: a whole .json file, or a line of JSON Lines
MAX_JSON_DEPTH = 20
MAX_ARCHIVE_FILES = 50_000
MAX_ARCHIVE_DEPTH = 3
MAX_XML_DEPTH = 256  # libxml2's own


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise VersehueError(f"{name} holds more than {limit // MEGABYTE} MB, which is the limit. Divide it into parts.")


def check_file_count(count: int, name: str) -> None:
    if count > MAX_ARCHIVE_FILES:
        raise VersehueError(f"{name} holds more than {MAX_ARCHIVE_FILES:,} files, which is the limit. Unpack it.")


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    """Turns the many errors of a damaged archive into one line."""
    import gzip
    import lzma

    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError) as error:
        raise VersehueError(f"{name} is damaged or cut short. Copy or download it again.") from error
    except NotImplementedError as error:
        raise VersehueError(f"{name} is packed in a way that versehue cannot read. Unpack it.") from error


def open_zip(raw: bytes | IO[bytes], name: str) -> zipfile.ZipFile:
    """The archive, if it is whole, unlocked and within the limits. No member outgrows its stated size."""
    with unpacking(name):
        archive = zipfile.ZipFile(io.BytesIO(raw) if isinstance(raw, bytes) else raw)
    members = archive.infolist()
    check_file_count(len(members), name)
    check_size(sum(member.file_size for member in members), MAX_FILE_BYTES, name)
    if any(member.flag_bits & 1 for member in members):
        raise VersehueError(f"{name} is encrypted. Unpack it with its password first.")
    return archive


def read_member(archive: zipfile.ZipFile, member: str, name: str) -> bytes:
    """One document of the archive called `name`, such as a chapter of an EPUB."""
    try:
        entry = archive.getinfo(member)
    except KeyError:
        raise VersehueError(f"{name} is damaged: it lacks {member}. Copy or download it again.") from None
    check_size(entry.file_size, MAX_DOCUMENT_BYTES, name)
    with unpacking(name), archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def parse_xml(raw: bytes, name: str) -> etree._Element:
    """The root of an XML document, without comments. Nothing is fetched, and no other file is read."""
    from lxml import etree

    check_size(len(raw), MAX_DOCUMENT_BYTES, name)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(raw, parser)
    except etree.XMLSyntaxError as error:
        if "depth in document" in error.msg:
            raise VersehueError(
                f"{name} nests elements more than {MAX_XML_DEPTH} deep, which is the limit. Flatten it."
            ) from error
        raise VersehueError(f"{name} is not well-formed XML ({error.msg}). Mend it there.") from error
