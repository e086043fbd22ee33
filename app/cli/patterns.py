"""`communities`, `similar`, `timeline` and `along`: patterns among poems, in time and within a poem."""

from typing import Annotated, Any

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame, emit_result
from versehue.app.cli.root import app
from versehue.errors import NotFoundError
from versehue.progress import note
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Measure, Selection

PoemArgument = Annotated[str, typer.Argument(help="An id, a title or part of one.")]
MembersOption = Annotated[bool, typer.Option("--members", help="List every color, word and poem of each group.")]


@app.command()
@options.shared("weighting")
def communities(
    resolution: Annotated[float, typer.Option(help="Higher gives more and smaller communities.")] = 1.0,
    members: MembersOption = False,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find groups of poems, words and colors, and topics with their colors, and write both to the graph.

    JSON and CSV hold the communities; `versehue topics` gives the topics.

    Example: versehue communities --author Lowell
    """

    def find() -> tuple[Any, ...]:
        found = study.communities(selection, lens, resolution=resolution, seed=seed)
        listed = study.members("communities") if members else None
        try:
            return found, listed, study.topics(selection, lens, seed=seed)
        except NotFoundError as error:
            note(str(error))
            return found, listed, None

    with versehue.open() as study:
        found, listed, themes = study.together(find)
    if listed is not None:
        emit_frame(listed, form)
        return
    emit_frame(found, form, ["community", "size", "colors", "words"])
    if form is Format.TABLE and themes is not None:
        print()
        emit_frame(themes, form, ["topic", "size", "colors", "words"])


@app.command()
@options.shared("weighting")
def topics(
    count: Annotated[int | None, typer.Option(help="How many topics; 10 unless the poems are few.")] = None,
    members: MembersOption = False,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find topics and the colors that each leans to, and write them to the graph.

    Example: versehue topics --count 12
    """

    def find() -> Any:
        found = study.topics(selection, lens, count=count, seed=seed)
        return study.members("topics") if members else found

    with versehue.open() as study:
        found = study.together(find)
    emit_frame(found, form, None if members else ["topic", "size", "colors", "words"])


@app.command()
@options.shared("weighting")
def similar(
    poem: PoemArgument,
    limit: Annotated[int, typer.Option(help="How many poems.")] = 10,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the poems whose palettes are most like this poem's. Filters say where to look.

    Example: versehue similar Patterns --author Johnson
    """
    with versehue.open() as study:
        found = study.similar(poem, selection, lens, limit=limit)
    if found.empty:
        note("No other poem shares a color with this one. Try a lower --threshold.")
    emit_frame(found, form, ["id", "author", "title", "similarity", "colors"])


@app.command()
@options.shared()
def timeline(
    measure: options.MeasureOption = Measure.SHARE,
    step: options.StepOption = None,
    resamples: options.ResamplesOption = 1000,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Give each color's share of the weight, or its amount, over the years, with 95% intervals.

    Example: versehue timeline --author Lowell --measure amount
    """
    with versehue.open() as study:
        found = study.timeline(selection, lens, measure=measure, step=step, resamples=resamples, seed=seed)
    decimals = {} if measure is Measure.SHARE else dict.fromkeys(found.select_dtypes(float).columns, 1)
    emit_result(found, form, list(found.columns.drop(["lexicon", "share_of", "tokens"], errors="ignore")), decimals)


@app.command()
@options.shared("weighting")
def along(
    poem: Annotated[str | None, typer.Argument(help="A poem's id or title, or a book's title.")] = None,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Follow the colors along the lines of a poem, or the chapters or poems of a book.

    A table shows each line's strongest color, or each chapter's colored words in 1,000.

    Example: versehue along Patterns
    """
    with versehue.open() as study:
        found = study.along(poem, selection, lens)
    if form is not Format.TABLE:
        emit_frame(found, form)
    elif "line" in found:
        emit_frame(found.drop_duplicates(["line", "text"]), form, ["line", "color", "weight", "text"])
    else:
        colors = list(found["color"].unique())
        rates = found.pivot(index=["position", "title"], columns="color", values="rate")[colors].reset_index()
        emit_frame(rates, form, None, dict.fromkeys(colors, 0))
