"""What a study holds, as tables: its works, their words, and the words that give them their colors."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.graph import readings, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import book_labels, columns, distinct, saved_groups, select, values
from versehue.graph.works import books as stored_books
from versehue.lexicon.senses import by_lemma, split_term
from versehue.scope import EVERYTHING, GROUP, STUDY_LENS, Lens, Selection

WORK_COLUMNS = ["id", "author", "collection", "title", "year", "tokens", "repeats", "demo", "genre"]


def works(tx: Transaction, selection: Selection, repeats: bool) -> pd.DataFrame:
    rows = select(tx, selection)
    return works_frame(rows if repeats else distinct(rows))


def works_frame(rows: list[Row]) -> pd.DataFrame:
    metadata = sorted({name for row in rows for name in row} - {*WORK_COLUMNS, "book"})
    return pd.DataFrame(rows, columns=[*WORK_COLUMNS, *metadata]).astype({"year": "Int64"})


def books(tx: Transaction) -> pd.DataFrame:
    labels, poems = book_labels(tx), Counter(work["book"] for work in select(tx, EVERYTHING))
    rows = [b | {"label": labels[b["id"]], "poems": poems[b["id"]], "demo": bool(b["demo"])} for b in stored_books(tx)]
    frame = pd.DataFrame(rows, columns=["id", "title", "author", "file", "label", "poems", "demo"])
    return frame.sort_values(["author", "title"], ignore_index=True)


def filter_values(tx: Transaction, limit: int) -> dict[str, list[str]]:
    found = {name: sorted({str(cell) for cell in values(tx, name) - {None}}) for name in ("genre", *columns(tx))}
    found |= {GROUP: sorted(saved_groups(tx))} if tx.state.groups else {}
    return {name: cells[:limit] for name, cells in found.items() if cells}


def weights(tx: Transaction, selection: Selection, lens: Lens) -> pd.DataFrame:
    ids = _ids(tx, selection)
    found = projection.weights(tx, ids, lens)
    return pd.DataFrame(found, index=pd.Index(ids, name="id"), columns=list(word_nodes.colors(tx)))


def counts(tx: Transaction, selection: Selection) -> dict[str, dict[str, int]]:
    return {work: by_lemma(own) for work, own in readings.counts(tx, _ids(tx, selection)).items()}


def vocabulary(tx: Transaction, selection: Selection) -> pd.DataFrame:
    found = projection.network(tx, _ids(tx, selection), STUDY_LENS)
    places, lemmas = pd.factorize(np.array(found.lemmas, object))
    # A work that has two senses of a lemma has the lemma once.
    pairs = pd.unique(found.usage.works.astype(np.int64) * len(lemmas) + places[found.usage.words])
    evidence = {lemma: given for lemma, given in zip(found.lemmas, found.links.evidence.tolist(), strict=True) if given}
    frame = pd.DataFrame({"lemma": lemmas, "frequency": found.by_lemma(found.frequencies())[1].astype(np.int64)})
    frame = frame.assign(works=np.bincount(pairs % max(len(lemmas), 1)), evidence=pd.Series(lemmas).map(evidence))
    return frame.sort_values(["frequency", "lemma"], ascending=[False, True], ignore_index=True)


def contributions(tx: Transaction, selection: Selection, colors: Sequence[str] | None, lens: Lens) -> pd.DataFrame:
    return projection.colored_network(tx, _ids(tx, selection), lens).contributions(colors)


def color_words(tx: Transaction, selection: Selection, lens: Lens, limit: int) -> pd.DataFrame:
    found = projection.colored_network(tx, _ids(tx, selection), lens).colored
    frequencies, kinds = found.frequencies().astype(int), found.links.kinds.tolist()
    rows = [
        (
            color,
            found.lemmas[row],
            frequencies[row],
            z[row],
            totals[row],
            split_term(found.usage.terms[row])[1],
            kinds[row],
        )
        for color, z, totals in zip(found.colors, found.z.T, found.word_totals().T, strict=True)
        for row in np.argsort(-totals, kind="stable")[: max(limit, 0)]
        if totals[row] > 0
    ]
    return pd.DataFrame(rows, columns=["color", "lemma", "frequency", "z", "weight", "sense", "kind"])


def _ids(tx: Transaction, selection: Selection) -> list[str]:
    return [row["id"] for row in distinct(select(tx, selection))]
