"""A poet's colors across thresholds, as a network, and over the years; a poem's, along its lines."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pandas as pd

from versehue.analysis import sweep
from versehue.analysis.birank import Array, birank, shares
from versehue.analysis.resampling import bootstrap_interval, check_draws
from versehue.app.study.finding_poems import FindingPoems, find_poem
from versehue.app.study.ranking import group_ids, no_edges, provenance
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import projection
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, column, distinct, select
from versehue.graph.usage import usage
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Normalizer, Selection, Weighting
from versehue.settings import PAPER_THRESHOLDS

_DECIMALS = 13
_MOST_PERIODS = 16
_STEPS = (1, 2, 5, 10, 25, 50, 100, 250)


class Surveying(FindingPoems):
    def sweep(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        thresholds: Sequence[float] = PAPER_THRESHOLDS,
        normalizer: str = Normalizer.BIRANK,
        by: str = "author",
        resamples: int = 1000,
        seed: int = 0,
    ) -> pd.DataFrame:
        """The paper's Table 5: `rank` at each threshold, with the 95% bootstrap interval of each `share`."""
        check_draws(resamples, "resamples", seed)
        mode, thresholds = _normalizer(normalizer), sorted(set(thresholds or PAPER_THRESHOLDS))
        lowest, *higher = (replace(lens, threshold=threshold) for threshold in thresholds)
        with self.transaction() as tx:
            authors(tx)
            by = by if by in ("author", "collection") else column(tx, by)
            works = {work["id"]: work for work in select(tx, selection)}
            groups = {name: sorted(ids) for name, ids in sorted(group_ids(list(works.values()), by).items())}
            places = {work: place for place, work in enumerate(works)}
            if higher:
                projections = sweep.project(usage(tx, list(works), lowest), len(works), thresholds)
                if projection.study_lens(tx, lens).weighting == Weighting.EQUAL:
                    tokens = np.array([[work["tokens"] or 1] for work in works.values()])
                    projections = {threshold: weights / tokens for threshold, weights in projections.items()}
            else:
                projections = {thresholds[0]: projection.matrix(tx, list(works), lowest, is_most=not selection)}
            colors, made_with = list(projection.colors(tx)), provenance(tx)
        tables = []
        for name, ids in groups.items():
            own = {t: weights[[places[w] for w in ids]] for t, weights in projections.items()}
            tables += [(name, *row, len(ids)) for row in sweep.sweep(own, colors, mode, resamples, seed)]
        if not tables:
            raise no_edges(lowest)
        frame = pd.DataFrame(tables, columns=[by, *sweep.COLUMNS, "poems"])
        return frame.assign(normalizer=str(mode), seed=seed, **made_with)

    def spanning_tree(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, normalizer: str = Normalizer.BIRANK
    ) -> pd.DataFrame:
        """The paper's Figure 6: the edges of the selected poems' maximum spanning tree, heaviest first.

        A poem's first row is its strongest color; any further row joins two colors through it.
        """
        from versehue.analysis.spanning_tree import spanning_tree

        with self.transaction() as tx:
            works, weights = colored_works(tx, selection, lens)
            colors = list(projection.colors(tx))
        ranks = birank(weights, _normalizer(normalizer))
        rows = [
            (*(works[i][name] for name in ("id", "author", "title")), colors[j], weights[i, j], *centralities)
            for i, j in zip(*spanning_tree(weights), strict=True)
            for centralities in [(ranks.works[i], ranks.colors[j])]
        ]
        columns = ["id", "author", "title", "color", "weight", "work_birank", "color_birank"]
        return pd.DataFrame(rows, columns=columns).round(_DECIMALS)

    def similar(
        self, poem: str, among: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, limit: int = 10
    ) -> pd.DataFrame:
        """The poems whose palettes are most like that of `poem`, an id or a title.

        `similarity` is the part that two palettes have in common, from 0 to 1, and `colors` its largest pieces.
        """
        if limit < 1:
            raise VersehueError("Ask for at least one poem, such as: --limit 10")
        with self.transaction() as tx:
            (own,), weights = colored_works(tx, Selection(ids=[find_poem(tx, poem, EVERYTHING)["id"]]), lens)
            colors, made_with = list(projection.colors(tx)), provenance(tx)
            if not among and projection.study_lens(tx, lens) == projection.study_lens(tx):
                # The server picks the candidates, which spares sending every poem's palette.
                palette = dict(zip(colors, shares(weights)[0].tolist(), strict=True))
                ids = tx.column("findings/nearest", palette=palette, colors=None, limit=min(limit + 1, 2**31 - 1))
                among = Selection(ids=ids)
            works, others = colored_works(tx, among, lens)
        common = np.minimum(shares(weights), shares(others)).round(_DECIMALS)
        similarity = common.sum(axis=1).round(10)
        nearest = (
            row
            for row in np.argsort(-similarity, kind="stable")
            if similarity[row] > 0 and (works[row]["repeats"] or works[row]["id"]) != (own["repeats"] or own["id"])
        )
        rows = []
        for _, row in zip(range(limit), nearest, strict=False):
            leading = [colors[j] for j in np.argsort(-common[row], kind="stable")[:3] if common[row, j] > 0]
            rows.append(works[row] | {"similarity": similarity[row], "colors": ", ".join(leading)} | made_with)
        columns = ["id", "author", "title", "similarity", "colors", "collection", "tokens", *made_with]
        return pd.DataFrame(rows, columns=columns)

    def timeline(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        step: int | None = None,
        resamples: int = 1000,
        seed: int = 0,
    ) -> pd.DataFrame:
        """Each color's share of the weight in each period of `step` years, with a 95% bootstrap interval."""
        check_draws(resamples, "resamples", seed)
        if step is not None and not 1 <= step <= 1000:
            raise VersehueError(f"A period is 1 to 1000 years long, not {step}. Try --step 10.")
        with self.transaction() as tx:
            works, weights = colored_works(tx, selection, lens)
            colors, made_with = list(projection.colors(tx)), provenance(tx)
        dated = {row: work["year"] for row, work in enumerate(works) if work["year"] is not None}
        if not dated:
            raise NotFoundError("None of these poems has a year. Ingest them with --year, or from a table of years.")
        span = max(dated.values()) - min(dated.values())
        step = step or next((size for size in _STEPS if span < size * _MOST_PERIODS), 1000)
        periods = defaultdict(list)
        for row, year in dated.items():
            periods[year // step * step].append(row)
        rows = [
            (start, start + step - 1, color, *numbers, len(members))
            for start, members in sorted(periods.items())
            for color, numbers in zip(colors, _shares_and_interval(weights[members], resamples, seed), strict=True)
        ]
        frame = pd.DataFrame(rows, columns=["start", "end", "color", "share", "low", "high", "poems"])
        frame = frame.assign(**made_with)
        undated = len(works) - len(dated)
        frame.attrs["notes"] = [f"{undated:,} poem(s) have no year, and play no part."] if undated else []
        return frame

    def along(self, poem: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> pd.DataFrame:
        """The `weight` that each line of a poem gives each color, and its `words`. Blank lines are not counted.

        A line without color has one row, with no color and a weight of 0.
        """
        found = self.poem(poem, selection, lens)
        if found.text is None:
            raise VersehueError(f"The study has the word counts of {found.title!r}, not its lines. Ingest its book.")
        colors = defaultdict(list)
        for lemma, color, z in zip(found.words["lemma"], found.words["color"], found.words["z"], strict=True):
            colors[lemma].append((color, z))
        lines = found.text.split("\n")
        ends = list(accumulate(len(line) + 1 for line in lines))
        earned: list[dict[str, list[tuple[str, float]]]] = [defaultdict(list) for _ in lines]
        for tint in found.tints:
            for color, z in colors[tint.lemma]:
                earned[bisect_right(ends, tint.start)][color].append((tint.lemma, z))
        rows: list[tuple[object, ...]] = []
        written = (pair for pair in zip(map(str.strip, lines), earned, strict=True) if pair[0])
        for number, (text, by_color) in enumerate(written, 1):
            sums = [(c, sum(z for _, z in uses), ", ".join(w for w, _ in uses)) for c, uses in by_color.items()]
            rows += [(number, *row, text) for row in sorted(sums, key=lambda row: (-row[1], row[0]))]
            rows += [] if sums else [(number, None, 0.0, "", text)]
        frame = pd.DataFrame(rows, columns=["line", "color", "weight", "words", "text"]).round(_DECIMALS)
        return frame.assign(id=found.id, author=found.author, title=found.title)


def colored_works(tx: Transaction, selection: Selection, lens: Lens) -> tuple[list[Row], Array]:
    """The selected poems that have any color, in the order of their ids, and their weights."""
    authors(tx)
    works = sorted(distinct(select(tx, selection)), key=lambda work: work["id"])
    weights = projection.matrix(tx, [work["id"] for work in works], lens, is_most=not selection)
    rows = np.flatnonzero(weights.any(axis=1))
    if not len(rows):
        raise no_edges(projection.study_lens(tx, lens))
    return [works[row] for row in rows], weights[rows]


def _normalizer(name: str) -> Normalizer:
    if name not in tuple(Normalizer):
        raise unknown("normalizer", name, map(str, Normalizer))
    return Normalizer(name)


def _shares_and_interval(weights: Array, resamples: int, seed: int) -> Array:
    low, high = bootstrap_interval(lambda copies: shares(copies @ weights), len(weights), resamples, seed)
    return np.stack([shares(weights.sum(axis=0)), low, high], axis=1).round(_DECIMALS)
