"""A replication as a page of Markdown, with its figure."""

from pathlib import Path

from versehue.analysis.published import JOHNSON, LATER_DIFFERENCES, LOWELL
from versehue.analysis.replication import PERMUTATIONS, PUBLISHED, RESAMPLES, SEED, Replication
from versehue.app.figures.poets import replication_figure
from versehue.app.figures.style import save_figure
from versehue.app.report.page import TEMPLATES
from versehue.errors import VersehueError
from versehue.files import check_replaceable, write_result
from versehue.settings import DEFAULT_THRESHOLD, PAPER_THRESHOLDS
from versehue.terms import BASIC_COLORS


def write_page(result: Replication, path: Path, overwrite: bool = False) -> None:
    if path.suffix.lower() != ".md":
        raise VersehueError(f"The page is Markdown, and {path.name!r} is not. Name it like replication.md.")
    figure = replication_figure(result.shares, BASIC_COLORS, DEFAULT_THRESHOLD)
    if not overwrite:
        check_replaceable(path)
    save_figure(figure, path.parent / "images" / "replication.png", overwrite)
    write_result(path, markdown(result).encode(), overwrite)


def markdown(result: Replication) -> str:
    keys = ["source", "author", "threshold", "color"]
    return TEMPLATES.get_template("replication.md").render(
        **{
            name: getattr(result, name).to_dict("records")
            for name in ("lexicons", "agreement", "claims", "differences")
        },
        shares=result.shares.set_index(keys)["share"].to_dict(),
        sizes=result.works.groupby("author")["tokens"].agg(["size", "sum"]).to_dict("index"),
        poets={"Lowell": LOWELL, "Johnson": JOHNSON},
        correlations={
            name: rows["difference"].corr(rows["table_5"]) for name, rows in result.differences.groupby("lexicon")
        },
        is_shipped=result.is_shipped,
        published=PUBLISHED,
        colors=BASIC_COLORS,
        later=LATER_DIFFERENCES,
        thresholds=PAPER_THRESHOLDS,
        usual=DEFAULT_THRESHOLD,
        resamples=RESAMPLES,
        permutations=PERMUTATIONS,
        seed=SEED,
    )
