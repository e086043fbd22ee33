"""`query`, `browser` and `serve`: three ways to look around the study."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit, emit_frame
from versehue.app.cli.root import app
from versehue.progress import note

PortOption = Annotated[
    int | None, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes any free one.", show_default=False)
]
OpenOption = Annotated[bool, typer.Option("--open/--no-open", help="Open the address in your web browser.")]


@app.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(metavar="[QUERY]", help="A named query, Cypher, or a .cypher file. Without it, list the names."),
    ] = None,
    values: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="Its parameters.")] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="A parameter. Repeatable.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let your own Cypher change the database.")] = False,
    show: Annotated[bool, typer.Option("--show", help="Print a named query's Cypher without running it.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run a query from the library, or Cypher of your own, which is read-only unless you add --write.

    Example: versehue query poet-words author=Lowell color=red
    """
    from versehue.cypher.library import named_queries
    from versehue.files import read_text

    if text is None:
        emit((named.about() for named in named_queries().values()), ["name", "parameters", "answers"], form)
        return
    from versehue.graph.named_queries import named_query
    from versehue.graph.own_cypher import is_name

    if show:
        print(named_query(text).text)
        return
    if text.lower().endswith(".cypher"):
        text = read_text(Path(text))
    typed = options.pairs([*(values or ()), *(param or ())], "A query", "color=red")
    parameters = typed if is_name(text) else {name: _value(value) for name, value in typed.items()}
    with versehue.open() as study:
        found = study.query(text, parameters, write=write)
    if changes := found.attrs["changes"]:
        note(f"Done: {', '.join(f'{number:,} {name}' for name, number in changes.items()).replace('_', ' ')}.")
    elif found.empty:
        note("The query found nothing.")
    emit_frame(found, form)


@app.command()
def browser(port: PortOption = None, launch: OpenOption = True) -> None:
    """Open Neo4j Browser on the study, with a guide, colored nodes and the named queries as favorites.

    It runs until you press Ctrl+C. Log in with what `versehue db credentials` prints.

    Example: versehue browser
    """
    from versehue.app.web import neo4j_browser, serving

    with versehue.open() as study:
        site = neo4j_browser.create_app(study)
        note(f"Log in as {study.graph.server.username!r}. `versehue db credentials` prints the password.")
        serving.serve(site, "Neo4j Browser", port, neo4j_browser.PORT, launch)


@app.command()
def serve(port: PortOption = None, launch: OpenOption = True) -> None:
    """Open the reading room: a page on this computer in which to add books, read, correct and ask.

    It runs until you press Ctrl+C. The address that it prints has a key, without which it answers nobody.

    Example: versehue serve
    """
    from versehue.app.web import reading_room, serving

    with versehue.open() as study:
        serving.serve(reading_room.create_app(study), "The reading room", port, reading_room.PORT, launch)


def _value(typed: str) -> Any:
    """A number, a list or a truth value where JSON reads one, and else the text."""
    try:
        return json.loads(typed)
    except ValueError:
        return typed
