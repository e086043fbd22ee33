"""The numbers behind each figure, each worked out once and only when asked for."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from versehue.analysis import along, clusters, comparison, contents, spanning_tree, sweep, timeline, topics
from versehue.analysis.groups import group_by
from versehue.app import close_reading
from versehue.app.figures import differences, method, poets, sequences, style, themes, tree
from versehue.app.report import evidence
from versehue.app.words import Vocabulary, open_vocabulary
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import counted
from versehue.ingest import word_colors
from versehue.scope import Lens, Measure, Normalizer, Selection
from versehue.settings import PAPER_THRESHOLDS

FIGURES = (
    "tree",
    "sweep",
    "palettes",
    "comparison",
    "timeline",
    "along",
    "topics",
    "word",
    "pictures",
    "intervals",
    "wildtype",
)
_OF_THE_METHOD = ("word", "pictures", "intervals", "wildtype")


@dataclass(frozen=True)
class Choices:
    """`lexicon` is for the figures of the method (word, intervals, wildtype); results use the study's."""

    compare: tuple[str | Selection, str | Selection] | None = None
    poem: str | None = None
    word: str | None = None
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

    def figure(self, name: str) -> Figure:
        """Raises NotFoundError if these poems, or this lexicon, lack what the figure shows."""
        if name not in FIGURES:
            raise unknown("figure", name, FIGURES)
        figure: Figure = getattr(self, f"_{name}_figure")()
        if name not in _OF_THE_METHOD:
            filters = f"Poems: {style.short(str(self.selection), 400)}. " if self.selection else ""
            style.footnote(figure, f"{filters}Lexicon {self.tx.state.provenance['lexicon']}; {self.lens}.")
        return figure

    @cached_property
    def works(self) -> pd.DataFrame:
        return contents.works_frame(counted(self.tx, self.selection))

    @cached_property
    def in_detail(self) -> tuple[list[str], str]:
        """The poets who get a panel of their own, and a sentence if there are others."""
        return poets.largest(self.works["author"].value_counts(), poets.MOST_IN_DETAIL)

    @cached_property
    def sweep(self) -> pd.DataFrame:
        """The poets in detail, at the paper's thresholds and the study's."""
        chosen = replace(self.selection, author=self.in_detail[0]) if self.in_detail[1] else self.selection
        return self._sweep(chosen, [*PAPER_THRESHOLDS, self.threshold])

    @cached_property
    def palettes(self) -> pd.DataFrame:
        """Every poet, at the study's threshold."""
        return self._sweep(self.selection, [self.threshold])

    @cached_property
    def groups(self) -> tuple[str | Selection, str | Selection] | None:
        """The groups asked for, or else the two poets (or one poet's two books) with most poems."""
        groups = self.choices.compare
        for column in ("author", "collection"):
            sizes = {name: len(ids) for name, ids in group_by(self.tx, self.selection, column)[1].items()}
            names, _ = poets.largest(pd.Series(sizes), 2)
            if not groups and len(names) == 2:
                groups = (f"{column}={names[0]}", f"{column}={names[1]}")
        return groups

    @cached_property
    def comparison(self) -> pd.DataFrame:
        if not (groups := self.groups):
            raise NotFoundError("These poems are of one poet and one book. Name two groups with --compare A B.")
        permutations, seed = self.choices.permutations, self.choices.seed
        return comparison.Comparison.of(
            self.tx, comparison.Question(*groups, self.selection, self.lens, permutations=permutations, seed=seed)
        ).table()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return open_vocabulary(self.choices.lexicon) if self.choices.lexicon else word_colors.vocabulary(self.tx.state)

    @property
    def has_topics(self) -> bool:
        """Whether the graph holds topics of just these poems, under this lens."""
        ids = sorted(self.works["id"])
        return clusters.is_stored_for(self.tx, "topics", ids, self.lens)

    def named_palettes(self) -> dict[str, list[Any]]:
        chosen = {poet: replace(self.selection, author=[poet]) for poet in self.in_detail[0]}
        return {poet: close_reading.palette(self.tx, own, self.lens).to_dict("records") for poet, own in chosen.items()}

    def _sweep(self, selection: Selection, thresholds: list[float]) -> pd.DataFrame:
        mode, resamples, seed = self.choices.normalizer, self.choices.resamples, self.choices.seed
        return sweep.sweep(self.tx, selection, self.lens, thresholds, Normalizer(mode), "author", resamples, seed)

    def _tree_figure(self) -> Figure:
        names, omitted = self.in_detail
        trees, failure = {}, None
        for poet in names:
            try:
                chosen = replace(self.selection, author=[poet])
                trees[poet] = spanning_tree.edges(self.tx, chosen, self.lens, Normalizer(self.choices.normalizer))
            except VersehueError as error:
                failure = error
        if failure and not trees:
            raise failure
        mode = "" if self.choices.normalizer == Normalizer.BIRANK else f" The normalizer is {self.choices.normalizer}."
        return tree.tree_figure(trees, self.colors, self.threshold, mode + omitted)

    def _sweep_figure(self) -> Figure:
        return poets.sweep_figure(self.sweep, self.colors, self.in_detail[1])

    def _palettes_figure(self) -> Figure:
        return poets.palettes_figure(self.palettes, self.colors)

    def _comparison_figure(self) -> Figure:
        return differences.comparison_figure(self.comparison, self.colors)

    def _timeline_figure(self) -> Figure:
        found = timeline.timeline(
            self.tx, self.selection, self.lens, Measure.SHARE, None, self.choices.resamples, self.choices.seed
        )
        drawn = found.attrs["poets"]
        whose = style.short(drawn[0], 60) if len(drawn) == 1 else f"{len(drawn):,} poets"
        return sequences.timeline_figure(found, self.colors, whose)

    def _along_figure(self) -> Figure:
        if not self.choices.poem:
            raise NotFoundError("This figure is of one poem. Name it with --poem.")
        return sequences.along_figure(along.along(self.tx, self.choices.poem, self.selection, self.lens), self.colors)

    def _topics_figure(self) -> Figure:
        """Of the topics that were found last for these poems, or else of new ones."""
        if not self.has_topics:
            topics.topics(self.tx, self.selection, self.lens, None, self.choices.seed)
        return themes.topics_figure(clusters.members(self.tx, "topics"), self.colors)

    def _word_figure(self) -> Figure:
        return self._shown(evidence.shown_word(self.vocabulary, self.choices.word))

    def _pictures_figure(self) -> Figure:
        return self._shown(evidence.sample_word())

    def _shown(self, word: evidence.ShownWord) -> Figure:
        return method.word_figure(word.entry, word.colors, self.threshold, word.source, word.pictures)

    def _intervals_figure(self) -> Figure:
        lexicon = evidence.with_curves(self.vocabulary.lexicon)
        return method.intervals_figure(lexicon.manifest["derived"], lexicon.colors)

    def _wildtype_figure(self) -> Figure:
        lexicon, wildtype = evidence.wildtype_of(self.vocabulary.lexicon)
        return method.wildtype_figure(wildtype, lexicon.colors, self.threshold, f"From the lexicon {lexicon.name!r}.")
