"""`versehue word`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from versehue import settings
from versehue.app.cli.output import Format, FormatOption, Row, emit
from versehue.app.cli.root import app
from versehue.errors import VersehueError
from versehue.progress import note

_TABLE = ("word", "lemma", "color", "z", "strength", "ratio", "evidence")
_SHOWN_WHOLE = 3


@app.command()
def word(
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD...", show_default=False)] = None,
    file: Annotated[Path | None, typer.Option(help="More words, one a line or between commas.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="A name from `versehue lexicon list`, if not the study's.")
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the colors of words, and the evidence for them.

    Needs no server. For more than three words the table keeps to each word's leading colors; JSON and CSV
    always have every color.

    Example: versehue word lilac "blood-red"
    """
    from versehue.app.words import WORD_FIELDS, open_vocabulary, word_colors
    from versehue.files import read_text

    listed = re.split(r"[\n\t,;]", read_text(file)) if file else []
    asked = [text for typed in (*(words or ()), *listed) if (text := typed.strip().strip('"').strip())]
    if not asked:
        raise VersehueError(f"{file} holds no words. List one a line." if file else "Give a word: versehue word lilac")
    vocabulary = open_vocabulary(lexicon)
    found = word_colors(asked, vocabulary)
    by_reason = groupby(sorted(found.missing, key=found.missing.__getitem__), found.missing.__getitem__)
    gaps = "; ".join(f"{reason}: {', '.join(group)}" for reason, group in by_reason)
    gaps = f"Not in the lexicon {vocabulary.lexicon.name!r} - {gaps}."
    if not found.entries:
        raise VersehueError(f"{gaps} Check the spelling, or try another --lexicon.")
    rows = found.rows()
    if form is Format.TABLE:
        emit(_for_reading(rows, whole=len(found.entries) <= _SHOWN_WHOLE), _TABLE, form)
    else:
        emit(rows, WORD_FIELDS, form)
    if vocabulary.overrides.text.strip():
        note(f"Your overrides in {vocabulary.overrides.name} apply.")
    if found.stopwords:
        note(f"Stopwords, which no poem counts: {', '.join(found.stopwords)}.")
    if found.missing:
        note(gaps)


def _for_reading(rows: Iterable[Row], whole: bool) -> Iterator[Row]:
    """What a word's rows share is said once, on its first."""
    for _, group in groupby(rows, lambda row: (row["word"], row["lemma"])):
        first, *others = group
        if not any(row["z"] for row in (first, *others)):
            yield {
                "word": first["word"],
                "lemma": first["lemma"],
                "color": "none",
                "evidence": first["evidence"],
            }
            continue
        yield {**first, "strength": _bar(first["z"]), "evidence": _evidence(first)}
        for row in others:
            if whole or row["z"] >= settings.DEFAULT_THRESHOLD:
                yield {**row, "word": "", "lemma": "", "strength": _bar(row["z"]), "evidence": ""}


def _bar(z: float) -> str:
    return "■" * min(round(2 * z), 10)


def _evidence(row: Row) -> str:
    counts = {"picture": row["pictures"], "name": row["names"]}
    details = [f"{number:,} {source}{'s' * (number > 1)}" for source, number in counts.items() if number]
    if row["confidence"] is not None:
        details.append(f"sources agree at r = {row['confidence']:.2f}")
    return ", ".join([row["evidence"], *details, *(["a color word"] if row["explicit"] else [])])
