"""What a test takes to be independent, poems or poets, and whether there are enough of them to tell anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis import permutation
from versehue.analysis.birank import Array
from versehue.analysis.jackknife import SKEW, Sample, effective, welch
from versehue.analysis.permutation import Differences, Mask
from versehue.analysis.resampling import FEWEST, LEVEL
from versehue.scope import Unit

Codes = NDArray[np.intp]

# How many of one length they must weigh like. A poet's words are many, so their sum is steadier than a poem's.
_FEWEST_IN_EFFECT = {Unit.POEM: FEWEST, Unit.POET: 3}


@dataclass(frozen=True)
class Design:
    """`rows` has each poem's row in the test, and `in_a` each row's side. `by_poet` says of A and B what its rows are.

    Each side begins with the `pairs` poets who are on both. The groups have too few of whatever is `lacking`.
    """

    rows: Codes
    in_a: Mask
    by_poet: tuple[bool, bool] = (False, False)
    pairs: int = 0
    lacking: Unit | None = None

    @property
    def unit(self) -> Unit:
        return Unit.POET if any(self.by_poet) else Unit.POEM

    @property
    def can_shuffle(self) -> bool:
        """Only like can be exchanged for like."""
        return self.by_poet[0] == self.by_poet[1] and not self.pairs

    def sides(self, poems: Sample) -> tuple[Sample, Sample]:
        units = poems.summed(self.rows)
        return units[self.in_a], units[~self.in_a]

    def test(
        self, poems: Sample, permutations: int, seed: int, most: float = math.inf, has_total: bool = False
    ) -> Differences:
        """Each of the two tests is too sure of itself where the other is not, so the more cautious one stands."""
        # A shuffle allows for skew itself, and in a poet who is on both sides part of it cancels.
        skew = 0 if self.can_shuffle else SKEW / 2 if self.pairs else SKEW
        tests = [] if self.lacking == Unit.POEM else [welch(*self.sides(poems), self.pairs, skew)]
        if self.can_shuffle:
            units = poems.summed(self.rows)
            some = units.sizes > 0
            tests.append(
                permutation.shuffle(units.values[some], units.sizes[some], self.in_a[some], permutations, seed)
            )
        differences, margins, p = np.swapaxes(tests, 0, 1)
        return Differences.of(differences[0], margins.max(axis=0), p.max(axis=0), most, has_total)


def choose(poets: Codes, in_a: Mask, poems: Sample, unit: Unit | None = None) -> Design:
    """A group of several poets is a sample of poets. Against one poet, too few others are taken as their poems."""
    some, by_poem = poems.sizes > 0, np.arange(len(in_a))

    def is_powerless(sides: Mask) -> bool:
        return bool(permutation.least_p(sides) * poems.values.shape[1] >= LEVEL)

    if not all(are_enough(poems.sizes[side], Unit.POEM) for side in (in_a, ~in_a)) or is_powerless(in_a[some]):
        return Design(by_poem, in_a, lacking=Unit.POEM)
    sizes = [np.bincount(poets[side], poems.sizes[side], poets.max() + 1) for side in (in_a, ~in_a)]
    (is_several_a, has_many_a), (is_several_b, has_many_b) = (
        (np.count_nonzero(s) > 1, are_enough(s, Unit.POET)) for s in sizes
    )
    if unit == Unit.POEM:
        return Design(by_poem, in_a)
    if has_many_a and has_many_b:
        design = _by_poet(poets, in_a, (True, True), (sizes[0] > 0) & (sizes[1] > 0))
        if design.pairs or not is_powerless(design.in_a[np.bincount(design.rows, poems.sizes) > 0]):
            return design
    if unit == Unit.POET or (is_several_a and is_several_b):
        return Design(by_poem, in_a, lacking=Unit.POET)
    if has_many_a or has_many_b:
        return _by_poet(poets, in_a, (has_many_a, has_many_b), np.zeros(len(sizes[0]), bool))
    return Design(by_poem, in_a)


def independent(poets: Codes, poems: Sample) -> Sample:
    """The rows for one group's interval: its poets if they are enough, or else its poems."""
    units = poems.summed(np.unique(poets, return_inverse=True)[1])
    return units if are_enough(units.sizes, Unit.POET) else poems


def are_enough(sizes: Array | NDArray[np.intp], unit: Unit) -> bool:
    in_effect = round(effective(sizes.astype(np.float64)))
    return bool(np.count_nonzero(sizes) >= FEWEST and in_effect >= _FEWEST_IN_EFFECT[unit])


def poets_of(works: Sequence[dict[str, object]]) -> tuple[Codes, list[str]]:
    """A number for each work's poet, and the poets in alphabetical order."""
    codes, names = pd.factorize(np.array([work["author"] for work in works], object), sort=True)
    return codes, list(names)


def _by_poet(poets: Codes, in_a: Mask, by_poet: tuple[bool, bool], is_on_both: Mask) -> Design:
    is_grouped = np.where(in_a, *by_poet)
    order = np.where(
        is_grouped, poets + len(is_on_both) * ~is_on_both[poets], 2 * len(is_on_both) + np.arange(len(in_a))
    )
    keys, rows = np.unique(2 * order + in_a, return_inverse=True)
    # A poet's row among the pairs is there on both sides.
    return Design(rows, keys % 2 == 1, by_poet, int(is_on_both.sum()))
