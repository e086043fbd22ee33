"""`sweep` and `compare`: results with their uncertainty."""

from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app
from versehue.progress import note
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Normalizer, Selection


@app.command()
@options.shared("threshold")
def sweep(
    thresholds: Annotated[
        list[float] | None, typer.Option("--threshold", help="In place of the paper's five. Repeatable.")
    ] = None,
    normalizer: options.NormalizerOption = Normalizer.BIRANK,
    by: options.ByOption = "author",
    resamples: options.ResamplesOption = 1000,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rank colors at each threshold, as the paper's Table 5 does, with 95% intervals for the shares.

    Example: versehue sweep --author Lowell --author Johnson
    """
    with versehue.open() as study:
        table = study.sweep(
            selection, lens, thresholds=thresholds or (), normalizer=normalizer, by=by, resamples=resamples, seed=seed
        )
    emit_frame(table, form, list(table.columns[:8]))
    if table["low"].isna().any():
        note("Where an interval is missing, there are too few poems for one.")


@app.command()
@options.shared()
def compare(
    a: Annotated[
        str, typer.Argument(help="A poet, a book, years (1910-1919) or a filter (form=sonnet, gender!=male).")
    ],
    b: Annotated[str, typer.Argument(help="Another such group, or 'rest' for all other poems.")],
    drivers: Annotated[
        int | None, typer.Option(metavar="N", help="List the N words and poems that drive each difference.")
    ] = None,
    permutations: options.PermutationsOption = 10_000,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Ask whether two groups of poems really differ in color. Filters narrow both groups.

    `difference` is a color's share of all the weight in A, less its share in B.

    Example: versehue compare Lowell Johnson
    """
    with versehue.open() as study:
        if drivers is not None:
            emit_frame(
                study.drivers(a, b, selection, lens, limit=drivers), form, ["color", "kind", "contribution", "name"]
            )
            return
        found = study.compare(a, b, selection, lens, permutations=permutations, seed=seed)
    first, second = (f"{found[side][0]} ({found[f'poems_{side}'][0]:,} poems)" for side in "ab")
    note(f"Each color's share in {first}, less its share in {second}, with a 95% interval.")
    emit_frame(found, form, ["color", "difference", "low", "high", "p", "p_adjusted", "verdict"])
    if form is Format.TABLE:
        print()
        emit_frame(found, form, ["color", "words", "poems"])
    for remark in found.attrs["notes"]:
        note(remark)
