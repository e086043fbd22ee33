"""HAS_EPITHET: from a work to a thing that one of its color words describes.

The edge names the color `word` and not its color, so it holds under any lexicon, and changes only with the reading.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from versehue.graph import annotations, readings
from versehue.graph.connection import Row, Transaction


def rows(reading: Row) -> list[tuple[str, str, int]]:
    """The terms of each color word and its thing in a packed reading, and how often they are tied."""
    if len(reading.get("ties") or "") < 2:
        return []
    found = readings.occurrences_in(reading)
    ties = Counter(map(tuple, found.indexes[found.ties].tolist()))
    return [(found.terms[word], found.terms[thing], times) for (word, thing), times in ties.items()]


def write(tx: Transaction, packed: Mapping[str, Row], replaced: Collection[str]) -> None:
    """From works' readings, by id, once they have their words. The `replaced` may have had others."""
    if replaced:
        annotations.delete_edges(tx, "epithets/edges", ids=list(replaced))
    if found := [(work, *row) for work, reading in packed.items() for row in rows(reading)]:
        tx.write("epithets/write", rows=found)


def read(tx: Transaction, ids: Sequence[str]) -> Row:
    """The columns `id`, `term`, `thing` and `count`. For many works, those of the whole study."""
    if len(ids) < readings.MANY_WORKS:
        return tx.read("epithets/read", "epithets/edges", ids=list(ids))[0]
    return tx.cached("epithets", lambda: tx.read("epithets/read", "epithets/all")[0])
