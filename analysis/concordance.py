"""Every occurrence of a color or a word, in its line."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.analysis.groups import selected
from versehue.analysis.projection import Hue
from versehue.errors import VersehueError, unknown
from versehue.graph import epithets, readings, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import distinct
from versehue.lexicon.senses import split_term
from versehue.occurrences import Occurrences
from versehue.progress import checkpoint
from versehue.scope import Lens, Selection
from versehue.terms import color_name
from versehue.verse_lines import around, parts, verse_lines

Text = tuple[Row, str, Occurrences]

SORTS = ("poem", "year", "word", "left", "right", "thing", "color", "z")
MOST_ROWS = 1_000_000
_WORDS_A_READING = 200_000
_OF_THE_WORK = ("id", "author", "title", "collection", "year")
_FOUND = [
    *_OF_THE_WORK,
    *Hue._fields,
    "thing",
    "line",
    "part",
    "part_line",
    "start",
    "position",
    "left",
    "word",
    "right",
]
_NUMBERS = {"z": "float", "position": "float", "start": "int64", "line": "Int64", "year": "Int64", "part_line": "Int64"}
_COLUMNS = ["id", "author", "title", "line", "text", "word", "lemma", "kind", "color", "z", "thing", "left", "right"]
_COLUMNS += ["collection", "year", "part", "part_line", "start", "position"]


@dataclass(frozen=True)
class Wanted:
    """Any of some colors, any of some lemmas, said of any of some things. What is empty passes all."""

    colors: Collection[str] = ()
    lemmas: Collection[str] = ()
    things: Collection[str] = ()


def checked_colors(tx: Transaction, typed: Collection[str]) -> list[str]:
    """The lexicon's names for them. "all" is every color."""
    known, names = list(word_nodes.colors(tx)), list(map(color_name, typed))
    for name in (name for name in names if name not in (*known, "all") and known):
        raise unknown("color", name, known, f"Choose from {', '.join(known)}, or ask for it with --word.")
    return known if "all" in names else names


def lines(
    tx: Transaction, wanted: Wanted, selection: Selection, lens: Lens, sort: str, limit: int | None, offset: int
) -> pd.DataFrame:
    if sort not in SORTS:
        raise unknown("order", sort, SORTS)
    if offset < 0 or (limit is not None and limit < 1):
        raise VersehueError("Ask for at least one line, such as: --limit 20")
    works, hues, uses, notes = located(tx, wanted, selection, lens)
    if sort == "year":
        works.sort(key=lambda work: (work["year"] is None, work["year"]))
    before, end = np.cumsum([0, *(uses[work["id"]] for work in works)]), None if limit is None else offset + limit
    if is_paged := sort in ("poem", "year") and not wanted.things:
        first = max(int(np.searchsorted(before, offset, "right")) - 1, 0)
        works = works[first : None if end is None else int(np.searchsorted(before, end))]
        offset, end = offset - before[first], None if end is None else end - before[first]
    if sum(uses[work["id"]] for work in works) > MOST_ROWS and not wanted.things:
        raise VersehueError(f"That is over {MOST_ROWS:,} lines. Name a --color or a --word, or choose fewer poems.")
    frames = [_frame(some, hues, wanted.things) for some in read_in_batches(tx, works)] or [_frame([], hues, ())]
    frame = pd.concat([frame for frame in frames if len(frame)] or frames[:1], ignore_index=True)
    total = int(before[-1]) if is_paged else len(frame)
    frame = _sorted(frame, sort)[offset:end].reset_index(drop=True).assign(**tx.state.provenance)
    frame.attrs |= {"total": total, "notes": notes}
    return frame


def located(
    tx: Transaction, wanted: Wanted, selection: Selection, lens: Lens
) -> tuple[list[Row], dict[str, Hue], dict[str, int], list[str]]:
    """The works with a text that have what is wanted, its terms, how often each work has them, and notes."""
    works, lens = distinct(selected(tx, selection)), lens.over(tx.state.lens)
    if wanted.things:
        ties = epithets.read(tx, [work["id"] for work in works])
        having = {work for work, thing in zip(ties["id"], ties["thing"], strict=True) if thing in wanted.things}
        works = [work for work in works if work["id"] in having]
    ids = [work["id"] for work in works]
    network = None if wanted.lemmas else projection.colored_network(tx, ids, lens).colored
    terms = [*network.usage.terms, *network.aliases] if network else word_nodes.terms_of(tx, wanted.lemmas)
    hues = projection.hues(tx, terms, lens)
    hues = {
        t: hue for t, hue in hues.items() if (hue.color in wanted.colors if wanted.colors else hue.color or not network)
    }
    if network:
        counts = network.sums(np.array([[term in hues] for term in network.usage.terms], np.float64).reshape(-1, 1))
        uses = dict(zip(ids, counts[:, 0].astype(int).tolist(), strict=True))
    else:
        uses = word_nodes.uses(tx, list(hues))
    works = [work for work in works if uses.get(work["id"])]
    textless = readings.without_text(tx, [work["id"] for work in works])
    hidden = f"{sum(uses[work] for work in textless):,} occurrence(s) are in {len(textless):,} poem(s) that the study"
    notes = [f"{hidden} has only as word counts. Ingest their books to read these lines."] * bool(textless)
    return [work for work in works if work["id"] not in textless], hues, uses, notes


def read_in_batches(tx: Transaction, works: Sequence[Row]) -> Iterator[list[Text]]:
    """Works with their texts and words, so few at a time that a large study is never in memory."""
    batches = np.cumsum([work["tokens"] + 20 for work in works]) // _WORDS_A_READING
    for places in np.split(np.arange(len(works)), np.flatnonzero(np.diff(batches)) + 1) if works else ():
        checkpoint()
        some = [works[place] for place in places]
        found = readings.occurrences(tx, [work["id"] for work in some])
        yield [(work, *found[work["id"]]) for work in some if work["id"] in found]


def places_of(found: Occurrences, terms: Collection[str]) -> list[int]:
    is_wanted = np.fromiter(map(terms.__contains__, found.terms), bool, len(found.terms))
    return list(is_wanted[found.indexes].nonzero()[0].tolist())


def _frame(works: Sequence[Text], hues: Mapping[str, Hue], things: Collection[str]) -> pd.DataFrame:
    frame = pd.DataFrame([row for work in works for row in _rows(*work, hues, things)], columns=_FOUND, dtype=object)
    frame["text"] = frame["left"] + frame["word"] + frame["right"]
    return frame[_COLUMNS].astype(_NUMBERS)


def _rows(
    work: Row, text: str, found: Occurrences, hues: Mapping[str, Hue], things: Collection[str]
) -> Iterator[tuple[object, ...]]:
    terms, places = found.terms, places_of(found, hues)
    described = {at: split_term(terms[found.indexes[thing]])[0] for at, thing in found.ties.tolist()}
    places = [at for at in places if described.get(at) in things] if things else places
    spans, names = verse_lines(text, work["genre"]), [work[name] for name in _OF_THE_WORK]
    firsts, divisions = [span[1] for span in spans], parts(text, spans)
    each = (found.starts[places].tolist(), found.ends[places].tolist(), found.indexes[places].tolist())
    for at, start, end, term in zip(places, *each, strict=True):
        number, first, last = spans[bisect_right(firsts, start) - 1]
        part = next(((name, number - before) for name, before in divisions if before < number), (None, None))
        where = number or None, *part, start, round((at + 0.5) / len(found.starts), 4)
        yield *names, *hues[terms[term]], described.get(at), *where, *around(text, start, end, first, last)


def _sorted(frame: pd.DataFrame, sort: str) -> pd.DataFrame:
    """As in any concordance, the left context is sorted by its words from the nearest back."""
    if sort in ("poem", "year"):
        return frame
    keys = -frame["z"] if sort == "z" else frame["lemma" if sort == "word" else sort]
    if sort in ("left", "right"):
        words = keys.str.casefold().str.findall(r"\w+")
        keys = (words.str[::-1] if sort == "left" else words).str.join(" ").replace("", None)
    return frame.loc[keys.sort_values(kind="stable").index]
