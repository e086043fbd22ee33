"""`lines` and `epithets`: color words in their lines, and what they are said of."""

from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_result
from versehue.app.cli.root import app
from versehue.progress import note, printable
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection

if TYPE_CHECKING:
    import pandas as pd

_CONTEXT, _TITLE, _EPITHETS_SHOWN = 36, 28, 30


@app.command()
@options.shared("weighting")
def lines(
    color: options.ColorOption = None,
    word: Annotated[list[str] | None, typer.Option(help="Only this word, in any form and sense. Repeatable.")] = None,
    thing: options.ThingOption = None,
    sort: Annotated[str, typer.Option(help="By poem, year, word, left, right, thing, color or z.")] = "poem",
    limit: Annotated[int | None, typer.Option(help="Only so many lines; 10 passages if left out.")] = None,
    passages: Annotated[bool, typer.Option("--passages", help="Find the passages with most of the color.")] = False,
    length: Annotated[int, typer.Option(help="The content words in a passage.")] = 40,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """List every occurrence of a color or a word in its line, with a line number to cite.

    Example: versehue lines --color white --author Lowell --sort right
    """
    if passages and (thing or sort != "poem"):
        raise versehue.VersehueError(
            "Passages come fullest first, and are of a --color or a --word. Leave out the rest."
        )
    with versehue.open() as study:
        if passages:
            found = study.colored_passages(
                color, selection, lens, word=word, length=length, limit=10 if limit is None else limit
            )
        else:
            found = study.lines(selection, lens, color=color, word=word, thing=thing, sort=sort.lower(), limit=limit)
    if found.empty and not found.attrs["notes"]:
        note("No line has that. `versehue word WORD` shows how a word is read; stopwords are never counted.")
    if found.attrs.get("total", 0) > len(found):
        found.attrs["notes"].append(f"These are {len(found):,} of {found.attrs['total']:,} occurrences.")
    if form is not Format.TABLE:
        emit_result(found, form)
    elif passages:
        _print_passages(found)
    else:
        emit_result(
            _in_context(found), form, ["author", "title", "line", "color", "before", "word"], flush_right=["before"]
        )


def _in_context(found: "pd.DataFrame") -> "pd.DataFrame":
    """With the words under one another."""
    titles = found["title"].where(found["title"].str.len() <= _TITLE, found["title"].str[: _TITLE - 1] + "…")
    left, right = found["left"].str.rstrip().str[-_CONTEXT:], found["word"] + found["right"].str[:_CONTEXT]
    return found.assign(title=titles, before=left, word=right)


def _print_passages(found: "pd.DataFrame") -> None:
    for row in found.to_dict("records"):
        numbers = "–".join(str(number) for number in dict.fromkeys([row["line"], row["last_line"]]) if number)
        print(
            printable(
                f"{row['author']}, {row['title']}, {numbers or 'a heading'} ({row['count']} words: {row['words']})"
            )
        )
        print(indent(printable(row["text"]), "    "), end="\n\n")
    for remark in found.attrs["notes"]:
        note(remark)


@app.command()
@options.shared()
def epithets(
    color: options.ColorOption = None,
    word: Annotated[list[str] | None, typer.Option(help="Only this thing, or this color word. Repeatable.")] = None,
    thing: options.ThingOption = None,
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="Count apart by author, group or a column.")] = None,
    compare: Annotated[tuple[str, str] | None, typer.Option(metavar="A B", help="Compare two groups.")] = None,
    unit: options.UnitOption = None,
    limit: Annotated[int | None, typer.Option(help=f"Only so many; {_EPITHETS_SHOWN} in a table if left out.")] = None,
    permutations: options.PermutationsOption = 10_000,
    seed: options.SeedOption = 0,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Count what color words are said of: what a poet calls white, or what colors she gives the sea.

    Example: versehue epithets --word sea --by author
    """
    if (by and compare) or (limit is not None and limit < 1):
        raise versehue.VersehueError("Give --by or --compare, not both, and a --limit of 1 or more.")
    with versehue.open() as study:
        if compare:
            a, b = compare
            found = study.compare_epithets(
                a,
                b,
                selection,
                lens,
                color=color,
                word=word,
                thing=thing,
                unit=unit,
                permutations=permutations,
                seed=seed,
            )
            shown = ["color", "word", "thing", "count_a", "count_b", "rate_a", "rate_b", "p_adjusted", "verdict"]
            note(f"A is {found['a'][0]} and B is {found['b'][0]}. Rates are uses in 1,000 content words.")
        else:
            found = study.epithets(selection, lens, color=color, word=word, thing=thing, by=by)
            shown = list(found.columns.drop("lexicon"))
    limit = limit or (_EPITHETS_SHOWN if form is Format.TABLE else len(found))
    some = found.groupby(found.columns[0]).head(limit) if by else found.head(limit)
    some.attrs["notes"] = found.attrs["notes"] or ["These poems have no such epithet."] * found.empty
    some.attrs["notes"] += [f"These are the commonest of {len(found):,}; --limit gives more."] * (
        len(some) < len(found)
    )
    emit_result(some, form, shown, {"rate_a": 2, "rate_b": 2})
