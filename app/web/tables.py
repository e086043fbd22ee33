"""What templates need to lay out rows of numbers."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

Row = Mapping[str, Any]


def in_groups(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    """Unlike Jinja's `groupby`, in the order in which the rows came."""
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def doublings(ratio: float | None, to_the_end: int) -> float | None:
    """A ratio's place on a logarithmic scale from -1 to 1.

    >>> doublings(0.25, 2), doublings(2, 2), doublings(0, 2)
    (-1.0, 0.5, -1.0)
    """
    return None if ratio is None else math.log2(ratio) / to_the_end if ratio > 0 else -1.0
