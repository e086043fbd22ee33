"""Color in order: over the years, and along the lines of a poem, and through a book."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from versehue.analysis.measures import ALL, HEADINGS, PER
from versehue.analysis.resampling import FEWEST
from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors
from versehue.scope import Measure

_MOST_LINES_PRINTED = 40
_MOST_BARS, _MOST_WORKS = 120, 70
_MEASURES = {
    Measure.SHARE: "Each color's weight share",
    Measure.AMOUNT: "Colored words per 1,000 content words (all colors together have their own scale)",
    Measure.TONE: "The mean in CIELAB of the colored words",
}


@style.styled()
def timeline_figure(timeline: pd.DataFrame, colors: Colors, whose: str, poems: int) -> Figure:
    """From `Study.timeline` of so many `poems`: a panel for each color, all on one scale, or for each quality."""
    measure = next(each for each, names in HEADINGS.items() if names[1] in timeline)
    (label, value), names = HEADINGS[measure], list(timeline[HEADINGS[measure][0]].unique())
    columns = min(4, len(names))
    figure = style.page(0.7 + (1.25 if len(names) > columns else 1.8) * -(-len(names) // columns))
    # A period of one or two poems can be all of one color; it should not flatten the others.
    highs = timeline["high"] if timeline["high"].notna().any() else timeline[value]
    peaks = highs.clip(upper=2 * timeline[value].groupby(timeline[label]).transform("max"))
    for axes, name in zip(style.panels(figure, len(names), columns), names, strict=True):
        block, is_alike = timeline[timeline[label] == name], (timeline[label] == ALL) == (name == ALL)
        years, is_sure = (block["start"] + block["end"]) / 2, block["high"].notna()
        axes.plot(years[is_sure], block[value][is_sure], color="#9a9a9a", linewidth=0.6)
        axes.vlines(years, block["low"], block["high"], color=INK, linewidth=0.7)
        axes.scatter(years[is_sure], block[value][is_sure], 16, colors.get(name, style.RULE), zorder=3, **OUTLINE)
        top = np.inf if measure == Measure.TONE else 1.08 * peaks[is_alike].max() or 1
        axes.scatter(
            years[~is_sure], block[value][~is_sure].clip(upper=top), 9, MUTED, marker="x", linewidth=0.6, clip_on=False
        )
        axes.set(
            xlim=(block["start"].min() - 1, block["end"].max() + 1), **({"ylim": (0, top)} if top < np.inf else {})
        )
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 2, 5, 10]))
        axes.ticklabel_format(axis="x", useOffset=False)
        axes.grid(axis="y")
        if measure == Measure.SHARE:
            style.percent(axes.yaxis)
        style.color_title(axes, name, {name: style.RULE, **colors})
    periods = timeline.drop_duplicates("start")
    step, drawn = int(periods["end"].iloc[0] - periods["start"].iloc[0]) + 1, periods["poems"].sum()
    told = f"{_MEASURES[measure]} in {drawn:,} dated poems of {whose}, by "
    told += "year," if step == 1 else f"periods of {step} years,"
    told += " with 95% intervals over poets where a period has enough of them, and else over poems."
    lacking = "year" + " or no colored word" * (measure == Measure.SHARE)
    told += f" The other {poems - drawn:,} have no {lacking}." * bool(poems > drawn)
    crosses = f" A cross marks fewer than {FEWEST} poems, and stops at the top of the scale."
    style.footnote(figure, told + crosses * bool(timeline["high"].isna().any()))
    return figure


@style.styled()
def book_figure(along: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.along` of a book: a strip for each color, with a bar as wide as each poem or chapter is long."""
    works = along.drop_duplicates("position").set_index("position")
    counts = along.pivot(index="position", columns="color", values="count")[list(colors)]
    # Where the works are many, neighbors are taken together.
    bars = (
        (works["tokens"].cumsum() - 1) * _MOST_WORKS // works["tokens"].sum()
        if len(works) > _MOST_WORKS
        else works.index
    )
    lengths, numbers = works["tokens"].groupby(bars).sum(), works.index.to_series().groupby(bars).first()
    rates, starts = counts.groupby(bars).sum().div(lengths.clip(1), axis=0) * PER, lengths.cumsum() - lengths
    figure = style.page(1.3 + 0.3 * len(colors))
    axes = _bars(figure, rates, starts, lengths, colors)
    middles = (starts + lengths / 2) / lengths.sum()
    named = middles.index[~(middles * 28).round().duplicated()]
    named = named[np.diff(middles[named], prepend=-1) > 0.024]
    axes.set_xticks((starts + lengths / 2)[named], numbers[named])
    axes.set(xlim=(0, lengths.sum()), xlabel="Poem or chapter, in the book's order")
    poets = list(works["author"].unique())
    whose = style.short(poets[0], 36) if len(poets) == 1 else f"{len(poets):,} poets"
    figure.suptitle(f"{style.short(works['collection'].iloc[0], 50)}, by {whose}", x=0.005, ha="left")
    told = (
        f"A bar's height is the color's words in 1,000 content words (the tallest is {rates.max().max():.0f}), and its"
    )
    joined = " Short neighbors share a bar." * (len(rates) < len(works))
    style.footnote(figure, f"{told} width the length of one of the {len(works):,} poems or chapters.{joined}")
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
    figure = style.page(1.35 + 0.16 * len(lines))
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
    figure = style.page(1.1 + 0.26 * len(colors))
    axes = _bars(figure, means, means.index.to_series() * step + 0.5, pd.Series(step, means.index), colors)
    axes.set(xlim=(0.5, len(means) * step + 0.5), xlabel="Line")
    averaged = f", averaged over {step} lines" if step > 1 else ""
    told = f"A bar is the sum of the z-scores that a line's words have for that color{averaged}"
    style.footnote(figure, f"{told}; the tallest is {means.max().max():.1f}.")
    return figure


def _bars(
    figure: Figure, values: pd.DataFrame, starts: "pd.Series[Any]", widths: "pd.Series[Any]", colors: Colors
) -> Axes:
    """A strip for each color, all on one scale."""
    axes = figure.subplots()
    style.color_rows(axes, list(colors), colors)
    for place, color in enumerate(colors):
        some, look = values[color] > 0, {"edgecolor": INK, "linewidth": 0.25, "align": "edge"}
        axes.axhline(place + 0.4, color=style.RULE, linewidth=0.4, zorder=0)
        heights = 0.88 * values[color][some] / values.max().max()
        axes.bar(starts[some], -heights, widths[some], place + 0.4, color=colors[color], **look)  # type: ignore[arg-type]
    axes.spines["left"].set_visible(False)
    return axes
