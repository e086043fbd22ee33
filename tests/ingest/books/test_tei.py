import pytest

from tests.ingest.books.shelves import books, failure, poems, readings, save
from tests.support import shared
from versehue.errors import VersehueError
from versehue.ingest.books import limits

HEADER = """<teiHeader><fileDesc><titleStmt><title>Small Book</title>
<author><persName><surname>A</surname><forename>Poet</forename></persName></author></titleStmt>
<publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1913-11"/></bibl></sourceDesc></fileDesc></teiHeader>"""
VERSE = "<lg><l>red</l></lg>"


@pytest.fixture
def tei(tmp_path):
    def write(body, front="", prolog="", encoding="utf-8"):
        text = f'{prolog}<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text>{front}<body>{body}</body></text></TEI>'
        return save(tmp_path / "book.xml", text.encode(encoding))

    return write


def test_poems_in_a_cluster(tei):
    (reading,) = readings(
        tei(
            """<lg type="cluster"><head>GATES.</head><lg type="poem"><head>The Gate.</head>
            <epigraph><l>borrowed words</l></epigraph>
            <lg><head>1</head><l>red</l><l>blue</l></lg><lg><head>2</head><l>green</l></lg></lg></lg>""",
            front=f"<front><div><p>A preface.</p>{VERSE}</div></front>",
        )
    )
    book, (poem,) = reading.book, reading.book.poems
    assert (book.title, book.author, poem.year) == ("Small Book", "Poet A", 1913)
    assert (poem.title, poem.text, poem.fields) == ("The Gate", "red\nblue\n\ngreen", {"section": "GATES"})
    left_out = "\n".join(stretch.text for stretch in reading.left_out)
    assert left_out.split("\n") == ["A preface.", "red", "GATES.", "borrowed words", "1", "2"]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("a <app><rdg>grey</rdg><lem>blue</lem></app> sky", "a blue sky"),
        ("a <app><rdgGrp><rdg>blue</rdg><rdg>grey</rdg></rdgGrp></app> sky", "a blue sky"),
        ("a <choice> <sic>bleu</sic> <corr>blue</corr> </choice> sky", "a blue sky"),
        ("a <subst><del>grey</del><add>blue</add></subst> sky", "a blue sky"),
        ("a b<hi>lue</hi><ref>*</ref><note>not <hi>grey</hi></note> sky<!-- x -->", "a blue sky"),
        ('a <delSpan spanTo="#x"/>grey <hi>or</hi> green <anchor xml:id="x"/>blue sky', "a blue sky"),
        ('a yel<g ref="char:EOLhyphen"/>low <gap extent="1 word"/> sky', "a yellow […] sky"),
        ("a blue<lb/>sky<fw>12</fw>", "a blue sky"),
        ('a yel-\n <lb break="no"/>low sea-<lb/>mist, scar-<lb/>let', "a yellow sea-mist, scarlet"),
    ],
)
def test_one_reading_and_no_notes(tei, line, text):
    assert poems(tei(f'<lg type="poem"><l>{line}</l></lg>'))[0].text == text


def test_an_apparatus_of_whole_lines(tei):
    body = f"<lg><l>red</l><app><lem><l>blue</l></lem><rdg>{VERSE}</rdg></app></lg>"
    assert poems(tei(body))[0].text == "red\nblue"


def div(head, inside=VERSE, kind="x"):
    return f'<div type="{kind}"><head>{head}</head>{inside}</div>'


@pytest.mark.parametrize(
    ("body", "titles"),
    [
        (div("One") + div("Two"), ["One", "Two"]),
        (div("Spring", div("One") + div("Two")), ["One", "Two"]),
        (div("Long", div("I") + div("II")) + div("Short"), ["Long", "Short"]),
        (div("Small Book", div("I") + div("II")), ["I", "II"]),
        (div("Sonnets", div("I", kind="sonnet") + div("II", kind="sonnet")), ["I", "II"]),
        (div("Outer", '<lg type="poem"><l>red</l></lg>'), ["Outer"]),
        (div("In Prose", "<p>The sky is red.</p>", "poem"), ["In Prose"]),
        (div("Essay", f"<p>It is a long argument.</p>{VERSE}") + div("One"), ["One"]),
        (f"<head>Alone</head>{VERSE}{VERSE}", ["Alone"]),
        (div("Both", f"{VERSE}<lg><head>Envoi</head><l>blue</l></lg>"), ["Both"]),
    ],
)
def test_what_is_a_poem(tei, body, titles):
    assert [poem.title for poem in poems(tei(body))] == titles


def test_an_anthology_gives_each_poem_its_poet(tei):
    (book,) = books(tei(div("One", f"<byline>By POET B</byline>{VERSE}") + div("Two")))
    assert (book.author, [poem.author for poem in book.poems]) == ("", ["Poet B", "Poet A"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_need_not_be_the_declared_one(tei, encoding):
    path = tei("<l>the café’s smoke</l>", prolog='<?xml version="1.0" encoding="UTF-8"?>', encoding=encoding)
    assert poems(path)[0].text == "the café’s smoke"


def test_entities_are_spelled_out_and_no_other_file_is_read(tei, tmp_path):
    other = save(tmp_path / "other.txt", "private")
    declared = f'<!DOCTYPE TEI SYSTEM "missing.dtd" [<!ENTITY hue "red"><!ENTITY other SYSTEM "{other.as_uri()}">]>'
    assert poems(tei("<l>&hue;&mdash;&amp;</l>", prolog=declared))[0].text == "red—&"
    assert "not well-formed" in failure(tei("<l>&other;</l>", prolog=declared))


def test_entities_that_multiply_are_refused(tei):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    assert "book.xml" in failure(tei("<l>&e9;</l>", prolog=f'<!DOCTYPE TEI [<!ENTITY e0 "red">{entities}]>'))


@pytest.mark.usefixtures("capped")
def test_limit_of_nesting(tei):
    def nested(depth):
        return b"<a>" * depth + b"</a>" * depth

    assert limits.parse_xml(nested(limits.MAX_XML_DEPTH), "x").tag == "a"
    with pytest.raises(VersehueError, match="256 deep"):
        limits.parse_xml(nested(limits.MAX_XML_DEPTH + 1), "x")
    assert poems(tei("<div>" * 250 + VERSE + "</div>" * 250))[0].text == "red"


def test_files_that_are_no_tei_poems(tei, tmp_path):
    assert "marks no poems" in failure(tei("<p>Only prose.</p>"))
    assert "not TEI" in failure(save(tmp_path / "a.xml", "<feed/>"))
    assert "not well-formed" in failure(save(tmp_path / "b.xml", "<TEI><text>"))


def test_real_editions():
    (book,) = books(shared("data/corpora/formats/whitman-leaves-1891.xml"))
    assert (book.title, book.author, len(book.poems)) == ("Leaves of Grass", "Walt Whitman", 389)
    assert "not in English" in failure(shared("data/corpora/formats/dlk-heym-1.xml"))


def test_a_play_is_one_work_of_its_speeches(tei):
    speeches = "<stage>Enter Miller.</stage><sp><speaker>Miller</speaker><l>red <stage>Aside</stage></l></sp>"
    speeches += "<sp><speaker>Wife</speaker><p>blue</p></sp>"
    acts = "".join(div(f"Act {n}", div("Scene 1", speeches, "scene"), "act") for n in (1, 2))
    (play,) = poems(tei(acts, front="<front><castList><castItem>Miller</castItem></castList></front>"))
    assert (play.title, play.genre, play.text.split()) == ("Small Book", "drama", ["red", "blue"] * 2)


def test_a_novel_is_its_chapters(tei):
    text = "<p>The sky was red all that long evening, and then it was not.</p>"
    chapters = div("One", text + f"<quote>{VERSE}</quote>", "chapter") + div("Two", text, "chapter")
    found = poems(tei(div("Volume I", chapters, "volume")))
    assert [(work.title, work.genre, work.text[:11]) for work in found] == [
        ("One", "prose", "The sky was"),
        ("Two", "prose", "The sky was"),
    ]
