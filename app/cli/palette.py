"""Commands for palettes, and for the paper's derivations."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from versehue.app.cli.images import ContactOption, FolderOption, SourceOption
from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import app, group
from versehue.errors import VersehueError
from versehue.progress import note

if TYPE_CHECKING:
    from versehue.color.palette import Palette

palette_app = group("List palettes, add your own colors, and repeat the paper's derivations.")
app.add_typer(palette_app, name="palette")

SeedOption = Annotated[int, typer.Option(help="Draws the random words.")]
SizeOption = Annotated[int, typer.Option(min=10, max=1000, help="How many random words.")]


@palette_app.command("list")
def list_palettes(form: FormatOption = Format.TABLE) -> None:
    """List the palettes.

    Example: versehue palette list
    """
    from versehue.color.catalog import open_palette, palette_names
    from versehue.color.palette import palette_version

    rows = [
        {"name": p.name, "kind": p.kind, "version": palette_version(p), "colors": ", ".join(p.colors)}
        for p in map(open_palette, palette_names())
    ]
    emit(rows, ["name", "kind", "version", "colors"], form)


@palette_app.command()
def show(name: Annotated[str, typer.Argument(metavar="NAME")], form: FormatOption = Format.TABLE) -> None:
    """Show a palette's colors, and its intervals if it has them.

    Example: versehue palette show paper
    """
    from versehue.color.catalog import open_palette

    _emit_palette(open_palette(name), form)


@palette_app.command()
def add(
    color: Annotated[str, typer.Argument(metavar="COLOR")],
    palette: Annotated[str, typer.Option(metavar="NAME", help="Your palette, to make or add to.")],
    synonyms: Annotated[list[str] | None, typer.Argument(metavar="[SYNONYM]...", show_default=False)] = None,
    base: Annotated[
        str | None, typer.Option(metavar="NAME", help="What a new palette starts from. Default: perceptual.")
    ] = None,
    source: SourceOption = None,
    folder: FolderOption = None,
    achromatic: Annotated[
        bool, typer.Option("--achromatic", help="With the base paper: an interval of lightness, not of hue.")
    ] = False,
    contact: ContactOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Add a color to a palette of your own, by its name and synonyms.

    On the base perceptual, the color is what people call by those names, and a synonym may be a hex value.
    On the base paper, all intervals are derived again from a source's pictures.

    Example: versehue palette add gold golden goldenrod --palette metals
    """
    from versehue.ingest.images.derivations import add_color
    from versehue.ingest.images.sources import SourceChoice

    choice = SourceChoice(source, folder, contact) if source or folder or contact else None
    changed = add_color(palette, color, synonyms or (), base, choice, achromatic)
    _emit_palette(changed, form)
    note(f"To color words with it: versehue ingest images --study --palette {changed.name} --lexicon NAME")


@palette_app.command()
def intervals(
    source: SourceOption = None,
    folder: FolderOption = None,
    save: Annotated[str | None, typer.Option(metavar="NAME", help="Keep them as a new palette.")] = None,
    contact: ContactOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Derive hue and lightness intervals from pictures of the paper's color words.

    Example: versehue palette intervals --source library --folder paintings --save painted
    """
    from versehue.color.catalog import own_palette_path, save_palette
    from versehue.ingest.images.derivations import derive_intervals
    from versehue.ingest.images.sources import SourceChoice

    if save and own_palette_path(save).exists():
        raise VersehueError(f"There is a palette {save!r} already. Give another name to --save.")
    derived = derive_intervals(SourceChoice(source, folder, contact), save or "derived")
    if save:
        save_palette(derived)
    _emit_palette(derived, form)


@palette_app.command()
def grid(
    source: SourceOption = None,
    folder: FolderOption = None,
    seed: SeedOption = 0,
    size: SizeOption = 100,
    contact: ContactOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Derive the grid share: the mean share of pure white in the pictures of random words.

    Example: versehue palette grid --source folder --folder screenshots
    """
    from versehue.color.paper import GRID_SHARE, PAPER
    from versehue.ingest.images.derivations import derive_baseline
    from versehue.ingest.images.sources import SourceChoice

    baseline = derive_baseline(SourceChoice(source, folder, contact), PAPER, seed, size)
    row = {"source": baseline.source, "grid_share": baseline.grid_share, "in_the_paper": GRID_SHARE}
    emit([row], list(row), form)


@palette_app.command()
def wildtype(
    source: SourceOption = None,
    folder: FolderOption = None,
    palette: Annotated[str, typer.Option(metavar="NAME", help="The palette to measure with.")] = "perceptual",
    lexicon: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this lexicon's wildtype instead of deriving one.")
    ] = None,
    seed: SeedOption = 0,
    size: SizeOption = 100,
    contact: ContactOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Derive a source's wildtype from random WordNet words, as in the paper's Table 4.

    Example: versehue palette wildtype --source library --folder paintings --palette paper
    """
    from versehue.color.catalog import open_palette
    from versehue.ingest.images.derivations import derive_baseline
    from versehue.ingest.images.method import method_of
    from versehue.ingest.images.sources import SourceChoice
    from versehue.lexicon.catalog import open_lexicon

    if lexicon and (source or folder):
        raise VersehueError("A lexicon's wildtype has its own source. Give --lexicon or --source, not both.")
    if lexicon:
        method = method_of(open_lexicon(lexicon))
        chosen, baseline = method.palette, method.baseline
    else:
        chosen = open_palette(palette)
        baseline = derive_baseline(SourceChoice(source, folder, contact), chosen, seed, size)
    fit = baseline.wildtype
    lambdas: Sequence[float | None] = fit.lambdas or [None for _ in fit.mean]
    columns = ["color", "mean", "std", "lambda"]
    rows = zip(chosen.colors, fit.mean, fit.std, lambdas, strict=True)
    emit((dict(zip(columns, row, strict=True)) for row in rows), columns, form)
    note(f"From {baseline.source}, after the {chosen.transform} transform.")


@palette_app.command()
def build(
    survey: Annotated[Path, typer.Option(metavar="DIR", help="The xkcd survey's train.csv.gz and dev.csv.gz.")],
    photographs: Annotated[Path, typer.Option(metavar="DIR", help="The reference pictures of `measure`.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the tables.")],
) -> None:
    """Build the tables of the shipped palettes again (needs WordNet).

    Example: versehue palette build --survey munroe --photographs things --out color/data
    """
    from versehue.ingest.images.palette_tables import build_tables

    for path in build_tables(survey, photographs, out):
        note(f"Wrote {path}.")


def _emit_palette(palette: Palette, form: Format) -> None:
    from versehue.color.intervals import IntervalPalette
    from versehue.color.paper import PAPER, SYNONYMS

    synonyms = SYNONYMS if palette is PAPER else palette.derivation.get("synonyms", {})
    spans = {row["color"]: row for row in palette.intervals()} if isinstance(palette, IntervalPalette) else {}
    rows = [
        {"color": color, "hex": shade, **spans.get(color, {}), "synonyms": ", ".join(synonyms.get(color, ()))}
        for color, shade in palette.colors.items()
    ]
    emit(rows, list(rows[0]), form)
