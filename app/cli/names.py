"""Commands for color names: `name`, `color`, `wheel` and the `namer` group."""

from enum import StrEnum
from importlib.util import find_spec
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


class Part(StrEnum):
    WORDS = "words"
    PLAIN = "plain"
    INVENTIVE = "inventive"


Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]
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
    from versehue.app.naming import name_colors
    from versehue.names.phrase_colors import read_phrase

    found = [read_phrase(phrase) for phrase in phrases]
    for word in dict.fromkeys(word for one in found for word in one.unknown):
        note(f"Passed over {word!r}, which has no known color.")
    rows = name_colors([one.hex for one in found])
    emit(({"phrase": p, **row} for p, row in zip(phrases, rows, strict=True)), ["phrase", "hex", "name"], form)


@app.command()
def wheel(
    out: Annotated[Path, typer.Option("--out", "-o", help="The HTML file to write.")] = Path("color-wheel.html"),
    seed: Seed = 0,
    model: ModelOption = None,
    force: Force = False,
) -> None:
    """Write the explorer, 4,000 named colors on a wheel, as one HTML file. Needs no server.

    Example: versehue wheel --out wheel.html
    """
    from versehue.app.wheel import wheel_page
    from versehue.files import replacing

    _check_free(out, force)
    page = wheel_page(False, seed, model)
    with replacing(out) as scratch:
        scratch.write_text(page, "utf-8")
    note(f"Wrote {out}. Open it in a browser.")


@namer_app.command()
def train(
    lists: Annotated[list[Path], typer.Argument(help="CSV files with the columns name and hex (or r, g, b).")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The model file to write, for `name --model`.")],
    style: Annotated[
        Style,
        typer.Option(case_sensitive=False, help="plain chooses among the list's names; inventive makes new ones."),
    ] = Style.INVENTIVE,
    steps: Annotated[int | None, typer.Option(min=1, help="By default, as many as suit the list.")] = None,
    spaces: Spaces = _ALL_SPACES,
    seed: Seed = 0,
    force: Force = False,
) -> None:
    """Train a namer on your own names. If it is stopped, run it again and it goes on.

    Example: versehue namer train paints.csv --out paints.npz
    """
    _check_free(out, force)
    _require_torch()
    from versehue.names.training import train_namer

    train_namer(lists, out, style, steps, spaces.split(","), seed)
    note(f'Wrote {out}. Try: versehue name "#c8a2c8" --model "{out}"')


@namer_app.command()
def rebuild(
    data: Annotated[Path, typer.Argument(help="The folder of color data that docs/names.md describes.")],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to write to.")],
    part: Annotated[list[Part] | None, typer.Option(help="Only this model; may be repeated.")] = None,
    spaces: Spaces = _ALL_SPACES,
    seed: Seed = 0,
    force: Force = False,
) -> None:
    """Train the shipped models anew. If it is stopped, run it again and it goes on.

    Example: versehue namer rebuild colors --out models
    """
    _require_torch()
    from versehue.lexicon.embeddings import embed_sentences
    from versehue.names.recipe import build_model, build_words

    for name in part or Part:
        path = out / f"{name}.npz"
        if path.exists() and not force:
            note(f"Kept {path}, which is already there. To replace it, add --force.")
            continue
        if name == Part.WORDS:
            build_words(data, path, embed_sentences, seed)
        else:
            build_model(name, data, path, spaces.split(","), seed)
        note(f"Wrote {path}.")


@namer_app.command()
def evaluate(
    answers: Annotated[Path, typer.Argument(help="A CSV file of colors and the names that people gave them.")],
    model: ModelOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score a plain model: perplexity per name and top-1 accuracy, among the names of the file.

    Example: versehue namer evaluate colors/munroe/test.csv.gz
    """
    from versehue.names import plain
    from versehue.names.lists import read_names
    from versehue.names.model import read_model, shipped_model

    namer, given = read_model(model) if model else shipped_model("plain"), read_names(answers)
    figures = {"answers": len(given.answers), "names": len(given.names), **plain.evaluate(namer, given)}
    emit([figures], list(figures), form)


def _require_torch() -> None:
    if find_spec("torch") is None:
        raise VersehueError('Training needs torch. In versehue\'s folder, run: pip install ".[train]"')


def _check_free(out: Path, force: bool) -> None:
    if out.is_dir() or (out.exists() and not force):
        raise VersehueError(f"{out} is already there. Choose another --out, or replace a file with --force.")
