"""Passages to show: a line of a poem that has some words, and the stretches of a work that have most of a color."""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis import projection
from versehue.analysis.concordance import Wanted, located, places_of, read_in_batches
from versehue.analysis.projection import Hue
from versehue.errors import VersehueError
from versehue.graph import readings
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import by_id
from versehue.lexicon.senses import split_term
from versehue.occurrences import Occurrences
from versehue.records import PROSE
from versehue.scope import Lens, Selection
from versehue.verse_lines import number_lines, verse_lines

_REACH = 60  # characters either side of a word, where its line is a paragraph
_COLUMNS = ["id", "author", "title", "line", "last_line", "count", "words", "text", "start", "end"]


@dataclass(frozen=True)
class Passage:
    """A poem's `line`, as `verse_lines` numbers it. Each mark is a start and an end in `text`."""

    line: int
    text: str
    marks: tuple[tuple[int, int], ...]


def passages(tx: Transaction, lemmas: Mapping[str, Sequence[str]], lens: Lens | None = None) -> dict[str, Passage]:
    """With a lens, only in the senses that count through it."""
    colored = None if lens is None else projection.network(tx, list(lemmas), lens).colored
    counting, found, texts = set(colored.usage.terms if colored else ()), {}, readings.occurrences(tx, lemmas)
    for work, about in by_id(tx, texts).items():
        text, words = texts[work]
        spans = (span for span in words.spans() if colored is None or colored.word_of(span[2]) in counting)
        named = ((start, end, split_term(term)[0]) for start, end, term in spans)
        if line := _passage(text, about["genre"], named, lemmas[work]):
            found[work] = line
    return found


def most_colored(
    tx: Transaction, wanted: Wanted, selection: Selection, lens: Lens, length: int, limit: int
) -> pd.DataFrame:
    """The stretches of `length` content words with most of what is wanted. None overlaps another."""
    if length < 2 or limit < 1:
        raise VersehueError("Ask for at least one passage, of two content words or more: --limit 10 --length 40")
    works, hues, _, notes = located(tx, wanted, selection, lens)
    fullest = _fullest(tx, works, hues, length) if len(works) > limit else np.ones(len(works), np.intp)
    least = min(heapq.nlargest(limit, fullest.tolist()), default=1)
    stretches = (
        (count, weight, work["id"], -places[0], places, text)
        for some in read_in_batches(tx, [works[at] for at in np.flatnonzero(fullest >= least)])
        for text in some
        for work, _, found in [text]
        for count, weight, places in islice(_stretches(found, hues, length, least), limit)
    )
    rows = [
        _described(work, text, found, [hues[found.terms[found.indexes[at]]] for at in places], places)
        for *_, places, (work, text, found) in heapq.nlargest(limit, stretches)
    ]
    frame = pd.DataFrame(rows, columns=_COLUMNS)
    frame = frame.astype({"line": "Int64", "last_line": "Int64"}).assign(**tx.state.provenance)
    frame.attrs["notes"] = notes
    return frame


def _fullest(tx: Transaction, works: Sequence[Row], hues: Mapping[str, Hue], length: int) -> NDArray[np.intp]:
    """The count of each work's fullest stretch, found without reading a text."""
    ids = [work["id"] for work in works]
    used = readings.whole_usage(tx) if len(ids) >= readings.MANY_WORKS else readings.usage(tx, ids)
    is_wanted = np.fromiter(map(hues.__contains__, used.terms), bool, len(used.terms))[used.words]
    each = zip(used.firsts[used.rows(ids)].tolist(), readings.sequences(tx, ids), strict=True)
    places = [is_wanted[first:].take(words).nonzero()[0] for first, words in each]
    rows = np.repeat(np.arange(len(ids)), list(map(len, places)))
    # So far apart, no stretch runs from one work into the next.
    along, fullest = np.concatenate(places) + (rows << 33), np.zeros(len(ids), np.intp)
    np.maximum.at(fullest, rows, np.searchsorted(along, along + min(length, 1 << 32)) - np.arange(len(along)))
    return fullest


def _stretches(
    found: Occurrences, hues: Mapping[str, Hue], length: int, least: int
) -> Iterator[tuple[int, float, list[int]]]:
    """The fullest first: each one's count and weight, and the places of its words."""
    places = np.array(places_of(found, hues), np.intp)
    while len(places) >= least:
        counts = np.searchsorted(places, places + length) - np.arange(len(places))
        first = int(counts.argmax())
        if counts[first] < least:
            return
        own = places[first : first + counts[first]].tolist()
        yield len(own), round(sum(hues[found.terms[found.indexes[at]]].z or 0 for at in own), 6), own
        places = places[(places <= own[0] - length // 2) | (places >= own[-1] + length // 2)]


def _described(work: Row, text: str, found: Occurrences, hues: Sequence[Hue], places: Sequence[int]) -> Row:
    """Verse is given in whole lines, and prose in whole sentences."""
    spans, start, end = verse_lines(text, work["genre"]), int(found.starts[places[0]]), int(found.ends[places[-1]])
    own = spans[bisect_right(spans, start, key=lambda s: s[1]) - 1 : bisect_right(spans, end - 1, key=lambda s: s[1])]
    first, last, numbers = own[0][1], own[-1][2], [number for number, _, _ in own if number]
    if work["genre"] == PROSE or start - first > 3 * _REACH:
        first = max(first, *(text.rfind(stop, first, start) + 1 for stop in ".!?"))
    if work["genre"] == PROSE or last - end > 3 * _REACH:
        last = min([last, *(at + 1 for stop in ".!?" if (at := text.find(stop, end, last)) >= 0)])
    shown = "\n".join(" ".join(text[max(first, a) : min(last, b)].split()) for _, a, b in own)
    words = ", ".join(lemma for lemma, _ in Counter(hue.lemma for hue in hues).most_common())
    return work | dict(
        zip(
            _COLUMNS[3:],
            (min(numbers, default=None), max(numbers, default=None), len(places), words, shown, first, last),
            strict=True,
        )
    )


def _passage(text: str, genre: str, spans: Iterator[tuple[int, int, str]], lemmas: Sequence[str]) -> Passage | None:
    marks = []
    for start, end, lemma in spans:
        if lemma in lemmas:
            marks.append((start, end))
            if lemma == lemmas[0]:
                break
    else:
        return None
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
    left = max(line_start, text.rfind(" ", line_start, max(line_start, start - _REACH)) + 1)
    right = space if (space := text.find(" ", end + _REACH, line_end)) >= 0 else line_end
    left += len(text[left:start]) - len(text[left:start].lstrip())
    for first, last, lemma in spans:
        if last > right:
            break
        if lemma in lemmas:
            marks.append((first, last))
    opening, closing = ("… " if text[line_start:left].strip() else ""), (" …" if text[right:line_end].strip() else "")
    shift = len(opening) - left
    return Passage(
        line=number_lines(text, genre)[text.count("\n", 0, line_start)],
        text=opening + text[left:right].rstrip() + closing,
        marks=tuple((first + shift, last + shift) for first, last in marks if first >= left),
    )
