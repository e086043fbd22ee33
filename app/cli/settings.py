"""`settings` and `lexicon use`: what the study's results are made with."""

from pathlib import Path
from typing import Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import app, lexicon_app
from versehue.progress import note
from versehue.scope import STUDY_LENS, Lens


@app.command()
@options.shared()
def settings(
    overrides: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own colors, stopwords and spellings.")
    ] = None,
    no_overrides: Annotated[bool, typer.Option("--no-overrides", help="Stop using that file.")] = False,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show or change the study's settings. The projection and ranks follow at once.

    Example: versehue settings --threshold 1.645
    """
    with versehue.open() as study:
        if overrides or no_overrides:
            study.use_overrides(overrides)
        if lens.chosen():
            study.use_lens(lens)
        chosen = study.settings()
    if form is Format.TABLE:
        rows = [{"setting": name, "value": None if value is None else str(value)} for name, value in chosen.items()]
        emit(rows, ["setting", "value"], form)
    else:
        emit([chosen], list(chosen), form)


@lexicon_app.command()
def use(name: Annotated[str, typer.Argument(help="A name from `versehue lexicon list`.")]) -> None:
    """Make a lexicon the study's, at its current version. The projection and ranks follow at once.

    Example: versehue lexicon use paper
    """
    from versehue.lexicon.catalog import open_lexicon

    version = open_lexicon(name).version
    with versehue.open() as study:
        study.use_lexicon(name)
        lemmas = study.vocabulary()
    note(f"The study now uses the lexicon {name!r}, version {version}.")
    if not lemmas.empty:
        coverage = lemmas["frequency"][lemmas["evidence"].notna()].sum() / lemmas["frequency"].sum()
        note(f"Coverage: it has {coverage:.1%} of the content words; `versehue unknown` lists the rest.")
