"""Keyed books as rows for the model: each as it is, and reset in other ways."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from versehue.ingest.books.formats import read_document
from versehue.ingest.books.split.blocks import Layout
from versehue.ingest.books.split.features import Column, Outline, describe
from versehue.ingest.books.split.outline import clear, outline
from versehue.ingest.books.split.places import to_places
from versehue.ingest.books.training.composing import compose
from versehue.ingest.books.training.keys import Start, locate
from versehue.ingest.books.training.resetting import Copy, resettings

_LEAST_FOUND = 0.85  # of a key's poems; with fewer, the rest would be taught as no poems
_COMPOSITIONS, _COMPOSED = 14, 0.12  # how many small books are made up from one, and the weight of each
_RESET = 0.3  # the weight of a book that was reset


@dataclass(frozen=True, slots=True)
class Example:
    book: str
    outline: Outline
    starts: Column
    weight: float


def examples(path: Path, key: list[Start]) -> Iterator[Example]:
    layout = read_document(path.read_bytes(), path.name, path.suffix)
    assert isinstance(layout, Layout)
    book = Copy(layout, clear(layout), set())
    trial = book.copied()
    sections = outline(trial.layout, trial.entries)
    places = to_places(sections)
    found = locate(key, sections, places)
    if len(found) < _LEAST_FOUND * len(key):
        return
    originals = dict(zip(trial.layout.blocks, layout.blocks, strict=True))
    book.starts.update(originals[places[n].block] for n in found.values())
    random = Random(path.name)
    copies = [(book.copied(), 1.0), *((copy, _RESET) for copy in resettings(book, random))]
    copies += [(copy, _COMPOSED) for _ in range(_COMPOSITIONS) if (copy := compose(book, random))]
    for copy, weight in copies:
        places = to_places(outline(copy.layout, copy.entries))
        starts = [
            not copy.starts.isdisjoint(place.heading.blocks if place.heading else [place.block]) for place in places
        ]
        if places and sum(starts) >= _LEAST_FOUND * len(copy.starts):
            yield Example(
                path.parent.name, describe(copy.layout, copy.entries, places), np.array(starts, float), weight
            )
