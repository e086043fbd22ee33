import json

import openpyxl
import pytest

from tests.ingest.books.shelves import GATE, HARBOR, RECORDS, books, failure, jsonl, poems, readings, save
from tests.support import shared
from versehue.ingest.books import limits
from versehue.ingest.books.years import find_year
from versehue.records import Poem


@pytest.mark.parametrize(
    "header",
    [
        "title,author,text,year",
        "POEM NAME,Poet,Content,Date",
        "poem,Author (full name),verse,Year (if known)",
        "Title,Writer,Poem,publicationDate",
    ],
)
def test_usual_headings_are_recognized(tmp_path, header):
    path = save(tmp_path / "t.csv", f'{header},Form (if known)\nThe Gate,"A, Poet","{GATE}",1913,ode\n')
    assert poems(path) == [Poem("Poet A", "The Gate", GATE, 1913, {"form_if_known": "ode"})]


def test_a_table_saved_as_unicode_text(tmp_path):
    path = save(tmp_path / "t.txt", f'Title\tPoet\tText\r\nThe Gate\tPoet A\t"{GATE}"\r\n'.encode("utf-16"))
    assert poems(path) == [Poem("Poet A", "The Gate", GATE)]


def test_a_first_line_is_no_part_number(tmp_path):
    assert poems(save(tmp_path / "t.csv", 'text\n"I.\n\nI see red"\n'))[0].title == "I see red"


def test_a_surname_column_is_not_taken_for_the_author(tmp_path):
    both = save(tmp_path / "a.csv", "Author (last name),Author (first last),text\nA,Poet A,red\n")
    parts = save(tmp_path / "b.csv", "Author (last name),Author (first name),text\nA,Poet,red\n")
    assert [poem.author for poem in poems(both, parts)] == ["Poet A", "Poet A"]


def test_columns_can_be_mapped(tmp_path):
    path = save(tmp_path / "t.csv", "Who,Words,Text\nPoet A,red sky,a remark\n")
    (poem,) = poems(path, columns={"author": "who", "text": "WORDS"})
    assert (poem.author, poem.text, poem.fields) == ("Poet A", "red sky", {"text": "a remark"})
    assert "Did you mean 'Words'" in failure(path, columns={"text": "Wordz"})


def test_a_table_gives_a_book_for_each_poet_and_collection(tmp_path):
    rows = 'author,book,text\nPOET A,,one\nPoet B,,two\n"A, Poet, 1870-1930",,three\nPoet A,Later,four\n'
    found = books(save(tmp_path / "my poems.csv", rows))
    assert [(book.author, book.title, [poem.text for poem in book.poems]) for book in found] == [
        ("Poet A", "my poems", ["one", "three"]),
        ("Poet B", "my poems", ["two"]),
        ("Poet A", "Later", ["four"]),
    ]


def test_author_option_renames_one_poet_but_not_several(tmp_path, capsys):
    one = save(tmp_path / "one.csv", "author,text\nPoet A,one\n,two\n")
    several = save(tmp_path / "several.csv", "author,text\nPoet A,one\nPoet B,two\n,three\n")
    assert [(book.author, len(book.poems)) for book in books(one, author="Poet C")] == [("Poet C", 2)]
    assert [poem.author for poem in poems(several, author="Poet C")] == ["Poet A", "Poet B", "Poet C"]
    assert "only to unsigned poems" in capsys.readouterr().err


def test_a_poem_without_a_poet_is_given_to_no_one(tmp_path, capsys):
    path = save(tmp_path / "t.csv", "author,text\nPoet A,one\n,two\n")
    assert [poem.author for poem in poems(path)] == ["Poet A", "Unknown"]
    assert "--author" in capsys.readouterr().err


def test_a_row_without_text_is_counted(tmp_path):
    (reading,) = readings(save(tmp_path / "t.csv", "title,text\nOne,red\nLost,NA\n"))
    assert len(reading.book.poems) == 1
    assert reading.left_out[0].text.endswith("row 3: Lost")


def test_a_line_to_a_row(tmp_path):
    path = save(tmp_path / "t.csv", "title,line,text\nSong,1,red\nSong,2,blue\nOde,1,grey\nSong,1,pink\n")
    assert [(p.title, p.text) for p in poems(path)] == [("Song", "red\nblue"), ("Ode", "grey"), ("Song", "pink")]


def test_a_word_to_a_row(tmp_path):
    path = save(tmp_path / "t.csv", "title;word;count\nSong;rose;2\nOde;rose;1,200\nSong;sky;1\n")
    assert [(p.title, p.counts) for p in poems(path)] == [("Song", {"rose": 2, "sky": 1}), ("Ode", {"rose": 1200})]


def test_every_sheet_of_poems_is_read_and_a_full_cell_is_doubted(tmp_path, capsys):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    for text in (GATE, "x" * 32_767):
        sheet = book.create_sheet()
        sheet.append(["title", "text"])
        sheet.append(["Song", text])
    book.save(tmp_path / "t.xlsx")
    (reading,) = readings(tmp_path / "t.xlsx")
    assert (len(reading.book.poems), [doubt.poem for doubt in reading.doubts]) == (2, [1])
    assert "Skipped a sheet" in capsys.readouterr().err


@pytest.mark.parametrize(
    "date",
    ["1913", "1913.0", "1,913", "5 Nov. 1913", "11/05/1913", "1913-11-05T10:00", "c. 1913", "1913-14", "19131105"],
)
def test_years(date):
    assert find_year(date) == 1913


def test_a_date_without_a_year_is_kept_as_a_field(tmp_path):
    found = poems(save(tmp_path / "t.csv", "text,date\none,n.d.\ntwo,19 BC\n"), year=1900)
    assert [(poem.year, poem.fields["date"]) for poem in found] == [(1900, "n.d."), (-19, "19 BC")]


@pytest.mark.parametrize("date", ["11/05/13", "Nov-13", "5058"])
def test_a_year_is_never_guessed(tmp_path, date):
    path = save(tmp_path / "t.csv", f"text,date\nred,{date}\n")
    assert f"row 2: the date '{date}'" in failure(path)
    assert poems(path, columns={"year": "none"})[0].year is None


@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        [{**record, "linecount": "4", "text": record["text"].split("\n")} for record in RECORDS],
        [{"author": r["author"], "title": r["title"], "lines": r["text"].split("\n")} for r in RECORDS],
        [{**r, "text": [stanza.split("\n") for stanza in r["text"].split("\n\n")]} for r in RECORDS],
        [{**record, "author": {"name": record["author"], "born": 1870}} for record in RECORDS],
        {"data": {"poems": RECORDS}},
        {"contents": RECORDS},
        [{"name": r["author"], "poems": [{"title": r["title"], "text": r["text"]}]} for r in RECORDS],
        {key: [record[key] for record in RECORDS] for key in RECORDS[0]},
        {key: {"0": RECORDS[0][key], "1": RECORDS[1][key]} for key in RECORDS[0]},
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_shapes_of_json(tmp_path, value, indent):
    path = save(tmp_path / "t.json", json.dumps(value, indent=indent))
    assert poems(path) == [Poem("Poet A", "The Gate", GATE), Poem("Poet B", "Harbor", HARBOR)]


def test_a_book_in_json_speaks_for_its_poems(tmp_path):
    value = {"title": "Gates", "author": "Poet A", "year": 1913, "poems": [{"text": GATE}, {"text": "x", "year": 1901}]}
    (book,) = books(save(tmp_path / "t.json", json.dumps(value)))
    assert (book.title, book.author, [poem.year for poem in book.poems]) == ("Gates", "Poet A", [1913, 1901])
    assert book.poems[0].title == "The red gate leans upon the wall,"


def test_half_a_surrogate_pair_is_not_passed_on(tmp_path):
    assert poems(save(tmp_path / "t.json", '{"text": "red \\ud83d"}'))[0].text == "red ?"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.jsonl", jsonl() + b'{"text": "cut o', "line 3: broken or cut-off JSON"),
        ("t.json", "[]", "holds no poems"),
        ("t.json", '["red"]', "item 1 is no poem"),
        ("t.json", '{"status": 404}', "no column for the poems' text"),
        ("t.json", "[" * 100_000, "nests more than"),
        ("t.jsonl", '{"title": "T", "counts": {"rose": -1}}', "the count of 'rose' is '-1'"),
        ("t.jsonl", '{"title": "T", "counts": ["rose"]}', "counts must pair"),
        ("t.csv", "title,notes\nA,b\n", "--column text=HEADING"),
        ("t.csv", "text,Text\na,b\n", "2 columns called 'text'"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_table_gives_one_message_and_no_book(tmp_path, name, content, message):
    assert message in failure(save(tmp_path / name, content))


@pytest.mark.usefixtures("capped")
def test_limits_of_json(tmp_path, monkeypatch):
    def nested(depth):
        return save(tmp_path / "t.json", "[" * (depth - 1) + '{"text": "red"}' + "]" * (depth - 1))

    assert poems(nested(limits.MAX_JSON_DEPTH))
    assert "nests more than" in failure(nested(limits.MAX_JSON_DEPTH + 1))
    monkeypatch.setattr(limits, "MAX_JSON_BYTES", 15)
    assert poems(nested(1))
    monkeypatch.setattr(limits, "MAX_JSON_BYTES", 14)
    assert "the limit" in failure(nested(1))


def test_real_tables():
    found = poems(shared("data/corpora/formats/african-american-periodical-poetry-1900-1928.csv"))
    assert len(found) == 983
    assert all(1900 <= poem.year <= 1928 and poem.fields["venue"] for poem in found)
    assert len(poems(shared("data/corpora/formats/poetrydb-poe.json"))) == 50
