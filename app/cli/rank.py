"""`rank`: which colors matter to each poet."""

from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_result
from versehue.app.cli.root import app
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Normalizer, Selection


@app.command()
@options.shared("threshold")
def rank(
    thresholds: Annotated[
        list[float] | None,
        typer.Option("--threshold", help="The least z at which a word counts for a color. Repeatable."),
    ] = None,
    normalizer: options.NormalizerOption = Normalizer.BIRANK,
    of_works: Annotated[bool, typer.Option("--works", help="Rank the poems, not the colors.")] = False,
    by: options.ByOption = "author",
    prior: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=NUMBER", help="A color's or work's prior, if not 1. Repeatable."),
    ] = None,
    kinds: Annotated[bool, typer.Option("--kinds", help="Add how much comes from each kind of word.")] = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rank each poet's colors by BiRank. `share` is a color's part of her BiRank, and `typical` that of other poets.

    Example: versehue rank --author Lowell --threshold 0 --threshold 1.96
    """
    try:
        priors = {name: float(number) for name, number in options.pairs(prior, "--prior", "red=2").items()}
    except ValueError:
        raise versehue.VersehueError("A prior is a number. Write it like --prior red=2.") from None
    with versehue.open() as study:
        ranks = study.rank(
            selection,
            lens,
            thresholds=thresholds or (),
            normalizer=normalizer,
            by=by,
            of_works=of_works,
            priors=priors,
            kinds=kinds,
        )
    emit_result(ranks, form, list(ranks.columns.drop(["lexicon", "share_of"])))
