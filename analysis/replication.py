"""The paper's study again, under both shipped lexicons, beside its published numbers.

It is worked out in memory, so no book or setting of the user's study can enter it, and none is changed.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from versehue.analysis import designs, permutation, projection, published, sweep
from versehue.analysis.measures import Measured
from versehue.analysis.published import JOHNSON, LOWELL
from versehue.errors import VersehueError
from versehue.lexicon.table import Lexicon
from versehue.scope import Lens, Measure, Normalizer
from versehue.settings import DEFAULT_THRESHOLD, PAPER_THRESHOLDS

LEXICONS = ("paper", "default")
RESAMPLES, PERMUTATIONS, SEED = 1000, 10_000, 0
PUBLISHED = "published"


@dataclass(frozen=True)
class Replication:
    """`shares` is Table 5 and our two versions of it; `agreement` and `claims` sum them up."""

    is_shipped: bool
    works: pd.DataFrame
    lexicons: pd.DataFrame
    shares: pd.DataFrame
    agreement: pd.DataFrame
    claims: pd.DataFrame
    differences: pd.DataFrame


def replicate(networks: Mapping[Lexicon, projection.Network], authors: Sequence[str], is_shipped: bool) -> Replication:
    """`networks` are of the same works, and `authors` says whose each is."""
    for poet in {LOWELL, JOHNSON}.difference(authors):
        raise VersehueError(f"These books have no poem by {poet}. The paper's study needs both poets, by full name.")
    is_lowell = np.array(authors) == LOWELL
    tables, differences, about = [_table_5()], [], []
    lexicons = [lexicon.name for lexicon in networks]
    for lexicon, found in networks.items():
        projections = {threshold: found.through(Lens(threshold)).weights for threshold in PAPER_THRESHOLDS}
        coverage = found.frequencies()[found.links.evidence != ""].sum() / (found.usage.tokens.sum() or 1)
        about.append((lexicon.name, lexicon.version, lexicon.size, coverage))
        for poet, own in ((LOWELL, is_lowell), (JOHNSON, ~is_lowell)):
            of_poet = {threshold: weights[own] for threshold, weights in projections.items()}
            rows = sweep.rows_of(of_poet, list(lexicon.colors), Normalizer.HITS, RESAMPLES, SEED)
            tables.append(pd.DataFrame(rows, columns=sweep.COLUMNS).assign(source=lexicon.name, author=poet))
        differences.append(_differences(found.through(Lens(DEFAULT_THRESHOLD)), is_lowell, lexicon))
    shares = pd.concat(tables, ignore_index=True)[
        ["source", "author", "threshold", "rank", "color", "share", "low", "high"]
    ]
    grid = shares.pivot_table("share", ["source", "author", "threshold"], "color").fillna(0)
    return Replication(
        is_shipped,
        pd.DataFrame({"author": authors, "tokens": found.usage.tokens}),
        pd.DataFrame(about, columns=["lexicon", "version", "words", "coverage"]),
        shares,
        pd.DataFrame(_agreement(grid, lexicons)),
        pd.DataFrame(_claims(grid, [PUBLISHED, *lexicons])),
        pd.concat(differences, ignore_index=True),
    )


def _table_5() -> pd.DataFrame:
    rows = [
        (PUBLISHED, poet, threshold, rank, color, share)
        for poet, blocks in published.TABLE_5.items()
        for threshold, block in blocks.items()
        for rank, (share, color) in enumerate(sorted(zip(block, published.COLORS, strict=True), reverse=True), 1)
        if share
    ]
    return pd.DataFrame(rows, columns=["source", "author", "threshold", "rank", "color", "share"])


def _differences(network: projection.Network, is_lowell: permutation.Mask, lexicon: Lexicon) -> pd.DataFrame:
    poems = Measured(network.colored, Measure.SHARE, {}).poems
    has_color = poems.sizes > 0
    if is_lowell[has_color].all() or not is_lowell[has_color].any():
        raise VersehueError(f"One poet's poems have no color under the lexicon {lexicon.name!r}. Give more of them.")
    tested = designs.choose(is_lowell.astype(np.intp), is_lowell, poems).test(poems, PERMUTATIONS, SEED, most=1)
    frame = pd.DataFrame({"lexicon": lexicon.name, "color": list(lexicon.colors), **vars(tested)})
    lowell, johnson = (published.TABLE_5[poet][DEFAULT_THRESHOLD] for poet in (LOWELL, JOHNSON))
    of_table_5 = dict(zip(published.COLORS, np.subtract(lowell, johnson), strict=True))
    frame["table_5"] = frame["color"].map(of_table_5)
    later = frame["color"].map(published.LATER_DIFFERENCES)
    agrees = (later * frame["difference"] > 0).astype("boolean").where(later.notna())
    return frame.assign(later=later, agrees_with_later=agrees).round(10)


def _shares(grid: pd.DataFrame, source: str, poet: str, threshold: float) -> "pd.Series[float]":
    """One column of Table 5, or of ours; all 0 if no word passes."""
    return grid.reindex([(source, poet, threshold)]).fillna(0).iloc[0]


def _leading(shares: "pd.Series[float]", how_many: int) -> list[str]:
    return list(shares[shares > 0].nlargest(how_many).index)


def _agreement(grid: pd.DataFrame, lexicons: Sequence[str]) -> Iterator[dict[str, object]]:
    for lexicon in lexicons:
        for poet in (LOWELL, JOHNSON):
            for threshold in PAPER_THRESHOLDS:
                theirs, ours = (_shares(grid, source, poet, threshold) for source in (PUBLISHED, lexicon))
                places = [shares[list(published.COLORS)].rank() for shares in (theirs, ours)]
                yield {"lexicon": lexicon, "author": poet, "threshold": threshold} | {
                    "spearman": round(places[0].corr(places[1]), 10) if ours.any() else None,
                    "leading": ", ".join(_leading(ours, 3)),
                    "published": ", ".join(_leading(theirs, 3)),
                }


def _claims(grid: pd.DataFrame, sources: Sequence[str]) -> Iterator[dict[str, object]]:
    tests = {source: dict(_tested(grid, source)) for source in sources}
    for claim in tests[PUBLISHED]:
        yield from ({"claim": claim, "source": source, **tests[source][claim]} for source in sources)


def _tested(grid: pd.DataFrame, source: str) -> Iterator[tuple[str, Mapping[str, object]]]:
    """What the paper's text says of its results, each put as a test that Table 5 itself passes."""
    lowell, johnson = ({t: _shares(grid, source, poet, t) for t in PAPER_THRESHOLDS} for poet in (LOWELL, JOHNSON))
    usual, lowest, highest = DEFAULT_THRESHOLD, PAPER_THRESHOLDS[0], PAPER_THRESHOLDS[-1]

    def result(holds: object, found: str) -> Mapping[str, object]:
        return {"holds": bool(holds), "found": found}

    tops = [_leading(poet[usual], 4) for poet in (lowell, johnson)]
    emphasized = all({"red", "purple", "pink"} <= set(top) for top in tops)
    yield "Red, purple and pink are among both poets' first four", result(emphasized, " / ".join(map(", ".join, tops)))
    for color, name, one, other in (("black", "Johnson", johnson, lowell), ("white", "Lowell", lowell, johnson)):
        more, less, start, end = one[usual][color], other[usual][color], one[lowest][color], one[highest][color]
        yield f"{name} has the more {color}", result(more > less, f"{more:.1%} against {less:.1%}")
        yield f"{name}'s {color} grows with the threshold", result(end > start, f"{start:.1%} to {end:.1%}")
        leader = "".join(_leading(one[highest], 1))
        yield f"{name}'s first color at {highest} is {color}", result(leader == color, leader)
    spreads = [poet[lowest][list(published.COLORS)].std(ddof=0) for poet in (lowell, johnson)]
    yield (
        f"Lowell's colors are the more even at {lowest:g}",
        result(spreads[0] < spreads[1], f"SD {spreads[0]:.2%} against {spreads[1]:.2%}"),
    )
