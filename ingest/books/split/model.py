"""The chance that a poem starts at each place, from two rounds of boosted trees.

The second round also sees what the first made of the places nearby and of those set alike. The trees' leaves are
whole numbers, so the sums do not depend on the machine. `ingest/books/training` makes the file.
"""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from versehue.errors import VersehueError
from versehue.ingest.books.split.features import Column, Columns, Outline, group_max, group_mean, shifted

MODEL = Path(__file__).parent / "data" / "titles.npz"
VERSION = 1
UNIT = 1000  # of a chance, and of the log odds in a leaf
_STEPS = np.array([round(UNIT * math.log((n + 0.5) / (UNIT - n - 0.5))) for n in range(UNIT)])
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Forest:
    """Full binary trees of one depth, a row each, with their nodes in breadth-first order."""

    names: list[str]
    features: NDArray[np.intp]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.int32]

    def chances(self, columns: Columns) -> Column:
        """In thousandths."""
        rows = np.array([columns[name] for name in self.names], np.float32).T
        odds = [self._odds(rows[at : at + _ROWS_AT_ONCE]) for at in range(0, len(rows), _ROWS_AT_ONCE)]
        return np.searchsorted(_STEPS, np.concatenate(odds)).astype(float)

    def _odds(self, rows: NDArray[np.float32]) -> NDArray[np.int64]:
        trees, nodes = self.features.shape
        values, row_starts = rows.ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        tree_starts = np.arange(trees) * nodes
        node = np.zeros((len(rows), trees), np.intp)
        for _ in range(nodes.bit_length()):
            at = node + tree_starts
            node = 2 * node + 1 + (values.take(self.features.take(at) + row_starts) > self.thresholds.take(at))
        odds: NDArray[np.int64] = self.leaves.take(node - nodes + np.arange(trees) * (nodes + 1)).sum(1)
        return odds


def chances(outline: Outline, forests: tuple[Forest, ...] | None = None) -> Column:
    first, second = forests or _shipped()
    return second.chances(outline.columns | context(outline, first.chances(outline.columns)))


def context(outline: Outline, chance: Column) -> Columns:
    """What a first guess says of each place's neighbors."""
    c, section, parent = outline.columns, outline.section, outline.parent
    count = len(chance)
    opens = np.minimum(np.bincount(section, chance), UNIT)
    is_chosen = (opens[section] >= UNIT / 2) & (chance == group_max(chance, section))
    # The last chosen place in an earlier section, and the next in a later one.
    chosen = np.flatnonzero(is_chosen)
    last = np.append(-1, chosen)[np.searchsorted(section[chosen], section)]
    following = np.append(chosen, -1)[np.searchsorted(section[chosen], section, "right")]
    found = {
        "chance": chance,
        "section_chance": opens[section],
        "rival_chance": opens[section] - chance,
        "last_chance": shifted(opens, 1)[section],
        "next_chance": shifted(opens, -1)[section],
        "parent_chance": np.append(chance, -1)[parent],
        "children_chance": group_mean(chance, parent + 1, count + 1)[1:],
        "siblings_chance": group_mean(opens[section], parent + 1)[parent + 1],
        "first_in_run": np.bincount(outline.series, opens[section] * (c["number"] == c["run_start"]))[outline.series],
        "chosen": np.full(count, len(chosen), float),
        "chosen_before": np.searchsorted(chosen, np.arange(count)).astype(float),
        "chosen_lines": c["book_lines"] / max(len(chosen), 1),
        "chosen_of_entries": len(chosen) / (c["book_entries"] + 1),
        "lines_since_chosen": c["before"] - np.append(c["before"], 0)[last],
        "lines_until_chosen": np.append(c["before"], c["book_lines"][0])[following] - c["before"],
    }
    for kind, group in (("style", outline.style), ("run", outline.series)):
        others = np.bincount(group)[group] - 1
        for name in ("chance", "section_chance"):
            rest = np.bincount(group, found[name])[group] - found[name]
            found[f"{kind}_{name}"] = np.where(others > 0, rest / np.maximum(others, 1), -1)
    for name in ("weight", "case", "indent", "likeness", "series", "above_in_section", "below_in_section", "gap"):
        found[f"{name}_over_chosen"] = c[name] - (c[name][chosen].round().sum() / max(len(chosen), 1))
    for side, index in (("last", last), ("next", following)):
        found[f"{side}_chosen_style"] = (np.append(outline.style, -1)[index] == outline.style).astype(float)
        found[f"{side}_chosen_weight"] = np.append(c["weight"], -20)[index] - c["weight"]
        for name in ("group", "likeness", "series", "is_book"):
            found[f"{side}_chosen_{name}"] = np.append(c[name], -1)[index]
    return found


@cache
def _shipped() -> tuple[Forest, ...]:
    return read_model(MODEL)


def read_model(path: Path) -> tuple[Forest, ...]:
    with np.load(path) as file:
        if file["version"] != VERSION:
            raise VersehueError(f"{path} is from another version of versehue. Install versehue again.")
        return tuple(
            Forest(file[f"names{n}"].tolist(), *(file[f"{part}{n}"] for part in ("features", "thresholds", "leaves")))
            for n in range(2)
        )
