"""How much color groups have, and how far that is from what is typical."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from versehue.analysis.measures import ALL, QUALITIES
from versehue.analysis.resampling import FEWEST
from versehue.app.figures import style
from versehue.app.figures.poets import MOST_IN_DETAIL, MOST_SIDE_BY_SIDE, largest
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors

_REACHES = (4, 8)  # the ratios at which an axis may end
_FRACTIONS = {1 / 8: "⅛", 1 / 4: "¼", 1 / 2: "½"}
_INTERVALS = "Lines are 95% intervals, over poets where a group has enough of them and else over poems."
_TONE_TITLES = ("Lightness (0 is black, 100 white)", "Saturation (0 is grey)", "Warmth (below 0 is cool)")


@style.styled()
def signature_figure(signature: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.signature`: a panel with words for each of a few groups, or a row for each of many."""
    group = signature.columns[0]
    poems = signature.groupby(group)["poems"].first()
    names, omitted = largest(poems, MOST_SIDE_BY_SIDE)
    shown = signature[signature[group].isin(names)]
    spread = np.abs(np.log2(shown["ratio"][shown["ratio"] > 0])).quantile(0.95)
    reach = next((reach for reach in _REACHES if 2**spread * 1.15 < reach), _REACHES[-1])
    draw = _with_words if len(names) <= MOST_IN_DETAIL else _side_by_side
    figure = draw({name: shown[shown[group] == name] for name in names}, colors, reach)
    told = (
        "Each color's words in 1,000 content words, over what is typical: the mean of the other poets of the reference"
    )
    ends = f"Whatever lies beyond {reach} times, either way, is drawn at the edge."
    style.footnote(figure, f"{told} ({signature['reference'].iloc[0]}). {_INTERVALS} {ends}{omitted}")
    return figure


@style.styled()
def amount_figure(amount: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.amount`: a bar for each group, parted by color."""
    whole, labels, omitted = _rows(amount[amount["color"] == ALL], "rate")
    rates = amount.pivot(index=amount.columns[0], columns="color", values="rate").loc[whole.index, list(colors)]
    figure = style.page(1.25 + len(labels) * style.row_height(len(labels), 0.26))
    axes, places, starts = figure.subplots(), range(len(labels)), rates.cumsum(axis=1) - rates
    for color, shade in colors.items():
        axes.barh(places, rates[color], 0.7, starts[color], color=shade, label=style.short(color, 12), **OUTLINE)
    axes.errorbar(
        whole["rate"],
        places,
        xerr=np.abs(whole[["low", "high"]].T - whole["rate"]),
        fmt="none",
        color=INK,
        elinewidth=0.7,
        capsize=1.5,
        capthick=0.7,
    )
    ends = whole[["rate", "high"]].max(axis=1)
    for place, rate, end in zip(places, whole["rate"], ends, strict=True):
        axes.annotate(f"{rate:.1f}", (end, place), (3, 0), textcoords="offset points", va="center")
    style.text_rows(axes, labels)
    axes.set(xlim=(0, 1.1 * ends.max() or 1), xlabel="Colored words in 1,000 content words")
    axes.grid(axis="x")
    style.color_key(figure, len(colors))
    told = "Each colored word counts once, under its strongest color; the colors stand in the order of the key."
    style.footnote(figure, f"{told} The number of poems is in brackets. {_INTERVALS}{omitted}")
    return figure


@style.styled()
def tone_figure(tone: pd.DataFrame) -> Figure:
    """From `Study.tone`: a row for each group, and a panel for each quality."""
    first, labels, omitted = _rows(tone[tone["quality"] == QUALITIES[0]], "value")
    figure = style.page(1.1 + len(labels) * style.row_height(len(labels), 0.2))
    grid = style.panels(figure, len(QUALITIES), len(QUALITIES), sharey=True)
    for axes, quality, title in zip(grid, QUALITIES, _TONE_TITLES, strict=True):
        own = tone[tone["quality"] == quality].set_index(tone.columns[0]).loc[first.index]
        axes.hlines(range(len(own)), own["low"], own["high"], color=INK, linewidth=0.7)
        axes.scatter(
            own["value"], range(len(own)), 14, np.where(own["low"].isna(), "white", MUTED), zorder=3, **OUTLINE
        )
        axes.set_title(title, size=7)
        axes.xaxis.set_major_locator(MaxNLocator(5))
        axes.grid(axis="y")
        axes.tick_params(axis="y", length=0)
    style.text_rows(grid[0], labels)
    told = "The mean in CIELAB of the shades of a group's colored words. The number of poems is in brackets."
    style.footnote(figure, f"{told} {_INTERVALS}{omitted}")
    return figure


def _rows(groups: pd.DataFrame, order: str) -> tuple[pd.DataFrame, list[str], str]:
    """Those that there is room for, highest first, their labels, and a sentence if there are others."""
    groups = groups.set_index(groups.columns[0])
    names, omitted = largest(groups["poems"], MOST_SIDE_BY_SIDE)
    shown = groups.loc[names]
    if groups.index.name != "year":
        shown = shown.assign(sure=shown["low"].notna()).sort_values(["sure", order], ascending=False)
    omitted = f" Fewer than {FEWEST} poems give no interval." * bool(shown["low"].isna().any()) + omitted
    return (
        shown,
        [f"{style.named(str(name), groups.index.name, 30)} ({poems:,})" for name, poems in shown["poems"].items()],
        omitted,
    )


def _with_words(groups: dict[str, pd.DataFrame], colors: Colors, reach: int) -> Figure:
    row = 0.17 if len(groups) < 4 else 0.125
    figure = style.page(0.75 + len(groups) * (0.5 + row * (len(colors) + 1)))
    for (name, own), strip in zip(groups.items(), figure.subfigures(len(groups), 1, squeeze=False).flat, strict=True):
        strip.suptitle(f"{style.short(name, 70)} ({own['poems'].iloc[0]:,} poems)", x=0.005, ha="left")
        plot, table = strip.subplots(1, 2, width_ratios=(1, 1.45))
        style.color_rows(plot, list(own["color"]), colors)
        _ratios(plot, own, [colors.get(color, style.RULE) for color in own["color"]], 30, reach)
        ticks = [tick for tick in (*_FRACTIONS, 1, 2, 4, 8) if 1 / reach <= tick <= reach]
        plot.set_xticks(ticks, ["typical" if tick == 1 else f"{_FRACTIONS.get(tick, tick)}×" for tick in ticks])
        plot.spines["left"].set_visible(False)
        words = own["words"].where(~(own["ratio"] < 1), "less " + own["rarer_words"])
        columns = {
            "Rate": (0.09, [f"{rate:.1f}" for rate in own["rate"]]),
            "Typical": (0.22, [f"{rate:.1f}" for rate in own["typical"]]),
            "Percentile": (0.39, [f"{rank:.0f}" for rank in own["percentile"]]),
            "Words": (0.43, [style.listed(text, 37) for text in words]),
        }
        style.table_beside(table, plot, columns)
    return figure


def _side_by_side(groups: dict[str, pd.DataFrame], colors: Colors, reach: int) -> Figure:
    labels = [f"{style.named(name, own.columns[0], 22)} ({own['poems'].iloc[0]:,})" for name, own in groups.items()]
    figure, grid = style.color_columns(labels, {**colors, ALL: style.RULE}, style.row_height(len(labels), 0.18))
    rows = pd.concat(groups.values())
    for axes, (color, shade) in zip(grid, {**colors, ALL: style.RULE}.items(), strict=True):
        _ratios(axes, rows[rows["color"] == color], [shade] * len(labels), 13, reach)
        axes.set_xticks([1 / 2, 2], ["½", "2"])
    return figure


def _ratios(axes: Axes, rows: pd.DataFrame, shades: Sequence[str], size: int, reach: int) -> None:
    ratio, low, high = (rows[name].clip(1 / reach, reach) for name in ("ratio", "low", "high"))
    axes.set_xscale("log")
    axes.set_xlim(1 / reach / 1.12, reach * 1.12)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.axvline(1, color=MUTED, linewidth=0.6)
    axes.hlines(range(len(rows)), low, high, color=INK, linewidth=0.7)
    axes.scatter(ratio, range(len(rows)), size, list(shades), zorder=3, **OUTLINE)
