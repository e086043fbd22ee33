"""The work-color spanning tree (the paper's Figure 6): colors in a ring, and poems fanned out behind them."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors

# Places are complex numbers, and these are distances from the middle of a panel.
_HUB_RING, _COLOR_RING, _POEM_RING, _FAN_DEPTH, _REACH = 0.24, 0.56, 0.84, 0.22, 1.33
_LINE = 0.095


@dataclass(frozen=True)
class _Scale:
    """What the panels share: each color's direction, the room for one poem, and the largest values."""

    directions: dict[str, complex]
    sector: float
    cell: float
    color_share: float
    work_birank: float


@style.styled()
def tree_figure(
    trees: Mapping[str, pd.DataFrame], poems: Mapping[str, int], colors: Colors, threshold: float, remark: str = ""
) -> Figure:
    """From `Study.spanning_tree`, a panel for each name, which has so many `poems`. All share one layout and scale."""
    columns = min(2, len(trees))
    # Two titles of joining poems fit on a line under a panel.
    floor = _REACH + _LINE * max((tree["id"][tree["id"].duplicated()].nunique() + 1) // 2 for tree in trees.values())
    height = (floor + _REACH + _LINE) / (2 * _REACH) * style.WIDTH / 2
    figure = style.page(0.85 / columns + height * -(-len(trees) // columns), style.WIDTH / 2 * columns)
    edges = pd.concat(trees.values())
    names = style.in_order(colors, edges["color"])
    sector = 2 * math.pi / max(len(names), 6)
    fullest = max(tree.drop_duplicates("id")["color"].value_counts().max() for tree in trees.values())
    scale = _Scale(
        {color: 1j * cmath.exp(-2j * math.pi * place / len(names)) for place, color in enumerate(names)},
        sector,
        min(0.062, math.sqrt(0.88 * sector * _POEM_RING * _FAN_DEPTH / fullest)),
        max(max(_color_shares(tree).values()) for tree in trees.values()),
        edges["work_birank"].max(),
    )
    for axes, (name, tree) in zip(style.panels(figure, len(trees), columns), trees.items(), strict=True):
        drawn = f"{tree['id'].nunique():,} of " * (tree["id"].nunique() < poems[name])
        heading = f"{style.short(name, 30)} ({drawn}{poems[name]:,} poems)"
        axes.text(0, _REACH + _LINE, heading, ha="center", va="top", weight="bold", size=8)
        axes.set(xlim=(-_REACH, _REACH), ylim=(-floor, _REACH + _LINE), aspect="equal")
        axes.set_axis_off()
        _draw(axes, tree, colors, scale)
    colorless = " A poem without a colored word is not drawn." * (edges["id"].nunique() < sum(poems.values()))
    told = f"Maximum spanning tree of the work-color network at z ≥ {threshold:g}. Each poem (small circle) is tied to"
    told += " its strongest color; the numbered poems in the middle join the colors. Areas show BiRank, on one scale"
    style.footnote(
        figure, f"{told} for colors and another for poems; percentages are BiRank shares.{colorless}{remark}"
    )
    return figure


def _color_shares(tree: pd.DataFrame) -> dict[str, float]:
    centralities = dict(zip(tree["color"], tree["color_birank"], strict=True))
    return {color: value / sum(centralities.values()) for color, value in centralities.items()}


def _draw(axes: Axes, tree: pd.DataFrame, colors: Colors, scale: _Scale) -> None:
    joins = tree["id"].duplicated(keep=False)
    poems = tree.drop_duplicates("id").sort_values(["work_birank", "id"], ascending=[False, True])
    spots, hubs = _fans(poems[~poems["id"].isin(tree["id"][joins])], scale), _hubs(tree[joins], scale)
    spots |= hubs
    thin = {"colors": "#b4b4b4", "linewidths": max(0.12, 5.6 * scale.cell)}
    for edges, look in ((tree[~joins], thin), (tree[joins], {"colors": MUTED, "linewidths": 0.6})):
        pairs = zip(edges["id"], edges["color"], strict=True)
        lines = [(_xy(spots[poem]), _xy(_COLOR_RING * scale.directions[color])) for poem, color in pairs]
        axes.add_collection(LineCollection(lines, zorder=1, **look))
    radii = 0.85 * scale.cell * np.sqrt(poems["work_birank"] / scale.work_birank)
    dots = [Circle(_xy(spots[poem]), radius) for poem, radius in zip(poems["id"], radii, strict=True)]
    shades, outline = [colors[color] for color in poems["color"]], min(0.3, 7 * scale.cell)
    # A dark rim would swallow the color of a tiny circle, but a white one needs it.
    rims = [INK if scale.cell > 0.035 or shade.lower() == "#ffffff" else shade for shade in shades]
    axes.add_collection(PatchCollection(dots, facecolor=shades, edgecolor=rims, linewidth=outline, zorder=2))
    for color, share in _color_shares(tree).items():
        direction, radius = (
            scale.directions[color],
            min(0.12, 0.2 * scale.sector) * math.sqrt(share / scale.color_share),
        )
        axes.add_patch(Circle(_xy(_COLOR_RING * direction), radius, facecolor=colors[color], zorder=3, **OUTLINE))
        depth = max([_POEM_RING, *(abs(spots[poem]) for poem in poems["id"][poems["color"] == color])])
        x, y = _xy((depth + 0.13 + 0.075 * abs(direction.real) ** 0.5) * direction)
        axes.text(x, y, style.short(color, 12), ha="center", va="bottom", size=7)
        axes.text(x, y - 0.01, f"{share:.1%}", ha="center", va="top", size=7, color=MUTED)
    titles, backing = dict(zip(poems["id"], poems["title"], strict=True)), {"facecolor": "white", "lw": 0, "pad": 0.5}
    for number, spot in enumerate(hubs.values(), 1):
        axes.text(*_xy(spot + (1 + 1j) * (0.02 + 0.5 * scale.cell)), str(number), size=7, bbox=backing, zorder=4)
    key = [f"{number} {style.short(titles[poem], 25)}" for number, poem in enumerate(hubs, 1)]
    text = "\n".join("\u2003".join(key[start : start + 2]) for start in range(0, len(key), 2))
    axes.text(0, 0.03 - _REACH, text, ha="center", va="top", size=7, color=MUTED)


def _fans(poems: pd.DataFrame, scale: _Scale) -> dict[str, complex]:
    """Rows of poems behind each color, the most central in the middle of the first."""
    abreast, spots = max(1, int(0.88 * scale.sector * _POEM_RING / scale.cell)), {}
    for color, direction in scale.directions.items():
        fan = poems["id"][poems["color"] == color]
        for number, poem in enumerate(fan):
            row, seat = divmod(number, abreast)
            is_even = min(abreast, len(fan) - row * abreast) % 2 == 0
            turn = ((seat + 1) // 2 * (-1) ** seat + is_even / 2) * scale.cell / _POEM_RING
            spots[poem] = (_POEM_RING + row * scale.cell) * direction * cmath.exp(1j * turn)
    return spots


def _hubs(edges: pd.DataFrame, scale: _Scale) -> dict[str, complex]:
    """The poems that join colors, evenly around the middle, each as near its colors as that allows."""
    pulls = {str(poem): sum(scale.directions[c] for c in own["color"]) + 0j for poem, own in edges.groupby("id")}
    ring = _HUB_RING if len(pulls) > 1 else 0
    ordered = sorted(pulls, key=lambda poem: -cmath.phase(pulls[poem] * 1j))
    seats = {poem: cmath.exp(-2j * math.pi * place / len(ordered)) for place, poem in enumerate(ordered)}
    turn = cmath.exp(1j * cmath.phase(sum(pulls[poem] / seat for poem, seat in seats.items())))
    return {poem: ring * turn * seat for poem, seat in seats.items()}


def _xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag
