"""PDF, scans and page images."""

import io
import zlib

import pypdfium2
import pytesseract
import pytest
from PIL import Image

from tests.ingest.books.typesetting import left_out, read_pages, read_pdf, read_text, stanza, titles
from tests.support import program
from versehue.errors import VersehueError

# Each poem runs over two pages, under running heads that name the book and the poem by turns.
NAMES = ["THE MILL", "EVENING"]
PAGES = [
    page.split("\n")
    for n, name in enumerate(NAMES)
    for page in (
        f"{2 * n + 10}        WAYSIDE RHYMES\n\n\n\n{name}\n\n{stanza(3 * n)}\n\n{stanza(3 * n + 1)}",
        f"{name}        {2 * n + 11}\n\n{stanza(3 * n + 2)}",
    )
]
TEXTS = ["\n\n".join(stanza(3 * n + part) for part in range(3)) for n in range(2)]


def pdf(pages, larger=(), trailer="", bookmarks=(), width=300):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in pages:
        cells = [line if isinstance(line, tuple) else (30, row, line) for row, line in enumerate(lines)]
        text = "".join(
            f"BT/F {15 if line in larger else 11} Tf {left} {270 - 15 * row} Td({line})Tj ET\n"
            for left, row, line in cells
        )
        objects.append(f"<</Length {len(text)}>>stream\n{text}endstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} 300]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines<</First {len(objects) + 1} 0 R>>>>"
    objects += [f"<</Title({title})/Next {len(objects) + n} 0 R>>" for n, title in enumerate(bookmarks, 2)]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def saved(images, kind):
    images[0].save(out := io.BytesIO(), kind, save_all=True, append_images=images[1:], resolution=216)
    return out.getvalue()


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    program("tesseract")
    monkeypatch.setenv("VERSEHUE_CACHE", str(tmp_path / "cache"))
    return [page.render(3, grayscale=True).to_pil().copy() for page in pypdfium2.PdfDocument(pdf(PAGES))]


def check(reading):
    assert titles(reading) == NAMES
    assert [poem.text.replace(",", ".") for poem in reading.book.poems] == [text.replace(",", ".") for text in TEXTS]
    assert left_out(reading, "running head or page number").count("WAYSIDE RHYMES") == 2


def test_pdf_with_text():
    check(read_pdf(pdf(PAGES), "a.pdf"))


def test_text_taken_from_a_pdf():
    check(read_text("".join("\n".join(page) + "\n\f" for page in PAGES).encode(), "a.txt"))


def test_larger_type_marks_titles_however_they_are_written():
    names = ["the mill", "at evening"]
    pages = [[names[0], *stanza(0).split("\n"), names[1], *stanza(1).split("\n"), "", "1"]]
    reading = read_pdf(pdf(pages, larger=names), "a.pdf")
    assert [(poem.title, poem.text) for poem in reading.book.poems] == [(names[0], stanza(0)), (names[1], stanza(1))]


def test_bookmarks_tell_poems_from_their_parts():
    names = ["The Mill", "Evening", "Full Dark", "The Old Door"]
    pages = [[name, "", *stanza(n).split("\n")] for n, name in enumerate(names)]
    assert titles(read_pdf(pdf(pages), "a.pdf")) == names
    names.remove("Full Dark")
    assert titles(read_pdf(pdf(pages, bookmarks=names), "a.pdf")) == names


def test_a_word_broken_in_print_is_mended():
    pages = [["The Mill", "", "The sky above the mill is crim-", "son in the evening,", "And the day is done."]]
    assert "crimson\nin the evening" in read_pdf(pdf(pages), "a.pdf").book.poems[0].text


def test_a_scanned_pdf_is_read_once(pictures, monkeypatch):
    scan = saved(pictures, "PDF")
    check(read_pdf(scan, "a.pdf"))
    monkeypatch.delattr(pytesseract, "image_to_pdf_or_hocr")
    check(read_pdf(scan, "a.pdf"))


def test_page_images_in_several_forms(pictures):
    clear = Image.new("RGBA", pictures[0].size, "black")
    clear.putalpha(pictures[0].point(lambda value: 255 - value))
    deep = pictures[1].convert("I").point(lambda value: value * 256).convert("I;16")
    check(read_pages([saved([clear], "PNG"), saved([deep], "PNG"), saved(pictures[2:], "TIFF")], "pages"))


def test_bad_pdfs_are_refused():
    lock = "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>".format("00" * 32)
    with pytest.raises(VersehueError, match="encrypted"):
        read_pdf(pdf(PAGES, trailer=lock), "a.pdf")
    with pytest.raises(VersehueError, match="cut short"):
        read_pdf(pdf(PAGES)[:900], "a.pdf")


def test_bad_images_are_refused(pictures):
    png = saved(pictures[:1], "PNG")
    with pytest.raises(VersehueError, match="cut short"):
        read_pages([png[: len(png) // 2]], "page.png")
    header = png[12:16] + (9000).to_bytes(4) * 2 + png[24:29]
    with pytest.raises(VersehueError, match="80 million pixels"):
        read_pages([png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]], "page.png")


def in_two_columns(by_rows):
    """One page: THE MILL fills the left column and runs on into the right, where EVENING follows it."""
    left = ["THE MILL", "", *"\n\n".join(stanza(n) for n in range(3)).split("\n")]
    right = [*stanza(3).split("\n"), "", "", "EVENING", "", *stanza(4).split("\n")]
    cells = [(30 + 290 * side, row, line) for side, lines in enumerate([left, right]) for row, line in enumerate(lines)]
    return sorted(cells, key=lambda cell: cell[1]) if by_rows else cells


def check_columns(reading):
    expected = ["\n\n".join(map(stanza, range(4))), stanza(4)]
    assert titles(reading) == NAMES
    assert [poem.text.replace(",", ".") for poem in reading.book.poems] == [text.replace(",", ".") for text in expected]


@pytest.mark.parametrize("by_rows", [False, True])
def test_a_pdf_in_two_columns(by_rows):
    check_columns(read_pdf(pdf([in_two_columns(by_rows)], width=600), "a.pdf"))


def test_a_scan_in_two_columns(pictures):
    (page,) = pypdfium2.PdfDocument(pdf([in_two_columns(False)], width=600))
    check_columns(read_pages([saved([page.render(3, grayscale=True).to_pil()], "PNG")], "page.png"))


def test_text_in_two_columns():
    rows = [""] * 16
    for left, row, line in in_two_columns(False):
        rows[row] = rows[row].ljust(60 * (left > 30)) + line
    check_columns(read_text(("\n".join(rows) + "\f" * 3).encode(), "a.txt"))
