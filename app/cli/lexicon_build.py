"""`lexicon build`."""

from pathlib import Path
from typing import Annotated

import typer

from versehue.app.cli.root import lexicon_app
from versehue.progress import note


@lexicon_app.command()
def build(
    poems: Annotated[list[Path], typer.Argument(help="Poems whose words the lexicon must know, beside WordNet's.")],
    names: Annotated[Path, typer.Option(help="The folder with the tables of named colors and the word list.")],
    photographs: Annotated[Path, typer.Option(help="The folder with the THINGSplus photographs.")],
    out: Annotated[Path, typer.Option(help="The file to write.")],
    wordnet: Annotated[Path | None, typer.Option(help="WordNet 3.0's dict folder, if not Debian's.")] = None,
    model_labels: Annotated[bool, typer.Option(help="Also learn from the model-labelled words.")] = True,
) -> None:
    """Build the shipped lexicon `default` again (needs the extra `models`). A stopped build resumes.

    Example: versehue lexicon build poems/ --names colors/ --photographs things/ --out default.lexicon
    """
    from versehue.ingest.lexicons.default import build_default_lexicon

    built = build_default_lexicon(out, poems, names, photographs, wordnet, model_labels)
    note(f"Wrote {built.size:,} words to {out}, version {built.version}.")
