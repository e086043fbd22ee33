"""The words, poems and poets that make a difference between two groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from versehue.analysis.birank import Array
from versehue.analysis.jackknife import Sample
from versehue.analysis.measures import HEADINGS, Measured
from versehue.analysis.permutation import Mask
from versehue.analysis.projection import DECIMALS
from versehue.analysis.sides import Sides
from versehue.scope import Measure

_MOST_LONG_POEMS = 5
_TIMES_THE_USUAL = 4
_LONG_POEMS_PART = 0.2


@dataclass(frozen=True)
class Drivers:
    """A column of `by_word`, of `by_poem` or of `by_poet` adds up to that color's difference."""

    sides: Sides
    measured: Measured

    @cached_property
    def signs(self) -> Array:
        return np.sign(difference(self.measured.poems, self.sides.in_a).round(DECIMALS))

    @cached_property
    def by_word(self) -> tuple[list[str], Array]:
        found, poems = self.measured, self.measured.poems
        values = found.of_words - poems.ratios if found.measure == Measure.TONE else found.of_words
        uses = found.network.frequencies(_signed_scale(poems, self.sides.in_a) / found.network.divisors)
        return found.network.by_lemma(uses[:, None] * values)

    def as_used(self, lemmas: Sequence[str], name: str) -> list[str]:
        """A group is lighter for having less black, as well as for more white."""
        found = self.measured
        if found.measure != Measure.TONE:
            return list(lemmas)
        uses = found.network.frequencies(_signed_scale(found.poems, self.sides.in_a) / found.network.divisors)
        more = dict(zip(*found.network.by_lemma(uses * self.signs[found.names.index(name)]), strict=True))
        return [lemma if more[lemma] > 0 else f"less {lemma}" for lemma in lemmas]

    @cached_property
    def by_poem(self) -> Array:
        return poem_contributions(self.measured.poems, self.sides.in_a)

    @cached_property
    def by_poet(self) -> Array:
        return Sample(self.by_poem, self.measured.poems.sizes, None).summed(self.sides.poets[0]).values

    def table(self, limit: int) -> pd.DataFrame:
        """For each color, the words and poems that give most of its lead to the group that has more of it."""
        (lemmas, by_word), works, rows = self.by_word, self.sides.works, []
        for column, (name, sign) in enumerate(zip(self.measured.names, self.signs, strict=True)):
            has_more = self.sides.in_a == (sign > 0)
            for kind, parts in (("word", by_word[:, column]), ("poem", self.by_poem[:, column] * has_more)):
                push = sign * parts.round(DECIMALS)
                for row in (row for row in np.argsort(-push, kind="stable")[:limit] if push[row] > 0):
                    names = (
                        (lemmas[row], None, None) if kind == "word" else map(works[row].get, ("title", "id", "author"))
                    )
                    rows.append((name, kind, *names, sign * push[row]))
        label = HEADINGS[self.measured.measure][0]
        return pd.DataFrame(rows, columns=[label, "kind", "name", "id", "author", "contribution"])

    def long_poems(self) -> tuple[Mask, list[str]]:
        """The colors whose difference would be halved or reversed without the outsize poems, and what to say."""
        poems, in_a, notes = self.measured.poems, self.sides.in_a, []
        is_kept, what = np.ones(len(in_a), bool), "words" if self.measured.measure == Measure.AMOUNT else "color"
        for name, group in self.sides.each:
            if rows := _outsize(poems.sizes * group):
                is_kept[rows] = False
                part, titles = (
                    poems.sizes[rows].sum() / poems.sizes[group].sum(),
                    [self.sides.works[r]["title"] for r in rows],
                )
                notes.append(f"{len(rows)} long poem(s) hold {part:.0%} of the {what} in {name}: {'; '.join(titles)}.")
        without = difference(poems[is_kept], in_a[is_kept])
        carried = (without * self.signs < np.abs(difference(poems, in_a)) / 2) & (self.signs != 0)
        if carried.any():
            names = ", ".join(np.array(self.measured.names)[carried])
            notes.append(f"Without them the difference in {names} is halved or reversed.")
        return carried, notes


def difference(poems: Sample, in_a: Mask) -> Array:
    return poems[in_a].ratios - poems[~in_a].ratios


def poem_contributions(poems: Sample, in_a: Mask) -> Array:
    """Poems by colors: how far each poem's departure from what both groups have in common moves each difference."""
    return np.asarray((poems.values - np.outer(poems.sizes, poems.ratios)) * _signed_scale(poems, in_a)[:, None])


def _signed_scale(poems: Sample, in_a: Mask) -> Array:
    """For each poem, what a unit of its values adds to a difference: 1 over its group's size, negative in B."""
    return np.asarray(np.where(in_a, 1 / poems.sizes[in_a].sum(), -1 / poems.sizes[~in_a].sum()))


def _outsize(sizes: Array) -> list[int]:
    """The rows of a group's few outsize poems, if together they are a fifth of it or more."""
    heaviest = np.argsort(-sizes, kind="stable")[:_MOST_LONG_POEMS]
    outsize = heaviest[sizes[heaviest] > _TIMES_THE_USUAL * np.quantile(sizes[sizes > 0], 0.75, method="lower")]
    return outsize.tolist() if sizes[outsize].sum() >= _LONG_POEMS_PART * sizes.sum() else []
