"""`reference`: the poets that a signature is set against."""

from pathlib import Path
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app, group
from versehue.progress import note
from versehue.scope import DEFAULT_REFERENCE, EVERYTHING, Selection

reference_app = group("List, make and export the references that signatures are set against.")
app.add_typer(reference_app, name="reference")


@reference_app.command("list")
def list_references(form: FormatOption = Format.TABLE) -> None:
    """List the reference that ships, and your own.

    Example: versehue reference list
    """
    from versehue.analysis.reference import listed

    emit_frame(listed(), form)


@reference_app.command()
def show(
    name: Annotated[str, typer.Argument(help="A name from `versehue reference list`.")] = DEFAULT_REFERENCE,
    form: FormatOption = Format.TABLE,
) -> None:
    """List who is in a reference.

    Example: versehue reference show english
    """
    from versehue.analysis.reference import open_reference

    emit_frame(open_reference(name).who(), form, ["author", "first_year", "last_year", "poems", "tokens"])


@reference_app.command()
@options.shared()
def make(
    name: Annotated[str, typer.Argument(help="A name for it, or a path that ends in .reference.")],
    overwrite: options.OverwriteOption = False,
    selection: Selection = EVERYTHING,
) -> None:
    """Save the study's word counts as a reference, for `signature --reference NAME` in any study.

    Example: versehue reference make victorians --years 1837-1901
    """
    with versehue.open() as study:
        poets = study.make_reference(name, selection, overwrite)
    note(f"Made the reference {name!r} of {poets['poems'].sum():,} poem(s) by {len(poets):,} poet(s).")


@reference_app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="Where to write a file for each poet.")],
    poets: Annotated[list[str] | None, typer.Argument(help="Only these poets; a surname will do.")] = None,
    reference: options.ReferenceOption = DEFAULT_REFERENCE,
    period: options.PeriodOption = None,
) -> None:
    """Write a reference's poems as word counts, which `ingest poems` takes as it takes books.

    Example: versehue reference export books Whitman Dickinson
    """
    from versehue.app.references import write_books

    written = write_books(reference, folder, poets or (), options.years_of(period))
    note(f"Wrote {len(written):,} file(s) in {folder}.")
