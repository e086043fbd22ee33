"""`group`, `metadata` and `merge`: what a scholar says of her poets, books and poems."""

from pathlib import Path
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_result
from versehue.app.cli.root import app, group
from versehue.progress import note
from versehue.scope import EVERYTHING, Selection

group_app = group("Name groups of poets, books or poems, for --group, --by group and compare.")
metadata_app = group("Add columns of your own to poets, books or poems, from a table.")
app.add_typer(group_app, name="group")
app.add_typer(metadata_app, name="metadata")


@group_app.command("add")
@options.shared("group")
def add_group(
    name: Annotated[str, typer.Argument(help="A new name, or that of a group to add to.")],
    members: Annotated[list[str] | None, typer.Argument(help="Poets, books, years, filters or groups.")] = None,
    poem: Annotated[list[str] | None, typer.Option(metavar="ID", help="One poem, by its id. Repeatable.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Drop the members that it has.")] = False,
    selection: Selection = EVERYTHING,
    form: FormatOption = Format.TABLE,
) -> None:
    """Save a group with the study. The filters, taken together, are one more member.

    Example: versehue group add Imagists Lowell "H. D."
    """
    chosen = [*(members or ()), *[selection] * bool(selection), *(Selection(ids=work) for work in poem or ())]
    with versehue.open() as study:
        study.save_group(name, *chosen, replace=replace)
        found = study.groups()
    emit_result(found[found["group"].str.casefold() == " ".join(name.split()).casefold()], form)


@group_app.command("list")
def list_groups(form: FormatOption = Format.TABLE) -> None:
    """List the saved groups, with their members.

    Example: versehue group list
    """
    with versehue.open() as study:
        found = study.groups()
    if found.empty:
        note("The study has no groups. Save one with `versehue group add NAME POET...`.")
    emit_result(found, form)


@group_app.command("remove")
def remove_group(name: Annotated[str, typer.Argument(help="The group's name.")]) -> None:
    """Forget a group. Its poems stay.

    Example: versehue group remove Imagists
    """
    with versehue.open() as study:
        study.delete_group(name)
    note("Removed the group. Its poems are still in the study.")


@metadata_app.command("add")
def add_metadata(
    path: Annotated[Path, typer.Argument(help="A CSV or XLSX table with a column called poet, book, title or id.")],
    of: Annotated[
        str | None, typer.Option(metavar="poet|book|poem", help="What a row is of, if not the narrowest that it names.")
    ] = None,
) -> None:
    """Take a table's other columns as metadata, for --where, --by and compare. It outlasts a new ingest.

    Example: versehue metadata add poets.csv
    """
    with versehue.open() as study:
        for remark in study.add_metadata(path, of and of.lower()):
            note(remark)


@metadata_app.command("list")
def list_metadata(form: FormatOption = Format.TABLE) -> None:
    """List the columns that you have added.

    Example: versehue metadata list
    """
    with versehue.open() as study:
        found = study.metadata()
    if found.empty:
        note("You have added no metadata. Add a table of it with `versehue metadata add FILE`.")
    emit_result(found, form)


@metadata_app.command("remove")
def remove_metadata(column: Annotated[str, typer.Argument(help="A column from `versehue metadata list`.")]) -> None:
    """Drop a column that you added. What the poems' own files said shows again.

    Example: versehue metadata remove movement
    """
    with versehue.open() as study:
        study.remove_metadata(column)
    note("Removed the column.")


@app.command()
def merge(
    spelling: Annotated[str | None, typer.Argument(help="The name that is to go.")] = None,
    poet: Annotated[str | None, typer.Argument(help="The name that stays.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Part this spelling from the poet again.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Make two spellings one poet. Without names, list those that are merged, and those that look alike.

    Example: versehue merge "Angeline W. Grimke" "Angelina W. Grimke"
    """
    if (bool(spelling), bool(poet), undo) not in ((False, False, False), (True, True, False), (True, False, True)):
        raise versehue.VersehueError("Give two names to merge, or one name and --undo.")
    with versehue.open() as study:
        if spelling:
            notes = study.merge_poets(spelling, poet) if poet else study.unmerge_poet(spelling)
        else:
            emit_result(found := study.spellings(), form)
            notes = ["No names are merged, and none look alike."] * found.empty
    for remark in notes:
        note(remark)
