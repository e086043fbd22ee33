"""A comparison of two groups of poems: each difference, its interval and its words, and whether it holds."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from versehue.analysis.measures import HEADINGS
from versehue.analysis.robustness import CANNOT_TELL, FADES, HOLDS, REVERSES
from versehue.analysis.sides import MORE_IN
from versehue.app.figures import style
from versehue.app.figures.style import INK, MUTED, OUTLINE, Colors
from versehue.scope import Measure

_AXES = {
    Measure.SHARE: "Weight share, A − B (percentage points)",
    Measure.AMOUNT: "Words in 1,000 content words, A − B",
    Measure.TONE: "Mean in CIELAB, A − B",
}
_MARKS = {HOLDS: ("o", INK), FADES: ("o", "white"), REVERSES: ("X", INK), CANNOT_TELL: ("_", MUTED)}


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


@style.styled()
def comparison_figure(comparison: pd.DataFrame, colors: Colors) -> Figure:
    """From `Study.compare`."""
    about, measure = comparison.iloc[0], Measure(comparison["measure"].iloc[0])
    (label, value), figure = HEADINGS[measure], style.page(1.65 + 0.2 * len(comparison))
    plot, table = figure.subplots(1, 2, width_ratios=(1, 1.4))
    style.color_rows(plot, list(comparison[label]), colors)
    plot.axvline(0, color=MUTED, linewidth=0.6)
    is_clear = comparison["verdict"].str.startswith(MORE_IN)
    for place, row in enumerate(comparison.to_dict("records")):
        line = {"color": INK, "linewidth": 1.3} if is_clear[place] else {"color": "#9a9a9a", "linewidth": 0.8}
        plot.plot([row["low"], row["high"]], [place, place], solid_capstyle="butt", **line)
        plot.scatter(row["difference"], place, 36, colors.get(row[label], style.RULE), zorder=3, **OUTLINE)
    number = "{:.1%}" if measure == Measure.SHARE else "{:z.1f}"
    words = [
        style.listed(text, 26) + " †" * bool(c)
        for text, c in zip(comparison["words"], comparison["caution"], strict=True)
    ]
    columns = {
        side.upper(): (x, list(map(number.format, comparison[f"{value}_{side}"])))
        for side, x in (("a", 0.1), ("b", 0.22))
    }
    columns["p (Holm)"] = 0.38, list(map(p_text, comparison["p_adjusted"]))
    columns["Holds"] = 0.5, [holds.partition(":")[0] for holds in comparison["holds"]]
    style.table_beside(table, plot, columns | {"Leading words": (0.54, words)})
    reach = 1.08 * comparison[["low", "high", "difference"]].abs().max().max() or 0.01
    plot.set(xlim=(-reach, reach), xlabel=_AXES[measure])
    plot.spines["left"].set_visible(False)
    plot.grid(axis="x")
    if measure == Measure.SHARE:
        style.percent(plot.xaxis, 6, sign="")
    else:
        plot.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    style.sides(figure, plot, about, "more in")
    told = f"Lines are 95% intervals over whole {about['unit']}s"
    if about["verdict"].startswith("too few"):
        told += f". There are {about['verdict']}."
    else:
        told += "; dark ones have p < 0.05 after Holm's correction. “Holds” says whether a difference outlasts other"
        told += " settings and the loss of its leading word, poem and poet."
    left_out = [
        note for note in comparison.attrs.get("notes", ()) if note.endswith(("no part.", "left out.", "of both."))
    ]
    style.footnote(
        figure, " ".join([told, *left_out, *["† Rests on a few long poems."] * bool(comparison["caution"].any())])
    )
    return figure


@style.styled()
def holds_figure(holds: pd.DataFrame) -> Figure:
    """From `Study.holds`: a row for each check, and a column for each clear difference."""
    label, about = holds.columns[0], holds.iloc[0]
    checks = holds["check"].str.replace(r"^without the (word|poem) .*", r"without its leading \1", regex=True)
    checks = checks.str.replace(r"^without (?!its leading (word|poem)$).*", "without its leading poet", regex=True)
    rows, columns = list(checks.unique()), list(holds[label].unique())
    figure = style.page(1.5 + 0.165 * len(rows), min(style.WIDTH, max(4.2, 2 + 0.5 * len(columns))))
    axes = figure.subplots()
    for outcome, (marker, face) in _MARKS.items():
        own = holds["outcome"] == outcome
        rim = {} if outcome == CANNOT_TELL else {"edgecolor": INK}
        spots = holds[label][own].map(columns.index), checks[own].map(rows.index)
        axes.scatter(*spots, 30, face, marker=marker, linewidth=0.6, label=outcome, zorder=3, **rim)  # type: ignore[arg-type]
    style.text_rows(axes, rows)
    axes.set_xticks(range(len(columns)), [style.short(name, 10) for name in columns])
    axes.set_xlim(-0.5, len(columns) - 0.5)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    axes.grid(axis="y")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=len(_MARKS), columnspacing=1, handletextpad=0)
    figure.suptitle(f"{style.short(about['a'], 26)} against {style.short(about['b'], 26)}", x=0.005, ha="left")
    told = (
        f"Each clear difference in {'weight share' if about['measure'] == Measure.SHARE else about['measure']}, tried"
    )
    style.footnote(
        figure, f"{told} again. It holds if it has p < 0.05 the same way, and reverses if it has the other way."
    )
    return figure
