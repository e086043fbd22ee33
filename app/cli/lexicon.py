"""`versehue lexicon list`, `import`, `export` and `evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from versehue import settings
from versehue.app.cli.options import pairs
from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import lexicon_app
from versehue.errors import VersehueError
from versehue.progress import note


class Values(StrEnum):
    Z = "z"
    RATIOS = "ratios"


@lexicon_app.command("list")
def list_lexicons(form: FormatOption = Format.TABLE) -> None:
    """List the lexicons that ship with versehue, and your own.

    Example: versehue lexicon list
    """
    from versehue.lexicon.catalog import SHIPPED, lexicon_paths
    from versehue.lexicon.table import Lexicon

    rows = []
    for name, path in sorted(lexicon_paths().items()):
        try:
            lexicon = Lexicon(path)
        except VersehueError as error:
            note(str(error))
            continue
        rows.append(
            {
                "name": name,
                "words": lexicon.size,
                "version": lexicon.version,
                "shipped": name in SHIPPED,
                "colors": ", ".join(lexicon.colors),
            }
        )
    emit(rows, ("name", "words", "version", "shipped", "colors"), form)


@lexicon_app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A .lexicon file, or a CSV or XLSX table.")],
    name: Annotated[str | None, typer.Option(help="What to call it. By default, the file's name.")] = None,
    values: Annotated[
        Values | None, typer.Option(case_sensitive=False, help="What the numbers are, if the table does not tell.")
    ] = None,
    yeo_johnson: Annotated[
        bool, typer.Option("--yeo-johnson", help="Turn ratios into z-scores by the paper's transform.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a different lexicon of that name.")] = False,
) -> None:
    """Add a lexicon from a file.

    A table has a column of words and one for each color, with ratios or z-scores; or the columns word, color
    and z.

    Example: versehue lexicon import survey.csv --name survey
    """
    from versehue.ingest.lexicons.tables import import_lexicon

    lexicon = import_lexicon(
        file,
        name or "-".join(file.stem.split()),
        values and values.value,
        "yeo-johnson" if yeo_johnson else "arcsine",
        replace,
    )
    read_as = {"z": ", read as z-scores", "ratios": ", read as ratios"}.get(lexicon.manifest.get("values", ""), "")
    note(
        f"Imported {lexicon.name}: {lexicon.size:,} words in {len(lexicon.colors)} colors{read_as}. "
        f"To study with it: versehue lexicon use {lexicon.name}"
    )


@lexicon_app.command("export")
def export_file(
    name: Annotated[str, typer.Argument(help="A name from `versehue lexicon list`.")],
    file: Annotated[Path, typer.Argument(help="Ending in .lexicon, or in .csv for a spreadsheet.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it is there.")] = False,
) -> None:
    """Write a lexicon to a file that `lexicon import` reads back exactly.

    Example: versehue lexicon export default default.csv
    """
    from versehue.lexicon.catalog import open_lexicon
    from versehue.lexicon.exchange import export_lexicon

    lexicon = open_lexicon(name)
    export_lexicon(lexicon, file, replace)
    note(f"Wrote {lexicon.size:,} words to {file}.")


@lexicon_app.command("evaluate")
def evaluate_file(
    file: Annotated[Path, typer.Argument(help="A table of people's judgments.")],
    lexicon: Annotated[str, typer.Option(help="The lexicon to score.")] = settings.DEFAULT_LEXICON,
    swatches: Annotated[Path | None, typer.Option(help="A table of what each numbered column shows.")] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN=VALUE", help="Keep only these rows, such as half=test.")
    ] = None,
    agreement: Annotated[
        float, typer.Option(min=0, max=1, help="The share of votes that a word's leading color must have.")
    ] = 0.4,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the bootstrap.")] = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score a lexicon against people's judgments, with 95% intervals.

    The table has the columns word and color, or a column of words and one for each color or hex value. Named
    colors give top1 (how often the lexicon's first color is people's) and auc (0.5 is chance). Ratings of
    swatches give r, the mean correlation.

    Example: versehue lexicon evaluate survey.csv --lexicon paper
    """
    from versehue.ingest.lexicons.tables import evaluate_lexicon

    wanted = pairs(where, "--where", "half=test")
    scores = evaluate_lexicon(file, lexicon, swatches, wanted, agreement, seed)
    rows = ({"lexicon": lexicon, **vars(score)} for score in scores)
    emit(rows, ("lexicon", "metric", "value", "low", "high", "words", "known"), form)
