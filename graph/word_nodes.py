"""Word nodes: their ties to works and to colors. A word is known by its term: a lemma, or `lemma#sense`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from versehue.graph import annotations
from versehue.graph.connection import Row, Transaction
from versehue.graph.model import color_label

Counts = Mapping[str, int]
# Gives a row for words/link for each term.
Describe = Callable[[Sequence[str]], list[Row]]

_MANY_WORDS = 30_000  # from here on it pays to read them all, and keep them


@dataclass(frozen=True)
class Links:
    """Some words' ties to the colors, before any lens: `z` is words by `colors`, and 0 where there is none."""

    colors: list[str]
    z: NDArray[np.float64]
    kinds: NDArray[np.str_]
    evidence: NDArray[np.str_]

    def __getitem__(self, words: NDArray[np.bool_] | NDArray[np.intp]) -> "Links":
        return replace(self, z=self.z[words], kinds=self.kinds[words], evidence=self.evidence[words])

    @property
    def is_colored(self) -> NDArray[np.bool_]:
        return np.asarray(self.z.any(axis=1))


def links(tx: Transaction, terms: Sequence[str]) -> Links:
    if len(terms) < _MANY_WORDS and "links" not in tx.cache:
        places, found = _read_links(tx, "words/by_term", terms)
    else:
        places, found = tx.cached("links", lambda: _read_links(tx, "words/all", ()))
    return found[np.array([places.get(term, -1) for term in terms], np.intp)]


def colored_links(tx: Transaction) -> tuple[dict[str, int], Links]:
    """Of the words that have any color, with the place of each."""
    return _read_links(tx, "words/colored", ())


def _read_links(tx: Transaction, source: str, terms: Sequence[str]) -> tuple[dict[str, int], Links]:
    """A spare last row stands for a word that has no node."""
    (row,), names = tx.read("words/links", source, terms=list(terms)), list(colors(tx))
    z, ties = np.zeros((len(row["terms"]) + 1, len(names))), np.reshape(row["ties"], (-1, 3))
    np.add.at(z, tuple(ties[:, :2].T.astype(np.intp)), ties[:, 2])
    kinds, evidence = (np.array([*row[name], ""], np.str_) for name in ("kinds", "evidence"))
    return {term: place for place, term in enumerate(row["terms"])}, Links(names, z, kinds, evidence)


def colors(tx: Transaction) -> dict[str, str]:
    return dict(tx.cached("colors", lambda: {row["name"]: row["hex"] for row in tx.read("study/colors")}))


def terms_of(tx: Transaction, lemmas: Iterable[str]) -> list[str]:
    """The senses that the study has of these lemmas."""
    return sorted(tx.column("words/terms", "words/of_lemmas", lemmas=list(lemmas))[0])


def uses(tx: Transaction, terms: Sequence[str]) -> dict[str, int]:
    """How often works have these words, by id."""
    (row,) = tx.read("words/uses", terms=list(terms))
    return dict(zip(row["ids"], row["uses"], strict=True))


def shades(tx: Transaction, terms: Sequence[str]) -> dict[str, str]:
    """The hex values of those of these words that name a shade."""
    return {row["term"]: row["shade"] for row in tx.read("words/shades", terms=list(terms))}


def set_colors(tx: Transaction, shades: Mapping[str, str]) -> None:
    """A color that is not among these loses its position, and is swept away at the end of the change."""
    tx.write("study/set_colors", colors=color_rows(shades))


def color_rows(shades: Mapping[str, str]) -> list[Row]:
    return [
        {"name": name, "hex": shade, "position": position, "label": color_label(name)}
        for position, (name, shade) in enumerate(shades.items())
    ]


def relink(tx: Transaction, describe: Describe) -> bool:
    """Give every word what the lexicon says of it, where that is not what it has. Says whether any was."""
    (found,) = tx.read("words/marks")
    rows = [r for r, mark in zip(describe(found["terms"]), found["marks"], strict=True) if r["about"]["entry"] != mark]

    def write(some: Sequence[Row]) -> None:
        annotations.delete_edges(tx, "words/evokes", terms=[row["term"] for row in some])
        tx.write("words/link", "words/of_rows", rows=some)

    tx.in_batches(rows, write, lambda row: 5 + len(row["colors"]))
    return bool(rows)


def contain(tx: Transaction, works: Mapping[str, Counts], describe: Describe) -> None:
    """Give works, by id, words that they do not have yet."""
    if not (terms := sorted(set(chain.from_iterable(works.values())))):
        return
    if missing := sorted(set(terms).difference(tx.column("words/terms", "words/by_term", terms=terms)[0])):
        tx.write("words/link", "words/create", rows=describe(missing))
    places = {term: place for place, term in enumerate(terms)}
    rows = []
    for work, counts in works.items():
        by_frequency = defaultdict(list)
        for term, frequency in counts.items():
            by_frequency[frequency].append(places[term])
        rows.append({"id": work, "groups": list(by_frequency.items())})
    tx.write("words/contain", terms=terms, works=rows)


def recontain(tx: Transaction, works: Mapping[str, Counts], describe: Describe) -> set[str]:
    """Make these the words of works that have some, touching only the edges that differ. Gives the terms taken away."""
    before = contained(tx, works) if works else {}
    gone = {work: [term for term, _ in before[work].items() - works[work].items()] for work in works}
    if any(gone.values()):
        annotations.delete_edges(tx, "words/of_pairs", works=[{"id": work, "terms": gone[work]} for work in gone])
    contain(tx, {work: dict(works[work].items() - before[work].items()) for work in works}, describe)
    return set(chain.from_iterable(gone.values()))


def contained(tx: Transaction, ids: Iterable[str]) -> dict[str, dict[str, int]]:
    """The counts that some works' edges give."""
    rows = tx.read("words/counts", ids=list(ids))
    return {row["id"]: dict(sorted(zip(row["terms"], row["frequencies"], strict=True))) for row in rows}


def delete_unused(tx: Transaction, terms: Collection[str] | None) -> None:
    """Of these words, or of all."""
    if terms is None or terms:
        unused = tx.column("words/unused", "words/all" if terms is None else "words/by_term", terms=list(terms or ()))
        tx.in_batches(unused[0], lambda some: annotations.delete_nodes(tx, "words/nodes", terms=some), lambda _: 8)
