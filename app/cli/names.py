"""Commands for color names: `name`, `color`, `wheel` and the `namer` group."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import app, group
from versehue.errors import VersehueError
from versehue.progress import note

namer_app = group("Train and evaluate the color namer.")
app.add_typer(namer_app, name="namer")


class Style(StrEnum):
    PLAIN = "plain"
    INVENTIVE = "inventive"


Seed = Annotated[int, typer.Option(min=0, max=2**32, help="The same seed gives the same result.")]
ModelOption = Annotated[
    Path | None, typer.Option(help="A file of `namer train`, to use in place of the shipped model.")
]
Spaces = Annotated[str, typer.Option(help="The color spaces that the network sees.")]
_ALL_SPACES = "rgb,hsv,hls,yiq,lab"


@app.command()
def name(
    colors: Annotated[list[str] | None, typer.Argument(help="Hex values, rgb() or CSS names.")] = None,
    file: Annotated[Path | None, typer.Option(help="Colors, one a line, or a table with a hex column.")] = None,
    style: Annotated[
        Style | None,
        typer.Option(
            case_sensitive=False, help="plain (the default): what people would call it; inventive: a new name."
        ),
    ] = None,
    count: Annotated[int, typer.Option(help="Names for each color.")] = 1,
    temperature: Annotated[
        float | None, typer.Option(help="Higher is more varied. The default is 0 for plain, 1 for inventive.")
    ] = None,
    seed: Seed = 0,
    vocabulary: Annotated[Path | None, typer.Option(help="A text file: invent names from its words alone.")] = None,
    model: ModelOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Name colors. Needs no server.

    Example: versehue name "#c8a2c8" --style inventive --count 5
    """
    from versehue.app.naming import name_colors
    from versehue.color.spaces import to_hex
    from versehue.files import read_text
    from versehue.names.lists import read_colors
    from versehue.names.text import words_of

    asked = [*(colors or []), *(map(to_hex, read_colors(file)) if file else [])]
    if not asked:
        raise VersehueError('Give a color, in quotes if it starts with #: versehue name "#c8a2c8"')
    words = set(words_of(read_text(vocabulary))) if vocabulary else None
    rows = name_colors(asked, style, count, temperature, seed, words, model)
    emit(rows, list(rows[0]), form)


@app.command()
def color(
    phrases: Annotated[list[str], typer.Argument(help="Each phrase in quotes.")], form: FormatOption = Format.TABLE
) -> None:
    """Give any phrase a color, with that color's plain name. Needs no server.

    Example: versehue color "dusty rose" "winter dusk"
    """
    from versehue.app.naming import name_colors, read_phrase

    found = [read_phrase(phrase) for phrase in phrases]
    for word in dict.fromkeys(word for one in found for word in one.unknown):
        note(f"Passed over {word!r}, which has no known color.")
    rows = name_colors([one.hex for one in found])
    emit(({"phrase": p, **row} for p, row in zip(phrases, rows, strict=True)), ["phrase", "hex", "name"], form)
