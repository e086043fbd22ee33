"""Color in order: along the lines of a poem, and along the poems or chapters of a book."""

from bisect import bisect_right
from collections import defaultdict

import numpy as np
import pandas as pd

from versehue.analysis import projection, tints
from versehue.analysis.measures import PER, measured
from versehue.errors import NotFoundError, VersehueError
from versehue.graph.connection import Transaction
from versehue.graph.selection import book_labels, counted, find_poem, some
from versehue.graph.works import ids_in
from versehue.scope import Lens, Measure, Selection
from versehue.verse_lines import verse_lines


def along(tx: Transaction, name: str | None, selection: Selection, lens: Lens) -> pd.DataFrame:
    """Of the poem or else the book with this name, or of the one book that is selected."""
    if name is None:
        return _of_a_book(tx, selection, lens)
    try:
        find_poem(tx, name, selection)
    except NotFoundError as no_poem:
        try:
            ids = [work["id"] for work in some(tx, Selection(author=selection.author, collection=name))]
        except NotFoundError:
            raise no_poem from None
        return _of_a_book(tx, Selection(ids=ids), lens)
    return of_a_poem(tints.poem(tx, name, selection, lens))


def of_a_poem(found: tints.TintedPoem) -> pd.DataFrame:
    """A heading has rows, without a `line`, only if it has a color."""
    if found.text is None:
        raise VersehueError(f"The study has the word counts of {found.title!r}, not its lines. Ingest its book.")
    colors = defaultdict(list)
    for lemma, sense, color, z in found.words[["lemma", "sense", "color", "z"]].itertuples(index=False):
        colors[lemma, sense].append((color, z))
    spans = verse_lines(found.text, found.genre)
    earned: list[dict[str, list[tuple[str, float]]]] = [defaultdict(list) for _ in spans]
    for tint in found.tints:
        for color, z in colors[tint.lemma, tint.sense]:
            earned[bisect_right(spans, tint.start, key=lambda span: span[1]) - 1][color].append((tint.lemma, z))
    rows: list[tuple[object, ...]] = []
    for (number, start, end), by_color in zip(spans, earned, strict=True):
        text = " ".join(line.strip() for line in found.text[start:end].split("\n"))
        sums = [(c, sum(z for _, z in uses), ", ".join(w for w, _ in uses)) for c, uses in by_color.items()]
        rows += [(number or None, *row, text) for row in sorted(sums, key=lambda row: (-row[1], row[0]))]
        rows += [] if sums or not number else [(number, None, 0.0, "", text)]
    frame = pd.DataFrame(rows, columns=["line", "color", "weight", "words", "text"]).round(13)
    return frame.astype({"line": "Int64"}).assign(id=found.id, author=found.author, title=found.title)


def _of_a_book(tx: Transaction, selection: Selection, lens: Lens) -> pd.DataFrame:
    works, labels = counted(tx, selection), book_labels(tx)
    if len(books := sorted({labels[work["book"]] for work in works})) > 1:
        raise VersehueError(f"Name a poem, or choose one book with --collection, such as {books[0]!r}.")
    if len(works) == 1:
        return of_a_poem(tints.poem(tx, works[0]["id"], selection, lens))
    # An anthology's poems come by poet.
    order = {work: place for place, work in enumerate(ids_in(tx, dict.fromkeys(work["book"] for work in works)))}
    works.sort(key=lambda work: order[work["id"]])
    found = measured(tx, projection.colored_network(tx, [work["id"] for work in works], lens), Measure.AMOUNT)
    rates = (PER * found.counts / np.maximum(found.network.usage.tokens, 1)[:, None]).round(projection.DECIMALS)
    rows = [
        (position, work["id"], work["title"], color, int(count), rate, work["tokens"], work["author"])
        for position, (work, *own) in enumerate(zip(works, found.counts.tolist(), rates.tolist(), strict=True), 1)
        for color, count, rate in zip(found.names, *own, strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["position", "id", "title", "color", "count", "rate", "tokens", "author"])
    return frame.assign(collection=books[0], **tx.state.provenance)
