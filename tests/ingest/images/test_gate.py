import pytest
from PIL import Image

from benchmarks.bench_images import pages, photographs
from tests.pictures import lettered, mottled
from tests.support import program, shared
from versehue.errors import VersehueError
from versehue.ingest.images.gate import gate
from versehue.ingest.images.ocr import show_text
from versehue.ingest.images.source import Picture, Search


def search(store, count, text_at=()):
    files = [lettered(f"meaning {n}") if n in text_at else mottled("green", n) for n in range(count)]
    return Search(count, tuple(Picture(store.add(data, "picture")) for data in files))


def test_the_gate_at_its_limits(store, monkeypatch):
    program("tesseract")
    searches = [search(store, 30, [0, 5, 9, 10, 11]), search(store, 30, [0, 1, 5, 9]), search(store, 29), Search(0)]
    expected = [
        None,
        "text in 4 of the first 10 pictures",
        "fewer than 30 pictures (29 found)",
        "fewer than 30 pictures (0 found)",
    ]
    assert gate(searches, store, 30) == expected
    monkeypatch.setenv("PATH", "")
    assert gate(searches, store, 30) == expected, "each picture is read once"


def test_without_tesseract_the_install_command_is_given(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(VersehueError, match=r"Install it with: .*install .*[Tt]esseract"):
        show_text([Image.new("RGB", (9, 9))])


def test_texture_is_not_text_and_pages_are():
    program("tesseract")
    shared("data/images/things")
    assert sum(show_text(photographs())) <= 2
    assert all(show_text(pages(500)[::3]))
