import sqlite3
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from tests.pictures import fill, mottled, word_folders
from versehue.errors import VersehueError
from versehue.ingest.images import library
from versehue.ingest.images.folder import FolderSource
from versehue.ingest.images.store import open_store
from versehue.lexicon.embeddings import unit


def test_a_folder_as_people_keep_it(store, tmp_path, capsys):
    folder = word_folders(tmp_path / "my pictures", 11, Cherries="red")
    (folder / "Cherries" / "3.png").write_bytes(b"damaged")
    (folder / "Cherries" / "12 copy.PNG").write_bytes(mottled("red", 0))
    (folder / "Cherries" / "._1.png").write_bytes(b"a resource fork")
    (folder / "Cherries" / "layers.PSD").write_bytes(b"")
    (folder / "Cherries" / "up").symlink_to(folder)
    credits = "My sources\n\nFile;Creator;Licence\nCherries\\2.png;Atelier Ré;CC BY 4.0\n"
    (folder / "Credits.csv").write_text(credits, encoding="utf-16")
    source = FolderSource(store, folder)
    cherry, absent = source.search(["cherry", "plum"])
    assert source.words == ["cherry"]
    assert [picture.title for picture in cherry.pictures] == ["1", "2", *map(str, range(4, 12))]
    assert cherry.pictures[1][2:] == ("Atelier Ré", "CC BY 4.0", "Cherries/2.png")
    assert (cherry.count, absent.count) == (10, 0)
    skipped = capsys.readouterr().err.splitlines()
    assert len(skipped) == 2
    assert "layers.PSD" in skipped[0] and "3.png is damaged" in skipped[1]


def test_a_file_for_each_word_is_a_screenshot(store, tmp_path):
    (tmp_path / "shots").mkdir()
    (tmp_path / "shots" / "Lilacs.png").write_bytes(mottled("purple"))
    (lilac,) = FolderSource(store, tmp_path / "shots").search(["lilac"])
    assert (lilac.count, lilac.measured) == (None, (lilac.screenshot,))


def test_the_library_gives_the_thirty_nearest(store, tmp_path, monkeypatch, capsys):
    """With a picture's mean color standing in for its embedding."""

    def mean_colors(paths, *_):
        return unit(np.array([np.asarray(Image.open(path)).mean(axis=(0, 1)) for path in paths]))

    monkeypatch.setattr(library, "embed_images", mean_colors)
    monkeypatch.setattr(library, "embed_texts", lambda words: np.eye(3)[[2 * (w == "sky") for w in words]])
    folder = word_folders(tmp_path / "library", 31, reds="#c03030", blues="#3030c0")
    fill(folder / "more", [b"damaged", mottled("#0000ff"), mottled("#0000ff")])
    source = library.LibrarySource(store, folder)
    sky, blood = source.search(["sky", "blood"])
    assert [picture.origin.split("/")[0] for picture in sky.pictures] == ["more"] + ["blues"] * 29
    assert {picture.origin.split("/")[0] for picture in blood.pictures} == {"reds"}
    assert "1.png is damaged" in capsys.readouterr().err
    assert library.LibrarySource(store, folder.rename(tmp_path / "moved")).id == source.id
    fill(tmp_path / "moved" / "new", [mottled("green")])
    assert library.LibrarySource(store, tmp_path / "moved").id != source.id


def test_a_damaged_cached_picture_is_noticed_and_mended(store):
    digest = store.add(mottled("red"), "red")
    store.path(digest).write_bytes(mottled("blue"))
    with pytest.raises(VersehueError, match="--refresh"):
        store.open(digest)
    assert store.open(store.add(mottled("red"), "red")).getpixel((0, 0))[0] > 240


def test_a_newer_cache_is_refused(store):
    with closing(sqlite3.connect(store.folder / "index.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(VersehueError, match="newer versehue"), open_store():
        pass
