"""Which reader reads which file. A new format is one line here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pkgutil import resolve_name

from versehue.errors import VersehueError
from versehue.ingest.books import draft, limits
from versehue.ingest.books.columns import HEADINGS
from versehue.ingest.books.folders import File
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Reading
from versehue.ingest.books.split.blocks import Layout
from versehue.tables import column_key

_PACKAGE = "versehue.ingest.books"
# Readers are named, not imported, so that a run loads only the libraries that its files need.
DOCUMENTS = {
    "": "layout.text:read_text",
    ".txt": "layout.text:read_text",
    ".text": "layout.text:read_text",
    ".md": "layout.markdown:read_markdown",
    ".markdown": "layout.markdown:read_markdown",
    ".html": "layout.html:read_html",
    ".htm": "layout.html:read_html",
    ".xhtml": "layout.html:read_html",
    ".epub": "layout.epub:read_epub",
    ".docx": "layout.docx:read_docx",
    ".pdf": "layout.pdf:read_pdf",
    ".xml": "tei:read_tei",
    ".tei": "tei:read_tei",
}
TABLES = {
    ".csv": "rows:read_table_file",
    ".tsv": "rows:read_table_file",
    ".tab": "rows:read_table_file",
    ".xlsx": "rows:read_table_file",
    ".json": "json_poems:read_json",
    ".jsonl": "json_poems:read_json",
    ".ndjson": "json_poems:read_json",
}
_PAGES = "layout.ocr:read_pages"
MARKED_UP = frozenset({*TABLES, ".xml", ".tei"})
IMAGES = frozenset({".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp", ".jp2"})
_OPENING_BYTES = 600
_PACKED = frozenset({".epub", ".docx", ".pdf"})
# Files that hold books, and what to make of them.
UNREADABLE = {
    **dict.fromkeys([".doc", ".rtf", ".odt", ".pages", ".wpd"], "Save it as DOCX or plain text."),
    **dict.fromkeys([".xls", ".ods", ".numbers", ".parquet"], "Save it as XLSX or CSV."),
    **dict.fromkeys([".mobi", ".azw", ".azw3", ".djvu"], "Convert it to EPUB or PDF."),
    **dict.fromkeys([".tar", ".tgz", ".rar", ".7z", ".bz2", ".xz"], "Unpack it first."),
}
ANY_FORMAT = "Give it plain text, Markdown, HTML, EPUB, DOCX, PDF, TEI, page images, CSV, TSV, XLSX or JSON."


def is_draft(file: File) -> bool:
    return draft.is_draft(_opening(file))


def _opening(file: File) -> bytes:
    """How a .txt file begins. Without zero bytes, plain letters read the same in every encoding."""
    # A file that cannot be opened is named when its turn comes.
    with suppress(VersehueError, OSError):
        if file.suffix == ".txt":
            with file.open(limits.MAX_DOCUMENT_BYTES) as stream:
                return stream.read(_OPENING_BYTES).replace(b"\0", b"")
    return b""


def _is_table(opening: bytes) -> bool:
    """Spreadsheets save tab-separated tables as .txt."""
    rows = ({column_key(cell) for cell in line.split("\t")} for line in opening.decode("ascii", "ignore").splitlines())
    return any(row & {*HEADINGS["text"]} - {"poem"} and row & {*HEADINGS["title"], *HEADINGS["author"]} for row in rows)


def read_file(file: File, options: Options) -> Iterator[Reading]:
    opening = _opening(file)
    if draft.is_draft(opening):
        yield from draft.read_draft(file.read(limits.MAX_DOCUMENT_BYTES), file.name)
    elif rows := TABLES.get(".tsv" if b"\t" in opening and _is_table(opening) else file.suffix):
        with file.open(limits.MAX_FILE_BYTES) as stream:
            yield from resolve_name(f"{_PACKAGE}.{rows}")(stream, file.name, options)
    elif file.suffix in IMAGES:
        yield read_pages([file], file.name, options.genre)
    elif file.suffix in DOCUMENTS:
        raw = file.read(limits.MAX_FILE_BYTES if file.suffix in _PACKED else limits.MAX_DOCUMENT_BYTES)
        yield _as_reading(read_document(raw, file.name, file.suffix), options.genre)
    else:
        remedy = UNREADABLE.get(file.suffix, ANY_FORMAT)
        raise VersehueError(f"{file.name}: versehue does not read {file.suffix} files. {remedy}")


def read_document(raw: bytes, name: str, suffix: str) -> Reading | Layout:
    found: Reading | Layout = resolve_name(f"{_PACKAGE}.{DOCUMENTS[suffix]}")(raw, name)
    return found


def read_pages(files: Sequence[File], name: str, genre: str | None = None) -> Reading:
    pages = [file.read(limits.MAX_FILE_BYTES) for file in files]
    return _as_reading(resolve_name(f"{_PACKAGE}.{_PAGES}")(pages, name), genre)


def _as_reading(found: Reading | Layout, genre: str | None) -> Reading:
    """A format that marks its poems gives them. The others give lines, in which the splitter finds them."""
    if isinstance(found, Reading):
        return found
    from versehue.ingest.books.split.book import split

    return split(found, genre)
