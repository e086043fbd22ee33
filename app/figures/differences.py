"""A comparison of two groups of poems: each color's difference, its interval, and its words."""

import pandas as pd
from matplotlib.figure import Figure

from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


@style.styled()
def comparison_figure(comparison: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.compare`."""
    rows, about = comparison.to_dict("records"), comparison.iloc[0]
    figure = style.page(1.35 + 0.2 * len(rows))
    plot, table = figure.subplots(1, 2, width_ratios=(1.1, 1))
    style.color_rows(plot, list(comparison["color"]), colors)
    plot.axvline(0, color=MUTED, linewidth=0.6)
    table.set(xlim=(0, 1), ylim=plot.get_ylim())
    table.set_axis_off()
    columns = {"A": (0.1, "right"), "B": (0.23, "right"), "p (Holm)": (0.43, "right"), "Leading words": (0.48, "left")}
    for heading, (x, side) in columns.items():
        table.text(x, -0.85, heading, ha=side, color=MUTED, size=6.5)
    for place, row in enumerate(rows):
        is_clear = row["verdict"].startswith("more in")
        line = {"color": INK, "linewidth": 1.3} if is_clear else {"color": "#9a9a9a", "linewidth": 0.8}
        plot.plot([row["low"], row["high"]], [place, place], solid_capstyle="butt", **line)
        plot.scatter(row["difference"], place, 36, colors[row["color"]], zorder=3, **OUTLINE)
        words = style.short(", ".join(row["words"].split(", ")[:3]), 28) + (" †" if row["caution"] else "")
        cells = (f"{row['share_a']:.1%}", f"{row['share_b']:.1%}", p_text(row["p_adjusted"]), words)
        for cell, (heading, (x, side)) in zip(cells, columns.items(), strict=True):
            weight = "bold" if is_clear and heading.startswith("p") else "normal"
            table.text(x, place, cell, ha=side, va="center", size=6.5, weight=weight)
    reach = 1.08 * comparison[["low", "high"]].abs().max().max() or 0.01
    plot.set(xlim=(-reach, reach), xlabel="Difference in share of color, A − B (percentage points)")
    plot.spines["left"].set_visible(False)
    plot.grid(axis="x")
    style.percent(plot.xaxis, 8, sign="")
    for x, side, label in ((0, "left", "← more in B"), (1, "right", "more in A →")):
        plot.text(x, -0.85, label, transform=plot.get_yaxis_transform(), ha=side, color=MUTED, size=6.5)
    a, b = (f"{style.short(about[side], 30)} ({about[f'poems_{side}']:,} poems)" for side in "ab")
    figure.suptitle(f"A: {a}\u2003\u2003B: {b}", x=0.005, ha="left", size=8)
    told = (
        f"Lines are 95% intervals from {about['permutations']:,} shuffles of whole poems, at z ≥ {about['threshold']:g}"
    )
    told += "; dark ones have p < 0.05 after Holm's correction. Words are those that give the leading group its lead."
    if about["verdict"].startswith("too few"):
        told += " There are too few poems to tell."
    style.footnote(figure, told + (" † Rests on a few long poems." if comparison["caution"].any() else ""))
    return figure
