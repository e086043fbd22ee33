import gzip

import pytest

from versehue.errors import VersehueError
from versehue.names.lists import LONGEST_NAME, read_colors, read_names
from versehue.names.notation import parse_color


@pytest.mark.parametrize(
    "text",
    ["#ff0000", "F00", " #F00 ", "rgb(255,0,0)", "RGB( 255 0 0 )", "rgb(100%, 0%, 0%)", "hsl(0, 100%, 50%)", "Red"],
)
def test_ways_to_write_a_color(text):
    assert parse_color(text) == (255, 0, 0)


@pytest.mark.parametrize("text", ["", "#ff000", "#gg0000", "rgb(256,0,0)", "rgb(1,2)", "#ff000080", "redd", "12 3"])
def test_what_is_not_a_color(text):
    with pytest.raises(VersehueError, match="is not a color"):
        parse_color(text)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.csv", "name,hex\nCafé Gray,#102030\n".encode()),
        ("a.csv", "My paints\r\n\r\nHEX;Name\r\n;\r\n102030; café  grey\r\n".encode("utf-16")),
        ("a.tsv", "Name\tR\tG\tB\nCafé Gray\t16\t32\t48".encode("utf-8-sig")),
        ("a.csv.gz", gzip.compress('"name","color"\n"Café Gray","rgb(16, 32, 48)"\n'.encode())),
    ],
)
def test_a_list_however_it_is_saved(tmp_path, file, content):
    (tmp_path / file).write_bytes(content)
    found = read_names(tmp_path / file)
    assert (found.names, found.rgb.tolist()) == (["café grey"], [[16, 32, 48]])
    assert read_colors(tmp_path / file) == [(16, 32, 48)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("moss,#123456\n", "no header"),
        ("name,hex\n", "no names"),
        ("name,hex\nmoss,#123456\n\nfern,#12\n", "line 4: '#12' is not a color"),
        ("name,r,g,b\nmoss,1,2,300\n", "line 2: .* 0 to 255"),
        ("name,hex\n,#123456\n", "not a name"),
        (f"name,hex\n{'a' * LONGEST_NAME},#123\n{'a' * (LONGEST_NAME + 1)},#123\n", "line 3: .* not a name"),
        ("name,hex,weight\nmoss,#123456,0\n", "not a weight"),
    ],
)
def test_a_bad_list_is_refused_with_its_line(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(VersehueError, match=message):
        read_names(tmp_path / "a.csv")


def test_colors_one_a_line(tmp_path):
    (tmp_path / "a.txt").write_text("#102030\n\n  rgb(1, 2, 3)\nlight grey\n")
    assert read_colors(tmp_path / "a.txt") == [(16, 32, 48), (1, 2, 3), (211, 211, 211)]
