"""Which colors, and which works, are central to each poet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from versehue.analysis import ranks
from versehue.app.study.base import StudyBase
from versehue.errors import VersehueError, unknown
from versehue.graph import projection
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, column, distinct, select
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Normalizer, Selection, several
from versehue.terms import color_name


class Ranking(StudyBase):
    def rank(
        self,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        thresholds: Sequence[float] = (),
        normalizer: str = Normalizer.BIRANK,
        by: str = "author",
        of_works: bool = False,
        priors: Mapping[str, float] | None = None,
    ) -> pd.DataFrame:
        """BiRank of the colors (or works) of each poet, or of each group `by` another column.

        `priors` gives some colors or work ids another prior than 1. An analysis of a poet's whole work
        without priors is also written to the graph.
        """
        if normalizer not in tuple(Normalizer):
            raise unknown("normalizer", normalizer, map(str, Normalizer))
        mode, side = Normalizer(normalizer), "works" if of_works else "colors"
        lenses = [replace(lens, threshold=threshold) for threshold in dict.fromkeys(thresholds)] or [lens]
        rows = []
        with self.transaction() as tx:
            poets = authors(tx, several(selection.author))
            by = by if by in ("author", "collection") else column(tx, by)
            is_stored = by == "author" and not priors and not replace(selection, author=())
            for each in (projection.study_lens(tx, asked) for asked in lenses):
                if is_stored:
                    found = _stored_ranks(tx, poets, each, mode, side)
                else:
                    groups = group_ids(select(tx, selection), by)
                    given = _checked(tx, priors or {}, groups)
                    ranked = ranks.rank_groups(tx, groups, each, mode, given, is_most=not selection)
                    found = {group: sides[side] for group, sides in ranked.items()}
                if not any(found.values()):
                    raise no_edges(each)
                for group, values in sorted(found.items()):
                    rows += [(group, each.threshold, *rank) for rank in sorted(values, key=lambda r: (-r[1], r[0]))]
            frame = pd.DataFrame(rows, columns=[by, "threshold", "id" if of_works else "color", "birank", "share"])
            if of_works:
                frame.insert(3, "title", frame["id"].map({w["id"]: w["title"] for w in select(tx, selection)}))
            return frame.assign(**provenance(tx))


def no_edges(lens: Lens) -> VersehueError:
    return VersehueError(f"No word of these poems has a color at the threshold {lens.threshold:g}. Try a lower one.")


def provenance(tx: Transaction) -> dict[str, str]:
    """A column for results, so that a saved table says what it was made with."""
    own = " with overrides" if tx.settings["overrides"].strip() else ""
    return {"lexicon": f"{tx.settings['lexicon']} {tx.settings['lexicon_version']}{own}"}


def group_ids(works: list[Row], by: str) -> dict[str, list[str]]:
    """Work ids by the value of a column, whatever its case. A poem counts once in each group that has it."""
    groups, spellings = defaultdict(list), dict[str, str]()
    for work in works:
        value = "(none)" if work.get(by) is None else str(work[by])
        groups[spellings.setdefault(value.casefold(), value)].append(work)
    return {name: [work["id"] for work in distinct(members)] for name, members in groups.items()}


def _stored_ranks(
    tx: Transaction, poets: list[str], lens: Lens, normalizer: Normalizer, side: str
) -> dict[str, list[ranks.Rank]]:
    found = ranks.stored(tx, poets, lens, normalizer, side)
    if missing := [poet for poet in poets if poet not in found]:
        groups = group_ids(select(tx, Selection(author=missing)), "author")
        ranks.store(tx, groups, lens, normalizer, is_most=2 * len(missing) > len(authors(tx)))
        found |= ranks.stored(tx, missing, lens, normalizer, side)
    return found


def _checked(tx: Transaction, priors: Mapping[str, float], groups: Mapping[str, list[str]]) -> dict[str, float]:
    colors, ids = projection.colors(tx), {work for members in groups.values() for work in members}
    given = {name if name in ids else color_name(name): prior for name, prior in priors.items()}
    for name in given:
        if name not in colors and name not in ids:
            raise unknown("color or work", name, colors)
    return given
