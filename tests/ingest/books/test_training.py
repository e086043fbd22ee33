import gzip

import numpy as np

from tests.ingest.books.shelves import save
from tests.ingest.books.typesetting import gutenberg, stanza
from tests.support import package
from versehue.ingest.books.split.model import chances, read_model
from versehue.ingest.books.split.typography import key
from versehue.ingest.books.training import fitting
from versehue.ingest.books.training.__main__ import main
from versehue.ingest.books.training.examples import examples
from versehue.ingest.books.training.keys import read_keys


def test_training_repeats_and_learns_where_poems_start(tmp_path, monkeypatch):
    package("lightgbm")
    monkeypatch.setattr(fitting, "TREES", (40, 40))
    names = [
        f"{first} {second}" for first in ("RED", "OLD", "LAST", "WILD") for second in ("MILL", "DOOR", "HERON")
    ] * 2
    rows = ["book\ttitle\topening"]
    for book in "abcdef":
        save(tmp_path / book / f"{book}.txt", gutenberg("|||||".join(f"{name}||I||@||II||@" for name in names)))
        rows += [f"{book}\t{name}\t{' '.join(key(stanza(2 * n))[:4])}" for n, name in enumerate(names)]
    keys = save(tmp_path / "keys.tsv.gz", gzip.compress("\n".join(rows).encode()))
    for model in ("one.npz", "two.npz"):
        main([str(tmp_path), "--keys", str(keys), "--output", str(tmp_path / model)])
    book = next(examples(tmp_path / "a" / "a.txt", read_keys(keys)["a"]))
    first, second = (chances(book.outline, read_model(tmp_path / model)) for model in ("one.npz", "two.npz"))
    assert book.starts.sum() == len(names)
    assert np.array_equal(first, second)
    assert np.array_equal(first > 500, book.starts)
