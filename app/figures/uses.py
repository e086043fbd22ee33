"""Color words in use: what they are said of, and where in a poem they fall."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from versehue.app.figures import style
from versehue.app.figures.differences import p_text
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors

_MOST_ROWS, _MOST_PANELS = 20, 4


@style.styled()
def epithets_figure(epithets: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.epithets` with `by`: the things most often given a color, in a panel for each group."""
    group = epithets.columns[0]
    totals = epithets.groupby(group)["count"].sum().nlargest(_MOST_PANELS).sort_index()
    columns = min(2, len(totals))
    rows = min(_MOST_ROWS, epithets.groupby(group)["thing"].nunique().max())
    figure = style.page(0.75 + (0.5 + 0.15 * rows) * -(-len(totals) // columns))
    names = style.in_order(colors, epithets["color"])
    for axes, (name, total) in zip(style.panels(figure, len(totals), columns), totals.items(), strict=True):
        counts = epithets[epithets[group] == name].pivot_table("count", "thing", "color", "sum", fill_value=0)
        counts = counts.loc[counts.sum(axis=1).nlargest(rows).index].reindex(columns=names, fill_value=0)
        starts = counts.cumsum(axis=1) - counts
        for color in names:
            own, label = counts[color].where(counts[color] > 0), color if axes is figure.axes[0] else None
            axes.barh(range(len(counts)), own, 0.7, starts[color], color=colors[color], label=label, **OUTLINE)
        style.text_rows(axes, [style.short(thing, 18) for thing in counts.index], rows)
        axes.set(title=f"{style.short(str(name), 36)} ({total:,} epithets)", xlabel="Uses")
        axes.set_xlim(0, 1.04 * counts.sum(axis=1).max())
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.grid(axis="x")
    style.color_key(figure, len(names))
    others = epithets[group].nunique()
    omitted = f" Of {others:,}, the {_MOST_PANELS} with most epithets are shown." * (others > _MOST_PANELS)
    style.footnote(
        figure, f"The things that color words are most often said of, and the colors that they are given.{omitted}"
    )
    return figure


@style.styled()
def compared_epithets_figure(compared: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.compare_epithets`."""
    whole, shown = compared.iloc[0], compared[int(len(compared) > 1) :].head(_MOST_ROWS)
    figure = style.page(1.5 + 0.17 * len(shown))
    plot, table = figure.subplots(1, 2, width_ratios=(2.6, 1))
    shades = [colors[color] for color in shown["color"]]
    plot.barh(range(len(shown)), shown["rate_a"], 0.7, color=shades, **OUTLINE)
    plot.barh(range(len(shown)), -shown["rate_b"], 0.7, color=shades, **OUTLINE)
    plot.axvline(0, color="#9a9a9a", linewidth=0.8)
    style.text_rows(
        plot, [style.short(f"{word} {thing}", 26) for word, thing in zip(shown["word"], shown["thing"], strict=True)]
    )
    reach = 1.05 * shown[["rate_a", "rate_b"]].max().max()
    plot.set(xlim=(-reach, reach), xlabel="Uses in 1,000 content words")
    plot.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
    plot.grid(axis="x")
    style.sides(figure, plot, whole, "in")
    tested = [
        p_text(p) if pd.notna(p) and not verdict.startswith("too few") else ""
        for p, verdict in zip(shown["p_adjusted"], shown["verdict"], strict=True)
    ]
    counts = {
        side.upper(): (x, [f"{count:,}" for count in shown[f"count_{side}"]]) for side, x in (("b", 0.2), ("a", 0.45))
    }
    style.table_beside(table, plot, counts | {"p (Holm)": (0.58, tested)})
    told = "The commonest epithets, with their counts."
    told += f" All together, A has {whole['rate_a']:.2f} and B {whole['rate_b']:.2f}"
    style.footnote(figure, f"{told} in 1,000 content words: {whole['verdict']}. Rare ones are not tested.")
    return figure


@style.styled()
def lines_figure(lines: pd.DataFrame, colors: Colors, what: str) -> Figure:
    """From `Study.lines`: a row for each of the works with most occurrences, and a mark for each of these."""
    counts = lines.groupby("id", sort=False).size()
    ids = list(counts.index[counts.index.isin(counts.nlargest(2 * _MOST_ROWS).index)])
    shown, titles = lines[lines["id"].isin(ids)], lines.drop_duplicates("id").set_index("id")["title"]
    figure = style.page(1.2 + 0.15 * len(ids))
    axes, rows = figure.subplots(), {work: row for row, work in enumerate(ids)}
    axes.barh(range(len(ids)), 1, 0.8, color="#ececec", linewidth=0)
    marks = shown["color"].fillna("no color")
    for color in style.in_order({**colors, "no color": MUTED}, marks):
        own, shade = shown[marks == color], colors.get(color, MUTED)
        axes.barh(
            own["id"].map(rows),
            0.006,
            0.8,
            own["position"] - 0.003,
            color=shade,
            label=color,
            edgecolor=INK,
            linewidth=0.2,
        )
    style.text_rows(axes, [f"{style.short(titles[work], 34)} ({counts[work]:,})" for work in ids])
    axes.set(xlim=(-0.01, 1.01), xlabel="How far through the work")
    style.percent(axes.xaxis)
    style.color_key(figure, marks.nunique())
    omitted = f" Of {len(counts):,} works, the {len(ids)} with most are shown." * (len(counts) > len(ids))
    style.footnote(
        figure, f"Each mark is one of the {len(lines):,} occurrences of {what}; their number is in brackets.{omitted}"
    )
    return figure
