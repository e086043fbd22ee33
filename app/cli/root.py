"""The command groups that the command modules add to."""

from typing import Any

import typer
from typer.core import TyperGroup

_SECTIONS = {
    "Begin": "demo ingest works remove undo group metadata merge",
    "Ask": "signature amount tone lines epithets rank poems show word unknown similar along query",
    "Publish": "compare sweep timeline communities topics report figure export restore replicate",
    "Explore": "serve browser wheel",
    "Colors and their names": "name color measure pictures palette namer",
    "Set up": "settings lexicon reference db",
}


class _InSections(TyperGroup):
    """Lists the commands by what they are for."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        listed = " ".join(_SECTIONS.values()).split()
        sections = {title: names.split() for title, names in _SECTIONS.items()}
        for title, names in (sections | {"More": sorted(self.commands.keys() - listed)}).items():
            if rows := [(name, self.commands[name].get_short_help_str(200)) for name in names]:
                with formatter.section(title):
                    formatter.write_dl([(name.ljust(11), summary) for name, summary in rows])


def group(description: str, cls: type[TyperGroup] | None = None) -> typer.Typer:
    # Plain help starts in a third of the time of rich's.
    return typer.Typer(
        help=description,
        cls=cls,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


app = group("See color in poetry. Start with: versehue demo", _InSections)
ingest_app = group("Bring books and pictures in.")
lexicon_app = group("List, choose, import, export, build and evaluate word-color tables.")
app.add_typer(ingest_app, name="ingest")
app.add_typer(lexicon_app, name="lexicon")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"versehue {version('versehue')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", is_eager=True, callback=_print_version, help="Show the version."),
) -> None:
    pass
