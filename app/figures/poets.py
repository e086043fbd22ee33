"""Poets' shares of BiRank: across thresholds (the paper's Table 5), and many poets side by side."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from versehue.analysis.resampling import FEWEST
from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors

MOST_IN_DETAIL, MOST_SIDE_BY_SIDE = 4, 60
_HOW_TO_READ = "the largest is bold. Lines are 95% bootstrap intervals over poems; a circle may hide a narrow one."


def largest(poems: "pd.Series[int]", most: int) -> tuple[list[str], str]:
    """The names with most poems, in alphabetical order, and a sentence if that leaves some out."""
    names = sorted(poems.sort_index().sort_values(ascending=False, kind="stable").index[:most])
    kind = {"author": "poets", "collection": "books"}.get(str(poems.index.name), "groups")
    return names, f" Of {len(poems):,} {kind}, the {most} with most poems are shown." if len(poems) > most else ""


@style.styled()
def sweep_figure(sweep: pd.DataFrame, colors: Colors, remark: str = "") -> Figure:
    """From `Study.sweep`: a row of panels for each poet, and a panel for each threshold."""
    group = sweep.columns[0]
    poems = sweep.groupby(group)["poems"].first()
    poets, omitted = largest(poems, MOST_IN_DETAIL)
    rows = {f"{style.short(poet, 60)} ({poems[poet]:,} poems)": sweep[sweep[group] == poet] for poet in poets}
    figure = _dot_grid(rows, "threshold", {t: f"z ≥ {t:g}" for t in sorted(set(sweep["threshold"]))}, colors)
    told = f"Each color's BiRank share (normalizer: {sweep['normalizer'].iloc[0]}), in percent"
    style.footnote(figure, f"{told}; {_HOW_TO_READ}{_crosses(poems[poets])}{omitted or remark}")
    return figure


@style.styled()
def replication_figure(shares: pd.DataFrame, colors: Colors, threshold: float) -> Figure:
    """From `Replication.shares`, whose first source is the published one."""
    shown = shares[shares["threshold"] == threshold]
    published, *ours = shown["source"].unique()
    titles = {published: "The paper's Table 5"} | {source: f"Lexicon '{source}'" for source in ours}
    figure = _dot_grid({str(poet): rows for poet, rows in shown.groupby("author")}, "source", titles, colors)
    told = f"Each color's share of the poet's color centrality at z ≥ {threshold:g} (normalizer: hits), in percent"
    style.footnote(figure, f"{told}; {_HOW_TO_READ} The paper's palette has no brown.")
    return figure


@style.styled()
def palettes_figure(sweep: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.sweep` at one threshold: a row for each poet, and a panel for each color."""
    group = sweep.columns[0]
    poems = sweep.groupby(group)["poems"].first()
    poets, omitted = largest(poems, MOST_SIDE_BY_SIDE)
    shown, names = sweep[sweep[group].isin(poets)], style.in_order(colors, sweep["color"])
    labels = [f"{style.named(poet, group, 22)} ({poems[poet]:,})" for poet in poets]
    figure, grid = style.color_columns(
        labels, {name: colors[name] for name in names}, style.row_height(len(poets), 0.18)
    )
    for axes, color in zip(grid, names, strict=True):
        block = shown[shown["color"] == color].set_index(group).reindex(poets).fillna({"share": 0})
        axes.axvline(block["share"].median(), color=MUTED, linewidth=0.4, dashes=(4, 3))
        axes.hlines(range(len(poets)), block["low"], block["high"], color=INK, linewidth=0.6)
        _dots(axes, block, range(len(poets)), 13, [colors[color]] * len(poets), poems[poets] >= FEWEST)
        axes.set_xlim(_limits(block, 0.1, 0.1))
        style.two_ticks(axes)
    told = f"Each color's BiRank share at z ≥ {sweep['threshold'].iloc[0]:g}, in percent, with"
    told += " its 95% bootstrap interval. Each panel has its own scale; the dashed line is the median."
    style.footnote(figure, f"{told} The number of poems is in brackets.{_crosses(poems[poets])}{omitted}")
    return figure


def _dot_grid(rows: Mapping[str, pd.DataFrame], column: str, titles: Mapping[Any, str], colors: Colors) -> Figure:
    """Shares on one scale: a row of panels for each frame, and a panel for each value of `column`."""
    shown = pd.concat(rows.values())
    names, limits = style.in_order(colors, shown["color"]), _limits(shown, 0.07, 0.45)
    figure = style.page(0.65 + len(rows) * (0.6 + 0.12 * len(names)))
    for (heading, own), strip in zip(rows.items(), figure.subfigures(len(rows), 1, squeeze=False).flat, strict=True):
        strip.suptitle(heading, x=0.005, ha="left")
        row = style.panels(strip, len(titles), len(titles), sharey=True)
        style.color_rows(row[0], names, colors)
        for axes, (value, title) in zip(row, titles.items(), strict=True):
            block = own[own[column] == value]
            has_intervals = block["poems"] >= FEWEST if "poems" in block else [True] * len(block)
            places = [names.index(color) for color in block["color"]]
            axes.hlines(places, block["low"], block["high"], color=INK, linewidth=0.8)
            _dots(axes, block, places, 20, [colors[c] for c in block["color"]], has_intervals)
            backing = {"facecolor": "white", "linewidth": 0, "pad": 1}
            for place, share, rank in zip(places, block["share"], block["rank"], strict=True):
                font = {"size": 7, "weight": "bold" if rank == 1 else "normal"}
                axes.text(limits[1], place, f"{100 * share:.1f}", font, ha="right", va="center", bbox=backing)
            axes.set(xlim=limits, title=title)
            axes.grid(axis="y")
            axes.tick_params(axis="y", length=0)
            style.percent(axes.xaxis, max(2, 16 // len(titles)))
    return figure


def _dots(axes: Axes, block: pd.DataFrame, places: Sequence[int], size: int, shades: list[str], is_sure: Any) -> None:
    """A bare dot would look like the most certain of all, so a share without an interval is a cross."""
    sure, shares, rows = np.asarray(is_sure, bool), block["share"].to_numpy(), np.asarray(places)
    axes.scatter(shares[sure], rows[sure], size, list(np.array(shades)[sure]) or None, zorder=3, **OUTLINE)
    axes.scatter(shares[~sure], rows[~sure], 9, MUTED, marker="x", linewidth=0.6, zorder=3)


def _crosses(poems: "pd.Series[int]") -> str:
    return f" A cross marks fewer than {FEWEST} poems, which give no interval." * bool(poems.min() < FEWEST)


def _limits(shares: pd.DataFrame, before: float, after: float) -> tuple[float, float]:
    """The range of shares and their intervals, widened by these parts of itself."""
    numbers = shares[["share", "low", "high"]]
    low, high = numbers.min().min(), numbers.max().max()
    span = max(high - low, 0.005)
    return low - before * span, low + (1 + after) * span
