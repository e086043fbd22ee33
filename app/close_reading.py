"""The questions that need the reader of words or the namer, as well as the study."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from versehue.analysis import concordance, contents, projection, tints
from versehue.errors import NotFoundError, VersehueError
from versehue.graph import named_queries, word_nodes, works
from versehue.graph.connection import Transaction
from versehue.graph.selection import counted, find_poem
from versehue.graph.usage import Usage
from versehue.ingest import upkeep
from versehue.scope import Lens, Selection

if TYPE_CHECKING:
    from versehue.app.words import Vocabulary

LONGEST_PASTE = 100_000


def vocabulary(tx: Transaction) -> Vocabulary:
    from versehue.app.words import open_vocabulary

    return upkeep.vocabulary(tx) if tx.state.lexicon else open_vocabulary()


def poem(tx: Transaction, name: str, selection: Selection, lens: Lens) -> tints.TintedPoem:
    work = find_poem(tx, name, selection)
    text = works.stored(tx, [work["id"]])[0]["text"]
    spans = vocabulary(tx).lemmatizer.spans(text) if text else ()
    return tints.tinted(work, text, spans, projection.network(tx, [work["id"]], lens))


def tint(tx: Transaction, text: str, lens: Lens) -> tints.TintedPoem:
    if len(text) > LONGEST_PASTE:
        raise VersehueError(f"The text has over {LONGEST_PASTE:,} characters. Give a part, or ingest it as a book.")
    text, known = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip(), vocabulary(tx)
    if not (counts := known.lemmatizer.count(text)):
        raise VersehueError("The text has no words that carry meaning. Give some lines of English verse.")
    colors, lens = list(known.lexicon.colors), lens.over(tx.state.lens)
    found = projection.network_of(Usage.of([""], [counts]), known.entries(counts), colors, lens)
    nameless = {"id": "", "author": "", "collection": "", "title": "", "year": None}
    return tints.tinted(nameless, text, known.lemmatizer.spans(text), found)


def word(tx: Transaction, asked: str) -> pd.DataFrame:
    from versehue.app.words import WORD_FIELDS, word_colors

    found = word_colors([asked], vocabulary(tx))
    frame = pd.DataFrame(found.rows(), columns=list(WORD_FIELDS))
    frame.attrs["notes"] = [f"The word {asked!r} is {reason}." for reason in found.missing.values()]
    return frame


def uses(tx: Transaction, asked: str, limit: int) -> pd.DataFrame:
    try:
        found = named_query(tx, "word-uses", {"word": asked, "limit": limit})
    except NotFoundError:
        found = pd.DataFrame(columns=["id", "author", "title", "frequency"])
    lines = passages(tx, {work: [vocabulary(tx).lemmatizer.lemma(asked)] for work in found["id"]})
    rows = [row | (vars(lines[row["id"]]) if row["id"] in lines else {}) for row in found.to_dict("records")]
    return pd.DataFrame(rows, columns=[*found.columns, "line", "text", "marks"]).astype({"line": "Int64"})


def passages(tx: Transaction, lemmas: Mapping[str, Sequence[str]]) -> dict[str, concordance.Passage]:
    texts, spans = {w["id"]: w["text"] or "" for w in works.stored(tx, list(lemmas))}, vocabulary(tx).lemmatizer.spans
    found = {work: concordance.passage(text, spans(text), lemmas[work]) for work, text in texts.items()}
    return {work: passage for work, passage in found.items() if passage}


def named_query(tx: Transaction, name: str, given: Mapping[str, Any]) -> pd.DataFrame:
    return named_queries.run(tx, name, given, lambda typed: vocabulary(tx).lemmatizer.lemma(typed))


def palette(
    tx: Transaction, selection: Selection, lens: Lens, size: int = 5, own_words: bool = False, seed: int = 0
) -> pd.DataFrame:
    from versehue.app.naming import named_palette
    from versehue.names.palette import PALETTE_COLUMNS

    chosen = counted(tx, selection)
    found = projection.network(tx, [work["id"] for work in chosen], lens).colored
    counts = dict(zip(found.usage.terms, found.frequencies().astype(int).tolist(), strict=True))
    poets = Selection(author=list({work["author"] for work in chosen}))
    lemmas = list(contents.vocabulary(tx, poets)["lemma"]) if own_words else None
    entries, threshold = vocabulary(tx).entries(counts), found.lens.threshold or 0
    rows = named_palette(counts, entries, word_nodes.colors(tx), threshold, size=size, vocabulary=lemmas, seed=seed)
    return pd.DataFrame(rows, columns=list(PALETTE_COLUMNS))
