"""Each question of the large corpus against the plain pandas way, and how well signatures tell its poets apart.

pandas starts from the tables that `versehue export` writes, and from the texts. Each question is timed twice: from
the disk, with the study or the files newly opened, and again with everything in memory. pandas is spared what it cannot
plainly do: senses, line numbers that can be cited, the checks behind `holds`, and the words behind a number.
"""

from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import versehue
from benchmarks.harness import timed
from benchmarks.studies import CORPORA, loaded
from versehue.analysis.reference import open_reference
from versehue.color.spaces import parse_hex, srgb_to_lab
from versehue.lexicon.overrides import USUAL
from versehue.lexicon.senses import split_term
from versehue.scope import Lens, Selection

RESAMPLES, PERMUTATIONS, HALVINGS = 200, 10_000, 10
EXPLICIT = Lens(words="explicit")
POET = "John Keats"
KEY = ["lemma", "sense"]


class Tables:
    """Each is read when it is first needed."""

    def __init__(self, folder, colors):
        self.folder, self.colors = folder, colors

    def _read(self, name):
        return pd.read_csv(self.folder / f"{name}.csv", keep_default_na=False, dtype={"id": str})

    @cached_property
    def works(self):
        return self._read("works").query("repeats == ''").set_index("id")

    @cached_property
    def words(self):
        return self._read("work_words")

    @cached_property
    def reference(self):
        return self._read("reference")

    @cached_property
    def strongest(self):
        return self._read("word_colors").sort_values("z", ascending=False, kind="stable").drop_duplicates(KEY)

    @cached_property
    def texts(self):
        return pd.read_json(CORPORA["large"], lines=True)


def counts_by(words, strongest, column):
    return words.merge(strongest, on=KEY).pivot_table("frequency", column, "color", "sum", fill_value=0)


def ratios_with_intervals(values, sizes, authors):
    """For each poet, a ratio of sums, and its interval from drawing her poems again 200 times."""
    rng, found = np.random.default_rng(0), {}
    for author, own in values.assign(size=sizes).groupby(authors):
        drawn = pd.DataFrame([own.sample(frac=1, replace=True, random_state=rng).sum() for _ in range(RESAMPLES)])
        ends = drawn.div(drawn.pop("size"), axis=0).quantile([0.025, 0.975])
        found[author] = pd.concat([own[values.columns].sum() / own["size"].sum(), ends.T], axis=1)
    return pd.concat(found)[0]


def poem_counts(tables, author=None):
    works = tables.works if author is None else tables.works[tables.works["author"] == author]
    words = tables.words if author is None else tables.words[tables.words["id"].isin(works.index)]
    return works, counts_by(words, tables.strongest, "id").reindex(works.index, fill_value=0)


def amount(tables):
    works, counts = poem_counts(tables)
    return (1000 * counts.groupby(works["author"]).sum().div(works.groupby("author")["tokens"].sum(), axis=0)).stack()


def amount_with_intervals(tables):
    works, counts = poem_counts(tables)
    return ratios_with_intervals(1000 * counts, works["tokens"], works["author"])


def tone(tables):
    works, counts = poem_counts(tables)
    lightness = srgb_to_lab(np.array([parse_hex(tables.colors[color]) for color in counts]))[:, 0]
    sums = counts.groupby(works["author"]).sum()
    return sums @ lightness / sums.sum(axis=1)


def signature(tables):
    works, counts = poem_counts(tables, POET)
    others = tables.reference[tables.reference["author"] != POET]
    typical = counts_by(others, tables.strongest, "author").div(others.groupby("author")["frequency"].sum(), axis=0)
    return ratios_with_intervals(counts, works["tokens"], works["author"])[POET] / typical.mean()


def comparison(tables):
    """Poets are shuffled between the two halves of the alphabet."""
    works, counts = poem_counts(tables)
    poets = counts.assign(tokens=works["tokens"]).groupby(works["author"]).sum()

    def difference(in_a):
        sums = poets.groupby(in_a).sum()
        return 1000 * sums[counts.columns].div(sums["tokens"], axis=0).diff().iloc[1]

    in_a, rng = poets.index < "M", np.random.default_rng(0)
    found, shuffled = difference(in_a), pd.DataFrame([difference(rng.permutation(in_a)) for _ in range(PERMUTATIONS)])
    return pd.DataFrame({"difference": found, "p": (shuffled.abs() >= found.abs()).mean()})


def tokens(tables):
    """A row for each word of each line."""
    lines = tables.texts.assign(text=tables.texts["text"].str.split("\n")).explode("text")
    lines["line"] = lines.groupby(level=0).cumcount() + 1
    return lines.assign(word=lines["text"].str.lower().str.findall(r"[a-z]+")).explode("word")


def naming(tables, color):
    return tables.strongest.query("color == @color and kind == 'explicit' and sense == @USUAL")["lemma"]


def lines(tables):
    words = tokens(tables)
    return words[words["word"].isin(naming(tables, "red"))]


def passages(tables):
    """Eighty words hold about forty content words."""
    words = tokens(tables)
    return words["word"].isin(naming(tables, "red")).groupby(level=0).rolling(80, 1).sum().groupby(level=0).max()


def epithets(tables):
    """The word that follows."""
    words = tokens(tables)["word"]
    return words.groupby(level=0).shift(-1)[words == "white"].value_counts()


def is_near(ours, theirs, within):
    return np.allclose(ours, theirs[ours.index], rtol=within, atol=1e-6)


def questions(study):
    """The step, our way, pandas', and whether the answers agree: roughly, where pandas does less."""
    poets = study.authors()
    halves = [Selection(author=[poet for poet in poets if (poet < "M") == is_a]) for is_a in (True, False)]

    def colored(frame, *index):
        return frame[frame["color"] != "all"].set_index([*index, "color"])

    return [
        (
            "`amount` of every poet",
            lambda study: study.amount(),
            amount_with_intervals,
            lambda ours, theirs: is_near(colored(ours, "author")["rate"], theirs, 1e-6),
        ),
        (
            "The same, pandas without intervals",
            lambda study: study.amount(),
            amount,
            lambda ours, theirs: is_near(colored(ours, "author")["rate"], theirs, 1e-6),
        ),
        (
            "`tone` of every poet, pandas without intervals",
            lambda study: study.tone(),
            tone,
            lambda ours, theirs: is_near(
                ours[ours["quality"] == "lightness"].set_index("author")["value"], theirs, 0.05
            ),
        ),
        (
            "`signature` of one poet",
            lambda study: study.signature(Selection(POET)),
            signature,
            lambda ours, theirs: is_near(colored(ours)["ratio"], theirs, 0.05),
        ),
        (
            "`compare --measure amount`, by poet",
            lambda study: study.compare(*halves, measure="amount"),
            comparison,
            lambda ours, theirs: is_near(colored(ours)["difference"], theirs["difference"], 1e-4),
        ),
        (
            "`lines --color red --words explicit`",
            lambda study: study.lines(lens=EXPLICIT, color="red"),
            lines,
            lambda ours, theirs: 0.8 < len(ours) / len(theirs) < 1.25,
        ),
        (
            "`lines --color red --words explicit --passages`",
            lambda study: study.colored_passages("red", lens=EXPLICIT),
            passages,
            lambda ours, theirs: abs(ours["count"].max() - theirs.max()) <= 0.25 * theirs.max(),
        ),
        (
            "`epithets --word white`",
            lambda study: study.epithets(word="white"),
            epithets,
            lambda ours, theirs: len(set(ours["thing"][:10]) & set(theirs.index[:40])) >= 6,
        ),
    ]


def write_tables(study, folder):
    for name in ("works", "work_words", "word_colors"):
        study.table(name).to_csv(folder / f"{name}.csv", index=False)
    found = open_reference("english")
    used, names = found.usage, np.array([poet["name"] for poet in found.poets], object)
    terms = pd.DataFrame(map(split_term, used.terms), columns=KEY).replace({"sense": {"": USUAL}})
    rows = terms.iloc[used.words].assign(author=names[found.column("poet")[used.works]], frequency=used.frequencies)
    rows.groupby(["author", *KEY])["frequency"].sum().to_csv(folder / "reference.csv")


def signatures_tell_poets_apart(study):
    def colors(selection):
        return study.signature(selection).query("color != 'all'").eval("excess = rate - typical")

    whole, works, rng, correlations = colors(Selection()), study.works(), np.random.default_rng(0), []
    for _ in range(HALVINGS):
        is_first = works.sample(frac=1, random_state=rng).groupby("author").cumcount().sort_index() % 2 == 0
        a, b = (
            colors(Selection(ids=list(works["id"][half]))).pivot(index="author", columns="color")
            for half in (is_first, ~is_first)
        )
        correlations.append([a[name].corrwith(b[name], axis=1).mean() for name in ("ratio", "excess")])
    leading, (ratio, excess) = whole.groupby("author").head(1)["color"].value_counts(), np.mean(correlations, axis=0)
    yield f"The commonest first color of a signature is {leading.index[0]}: {leading.iloc[0]} of {leading.sum()} poets"
    yield f"Random halves of a poet's poems correlate at {ratio:.3f} in `ratio`, {excess:.3f} in `rate` less `typical`"
    for poet in ("Herman Melville", "Walt Whitman"):
        first = whole[whole["author"] == poet][:2].itertuples()
        yield f"{poet}: " + ", ".join(f"{c.color} {c.ratio:.2f} ({c.low:.2f} to {c.high:.2f})" for c in first)


def run(report):
    with loaded("large") as study, TemporaryDirectory() as folder:
        write_tables(study, Path(folder))
        for step, ask, plain, agree in questions(study):
            ask(study)  # the first question after a change also saves arrays on the disk
            tables = Tables(Path(folder), study.colors())
            with versehue.open() as fresh:
                for start, repeats in (("from the disk", 1), ("in memory", 2)):
                    seconds, ours = timed(lambda: ask(fresh), repeats)  # noqa: B023
                    baseline, theirs = timed(lambda: plain(tables))  # noqa: B023
                    report.add(f"{step}, {start}", "large", seconds, "pandas", baseline)
            assert agree(ours, theirs), step
        for finding in signatures_tell_poets_apart(study):
            report.add(finding, "large", None)
