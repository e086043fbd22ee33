"""Topics with their colors."""

from textwrap import shorten

import pandas as pd
from matplotlib.figure import Figure

from versehue.app.figures import style
from versehue.app.figures.style import MUTED, OUTLINE, Colors


@style.styled()
def topics_figure(members: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.members("topics")`: a row for each topic, and a panel for each color."""
    words = members[members["kind"] == "word"].groupby("topic")["name"].agg(lambda names: ", ".join(names[:6]))
    shares = members[members["kind"] == "color"].pivot_table("weight", "topic", "name")
    shares = shares.reindex(index=words.index, columns=list(colors)).fillna(0)
    excess = shares - shares.mean()
    reach = 1.1 * excess.abs().max().max() or 0.01
    labels = [f"{n}. {shorten(style.short(text, 200), 30, placeholder='').rstrip(',')}" for n, text in words.items()]
    figure, grid = style.color_columns(labels, colors, 0.2)
    for axes, color in zip(grid, colors, strict=True):
        axes.axvline(0, color=MUTED, linewidth=0.5)
        axes.barh(range(len(words)), excess[color], 0.6, color=colors[color], **OUTLINE)
        axes.set_xlim(-reach, reach)
        style.two_ticks(axes)
    told = "Topics by non-negative matrix factorization, largest first, with their leading words. A bar is the color's"
    style.footnote(figure, f"{told} part of the topic's color less its part in the mean topic, in percentage points.")
    return figure
