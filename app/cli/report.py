"""`report`, `figure` and `replicate`: what goes into an article."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app
from versehue.progress import note
from versehue.scope import DEFAULT_REFERENCE, EVERYTHING, STUDY_LENS, Lens, Measure, Normalizer, Selection

CompareOption = Annotated[
    tuple[str, str] | None,
    typer.Option("--compare", metavar="A B", help="The groups to compare, if not the two poets with most poems."),
]
WordOption = Annotated[str | None, typer.Option("--word", help="The word whose colors, lines or epithets are shown.")]


class Replicated(StrEnum):
    CLAIMS = "claims"
    AGREEMENT = "agreement"
    SHARES = "shares"
    DIFFERENCES = "differences"


@app.command()
@options.shared()
def report(
    path: Annotated[Path, typer.Argument(help="The HTML file to write.")] = Path("report.html"),
    title: Annotated[str | None, typer.Option(help="The report's heading.")] = None,
    compare: CompareOption = None,
    by: options.ByOption = "author",
    unit: options.UnitOption = None,
    reference: options.ReferenceOption = DEFAULT_REFERENCE,
    period: options.PeriodOption = None,
    word: WordOption = None,
    figures: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also save each figure here.")] = None,
    figure_format: Annotated[
        list[str] | None, typer.Option(metavar="svg|pdf|png", help="For --figures; svg if left out. Repeatable.")
    ] = None,
    normalizer: options.NormalizerOption = Normalizer.BIRANK,
    resamples: options.ResamplesOption = 1000,
    permutations: options.PermutationsOption = 10_000,
    seed: options.SeedOption = 0,
    overwrite: options.OverwriteOption = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
) -> None:
    """Write the findings, figures and methods as one HTML file that works offline and prints well.

    Example: versehue report report.html --figures figures --figure-format pdf
    """
    if figure_format and not figures:
        figures = path.with_name(f"{path.stem}-figures")
    with versehue.open() as study:
        written = study.report(
            path,
            selection,
            lens,
            title=title,
            figures=figures,
            formats=figure_format or ["svg"],
            overwrite=overwrite,
            compare=compare,
            by=by,
            unit=unit,
            reference=reference,
            period=options.years_of(period),
            word=word,
            normalizer=normalizer,
            resamples=resamples,
            permutations=permutations,
            seed=seed,
        )
    note(f"Wrote {path}" + (f", and {len(written) - 1} files in {figures}." if figures else "."))


@app.command()
@options.shared()
def figure(
    name: Annotated[
        str,
        typer.Argument(
            help="signature, amount, tone, tree, sweep, palettes, comparison, holds, timeline, along, lines, epithets, "
            "topics, word, pictures, intervals or wildtype."
        ),
    ],
    path: Annotated[Path, typer.Argument(help="The .svg, .pdf or .png file to write.")],
    compare: CompareOption = None,
    measure: options.MeasureOption = Measure.SHARE,
    by: options.ByOption = "author",
    unit: options.UnitOption = None,
    reference: options.ReferenceOption = DEFAULT_REFERENCE,
    period: options.PeriodOption = None,
    step: options.StepOption = None,
    color: options.ColorOption = None,
    thing: options.ThingOption = None,
    poem: Annotated[str | None, typer.Option(help="For along: a poem's id or title, or a book's title.")] = None,
    word: WordOption = None,
    lexicon: Annotated[str | None, typer.Option(help="For word, intervals and wildtype, if not the study's.")] = None,
    normalizer: options.NormalizerOption = Normalizer.BIRANK,
    resamples: options.ResamplesOption = 1000,
    permutations: options.PermutationsOption = 10_000,
    seed: options.SeedOption = 0,
    overwrite: options.OverwriteOption = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
) -> None:
    """Draw one figure, as wide as a journal's page.

    Example: versehue figure tree tree.pdf --author Lowell --author Johnson
    """
    from versehue.app.figures.style import figure_format, save_figure

    figure_format(path.name)
    subjects = {"compare": compare, "poem": poem, "color": color, "word": word, "thing": thing, "lexicon": lexicon}
    ways = {
        "by": by,
        "measure": measure,
        "unit": unit,
        "reference": reference,
        "period": options.years_of(period),
        "step": step,
    }
    draws = {"resamples": resamples, "permutations": permutations, "seed": seed}
    with versehue.open() as study:
        save_figure(
            study.figure(name.lower(), selection, lens, normalizer=normalizer, **subjects, **ways, **draws),
            path,
            overwrite,
        )
    note(f"Wrote {path}.")


@app.command()
def replicate(
    books: Annotated[
        list[Path] | None, typer.Argument(help="Books of the two poets, in place of the word counts that ship.")
    ] = None,
    table: Annotated[Replicated, typer.Option(case_sensitive=False, help="Which result to print.")] = Replicated.CLAIMS,
    page: Annotated[
        Path | None,
        typer.Option(metavar="FILE.md", help="Also write all results as Markdown, with a figure in images/."),
    ] = None,
    overwrite: options.OverwriteOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Repeat the paper's study under both lexicons, beside its published numbers. Your study is not touched.

    Example: versehue replicate --table agreement
    """
    from versehue.app import replication

    result = replication.replicate(books or ())
    if page:
        from versehue.app.report.replication import write_page

        write_page(result, page, overwrite)
        note(f"Wrote {page}.")
    emit_frame(getattr(result, table), form)
