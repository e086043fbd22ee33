"""`export` and `restore`: tables, networks, and the whole study."""

from pathlib import Path
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.root import app
from versehue.progress import note
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection


@app.command()
@options.shared()
def export(
    path: Annotated[Path, typer.Argument(help="A folder, or a .csv, .xlsx, .graphml, .gexf or .versehue file.")],
    table: Annotated[
        str | None,
        typer.Option(
            help="Only works, work_colors, work_words, word_colors, ranks, signature, amount, tone, epithets, lines, "
            "groups, communities, topics or settings."
        ),
    ] = None,
    with_words: Annotated[
        bool, typer.Option("--with-words", help="In a network, join poems to colors through their words.")
    ] = False,
    overwrite: options.OverwriteOption = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
) -> None:
    """Write tidy tables, a network for Gephi, or a backup of the whole study.

    A folder gets a CSV file for each table, and a workbook a sheet. A .versehue file holds the whole study,
    for `versehue restore`.

    Example: versehue export study.versehue
    """
    with versehue.open() as study:
        written = study.export(path, selection, lens, table=table, with_words=with_words, overwrite=overwrite)
    note(f"Wrote {written[0]}." if len(written) == 1 else f"Wrote {len(written)} tables in {path}.")


@app.command()
def restore(
    path: Annotated[Path | None, typer.Argument(help="A .versehue file from `versehue export`.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Back up the study that is here, and replace it.")] = False,
    abandon: Annotated[bool, typer.Option("--abandon", help="Give up an unfinished restore.")] = False,
) -> None:
    """Load a whole study from its backup. If this is stopped, run it again.

    Example: versehue restore study.versehue
    """
    if bool(path) == abandon:
        raise versehue.VersehueError("Name the file to restore, or give --abandon alone.")
    with versehue.open() as study:
        if path is None:
            study.abandon_restore()
        for remark in study.restore(path, replace) if path else ["The study is empty again."]:
            note(remark)
