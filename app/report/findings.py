"""The numbers behind each figure, each worked out once and only when asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from versehue.analysis import amounts, clusters, contents, epithets, passages, sweep, timeline
from versehue.analysis.comparison import Comparison, Question
from versehue.analysis.concordance import Wanted
from versehue.analysis.groups import group_by
from versehue.app import close_reading, references
from versehue.app.close_reading import Names
from versehue.app.figures import poets
from versehue.app.words import Vocabulary, open_vocabulary
from versehue.errors import NotFoundError
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import counted
from versehue.ingest import word_colors
from versehue.scope import DEFAULT_REFERENCE, GROUP, Lens, Measure, Normalizer, Selection
from versehue.settings import PAPER_THRESHOLDS


@dataclass(frozen=True)
class Choices:
    """`lexicon` is for the figures of the method (word, intervals, wildtype); results use the study's."""

    compare: tuple[str | Selection, str | Selection] | None = None
    by: str = "author"
    measure: str = Measure.SHARE
    unit: str | None = None
    reference: str = DEFAULT_REFERENCE
    period: references.Period = None
    step: int | None = None
    poem: str | None = None
    color: Names = None
    word: str | None = None
    thing: Names = None
    lexicon: str | None = None
    normalizer: str = Normalizer.BIRANK
    resamples: int = 1000
    permutations: int = 10_000
    seed: int = 0


class Findings:
    def __init__(self, tx: Transaction, selection: Selection, lens: Lens, choices: Choices) -> None:
        self.tx, self.selection, self.choices = tx, selection, choices
        self.lens = lens.over(tx.state.lens)
        self.threshold = float(self.lens.threshold or 0)
        self.colors = word_nodes.colors(tx)
        self._comparisons: dict[str, Comparison] = {}

    @cached_property
    def works(self) -> pd.DataFrame:
        return contents.works_frame(counted(self.tx, self.selection))

    @cached_property
    def grouped(self) -> tuple[str, dict[str, list[str]]]:
        """The column that the poems are parted by, and each group's ids."""
        return group_by(self.tx, self.selection, self.choices.by)

    @cached_property
    def in_detail(self) -> tuple[dict[str, Selection], str]:
        """The poets or groups that get a panel of their own, and a sentence if there are others."""
        by, groups = self.grouped
        sizes = pd.Series({name: len(ids) for name, ids in groups.items()}).rename_axis(by)
        names, omitted = poets.largest(sizes, poets.MOST_IN_DETAIL)
        return {name: Selection(ids=groups[name]) for name in names}, omitted

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """Those in detail, at the paper's thresholds and the study's."""
        thresholds, (chosen, omitted) = [*PAPER_THRESHOLDS, self.threshold], self.in_detail
        ids = [work for name in chosen for work in self.grouped[1][name]]
        found = self._sweep(replace(self.selection, ids=ids) if omitted else self.selection, thresholds)
        return found[found[found.columns[0]].isin(list(chosen))] if omitted else found

    @cached_property
    def palettes(self) -> pd.DataFrame:
        """Every poet or group, at the study's threshold."""
        return self._sweep(self.selection, [self.threshold])

    @cached_property
    def signature(self) -> pd.DataFrame:
        asked = self.choices
        return references.signature_of(self.tx, self.selection, self.lens, asked.by, asked.reference, asked.period)

    @cached_property
    def amount(self) -> pd.DataFrame:
        return amounts.by_group(self.tx, self.selection, self.lens, Measure.AMOUNT, self.choices.by)

    @cached_property
    def tone(self) -> pd.DataFrame:
        return amounts.by_group(self.tx, self.selection, self.lens, Measure.TONE, self.choices.by)

    @cached_property
    def wanted(self) -> Wanted:
        return close_reading.wanted(self.tx, self.choices.color, self.choices.word, self.choices.thing)

    def epithets(self, wanted: Wanted) -> pd.DataFrame:
        found = epithets.listed(self.tx, wanted, self.selection, self.lens, self.choices.by)
        if found.empty:
            raise NotFoundError(" ".join(["These poems have no such epithet.", *found.attrs["notes"]]))
        return found

    def timeline(self, measure: Measure) -> pd.DataFrame:
        asked = self.choices
        return timeline.timeline(self.tx, self.selection, self.lens, measure, asked.step, asked.resamples, asked.seed)

    @cached_property
    def groups(self) -> tuple[str | Selection, str | Selection] | None:
        """The groups asked for, or else the two with most poems: of the column `by`, or the poets, or the books."""
        groups = self.choices.compare
        for column in dict.fromkeys((self.choices.by, "author", "collection")):
            if not groups:
                by, found = group_by(self.tx, self.selection, column)
                sizes = {name: len(ids) for name, ids in found.items() if name != "(none)"}
                names, _ = poets.largest(pd.Series(sizes).astype(int), 2)
                sign = "" if by == GROUP and set(names) <= self.tx.state.saved_groups.keys() else f"{by}="
                groups = (sign + names[0], sign + names[1]) if len(names) == 2 else None
        return groups

    def question(self, measure: str) -> Question:
        if not (groups := self.groups):
            raise NotFoundError("These poems are of one poet and one book. Name two groups with --compare A B.")
        asked = self.choices
        return Question(*groups, self.selection, self.lens, measure, asked.unit, asked.permutations, asked.seed)

    def comparison(self, measure: str) -> Comparison:
        if measure not in self._comparisons:
            self._comparisons[measure] = Comparison.of(self.tx, self.question(measure))
        return self._comparisons[measure]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return open_vocabulary(self.choices.lexicon) if self.choices.lexicon else word_colors.vocabulary(self.tx.state)

    @property
    def has_topics(self) -> bool:
        """Whether the graph holds topics of just these poems, under this lens."""
        ids = sorted(self.works["id"])
        return clusters.is_stored_for(self.tx, "topics", ids, self.lens)

    def named_palettes(self) -> dict[str, list[Any]]:
        chosen = self.in_detail[0].items()
        return {name: close_reading.palette(self.tx, own, self.lens).to_dict("records") for name, own in chosen}

    def passages(self, colors: dict[str, str]) -> list[dict[Any, Any]]:
        """For each of those in detail, the passage with most of its color in `colors`."""
        return [
            row | {"color": colors[name]}
            for name, own in self.in_detail[0].items()
            if name in colors
            for row in passages.most_colored(self.tx, Wanted([colors[name]]), own, self.lens, 30, 1).to_dict("records")
        ]

    def _sweep(self, selection: Selection, thresholds: list[float]) -> pd.DataFrame:
        asked = self.choices
        mode = Normalizer(asked.normalizer)
        return sweep.sweep(self.tx, selection, self.lens, thresholds, mode, asked.by, asked.resamples, asked.seed)
