"""Pages set in two columns."""

from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median

_FEWEST_LINES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Measured from the page's top left corner. `size` is that of the type, or 0 if it is not known.

    A line with wide spaces in it has `parts`, which may belong to two columns.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float = 0
    parts: tuple["Line", ...] = ()


Page = list[Line]


def in_reading_order(page: Page) -> Page:
    """The left column before the right one, at the same margin. A line across both starts them anew."""
    gutter = find_gutter(page)
    if gutter is None:
        return page
    rows = sorted(page, key=lambda line: line.baseline)
    halves = {line: _halves(line, gutter) for line in rows}
    for line in (rows[0], rows[-1]):  # a running head, or a page's number
        if any(part.text.isdecimal() for part in line.parts or [line]):
            halves[line] = None
    sides = [[pair[side] for pair in halves.values() if pair] for side in (0, 1)]
    left, right = (min((line.left for half in side for line in half), default=0) for side in sides)
    ordered: Page = []
    for is_across, group in groupby(rows, lambda line: halves[line] is None):
        band = list(group)
        pairs = [pair for line in band if (pair := halves[line])]
        ordered += band if is_across else [line for first, _ in pairs for line in first]
        moved = (line for _, second in pairs for line in second)
        ordered += [replace(line, left=line.left - right + left, right=line.right - right + left) for line in moved]
    return ordered


def find_gutter(page: Page) -> float | None:
    """Where a clear strip parts two columns of text. Page numbers and speakers' names are too narrow for one."""
    parts = [part for line in page for part in line.parts or [line]]
    if len(parts) < 2 * _FEWEST_LINES:
        return None
    start, end = min(part.left for part in parts), max(part.right for part in parts)
    width = end - start
    edges = sorted(part.left - width / 500 for part in parts if 0.35 < (part.left - start) / (width or 1) < 0.8)
    if len(edges) < _FEWEST_LINES:
        return None
    gutter = min(edges[:20], key=lambda x: sum(part.left < x < part.right for part in parts))
    sides = [part for part in parts if part.right <= gutter], [part for part in parts if part.left >= gutter]
    if len(parts) - sum(map(len, sides)) > max(2, len(parts) / 10) or min(map(len, sides)) < _FEWEST_LINES:
        return None
    are_wide = all(median(part.right - part.left for part in side) > width / 5 for side in sides)
    are_level = min(part.baseline for part in sides[1]) <= median(part.baseline for part in sides[0])
    return gutter if are_wide and are_level else None


def _halves(line: Line, gutter: float) -> tuple[Page, Page] | None:
    parts = line.parts or (line,)
    if any(part.left < gutter < part.right for part in parts):
        return None
    return _joined([p for p in parts if p.left < gutter]), _joined([p for p in parts if p.left >= gutter])


def _joined(parts: Page) -> Page:
    return [replace(first, text="   ".join(p.text for p in parts), right=parts[-1].right) for first in parts[:1]]
