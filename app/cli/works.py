"""`works`, `remove` and `unknown`: what the study holds."""

from typing import Annotated

import typer

import versehue
from versehue.app.cli.options import AuthorOption, CollectionOption, WhereOption, YearsOption, selection_of
from versehue.app.cli.output import Format, FormatOption, emit_frame
from versehue.app.cli.root import app
from versehue.progress import note

_SHOWN = ["id", "author", "collection", "title", "year", "tokens"]


@app.command()
def works(
    author: AuthorOption = None,
    collection: CollectionOption = None,
    years: YearsOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the poems in the study.

    Example: versehue works --author Lowell
    """
    selection = selection_of(author, collection, years, where)
    with versehue.open() as study:
        found = study.works(selection)
    if found.empty:
        note("The study has no poems yet. Add some with `versehue ingest poems PATH`.")
    marks = [name for name in ("repeats", "demo") if found[name].any()]
    emit_frame(found, form, _SHOWN + marks)


@app.command()
def remove(
    ids: Annotated[list[str] | None, typer.Argument(help="Ids from `versehue works`.")] = None,
    author: AuthorOption = None,
    collection: CollectionOption = None,
    years: YearsOption = None,
    where: WhereOption = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove every poem.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Remove poems from the study, and list them. Your files are not touched.

    Example: versehue remove --collection "Sea Garden"
    """
    selection = selection_of(author, collection, years, where, ids)
    if not selection and not everything:
        raise versehue.VersehueError("Say what to remove: ids, --author, --collection, or --all.")
    with versehue.open() as study:
        removed = study.remove(selection)
    emit_frame(removed, form, _SHOWN)
    note(f"Removed {len(removed):,} poem(s).")


@app.command()
def unknown(
    author: AuthorOption = None, collection: CollectionOption = None, form: FormatOption = Format.TABLE
) -> None:
    """List the words of the study that its lexicon lacks, commonest first.

    Example: versehue unknown --author Johnson
    """
    with versehue.open() as study:
        lemmas = study.vocabulary(selection_of(author, collection))
    lacking = lemmas[lemmas["evidence"].isna()].drop(columns="evidence")
    emit_frame(lacking, form)
    note(f"{lacking['frequency'].sum():,} of {lemmas['frequency'].sum():,} content words have no entry.")
