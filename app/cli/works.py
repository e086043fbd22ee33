"""`works`, `remove`, `undo` and `unknown`: what the study holds."""

from dataclasses import replace
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app
from versehue.progress import note
from versehue.scope import EVERYTHING, Selection

_SHOWN = ["id", "author", "collection", "title", "year", "tokens"]


@app.command()
@options.shared()
def works(
    selection: Selection = EVERYTHING,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the poems in the study.

    Example: versehue works --author Lowell
    """
    with versehue.open() as study:
        found = study.works(selection)
    if found.empty:
        note("The study has no poems yet. Add some with `versehue ingest poems PATH`.")
    marks = [name for name in ("repeats", "demo") if found[name].any()]
    emit_frame(found, form, _SHOWN + marks + ["genre"] * (found["genre"].nunique() > 1))


@app.command()
@options.shared()
def remove(
    ids: Annotated[list[str] | None, typer.Argument(help="Ids from `versehue works`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove every poem.")] = False,
    selection: Selection = EVERYTHING,
    form: FormatOption = Format.TABLE,
) -> None:
    """Remove poems from the study, and list them. Your files are not touched.

    Example: versehue remove --collection "Sea Garden"
    """
    selection = replace(selection, ids=ids or None)
    if not selection and not everything:
        raise versehue.VersehueError("Say what to remove: ids, --author, --collection, or --all.")
    with versehue.open() as study:
        removed = study.remove(selection)
    emit_frame(removed, form, _SHOWN)
    note(f"Removed {len(removed):,} poem(s)." + " `versehue undo` brings them back." * (len(removed) > 0))


@app.command()
def undo(form: FormatOption = Format.TABLE) -> None:
    """Take back the last ingest or removal, with your annotations. Run it again for the one before, up to ten.

    Example: versehue undo
    """
    with versehue.open() as study:
        changed = study.undo()
    emit_frame(changed, form)
    for remark in changed.attrs["notes"]:
        note(remark)


@app.command()
@options.shared()
def unknown(
    selection: Selection = EVERYTHING,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the words of the study that its lexicon lacks, commonest first.

    Example: versehue unknown --author Johnson
    """
    with versehue.open() as study:
        lemmas = study.vocabulary(selection)
    lacking = lemmas[lemmas["evidence"].isna()].drop(columns="evidence")
    emit_frame(lacking, form)
    note(f"{lacking['frequency'].sum():,} of {lemmas['frequency'].sum():,} content words have no entry.")
