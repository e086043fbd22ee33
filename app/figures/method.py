"""How a word gets its colors: the paper's Figures 1 and 3 to 5."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors
from versehue.color.ink import ink
from versehue.color.paper import PAPER
from versehue.color.wildtype import Wildtype
from versehue.lexicon.table import Entry

MOST_PICTURES = 12
_TILE = 200


@style.styled()
def word_figure(
    entry: Entry, colors: Colors, threshold: float, source: str, pictures: Sequence[Image.Image] = ()
) -> Figure:
    """A word's pictures if there are any, its ratios if it has them, and its z-scores."""
    names, shades = list(colors), list(colors.values())
    widths = [1.5] * bool(pictures) + [1] * bool(entry.ratio) + [1]
    figure = style.page(1.3 + 0.14 * len(names))
    row = list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False).flat)
    letters = iter("abc")
    if pictures:
        row[0].imshow(_contact_sheet(pictures[:MOST_PICTURES]))
        row[0].set(title=f"({next(letters)}) Pictures", anchor="N")
        row.pop(0).set_axis_off()
    style.color_rows(row[0], names, colors)
    if entry.ratio:
        bars = row[0].barh(range(len(names)), entry.ratio, 0.68, color=shades, **OUTLINE)
        row[0].bar_label(bars, [f"{100 * ratio:.1f}" for ratio in entry.ratio], padding=2, size=7)
        row[0].set(title=f"({next(letters)}) Ratios", xlim=(0, 1.22 * max(entry.ratio) or 1))
        style.percent(row[0].xaxis)
        row[1].set(yticks=[], ylim=row[0].get_ylim())
    scores = row[-1]
    scores.barh(range(len(names)), entry.z, 0.68, color=shades, **OUTLINE)
    low, high = min(0, *entry.z), max(threshold, *entry.z)
    edge = high + 0.3 * (high - low or 1)
    for place, z in enumerate(entry.z):
        weight = "bold" if z >= threshold and z > 0 else "normal"
        scores.text(edge, place, f"{z:z.2f}".replace("-", "−"), ha="right", va="center", size=7, weight=weight)
    scores.axvline(0, color=MUTED, linewidth=0.5)
    scores.axvline(threshold, color=MUTED, linewidth=0.6, dashes=(4, 3))
    scores.set(title=f"({next(letters)}) z-scores", xlim=(low - 0.05 * (edge - low), edge))
    scores.spines["left"].set_visible(False)
    figure.suptitle(f"“{style.short(entry.lemma, 60)}”", x=0.005, ha="left")
    if round(sum(entry.ratio or ())) == 2:
        source += " Hues sum to 100%, and so do lightnesses."
    style.footnote(figure, f"{source} The dashed line is the threshold, {threshold:g}; the bold scores reach it.")
    return figure


@style.styled()
def intervals_figure(derived: Mapping[str, Any], colors: Colors) -> Figure:
    """The curves of color words' pictures, over the intervals that they give and those of the paper's Table 3."""
    figure = style.page(3.25)
    grid = figure.subplots(2, 2, sharex="col", width_ratios=(1.9, 1), height_ratios=(3.4, 1))
    panels = (("hue", 360, 60, "(a) Hue", "h (degrees)"), ("lightness", 100, 25, "(b) Lightness", "L*"))
    for (plot, bands), (axis, end, step, title, unit) in zip(grid.T, panels, strict=True):
        for color, curve in derived[f"{axis}_curves"].items():
            plot.fill_between(range(len(curve)), curve, color=colors[color], alpha=0.2, linewidth=0)
            line = {"color": INK, "dashes": (3, 2)} if color == "white" else {"color": colors[color]}
            plot.plot(curve, label=color, linewidth=1, **line)
        plot.legend(loc="upper left", ncols=7, fontsize=7, handlelength=1.3, columnspacing=0.8, handletextpad=0.4)
        plot.margins(y=0.18)
        plot.set(title=title, ylim=(0, None))
        style.percent(plot.yaxis)
        for place, intervals in enumerate((derived["intervals"], PAPER.intervals())):
            _bands(bands, place, [row for row in intervals if row["axis"] == axis], end, {**PAPER.colors, **colors})
        bands.set(xlim=(0, end), ylim=(1.55, -0.55), xticks=range(0, end + 1, step), xlabel=unit, yticks=[])
        bands.spines["left"].set_visible(False)
    grid[0, 0].set_ylabel("Share of pixels")
    grid[1, 0].set_yticks([0, 1], ["From these curves", "The paper's Table 3"], size=7)
    grid[1, 0].tick_params(axis="y", length=0)
    told = "Each curve pools the pictures of a color's name and its synonyms. An interval ends where another curve"
    style.footnote(
        figure,
        f"{told} takes the lead. From the lexicon 'paper', whose words are measured with the intervals of Table 3.",
    )
    return figure


@style.styled()
def wildtype_figure(wildtype: Wildtype, colors: Colors, threshold: float, source: str) -> Figure:
    """Each color's ratios in the reference words, and the ratio from which a word passes the threshold."""
    sample, columns = np.array(list(wildtype.sample.values())), 5 if len(colors) % 5 == 0 else 4
    steps = np.linspace(0, 1, 2001)
    passes = wildtype.z_scores(np.tile(steps[:, None], len(colors))) >= threshold
    figure = style.page(0.55 + 1.2 * -(-len(colors) // columns))
    grid = style.panels(figure, len(colors), columns, sharey=True)
    for axes, color, ratios, passing in zip(grid, colors, sample.T, passes.T, strict=True):
        axes.hist(ratios, np.linspace(0, 1, 21).tolist(), color=colors[color], **OUTLINE)
        if passing.any():
            axes.axvline(steps[passing.argmax()], color=MUTED, linewidth=0.6, dashes=(4, 3))
        summary = f"mean {ratios.mean():.1%}\nSD {ratios.std():.1%}"
        backing = {"facecolor": "white", "linewidth": 0, "pad": 1}
        axes.text(1, 0.97, summary, transform=axes.transAxes, ha="right", va="top", size=7, bbox=backing)
        axes.set_xlim(0, 1)
        style.percent(axes.xaxis, 2)
        style.color_title(axes, color, colors)
    for axes in grid[::columns]:
        axes.set_ylabel("Words")
    told = f"The ratio of each color in the pictures of {len(sample):,} random words. {source}"
    style.footnote(figure, f"{told} A word to the right of the dashed line has z ≥ {threshold:g} for that color.")
    return figure


def _contact_sheet(pictures: Sequence[Image.Image]) -> Image.Image:
    columns = min(4, len(pictures))
    sheet = Image.new("RGB", (columns * _TILE, -(-len(pictures) // columns) * _TILE), "white")
    for number, picture in enumerate(pictures):
        tile = ImageOps.pad(picture.convert("RGB"), (_TILE - 14, _TILE - 14), color="white")
        sheet.paste(ImageOps.expand(tile, 1, style.RULE), (number % columns * _TILE + 6, number // columns * _TILE + 6))
    return sheet


def _bands(axes: Axes, place: int, intervals: Sequence[Mapping[str, Any]], end: float, colors: Colors) -> None:
    for row in intervals:
        start, stop, shade = row["start"], row["end"], colors[row["color"]]
        spans = [(start, stop - start)] if start < stop else [(start, end - start), (0, stop)]
        axes.broken_barh(spans, (place - 0.42, 0.84), facecolor=shade, **OUTLINE)
        left, width = max(spans, key=lambda span: span[1])
        is_narrow = width < end * (0.021 if end > 100 else 0.036) * len(row["color"])
        if width > end * 0.035:
            name = row["color"][:2] + "." if is_narrow else row["color"]
            axes.text(left + width / 2, place, name, ha="center", va="center", size=7, color=ink(shade))
