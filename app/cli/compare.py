"""`sweep` and `compare`: results with their uncertainty."""

from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame, emit_result
from versehue.app.cli.root import app
from versehue.progress import note
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Measure, Normalizer, Selection

_COMPARED = {
    Measure.SHARE: ("Each color's share of the weight", []),
    Measure.AMOUNT: ("Colored words in 1,000 content words", ["rate_a", "rate_b"]),
    Measure.TONE: ("The mean tone of the colored words", ["value_a", "value_b"]),
}
_DECIMALS = {
    measure: dict.fromkeys([*values, "difference", "low", "high"] if values else (), 1)
    for measure, (_, values) in _COMPARED.items()
}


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
    """Rank colors at each threshold, as the paper's Table 5 does, with 95% intervals for their BiRank shares.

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
        str, typer.Argument(help="A poet, a book, a group of yours, years (1910-1919) or a filter (gender!=male).")
    ],
    b: Annotated[str, typer.Argument(help="Another such group, or 'rest' for all other poems.")],
    measure: options.MeasureOption = Measure.SHARE,
    unit: options.UnitOption = None,
    checks: Annotated[bool, typer.Option("--checks", "--holds", help="List every check behind `holds`.")] = False,
    drivers: Annotated[
        int | None, typer.Option(metavar="N", help="List the N words and poems that drive each difference.")
    ] = None,
    permutations: options.PermutationsOption = 10_000,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Ask whether two groups of poems really differ in color, and whether that holds. Filters narrow both groups.

    `difference` is A less B: in a color's share of all the weight, or in its words in 1,000 with --measure amount.

    Example: versehue compare Lowell Johnson --measure amount
    """
    if checks and drivers is not None:
        raise versehue.VersehueError("--checks and --drivers are two tables. Ask for one at a time.")
    label, decimals = "quality" if measure is Measure.TONE else "color", _DECIMALS[measure]
    with versehue.open() as study:
        if drivers is not None:
            found = study.drivers(a, b, selection, lens, measure=measure, limit=drivers)
            emit_result(found, form, [label, "kind", "contribution", "name"])
            return
        ask = study.holds if checks else study.compare
        found = ask(a, b, selection, lens, measure=measure, unit=unit, permutations=permutations, seed=seed)
    if checks:
        emit_result(found, form, [label, "check", "difference", "p", "outcome"], decimals)
        return
    about = found.to_dict("records")[0]
    first, second = (
        f"{about[side]} ({about[f'poems_{side}']:,} poems"
        + f" by {about[f'poets_{side}']:,} poets" * (about[f"poets_{side}"] > 1)
        + ")"
        for side in "ab"
    )
    what, values = _COMPARED[measure]
    note(f"{what} in {first}, less that in {second}, with a 95% interval.")
    emit_frame(found, form, [label, *values, "difference", "low", "high", "p", "p_adjusted", "verdict"], decimals)
    if form is Format.TABLE:
        for shown, columns in ((found[found["holds"] != ""], ["holds"]), (found, ["words", "poems"])):
            print(end="\n" * (len(shown) > 0))
            emit_frame(shown, form, [label, *columns])
    for remark in found.attrs["notes"]:
        note(remark)
