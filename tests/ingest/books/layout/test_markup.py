"""HTML, EPUB, Markdown and DOCX give the same poems as plain text."""

import io

import docx
import pytest

from tests.ingest.books.shelves import zipped
from tests.ingest.books.typesetting import (
    gutenberg,
    left_out,
    read_docx,
    read_epub,
    read_html,
    read_markdown,
    read_text,
    stanza,
    titles,
)
from versehue.errors import VersehueError
from versehue.ingest.books.layout.html import parse_html

POEMS = {name: [stanza(2 * n), stanza(2 * n + 1)] for n, name in enumerate(["The Mill", "Café at dusk", "Evening"])}
EXPECTED = [(name, "\n\n".join(stanzas)) for name, stanzas in POEMS.items()]

# How a stanza and a line are marked up.
MARKUPS = {
    "br": ("<p>{}</p>", "{}<br/>\n"),
    "pre": ("<pre>\n{}</pre>", "  {}\n"),
    "span": ('<div class="stanza">{}</div>', '<span class="i0">{}<br/></span>\n'),
    "span without br": ('<p class="stanza">{}</p>', '<span class="line">{}</span>\n'),
    "div": ('<div class="poetry"><div class="stanza">{}</div></div>', '<div class="verse indent0">{}</div>\n'),
    "div and br": ('<div class="stanza">{}</div>', '<div class="i0">{}</div><br/>\n'),
    "p": ('<div class="stanza">{}</div>', "<p>{}</p>\n"),
    "line numbers": ("<p>{}</p>", '{}<span class="linenum">5</span><a class="fnanchor">[1]</a><sup>2</sup><br/>\n'),
}


def found(reading):
    return [(poem.title, poem.text) for poem in reading.book.poems]


def marked_up(name, markup="br", heading="<h2>{}</h2>"):
    group, line = MARKUPS[markup]
    stanzas = (group.format("".join(map(line.format, text.split("\n")))) for text in POEMS[name])
    return '<span class="pagenum">[Pg 7]</span>' + heading.format(name) + "".join(stanzas)


def epub(documents, creators="<dc:creator>Poet Alpha</dc:creator>", **more):
    items = "".join(f'<item id="d{n}" href="text/part%20{n}.xhtml"/>' for n in range(len(documents)))
    items += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
    spine = "".join(f'<itemref idref="d{n}"/>' for n in range(len(documents)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:opf="http://www.idpf.org/2007/opf">'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Rhymes</dc:title>{creators}'
        f"<dc:date>2020-01-01</dc:date></metadata><manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    files = {
        f"book/text/part {n}.xhtml": f'<?xml version="1.0"?><html><head><title/></head><body>{body}</body></html>'
        for n, body in enumerate(documents)
    }
    container = '<container><rootfile full-path="book/content.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "book/content.opf": package, **files, **more})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_in_any_encoding(encoding, line_end):
    text = gutenberg("|||||".join(f"{name}||{text}" for name, text in EXPECTED))
    assert found(read_text(text.replace("\n", line_end).encode(encoding), "a.txt")) == EXPECTED


@pytest.mark.parametrize(
    "heading", ["<h2>{}</h2>", '<h3><a id="x"/>{}</h3>', '<p class="title">{}</p>', "<p><b>{}</b></p>"]
)
@pytest.mark.parametrize("markup", MARKUPS)
def test_html(markup, heading):
    head = "<title>The Project Gutenberg eBook of Rhymes, by Poet Alpha</title><style>p {}</style>"
    body = "".join(marked_up(name, markup, heading) for name in POEMS)
    reading = read_html(f"<html><head>{head}</head><body>{body}</body></html>".encode(), "a.html")
    assert found(reading) == EXPECTED
    assert (reading.book.title, reading.book.author) == ("Rhymes", "Poet Alpha")
    assert "[Pg 7]" in left_out(reading, "page and line numbers")


def test_html_keeps_what_follows_its_closing_tags():
    first, *rest = map(marked_up, POEMS)
    assert found(read_html(f"<html><body>{first}</body></html>{''.join(rest)}".encode(), "a.html")) == EXPECTED


def test_html_keeps_a_text_longer_than_the_parsers_own_limit():
    text = "word " * 2_100_000
    assert parse_html(f"<pre>{text}</pre>", "a.html").findtext(".//pre") == text


def test_html_reads_no_other_file(tmp_path):
    (tmp_path / "other").write_text("elsewhere")
    doctype = f'<!DOCTYPE html [<!ENTITY other SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    reading = read_html(f"{doctype}{marked_up('The Mill')}<p>&other;</p>".encode(), "a.html")
    assert "heron" in repr(reading)
    assert "elsewhere" not in repr(reading)


@pytest.mark.usefixtures("capped")
def test_html_nested_past_the_limit_is_refused():
    assert titles(read_html(("<div>" * 245 + marked_up("The Mill")).encode(), "a.html")) == ["The Mill"]
    with pytest.raises(VersehueError, match="more than 256 deep"):
        read_html(("<div>" * 260 + marked_up("The Mill")).encode(), "a.html")


def test_epub():
    title_page = '<section epub:type="titlepage"><h1>Rhymes</h1><p>A line,<br/>and another line.</p></section>'
    reading = read_epub(epub([title_page, *map(marked_up, POEMS)]), "a.epub")
    assert found(reading) == EXPECTED
    assert (reading.book.title, reading.book.author, reading.book.poems[0].year) == ("Rhymes", "Poet Alpha", None)


def test_epub_poem_markup_keeps_parts_together():
    poem = '<article epub:type="z3998:poem">{}</article>'.format
    body = poem(marked_up("The Mill") + marked_up("Evening")) + poem(marked_up("Café at dusk"))
    assert titles(read_epub(epub([body]), "a.epub")) == ["The Mill", "Café at dusk"]


def test_epub_bookmarks_find_titles_that_nothing_else_marks():
    body = "".join(f"<p>{line}</p>" for name, text in EXPECTED for line in [name, *text.split("\n")])
    points = "".join(f"<navPoint><navLabel><text>{name}</text></navLabel></navPoint>" for name in POEMS)
    reading = read_epub(epub([body], **{"book/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>"}), "a.epub")
    assert found(reading) == [(name, text.replace("\n\n", "\n")) for name, text in EXPECTED]


def test_an_editor_is_not_the_poet():
    editor = '<dc:creator opf:role="edt">Editor A</dc:creator>'
    assert read_epub(epub([marked_up("The Mill")], editor), "a.epub").book.author == ""


def test_bad_epubs_are_refused():
    lock = '<encryption><CipherReference URI="{}"/></encryption>'.format
    whole = epub([marked_up("The Mill")], **{"META-INF/encryption.xml": lock("book/font.otf")})
    assert titles(read_epub(whole, "a.epub")) == ["The Mill"]
    with pytest.raises(VersehueError, match="cut short"):
        read_epub(whole[:-40], "a.epub")
    with pytest.raises(VersehueError, match="encrypted"):
        read_epub(epub(["x"], **{"META-INF/encryption.xml": lock("book/text/part%200.xhtml")}), "a.epub")


@pytest.mark.parametrize("line_end", ["\n", "  \n", "\\\n", "<br>\n"])
def test_markdown(line_end):
    poems = [f"## {name}\n\n" + "\n\n".join(s.replace("\n", line_end) for s in POEMS[name]) for name in POEMS]
    text = "---\nauthor: Poet Alpha\ndate: 1899\n---\n# Rhymes\n\n" + "\n\n".join(poems)
    reading = read_markdown(text.encode(), "a.md")
    assert found(reading) == EXPECTED
    assert (reading.book.title, reading.book.author, reading.book.poems[0].year) == ("Rhymes", "Poet Alpha", 1899)


@pytest.mark.parametrize("lines_are_paragraphs", [False, True])
@pytest.mark.parametrize("heading", ["style", "bold", "plain"])
def test_docx(heading, lines_are_paragraphs):
    document = docx.Document()
    document.core_properties.author = "The Typist"
    for name, text in EXPECTED:
        document.add_paragraph(style="Heading 1" if heading == "style" else None).add_run(name).bold = heading == "bold"
        for paragraph in ["", *text.split("\n"), "", ""] if lines_are_paragraphs else [*POEMS[name], ""]:
            document.add_paragraph(paragraph)
    document.save(saved := io.BytesIO())
    reading = read_docx(saved.getvalue(), "a.docx")
    assert found(reading) == EXPECTED
    assert reading.book.author == ""


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"\xd0\xcf\x11\xe0rest", "encrypted"),
        (b"PK\x03\x04", "cut short"),
        (zipped({"word/document.xml": "<a/>"}), "not a whole"),
    ],
    ids=["locked", "cut", "partial"],
)
def test_bad_docx_is_refused(raw, cause):
    with pytest.raises(VersehueError, match=cause):
        read_docx(raw, "a.docx")


@pytest.mark.parametrize(
    ("start", "word"),
    [
        ('<p><img src="s.png" alt="S">CARLET', "SCARLET"),
        ('<div class="figleft"><img src="s.png" alt="S"></div><p>CARLET', "SCARLET"),
        ('<p><img src="s.png" alt="Drop Cap S">SCARLET', "SCARLET"),
        ('<p><img src="s.png" alt="S"><span style="display: none">S</span>CARLET', "SCARLET"),
        ('<div class="dropcap">S</div><p>CARLET', "SCARLET"),
        ('<p><img src="a.png" alt="A"> SCARLET', "A SCARLET"),
    ],
)
def test_a_drop_cap_starts_its_word(start, word):
    html = f"<h2>The Mill</h2>{start} gate,<br>And a yellow field.</p>"
    assert found(read_html(html.encode(), "a.html")) == [("The Mill", f"{word} gate,\nAnd a yellow field.")]


@pytest.mark.parametrize(
    "heading",
    [
        '<h2><span><a href="#toc">Contents</a></span>{}</h2>',
        '<h2>{} <a href="#x">¶</a></h2>',
        '<h2><a href="#toc">{}</a></h2>',
    ],
)
def test_a_link_back_to_the_contents_is_no_part_of_a_title(heading):
    assert found(read_html("".join(marked_up(name, heading=heading) for name in POEMS).encode(), "a.html")) == EXPECTED


def test_the_chapters_of_a_marked_poem_are_one_work():
    chapters = [f'<section epub:type="chapter z3998:poem">{marked_up(name)}</section>' for name in POEMS]
    assert titles(read_epub(epub(chapters), "a.epub")) == ["Rhymes"]


def test_a_marked_play_loses_its_speakers_and_directions():
    speech = (
        '<tr><td epub:type="z3998:persona">Miller</td><td>{} <i epub:type="z3998:stage-direction">Sighs.</i></td></tr>'
    )
    rows = "".join(map(speech.format, ["The gate is red.", "The field is yellow."]))
    body = f'<section epub:type="bodymatter z3998:drama"><h2>Act I</h2><table>{rows}</table></section>'
    (play,) = read_epub(epub([body]), "a.epub").book.poems
    assert (play.genre, play.text) == ("drama", "The gate is red.\n\nThe field is yellow.")


def test_docx_styles_pass_on_their_type_and_their_hiding():
    document = docx.Document()
    for name, base in [("Large", "Normal"), ("Poem Title", "Large"), ("Remark", "Normal"), ("Aside", "Remark")]:
        document.styles.add_style(name, docx.enum.style.WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles[base]
    document.styles["Large"].font.size, document.styles["Remark"].font.hidden = docx.shared.Pt(20), True
    for name, stanzas in POEMS.items():
        document.add_paragraph(name, "Poem Title")
        document.add_paragraph("check this stanza", "Aside")
        for text in stanzas:
            capital = document.add_paragraph(text[0])._p.get_or_add_pPr()
            capital.append(docx.oxml.OxmlElement("w:framePr", {docx.oxml.ns.qn("w:dropCap"): "drop"}))
            document.add_paragraph(text[1:])
    document.save(saved := io.BytesIO())
    assert found(read_docx(saved.getvalue(), "a.docx")) == EXPECTED
