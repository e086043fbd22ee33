"""What the tests of kills and races share: books on disk, and a check that the graph is consistent."""

import json
import subprocess
import time
from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest

from tests.conftest import COMMAND
from tests.samples import cypher, random_book
from versehue.analysis.birank import birank
from versehue.graph.connection import Transaction
from versehue.scope import Lens, Selection

POEMS_A_BOOK = 30


def write_books(path, seeds):
    """A table of books, each long enough that a command can be killed while it loads them."""
    books = [random_book(f"Book {seed}", f"Poet {'AB'[seed % 2]}", seed, POEMS_A_BOOK, longest=8000) for seed in seeds]
    rows = [
        {"collection": b.title, "author": p.author, "title": p.title, "text": p.text} for b in books for p in b.poems
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return ["ingest", "poems", str(path), "--any-language"]


def begin(arguments):
    return subprocess.Popen([COMMAND, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def await_change(study, client):
    """Wait until the client is in the middle of its change."""
    while not cypher(study, "MATCH (s:VersehueStudy) WHERE s.changing RETURN 1"):
        assert client.poll() is None, client.communicate()[1]
        time.sleep(0.002)


@contextmanager
def stopping_after(commits):
    """As if the process died: from then on nothing is committed, not even to clean up."""
    commit, done = Transaction.commit, []

    def dying(tx):
        if tx.state.changing and tx._open:
            if len(done) >= commits:
                raise KeyboardInterrupt
            done.append(tx)
        commit(tx)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Transaction, "commit", dying)
        yield


def assert_consistent(study):
    """Only whole books, and a projection and ranks that follow from their words."""

    def check():
        works = study.works()
        assert set(Counter(works["collection"]).values()) <= {POEMS_A_BOOK}
        assert [sum(counts.values()) for counts in study.counts().values()] == list(works["tokens"])
        # Any other lens than the study's is summed afresh, not read from HAS_COLOR.
        afresh = study.weights(lens=Lens(weighting="equal")).to_numpy() * works[["tokens"]].to_numpy(float)
        np.testing.assert_allclose(study.weights(), afresh, atol=1e-6)
        for author in set(works["author"]):
            weights = study.weights(Selection(author=author))
            expected = dict(zip(weights.columns, birank(weights.to_numpy()).colors, strict=True))
            stored = study.rank(Selection(author=author)).set_index("color")["birank"].to_dict()
            assert stored == pytest.approx({color: value for color, value in expected.items() if value})

    study.together(check)
