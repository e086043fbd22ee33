"""`rank`: which colors matter to each poet."""

from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app
from versehue.scope import Lens, Normalizer


@app.command()
def rank(
    author: options.AuthorOption = None,
    threshold: Annotated[
        list[float] | None, typer.Option(help="The least z at which a word counts for a color. Repeatable.")
    ] = None,
    normalizer: options.NormalizerOption = Normalizer.BIRANK,
    of_works: Annotated[bool, typer.Option("--works", help="Rank the poems, not the colors.")] = False,
    by: Annotated[str, typer.Option(metavar="COLUMN", help="Group by collection, year or a kept column.")] = "author",
    prior: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=NUMBER", help="A color's or work's prior, if not 1. Repeatable."),
    ] = None,
    collection: options.CollectionOption = None,
    years: options.YearsOption = None,
    where: options.WhereOption = None,
    weighting: options.WeightingOption = None,
    words: options.WordsOption = None,
    evidence: options.EvidenceOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rank each poet's colors by BiRank. `share` is a color's part of the poet's total.

    Example: versehue rank --author Lowell --threshold 0 --threshold 1.96
    """
    selection = options.selection_of(author, collection, years, where)
    try:
        priors = {name: float(number) for name, number in options.pairs(prior, "--prior", "red=2").items()}
    except ValueError:
        raise versehue.VersehueError("A prior is a number. Write it like --prior red=2.") from None
    with versehue.open() as study:
        ranks = study.rank(
            selection,
            Lens(None, weighting, words, evidence),
            thresholds=threshold or (),
            normalizer=normalizer,
            by=by,
            of_works=of_works,
            priors=priors,
        )
    emit_frame(ranks, form, list(ranks.columns.drop("lexicon")))
