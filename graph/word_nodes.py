"""Word nodes: their ties to works and to colors."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from versehue.graph.connection import Row, Transaction

T = TypeVar("T")
Counts = Mapping[str, int]
# Gives a row for words/link for each lemma.
Describe = Callable[[Sequence[str]], list[Row]]

_WORDS_A_QUERY = 5000


@dataclass(frozen=True)
class Links:
    """Some words' ties to the colors, before any lens: `z` is words by colors."""

    z: NDArray[np.float64]
    kinds: NDArray[np.str_]
    evidence: NDArray[np.str_]


def links(tx: Transaction, terms: Sequence[str]) -> Links:
    rows = tx.read("words/links", lemmas=list(terms))
    z = np.zeros((len(terms), len(colors(tx))))
    for place, row in enumerate(rows):
        z[place, row["positions"]] = row["z"]
    return Links(z, *(np.array([row[name] or "" for row in rows], np.str_) for name in ("kind", "evidence")))


def colors(tx: Transaction) -> dict[str, str]:
    return {row["name"]: row["hex"] for row in tx.read("study/colors")}


def all_terms(tx: Transaction) -> list[str]:
    return list(tx.column("words/all")[0])


def missing(tx: Transaction, terms: Sequence[str]) -> list[str]:
    return list(tx.column("words/missing", lemmas=list(terms))[0])


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def set_colors(tx: Transaction, colors: Mapping[str, str]) -> None:
    rows = [
        {"name": name, "hex": shade, "position": position, "label": color_label(name)}
        for position, (name, shade) in enumerate(colors.items())
    ]
    tx.write("study/set_colors", colors=rows)


def color_label(name: str) -> str:
    return "Color" + ("".join(filter(str.isalnum, name.title())) or "Other")


def relink(tx: Transaction, lemmas: Sequence[str], describe: Describe) -> None:
    for chunk in chunks(lemmas, _WORDS_A_QUERY):
        tx.write("words/link", "words/unlink", rows=describe(chunk))


def contain(tx: Transaction, works: Mapping[str, Counts], describe: Describe) -> None:
    """Give works, by id, words that they do not have yet."""
    lemmas = sorted(set(chain.from_iterable(works.values())))
    if not lemmas:
        return
    for chunk in chunks(missing(tx, lemmas), _WORDS_A_QUERY):
        tx.write("words/link", "words/create", rows=describe(chunk))
    places = {lemma: place for place, lemma in enumerate(lemmas)}
    rows = []
    for work, counts in works.items():
        by_frequency = defaultdict(list)
        for lemma, frequency in counts.items():
            by_frequency[frequency].append(places[lemma])
        rows.append({"id": work, "groups": list(by_frequency.items())})
    tx.write("words/contain", lemmas=lemmas, works=rows)


def recontain(tx: Transaction, works: Mapping[str, Counts], describe: Describe) -> None:
    """Make these the words of works that have some already, touching only the edges that differ."""
    if not works:
        return
    before = counts_of(tx, works)
    gone = {work: [lemma for lemma, _ in before[work].items() - works[work].items()] for work in works}
    tx.write("words/release", works=[{"id": work, "lemmas": lemmas} for work, lemmas in gone.items()])
    contain(tx, {work: dict(works[work].items() - before[work].items()) for work in works}, describe)
    tx.write("words/delete_unused", lemmas=list(set(chain.from_iterable(gone.values()))))


def counts_of(tx: Transaction, ids: Iterable[str]) -> dict[str, dict[str, int]]:
    rows = tx.read("words/counts", ids=list(ids))
    return {row["id"]: dict(sorted(zip(row["lemmas"], row["frequencies"], strict=True))) for row in rows}
