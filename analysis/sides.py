"""The two groups of a comparison as one pool of poems, and what to say of how they are made up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from versehue.analysis import designs
from versehue.analysis.designs import Codes, Design
from versehue.analysis.groups import two_groups
from versehue.analysis.jackknife import Sample, effective
from versehue.analysis.permutation import Differences, Mask
from versehue.analysis.resampling import FEWEST, LEVEL
from versehue.graph.connection import Row, Transaction
from versehue.scope import Selection, Unit

MORE_IN, NOT_CLEAR, TOO_FEW = "more in ", "no clear difference", "too few {}s to tell"
_CARRYING_PART = 0.5


@dataclass(frozen=True)
class Sides:
    """`works` are those of both groups, in the order of their ids."""

    names: tuple[str, str]
    works: list[Row]
    in_a: Mask
    notes: list[str]

    @classmethod
    def of(cls, tx: Transaction, a: str | Selection, b: str | Selection, within: Selection) -> "Sides":
        first, second, notes = two_groups(tx, a, b, within)
        works, of_a = sorted(first.works + second.works, key=lambda work: work["id"]), {w["id"] for w in first.works}
        return cls((first.name, second.name), works, np.array([work["id"] in of_a for work in works]), notes)

    @cached_property
    def ids(self) -> list[str]:
        return [work["id"] for work in self.works]

    @cached_property
    def poets(self) -> tuple[Codes, list[str]]:
        return designs.poets_of(self.works)

    @property
    def each(self) -> list[tuple[str, Mask]]:
        return list(zip(self.names, (self.in_a, ~self.in_a), strict=True))

    def selections(self) -> tuple[Selection, Selection]:
        ids = np.array(self.ids, object)
        return Selection(ids=list(ids[self.in_a])), Selection(ids=list(ids[~self.in_a]))

    def about(self, poems: Sample, design: Design) -> Row:
        """Columns that say what was compared."""
        kept = {side: members & (poems.sizes > 0) for side, (_, members) in zip("ab", self.each, strict=True)}
        sizes = {f"poems_{side}": int(members.sum()) for side, members in kept.items()}
        sizes |= {f"poets_{side}": len(np.unique(self.poets[0][members])) for side, members in kept.items()}
        return {"a": self.names[0], "b": self.names[1], **sizes, "unit": str(design.unit)}

    def verdicts(self, tested: Differences, design: Design) -> list[str]:
        if design.lacking:
            return [TOO_FEW.format(design.lacking)] * len(tested.p)
        leaders = np.where(tested.difference > 0, *(MORE_IN + name for name in self.names))
        return list(np.where(tested.p_adjusted < LEVEL, leaders, NOT_CLEAR).tolist())

    def remarks(self, poems: Sample, design: Design) -> list[str]:
        """What the verdicts rest on."""
        (codes, poets), about = self.poets, self.about(poems, design)
        by_poet = [np.bincount(codes[members], poems.sizes[members]).astype(np.float64) for _, members in self.each]
        notes, several = [], [name for name, side in zip(self.names, "ab", strict=True) if about[f"poets_{side}"] > 1]
        if design.lacking:
            sizes = by_poet if design.lacking == Unit.POET else [poems.sizes[members] for _, members in self.each]
            counts = " against ".join(f"{about[f'{design.lacking}s_{side}']:,}" for side in "ab")
            worth = " against ".join(f"{effective(own):,.0f}" for own in sizes)
            notes.append(
                f"There are too few {design.lacking}s to tell: {counts}, which weigh like {worth} of one length."
            )
        if design.lacking == Unit.POET:
            notes.append(
                f"It takes at least {FEWEST} a side, and a dozen in all, to speak for a kind of poet. The intervals "
                "and p-values are of these very poets' poems; --unit poem gives verdicts on those."
            )
        elif several and not design.lacking:
            named = " and ".join(several)
            by_poems = f"Poems were resampled, so the verdicts hold for the very poets of {named}, and not for others."
            notes.append(f"Whole poets were resampled in {named}." if design.unit == Unit.POET else by_poems)
        for name, own in zip(self.names, by_poet, strict=True):
            poet, part = poets[own.argmax()], own.max() / own.sum()
            if part >= _CARRYING_PART and poet != name and (several or len(poets) > 1):
                notes.append(f"One poet carries {name}: {poet} has {part:.0%} of its words.")
        return notes
