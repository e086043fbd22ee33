"""The questions that need the reader of words or the namer, as well as the study."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from versehue.analysis import concordance, contents, passages, projection, tints
from versehue.errors import VersehueError
from versehue.graph import named_queries, readings, word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import counted, distinct, select
from versehue.ingest.word_colors import links_of, vocabulary
from versehue.scope import Lens, Selection, several

Names = str | Sequence[str] | None

LONGEST_PASTE = 100_000
_NAMELESS = {"id": "", "author": "", "collection": "", "title": "", "year": None}


def tint(tx: Transaction, text: str, lens: Lens) -> tints.TintedPoem:
    if len(text) > LONGEST_PASTE:
        raise VersehueError(f"The text has over {LONGEST_PASTE:,} characters. Give a part, or ingest it as a book.")
    text, known = (
        text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip(),
        vocabulary(tx.state, lens.reading),
    )
    (found,) = known.reader.read([text])
    if not found.terms:
        raise VersehueError("The text has no words that carry meaning. Give some lines of English verse.")
    used = readings.Usage.of([readings.pack(found.counts) | {"id": ""}])
    words = projection.Network.joined(used, links_of(known, used.terms), lens.over(tx.state.lens))
    return tints.tinted(_NAMELESS, text, found, words)


def word(tx: Transaction, asked: str, every_sense: bool) -> pd.DataFrame:
    from versehue.app.words import WORD_FIELDS, word_colors

    found = word_colors([asked], vocabulary(tx.state), every_sense)
    frame = pd.DataFrame(found.rows(), columns=list(WORD_FIELDS))
    frame.attrs["notes"] = [f"The word {asked!r} is {reason}." for reason in found.missing.values()]
    return frame


def wanted(tx: Transaction, color: Names, word: Names, thing: Names) -> concordance.Wanted:
    """Words may be typed in any form."""
    return concordance.Wanted(concordance.checked_colors(tx, several(color)), _lemmas(tx, word), _lemmas(tx, thing))


def uses(tx: Transaction, asked: str, limit: int, selection: Selection) -> pd.DataFrame:
    lemmas = [vocabulary(tx.state).lemmatizer.lemma(asked)]
    counts = word_nodes.uses(tx, word_nodes.terms_of(tx, lemmas))
    works = distinct(select(tx, selection or Selection(ids=list(counts))))
    works = sorted((work for work in works if work["id"] in counts), key=lambda work: (-counts[work["id"]], work["id"]))
    lines = passages.passages(tx, {work["id"]: lemmas for work in works[:limit]})
    rows = [
        w | {"frequency": counts[w["id"]]} | (vars(lines[w["id"]]) if w["id"] in lines else {}) for w in works[:limit]
    ]
    frame = pd.DataFrame(rows, columns=["id", "author", "title", "frequency", "line", "text", "marks"])
    frame.attrs |= {"poems": len(works), "uses": sum(counts[work["id"]] for work in works)}
    return frame.astype({"line": "Int64"})


def named_query(tx: Transaction, name: str, given: Mapping[str, Any]) -> pd.DataFrame:
    return named_queries.run(tx, name, given, lambda typed: vocabulary(tx.state).lemmatizer.lemma(typed))


def palette(
    tx: Transaction,
    selection: Selection,
    lens: Lens,
    size: int = 5,
    own_words: bool = False,
    seed: int = 0,
    including: Sequence[str] = (),
) -> pd.DataFrame:
    from versehue.names.palette import PALETTE_COLUMNS, name_shades

    chosen = counted(tx, selection)
    found = projection.colored_network(tx, [work["id"] for work in chosen], lens).colored
    lemmas, totals = found.by_lemma(found.word_totals())
    weights = {
        color: {lemma: weight for lemma, weight in zip(lemmas, column.tolist(), strict=True) if weight > 0}
        for color, column in zip(found.colors, totals.T, strict=True)
    }
    poets = Selection(author=list({work["author"] for work in chosen}))
    own = list(contents.vocabulary(tx, poets)["lemma"]) if own_words else None
    rows = name_shades(weights, word_nodes.colors(tx), size=size, vocabulary=own, seed=seed, including=including)
    return pd.DataFrame(rows, columns=list(PALETTE_COLUMNS))


def _lemmas(tx: Transaction, typed: Names) -> list[str]:
    """A word that the study has as a lemma is that one: "ground" is no form of "grind"."""
    words = [part.strip().casefold() for word in several(typed) for part in word.split(",")]
    return [w if word_nodes.terms_of(tx, [w]) else vocabulary(tx.state).lemmatizer.lemma(w) for w in words]
