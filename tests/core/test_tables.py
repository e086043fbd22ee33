import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versehue import tables
from versehue.errors import VersehueError
from versehue.tables import column_key, read_table, read_tables

ROWS = [["Word", "Note"], ["café", 'a "warm"; brown,\n  and more'], ["snow", ""]]
EXPECTED = {"word", "note"}


def delimited(rows, separator=",", end="\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue().replace("\n", end)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read(raw, name="t.csv", expected=EXPECTED):
    (table,) = read_tables(io.BytesIO(raw), name, expected)
    return [list(table.columns), *(cells for _, cells in table.rows)]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_table_reads_the_same_however_it_is_saved(separator, encoding, end):
    untidy = [["My words, all of them; 1913"], [], ROWS[0], ["", ""], ROWS[1], ROWS[0], ROWS[2], []]
    assert read(delimited(untidy, separator, end).encode(encoding)) == ROWS


def test_a_header_is_found_without_known_columns():
    assert read(delimited([["A title"], *ROWS], ";").encode(), expected=()) == ROWS


def test_quotation_marks_in_tsv_from_a_script_are_text():
    assert read(b'word\tnote\nsky\t"Blue," she said\n')[1] == ["sky", '"Blue," she said']


def test_rows_are_numbered_as_in_a_spreadsheet():
    (table,) = read_tables(io.BytesIO(delimited([["Title"], [], *ROWS]).encode()), "t", EXPECTED)
    assert [number for number, _ in table.rows] == [4, 5]


def test_the_sheet_with_the_expected_columns_is_chosen(tmp_path):
    workbook([["About this file"]], [["Title"], [], *ROWS, [1913, 0.5]]).save(tmp_path / "t.xlsx")
    table = read_table(tmp_path / "t.xlsx", EXPECTED)
    assert table.keys == ("word", "note")
    assert [cells for _, cells in table.rows] == [*ROWS[1:], ["1913", "0.5"]]


def test_a_merged_cell_belongs_to_each_of_its_rows():
    book = workbook([["word", "note"], ["sky", "blue"], [None, "grey"]])
    book.active.merge_cells("A2:A3")
    assert read(saved(book))[1:] == [["sky", "blue"], ["sky", "grey"]]


@pytest.mark.parametrize(
    ("raw", "name", "message"),
    [
        (b'word,note\nsky,"cut o', "t.csv", "row 2.*cut short"),
        (b"word,note\nsky,blue,grey", "t.csv", "row 2: it has 3 cells"),
        (b" \n,,\n", "t.csv", "is empty"),
        (b"\xd0\xcf\x11\xe0....", "t.xlsx", "encrypted"),
        (saved(workbook(ROWS))[:900], "t.xlsx", "cut short"),
    ],
    ids=["open quote", "long row", "blank", "encrypted", "truncated"],
)
def test_a_bad_table_is_refused(raw, name, message):
    with pytest.raises(VersehueError, match=message):
        read(raw, name)


@pytest.mark.usefixtures("capped")
def test_limits_of_a_workbook(monkeypatch):
    raw = saved(workbook(ROWS))
    size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(raw)).infolist())
    for limit, most in (("MAX_SHEET_CELLS", 6), ("MAX_WORKBOOK_BYTES", size)):
        monkeypatch.setattr(tables, limit, most)
        assert read(raw) == ROWS
        monkeypatch.setattr(tables, limit, most - 1)
        with pytest.raises(VersehueError, match="the limit"):
            read(raw)
        monkeypatch.undo()


def test_one_far_cell_does_not_exhaust_memory():
    book = workbook(ROWS)
    book.active["XFD1048576"] = "stray"
    with pytest.raises(VersehueError, match="stray cells"):
        read(saved(book))


def test_column_keys():
    headings = ["Published in (city)", "poemTitle", " AUTHOR "]
    assert list(map(column_key, headings)) == ["published_in_city", "poem_title", "author"]


@given(
    st.lists(st.lists(st.text('ab ,;|\t"\né', max_size=8).map("x{}x".format), min_size=2, max_size=2)),
    st.sampled_from(",;\t|"),
)
def test_any_cells_come_back(rows, separator):
    assert read(delimited([ROWS[0], *rows], separator).encode()) == [ROWS[0], *rows]
