"""The command groups that the command modules add to."""

import typer


def group(description: str) -> typer.Typer:
    # Plain help starts in a third of the time of rich's.
    return typer.Typer(
        help=description,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


app = group("See color in poetry. Start with: versehue demo")
ingest_app = group("Bring books and pictures in.")
lexicon_app = group("List, choose, import, export, build and evaluate word-color tables.")
app.add_typer(ingest_app, name="ingest")
app.add_typer(lexicon_app, name="lexicon")
