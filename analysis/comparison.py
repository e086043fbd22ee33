"""Whether two groups of poems really differ in color."""

import math
from dataclasses import astuple, dataclass

import numpy as np
import pandas as pd

from versehue.analysis import designs, projection, robustness
from versehue.analysis.birank import Array
from versehue.analysis.designs import Design
from versehue.analysis.drivers import Drivers
from versehue.analysis.measures import HEADINGS, measured
from versehue.analysis.permutation import Differences
from versehue.analysis.projection import DECIMALS
from versehue.analysis.resampling import LEVEL, check_draws
from versehue.analysis.sides import MORE_IN, Sides
from versehue.errors import VersehueError
from versehue.graph.connection import Row, Transaction
from versehue.scope import KINDS, Lens, Measure, Selection, Unit, Weighting

_WORDS_SHOWN, _POEMS_SHOWN = 6, 3


@dataclass(frozen=True)
class Question:
    """Groups `a` and `b` among the poems `within`, and how to compare them. Without a `unit`, the groups decide it."""

    a: str | Selection
    b: str | Selection
    within: Selection
    lens: Lens
    measure: str = Measure.SHARE
    unit: str | None = None
    permutations: int = 10_000
    seed: int = 0

    def __post_init__(self) -> None:
        check_draws(self.permutations, "permutations", self.seed)

    @property
    def chosen_unit(self) -> Unit | None:
        return Unit(self.unit) if self.unit else None


@dataclass(frozen=True)
class Comparison:
    asked: Question
    drivers: Drivers
    design: Design
    tested: Differences
    verdicts: list[str]
    checks: list[robustness.Check]
    provenance: dict[str, str]

    @classmethod
    def of(cls, tx: Transaction, asked: Question) -> "Comparison":
        drivers = _drivers(tx, asked)
        sides, found = drivers.sides, drivers.measured
        design = designs.choose(sides.poets[0], sides.in_a, found.poems, asked.chosen_unit)
        most = 1 if found.measure == Measure.SHARE else math.inf
        tested = design.test(found.poems, asked.permutations, asked.seed, most, found.measure == Measure.AMOUNT)
        verdicts = sides.verdicts(tested, design)
        order = _order(found.measure, tested.difference)
        clear = [found.names[column] for column in order if verdicts[column].startswith(MORE_IN)]
        checks = robustness.checks(tx, drivers, design, clear)
        return cls(asked, drivers, design, tested, verdicts, checks, tx.state.provenance)

    def table(self) -> pd.DataFrame:
        found, lens, asked = self.drivers.measured, self.drivers.measured.network.lens, self.asked
        label, (carried, of_long_poems) = HEADINGS[found.measure][0], self.drivers.long_poems()
        leading = self.drivers.table(_WORDS_SHOWN).groupby([label, "kind"])["name"].agg(list)
        checks = [[check for check in self.checks if check.name == name] for name in found.names]
        frame = pd.DataFrame(
            {label: found.names, **vars(self.tested), "verdict": self.verdicts}
            | {"caution": np.where(carried, "rests on a few long poems", ""), **self._values()}
            | {
                "words": [
                    ", ".join(self.drivers.as_used(leading.get((name, "word"), []), name)) for name in found.names
                ]
            }
            | {"poems": ["; ".join(leading.get((name, "poem"), [])[:_POEMS_SHOWN]) for name in found.names]}
            | self.drivers.sides.about(found.poems, self.design)
            | {"threshold": lens.threshold, "weighting": str(lens.weighting)}
            | {"permutations": asked.permutations, "seed": asked.seed, **self.provenance}
            | {
                "holds": [robustness.summary(own, lens.words) if own else "" for own in checks],
                "measure": str(found.measure),
            }
            | ({"share_of": "weight"} if found.measure == Measure.SHARE else {})
        )
        frame = (
            frame.replace([-np.inf, np.inf], np.nan).round(DECIMALS).iloc[_order(found.measure, self.tested.difference)]
        )
        if of_long_poems and lens.weighting != Weighting.EQUAL:
            of_long_poems.append("Equal weighting (--weighting equal) lets no poem count for its length.")
        frame.attrs["notes"] = self._notes(of_long_poems)
        return frame.reset_index(drop=True)

    def holds(self) -> pd.DataFrame:
        """Every check of every clear difference."""
        found, sides = self.drivers.measured, self.drivers.sides
        columns = [HEADINGS[found.measure][0], "check", "difference", "p", "outcome"]
        frame = pd.DataFrame([astuple(check)[:5] for check in self.checks], columns=columns).round(DECIMALS)
        frame = frame.assign(a=sides.names[0], b=sides.names[1], measure=str(found.measure), **self.provenance)
        frame.attrs["notes"] = [] if self.checks else ["No difference is clear, so none was tried again."]
        frame.attrs["notes"] += sides.remarks(found.poems, self.design)
        return frame

    def _values(self) -> Row:
        found, columns = self.drivers.measured, {}
        by_kind = found.by_kind() if found.measure == Measure.AMOUNT else None
        for side, (_, members) in zip("ab", self.drivers.sides.each, strict=True):
            columns[f"{HEADINGS[found.measure][1]}_{side}"] = found.poems[members].ratios
            if by_kind is not None:
                rates = by_kind[members].sum(axis=0).T / found.poems.sizes[members].sum()
                columns[f"count_{side}"] = found.counts[members].sum(axis=0).astype(int)
                columns |= {f"{kind}_{side}": own for kind, own in zip(KINDS, rates, strict=True)}
        return columns

    def _notes(self, of_long_poems: list[str]) -> list[str]:
        sides, found, permutations = self.drivers.sides, self.drivers.measured, self.asked.permutations
        notes = sides.remarks(found.poems, self.design)
        if self.design.can_shuffle and not self.design.lacking and len(found.names) / (permutations + 1) >= LEVEL:
            notes.insert(0, f"With {permutations} permutations no color can pass the correction. Ask for more.")
        empty, what = int((found.poems.sizes == 0).sum()), "word" + " with a color" * (found.measure != Measure.AMOUNT)
        return [
            *notes,
            *of_long_poems,
            *sides.notes,
            *[f"{empty:,} poem(s) have no {what}, and play no part."] * bool(empty),
        ]


def drivers(tx: Transaction, asked: Question, limit: int) -> pd.DataFrame:
    if limit < 1:
        raise VersehueError("Ask for at least one word and poem, such as 10.")
    return _drivers(tx, asked).table(limit).assign(**tx.state.provenance)


def _order(measure: Measure, differences: Array) -> list[int]:
    """From what A has most more of, to what B has. All colors together stay on top, and qualities as they are."""
    fixed = {Measure.SHARE: 0, Measure.AMOUNT: 1, Measure.TONE: len(differences)}[measure]
    return [*range(fixed), *(fixed + np.argsort(-differences[fixed:].round(DECIMALS), kind="stable")).tolist()]


def _drivers(tx: Transaction, asked: Question) -> Drivers:
    measure, sides = Measure(asked.measure), Sides.of(tx, asked.a, asked.b, asked.within)
    found = measured(tx, projection.colored_network(tx, sides.ids, asked.lens), measure)
    for name, members in sides.each:
        if not (found.poems.sizes[members].any() and found.poems.values.any()):
            threshold = found.network.lens.threshold
            raise VersehueError(f"No word of {name!r} has a color at the threshold {threshold:g}. Lower it.")
    return Drivers(sides, found)
