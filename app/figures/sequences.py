"""Color in order: over the years, and along the lines of a poem."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from versehue.analysis.resampling import FEWEST
from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors

_MOST_LINES_PRINTED = 40
_MOST_BARS = 120


@style.styled()
def timeline_figure(timeline: pd.DataFrame, colors: Colors, whose: str) -> Figure:
    """From `Study.timeline`: a panel for each color, all on one scale."""
    names = style.in_order(colors, timeline["color"])
    figure = style.page(0.45 + 1.25 * -(-len(names) // 4))
    # A period of one or two poems can be all of one color; it should not flatten the others.
    bounded = timeline.dropna(subset="high")
    top = 1.08 * (bounded["high"] if len(bounded) else timeline["share"]).max()
    for axes, color in zip(style.panels(figure, len(names), 4, sharey=True), names, strict=True):
        block = timeline[timeline["color"] == color]
        years, is_sure = (block["start"] + block["end"]) / 2, block["high"].notna()
        axes.plot(years[is_sure], block["share"][is_sure], color="#9a9a9a", linewidth=0.6)
        axes.vlines(years, block["low"], block["high"], color=INK, linewidth=0.7)
        axes.scatter(years[is_sure], block["share"][is_sure], 16, colors[color], zorder=3, **OUTLINE)
        few = block["share"][~is_sure].clip(upper=top)
        axes.scatter(years[~is_sure], few, 9, MUTED, marker="x", linewidth=0.6, clip_on=False)
        axes.set(ylim=(0, top), xlim=(block["start"].min() - 1, block["end"].max() + 1))
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)
        axes.grid(axis="y")
        style.percent(axes.yaxis)
        style.color_title(axes, color, colors)
    periods = timeline.drop_duplicates("start")
    step = int(periods["end"].iloc[0] - periods["start"].iloc[0]) + 1
    told = f"Each color's share of all color in {periods['poems'].sum():,} dated poems of {whose}, by "
    told += f"{'year' if step == 1 else f'periods of {step} years'}, with 95% bootstrap intervals over poems."
    crosses = f" A cross marks fewer than {FEWEST} poems, and stops at the top of the scale."
    style.footnote(figure, told + (crosses if len(bounded) < len(timeline) else ""))
    return figure


@style.styled()
def along_figure(along: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.along`. A short poem is printed beside its colors; a long one becomes a strip for each color."""
    texts = along.groupby("line")["text"].first()
    weights = along.pivot_table("weight", "line", "color", "sum").reindex(index=texts.index, columns=list(colors))
    draw = _beside_the_lines if len(texts) <= _MOST_LINES_PRINTED else _strips
    figure = draw(weights.fillna(0), list(texts), colors)
    title, author = style.short(along["title"].iloc[0], 50), style.short(along["author"].iloc[0], 36)
    figure.suptitle(f"{title}, by {author}", x=0.005, ha="left")
    return figure


def _beside_the_lines(weights: pd.DataFrame, lines: list[str], colors: Colors) -> Figure:
    figure = style.page(1.2 + 0.16 * len(lines))
    axes = figure.subplots()
    rows, columns = np.nonzero(weights.to_numpy())
    areas = weights.to_numpy()[rows, columns] * 95 / (weights.max().max() or 1)
    axes.scatter(columns, rows, areas, [colors[color] for color in weights.columns[columns]], zorder=3, **OUTLINE)
    axes.set_xticks(range(len(colors)), [style.short(color, 12) for color in colors], rotation=45, ha="left")
    axes.set_yticks(range(len(lines)), [style.short(line, 62) for line in lines])
    axes.set(xlim=(-0.6, len(colors) - 0.4), ylim=(len(lines) - 0.4, -0.6))
    axes.tick_params(length=0, labeltop=True, labelbottom=False, labelleft=False, labelright=True)
    axes.spines[:].set_visible(False)
    axes.grid()
    told = "A circle's area is the sum of the z-scores that the line's words have for that color"
    style.footnote(figure, f"{told}; the largest is {weights.max().max():.1f}.")
    return figure


def _strips(weights: pd.DataFrame, lines: list[str], colors: Colors) -> Figure:
    step = -(-len(lines) // _MOST_BARS)
    means = weights.groupby(np.arange(len(lines)) // step).mean()
    figure = style.page(0.95 + 0.26 * len(colors))
    axes = figure.subplots()
    style.color_rows(axes, list(colors), colors)
    for place, color in enumerate(colors):
        heights = 0.88 * means[color][means[color] > 0] / means.max().max()
        axes.axhline(place + 0.4, color=style.RULE, linewidth=0.4, zorder=0)
        starts, look = heights.index * step + 0.5, {"edgecolor": INK, "linewidth": 0.25, "align": "edge"}
        axes.bar(starts, -heights, step, place + 0.4, color=colors[color], **look)  # type: ignore[arg-type]
    axes.set(xlim=(0.5, len(means) * step + 0.5), xlabel="Line")
    axes.spines["left"].set_visible(False)
    averaged = f", averaged over {step} lines" if step > 1 else ""
    told = f"A bar is the sum of the z-scores that a line's words have for that color{averaged}"
    style.footnote(figure, f"{told}; the tallest is {means.max().max():.1f}.")
    return figure
