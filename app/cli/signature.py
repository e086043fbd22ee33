"""`signature`, `amount` and `tone`: how much color, of what sort, and whether that is unusual."""

from typing import TYPE_CHECKING

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame, emit_result
from versehue.app.cli.root import app
from versehue.progress import note, printable
from versehue.scope import DEFAULT_REFERENCE, EVERYTHING, KINDS, STUDY_LENS, Lens, Selection

if TYPE_CHECKING:
    import pandas as pd

_RATES = dict.fromkeys(("rate", "typical", "value", *KINDS), 1)


@app.command()
@options.shared()
def signature(
    by: options.ByOption = "author",
    reference: options.ReferenceOption = DEFAULT_REFERENCE,
    period: options.PeriodOption = None,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show what sets a poet, a book or a group apart from English verse, and the words that make it so.

    `rate` is a color's words in 1,000 content words, and `ratio` that over what is typical of the reference's poets.

    Example: versehue signature --author Lowell --period 1850-1928
    """
    with versehue.open() as study:
        found = study.signature(selection, lens, by=by, reference=reference, period=options.years_of(period))
    if form is Format.TABLE:
        print_signatures(found)
    else:
        emit_frame(found, form)
    for remark in found.attrs["notes"]:
        note(remark)


def print_signatures(found: "pd.DataFrame") -> None:
    """Where a color is rarer than is typical, the words that are most lacking say more than those in excess."""
    found = found.assign(words=found["words"].where(~(found["ratio"] < 1), "less " + found["rarer_words"]))
    columns = ["color", "rate", "typical", "ratio", "low", "high", "percentile", "words"]
    for number, (name, own) in enumerate(found.groupby(found.columns[0], sort=False)):
        about = own.iloc[0]
        print(
            printable(
                f"{chr(10) * bool(number)}{name}: {about['poems']:,} poem(s), against {about['reference_poets']} poets"
            )
        )
        emit_frame(own, Format.TABLE, columns, _RATES | {"ratio": 2, "low": 2, "high": 2, "percentile": 0})
    print(
        "\nRates are words in 1,000 content words. A ratio of 2 is twice what is typical; low and high bound it at 95%."
    )


@app.command()
@options.shared()
def amount(
    by: options.ByOption = "author",
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Count the colored words in 1,000 content words: in all, for each color, and for each kind of word.

    Example: versehue amount --by collection --words explicit
    """
    with versehue.open() as study:
        found = study.amount(selection, lens, by=by)
    shown = [found.columns[0], "color", "count", "rate", "low", "high", *KINDS]
    emit_result(found, form, shown, _RATES | {"low": 1, "high": 1})


@app.command()
@options.shared()
def tone(
    by: options.ByOption = "author",
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Say how light, how saturated and how warm the colored words are, on average.

    Lightness runs from 0 (black) to 100 (white), saturation from 0 (grey) up, and warmth is negative for cool colors.

    Example: versehue tone --by collection
    """
    with versehue.open() as study:
        found = study.tone(selection, lens, by=by)
    emit_result(found, form, [found.columns[0], "quality", "value", "low", "high"], _RATES | {"low": 1, "high": 1})
