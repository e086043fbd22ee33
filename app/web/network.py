"""Where to draw a poet's spanning tree: colors on a ring, each amid its poems, and the poems that join them inside."""

import cmath
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

Edge = Mapping[str, Any]
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_LEAST_WIDTH = 700
_HUB, _ROOM, _GAP = 34.0, 10.5, 12.0  # a color's greatest radius, a poem's room, and the space between two colors


@dataclass(frozen=True)
class Dot:
    """`edge` is a row of the tree that names it, and `ties` are the places that it has lines to."""

    at: complex
    radius: float
    edge: Edge
    ties: tuple[complex, ...] = ()


@dataclass(frozen=True)
class Drawing:
    """`box` is the left, top, width and height. `keystone` is the poem that joins most colors, if any joins three."""

    box: tuple[float, float, float, float]
    keystone: Dot | None
    colors: list[Dot]
    poems: list[Dot]


def draw(tree: Sequence[Edge]) -> Drawing:
    """`tree` is the rows of `Study.spanning_tree`. A dot's area grows with its BiRank."""
    of_poem, hubs = defaultdict(list), {edge["color"]: edge for edge in tree}
    for edge in sorted(tree, key=lambda edge: -edge["work_birank"]):
        of_poem[edge["id"]].append(edge)
    bridges = [edges for edges in of_poem.values() if len(edges) > 1]
    leaves = {name: [e for e, *more in of_poem.values() if not more and e["color"] == name] for name in hubs}
    order = _around(list(hubs), [[edge["color"] for edge in edges] for edges in bridges])
    spreads = [_spiral(len(leaves[name])) + _GAP for name in order]
    places, ring = _ring(spreads)
    centers = dict(zip(order, places, strict=True))
    top_color, top_poem = (max(edge[rank] for edge in tree) for rank in ("color_birank", "work_birank"))

    def poem(edge: Edge, at: complex, ties: Sequence[complex]) -> Dot:
        return Dot(at, max(2.5, 9 * math.sqrt(edge["work_birank"] / top_poem)), edge, tuple(ties))

    poems = [
        poem(edge, centers[name] + cmath.rect(_spiral(turn), turn * _GOLDEN_ANGLE), [centers[name]])
        for name in order
        for turn, edge in enumerate(leaves[name])
    ]
    for edges in bridges:
        ties = [centers[edge["color"]] for edge in edges]
        middle = sum(ties) / len(ties)
        poems.append(poem(edges[0], middle * max(0.2, 1 - max(spreads) / ring) * 0.9, ties))
    colors = [Dot(centers[n], max(22, _HUB * math.sqrt(hubs[n]["color_birank"] / top_color)), hubs[n]) for n in order]
    corners = [at + side * complex(r, r) for at, r in zip(places, spreads, strict=True) for side in (-1, 1)]
    (left, right), (top, bottom) = (
        (min(axis), max(axis)) for axis in zip(*((c.real, c.imag) for c in corners), strict=True)
    )
    # A small network is not blown up to the width of the page.
    width, keystone = max(right - left, _LEAST_WIDTH), max(poems, key=lambda dot: len(dot.ties))
    box = ((left + right - width) / 2, top, width, bottom - top)
    return Drawing(box, keystone if len(keystone.ties) > 2 else None, colors, poems)


def _spiral(turn: int) -> float:
    return math.sqrt((_HUB + _ROOM) ** 2 + turn * _ROOM**2)


def _ring(spreads: list[float]) -> tuple[list[complex], float]:
    """Centers for discs of these radii on the least ring where none overlap, and its radius."""
    ends = list(accumulate(spreads))
    turns = [cmath.rect(1, math.tau * ((end - r / 2) / ends[-1] - 0.25)) for end, r in zip(ends, spreads, strict=True)]
    pairs = ((a, b) for a in range(len(turns)) for b in range(a))
    ring = max(((spreads[a] + spreads[b]) / abs(turns[a] - turns[b]) for a, b in pairs), default=1.0)
    return [ring * turn for turn in turns], ring


def _around(colors: list[str], joined: list[list[str]]) -> list[str]:
    """The colors depth first, an order in which the tree's lines do not cross."""
    order, waiting = [], colors[::-1]
    while waiting:
        if (color := waiting.pop()) not in order:
            order.append(color)
            waiting += [other for group in joined if color in group for other in group]
    return order
