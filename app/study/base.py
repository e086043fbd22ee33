"""What every method of a study stands on: its turn at the graph, and the questions that others build on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import pandas as pd

from versehue.app.study import rebuilding
from versehue.graph import projection, words
from versehue.graph.connection import Graph, Row, Transaction
from versehue.graph.selection import authors, distinct, select
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection

WORK_COLUMNS = ["id", "author", "collection", "title", "year", "tokens", "repeats", "demo"]


class StudyBase:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    @classmethod
    def open(cls) -> Self:
        return cls(Graph())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.graph.close()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Calls inside this block see one state of the study; other commands wait until it ends."""
        while True:
            with self.graph.transaction() as tx:
                if tx.settings.get("pending"):
                    rebuilding.go_on(tx)
                    continue
                rebuilding.follow_own_lexicon(tx)
                if not tx.settings.get("pending"):
                    yield tx
                    return

    def _finish_rebuilding(self) -> None:
        with self.transaction():
            pass

    def colors(self) -> dict[str, str]:
        """The active lexicon's colors, each with its hex value."""
        with self.transaction() as tx:
            return projection.colors(tx)

    def authors(self, *asked: str) -> list[str]:
        """The full names of the poets asked for (a surname will do), or of all."""
        with self.transaction() as tx:
            return authors(tx, asked)

    def works(self, selection: Selection = EVERYTHING, repeats: bool = True) -> pd.DataFrame:
        """The poems, with their kept columns. `repeats` holds the id of an earlier printing of the same poem."""
        with self.transaction() as tx:
            rows = select(tx, selection)
        return works_frame(rows if repeats else distinct(rows))

    def weights(self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> pd.DataFrame:
        """The projection: work ids by colors, in the order of `works(repeats=False)`."""
        with self.transaction() as tx:
            ids = [row["id"] for row in distinct(select(tx, selection))]
            values = projection.matrix(tx, ids, lens, is_most=not selection)
            return pd.DataFrame(values, index=pd.Index(ids, name="id"), columns=list(projection.colors(tx)))

    def counts(self, selection: Selection = EVERYTHING) -> dict[str, dict[str, int]]:
        """How often each work has each lemma, by id."""
        with self.transaction() as tx:
            return words.counts_of(tx, (row["id"] for row in distinct(select(tx, selection))))

    def vocabulary(self, selection: Selection = EVERYTHING) -> pd.DataFrame:
        """Each `lemma`, commonest first, with its `frequency`, its `works` and the lexicon's `evidence` if any."""
        with self.transaction() as tx:
            rows = tx.read("words/totals", ids=[row["id"] for row in distinct(select(tx, selection))])
        return pd.DataFrame(rows, columns=["lemma", "frequency", "works", "evidence"])

    def contributions(
        self, selection: Selection, colors: list[str] | None = None, lens: Lens = STUDY_LENS
    ) -> pd.DataFrame:
        """Why works have their colors: each word's `weight`, which is `frequency` x `z`, largest first."""
        with self.transaction() as tx:
            ids = [row["id"] for row in distinct(select(tx, selection))]
            rows = projection.contributions(tx, ids, colors, lens)
        return pd.DataFrame(rows, columns=["id", "lemma", "color", "frequency", "z", "weight"])

    def settings(self) -> dict[str, Any]:
        """What every result depends on besides the books: the lexicon, the lens, the scholar's own file."""
        with self.transaction() as tx:
            names = (
                "lexicon",
                "lexicon_version",
                "cleaning",
                *projection.study_lens(tx).chosen(),
                "overrides",
            )
            return {name: tx.settings.get(name) for name in names}


def works_frame(rows: list[Row]) -> pd.DataFrame:
    kept = sorted({name for row in rows for name in row} - {*WORK_COLUMNS, "book"})
    return pd.DataFrame(rows, columns=[*WORK_COLUMNS, *kept]).astype({"year": "Int64"})
