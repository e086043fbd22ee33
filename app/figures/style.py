"""What all figures share: a journal's page width and type size, outlined swatches, and saving."""

import io
import math
import re
import textwrap
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import offset_copy

from versehue.errors import VersehueError
from versehue.files import write_result

Colors = Mapping[str, str]

WIDTH = 7.0  # inches: both columns of a page
INK, MUTED, RULE = "#222222", "#626262", "#dddddd"
# Every swatch has an outline, so that white shows on paper and black on a dark screen.
OUTLINE: dict[str, Any] = {"edgecolor": INK, "linewidth": 0.4}
# No dates, so that the same figure is the same file.
_METADATA: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_COLORS_A_ROW = 12
_NO_GLYPH = re.compile(r"[\x00-\x1f\x7f-\x9f\u2060\ufeff\ufffe\uffff]")
_SETTINGS: Any = {
    "font.size": 7,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Helvetica", "Arial"],
    "text.parse_math": False,  # a title may have a dollar sign
    "text.color": INK,
    "axes.titlesize": 7.5,
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.5,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.titlesize": 8.5,
    "figure.titleweight": "bold",
    "figure.labelsize": 7,
    "grid.color": RULE,
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "lines.linewidth": 0.8,
    **{f"{axis}tick.{name}": value for axis in "xy" for name, value in (("color", MUTED), ("labelcolor", INK))},
    **{f"{axis}tick.major.{name}": value for axis in "xy" for name, value in (("size", 2), ("width", 0.5))},
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": "versehue",
    "savefig.dpi": 300,
}
# matplotlib's settings are global, and the web page draws from several threads.
_DRAWING = threading.RLock()


@contextmanager
def styled() -> Iterator[None]:
    """Our settings in place of the user's matplotlibrc. Also a decorator."""
    with _DRAWING, mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        mpl.rcdefaults()
        mpl.rcParams.update(_SETTINGS)
        yield


def page(height: float, width: float = WIDTH) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def short(text: str, width: int) -> str:
    """A user's text as one line of at most `width` characters."""
    line = " ".join(_NO_GLYPH.sub("", " ".join(str(text).split())).split())
    return line if len(line) <= width else line[: width - 1].rstrip(" ,;:") + "…"


def named(name: str, column: object, width: int) -> str:
    """As `short`, but a poet keeps her surname."""
    *given, surname = name.partition(" (")[0].split() or [""]
    is_cut = column == "author" and len(name) > width
    return short(" ".join([*(f"{part[0]}." for part in given), surname]) if is_cut else name, width)


def listed(words: str, width: int) -> str:
    """As many whole items of a list as there is room for."""
    line = short(words, 2000)
    return line if len(line) <= width else line[: width + 1].rpartition(",")[0] or short(line, width)


@styled()
def footnote(figure: Figure, text: str) -> None:
    """Add to the note beneath a figure."""
    lines = textwrap.fill(short(f"{figure.get_supxlabel()} {text}", 2000), round(figure.get_figwidth() * 19))
    figure.supxlabel(lines, x=0.005, ha="left", fontsize=7, color=MUTED, linespacing=1.4)


def color_rows(axes: Axes, names: Sequence[str], colors: Colors) -> None:
    """Make the y axis a list of colors, first on top, each with its name and a swatch."""
    axes.set_yticks(range(len(names)), [short(name, 16) for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=13)
    beside = offset_copy(axes.get_yaxis_transform(), axes.get_figure(root=True), x=-7, units="points")
    places = [place for place, name in enumerate(names) if name in colors]
    shades = [colors[names[place]] for place in places] or None
    axes.scatter([0] * len(places), places, 30, shades, marker="s", transform=beside, clip_on=False, **OUTLINE)


def text_rows(axes: Axes, labels: Sequence[str], room: int = 0) -> None:
    """Make the y axis a list, first on top, with `room` for so many rows."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(max(len(labels), room) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


def row_height(rows: int, most: float) -> float:
    """In inches, so that many rows fit a page without being scaled down."""
    return min(most, max(0.115, 4 / rows))


def table_beside(table: Axes, plot: Axes, columns: Mapping[str, tuple[float, Sequence[str]]]) -> None:
    """Cells on the plot's rows. Each column ends at its place, from 0 to 1, but the last, which begins there."""
    table.set(xlim=(0, 1), ylim=plot.get_ylim())
    table.set_axis_off()
    for number, (heading, (x, cells)) in enumerate(columns.items(), 1):
        side = "left" if number == len(columns) else "right"
        table.text(x, -0.85, heading, ha=side, color=MUTED)
        for place, cell in enumerate(cells):
            table.text(x, place, re.sub("^-", "−", cell), ha=side, va="center", in_layout=False)


def sides(figure: Figure, plot: Axes, about: Any, what: str) -> None:
    """Name the two groups of a comparison. A is on the right, here as everywhere."""
    for x, side, label in ((0, "left", f"← {what} B"), (1, "right", f"{what} A →")):
        plot.text(x, -0.85, label, transform=plot.get_yaxis_transform(), ha=side, color=MUTED)
    poets = {side: f", {about[f'poets_{side}']:,} poets" if about[f"poets_{side}"] > 1 else "" for side in "ab"}
    a, b = (f"{short(about[side], 24)} ({about[f'poems_{side}']:,} poems{poets[side]})" for side in "ab")
    figure.suptitle(f"A: {a}\u2003B: {b}", x=0.005, ha="left", size=7.5)


def color_key(figure: Figure, colors: int) -> None:
    """Of whatever was drawn with a label."""
    look = {"handlelength": 1, "columnspacing": 0.9, "handletextpad": 0.3}
    figure.legend(loc="outside upper center", ncols=min(colors, _COLORS_A_ROW - 1), **look)


def color_title(axes: Axes, name: str, colors: Colors, width: int = 16) -> None:
    """A color's name over a panel, after its swatch."""
    figure = axes.get_figure(root=True)
    above = offset_copy(axes.transAxes, figure, x=3, y=7, units="points")
    axes.scatter([0], [1], 26, [colors[name]], marker="s", transform=above, clip_on=False, **OUTLINE)
    axes.annotate(short(name, width), (0, 1), (8, 7), axes.transAxes, "offset points", va="center_baseline")


def percent(axis: Any, ticks: int = 4, sign: str = "%") -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], min_n_ticks=2))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 6) + 0:g}{sign}".replace("-", "−")))


def panels(figure: Figure, count: int, columns: int, **shared: Any) -> list[Axes]:
    """`count` panels in rows of `columns`."""
    grid = list(figure.subplots(-(-count // columns), columns, squeeze=False, **shared).flat)
    for spare in grid[count:]:
        spare.remove()
    return grid[:count]


def color_columns(labels: Sequence[str], colors: Colors, row_height: float) -> tuple[Figure, list[Axes]]:
    """A narrow panel for each color, across which run striped rows with these labels."""
    rows = -(-len(colors) // _COLORS_A_ROW)
    figure = page(0.55 + rows * (0.4 + len(labels) * row_height))
    figure.set_layout_engine("constrained", w_pad=0.02, wspace=0)
    columns = -(-len(colors) // rows)
    grid = panels(figure, len(colors), columns)
    for number, (axes, color) in enumerate(zip(grid, colors, strict=True)):
        stripes = range(0, len(labels), 2)
        axes.barh(stripes, 1, 1, color="#f2f2f2", linewidth=0, transform=axes.get_yaxis_transform(), zorder=0)
        shown = labels if number % columns == 0 else []
        axes.set_yticks(range(len(shown)), shown, size=7)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        color_title(axes, color, colors, 6)
    return figure, grid


def two_ticks(axes: Axes) -> None:
    """Percentages for a panel too narrow for more: the roundest two that stay clear of its edges."""
    low, high = (100 * limit for limit in axes.get_xlim())
    inset = 0.12 * (high - low)
    for step in (10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.01):
        ticks = [math.ceil((low + inset) / step) * step, math.floor((high - inset) / step) * step]
        if ticks[1] - ticks[0] > 3.3 * inset:
            break
    axes.set_xticks([tick / 100 for tick in ticks], [f"{tick:g}".replace("-", "−") for tick in ticks], size=7)


def in_order(colors: Colors, present: Iterable[str]) -> list[str]:
    found = set(present)
    return [name for name in colors if name in found]


def figure_format(name: str) -> str:
    if (form := name.lower().rpartition(".")[2]) not in _METADATA:
        raise VersehueError(f"A figure is saved as svg, pdf or png, not as {name!r}.")
    return form


@styled()
def figure_bytes(figure: Figure, form: str = "svg") -> bytes:
    out = io.BytesIO()
    figure.savefig(out, format=form, metadata=_METADATA[form])
    return out.getvalue()


def save_figure(figure: Figure, path: str | Path, overwrite: bool = False) -> None:
    """Write SVG, PDF or PNG (300 dpi), by the path's ending. Only an untouched figure of versehue's is replaced."""
    write_result(Path(path), figure_bytes(figure, figure_format(Path(path).name)), overwrite)
