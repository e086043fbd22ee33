"""`versehue word`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from versehue import settings
from versehue.app.cli.output import Format, FormatOption, Row, emit
from versehue.app.cli.root import app
from versehue.errors import VersehueError
from versehue.progress import note

if TYPE_CHECKING:
    from versehue.app.words import Vocabulary, WordColors

_TABLE = ("word", "lemma", "color", "z", "strength", "ratio", "counts", "evidence")
_SHOWN_WHOLE = 3


@app.command()
def word(
    words: Annotated[list[str] | None, typer.Argument(metavar="WORD...", show_default=False)] = None,
    file: Annotated[Path | None, typer.Option(help="More words, one a line or between commas.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="A name from `versehue lexicon list`, if not the study's.")
    ] = None,
    senses: Annotated[bool, typer.Option("--senses", help="Give every sense of a word, not only its first.")] = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the colors of words, and the evidence for them.

    Needs no server. `counts` says whether a color counts in poems, and as which kind. For more than three words
    the table keeps to each word's leading colors; JSON and CSV always have every color.

    Example: versehue word lilac "blood-red"
    """
    from versehue.app.words import WORD_FIELDS, open_vocabulary, word_colors
    from versehue.files import read_text

    listed = re.split(r"[\n\t,;]", read_text(file)) if file else []
    asked = [text for typed in (*(words or ()), *listed) if (text := typed.strip().strip('"').strip())]
    if not asked:
        raise VersehueError(f"{file} holds no words. List one a line." if file else "Give a word: versehue word lilac")
    vocabulary = open_vocabulary(lexicon)
    found = word_colors(asked, vocabulary, senses)
    by_reason = groupby(sorted(found.missing, key=found.missing.__getitem__), found.missing.__getitem__)
    gaps = "; ".join(f"{reason}: {', '.join(group)}" for reason, group in by_reason)
    gaps = f"Not in the lexicon {vocabulary.lexicon.name!r} - {gaps}."
    if not found.entries:
        raise VersehueError(f"{gaps} Check the spelling, or try another --lexicon.")
    rows = found.rows()
    if form is Format.TABLE:
        emit(_for_reading(rows, whole=len(found.entries) <= _SHOWN_WHOLE and not senses), _TABLE, form)
        if not senses and len(found.entries) <= _SHOWN_WHOLE:
            _note_other_senses(vocabulary, found)
    else:
        emit(rows, WORD_FIELDS, form)
    if vocabulary.overrides.text.strip():
        note(f"Your overrides in {vocabulary.overrides.name} apply.")
    if found.stopwords:
        note(f"Stopwords, which no poem counts: {', '.join(found.stopwords)}.")
    if found.missing:
        note(gaps)


def _note_other_senses(vocabulary: "Vocabulary", found: "WordColors") -> None:
    shown = [entry for entries in found.entries.values() for entry in entries]
    for lemma, senses in vocabulary.senses(entry.lemma for entry in shown).items():
        if others := [f"{entry.sense or 'usual'} ({entry.kind})" for entry in senses if entry not in shown]:
            note(f"Other senses of {lemma!r}: {', '.join(others)}. --senses shows them.")


def _for_reading(rows: Iterable[Row], whole: bool) -> Iterator[Row]:
    """What a word's rows share is said once, on its first."""
    for (word, lemma, sense), group in groupby(rows, lambda row: (row["word"], row["lemma"], row["sense"])):
        first, *others = group
        named = {"word": word, "lemma": f"{lemma} ({sense})" if sense else lemma}
        if not any(row["z"] for row in (first, *others)):
            yield {**named, "color": "none", "evidence": first["evidence"]}
            continue
        faint = "no: faint" if first["kind"] == "faint" else ""
        yield {**first, **named, **_marks(first, faint), "evidence": _evidence(first)}
        for row in others:
            if whole or row["z"] >= settings.DEFAULT_THRESHOLD:
                yield {**row, "word": "", "lemma": "", **_marks(row, ""), "evidence": ""}


def _marks(row: Row, otherwise: str) -> Row:
    counts = row["counts"] and row["z"] >= settings.DEFAULT_THRESHOLD
    return {"strength": "■" * min(round(2 * row["z"]), 10), "counts": row["kind"] if counts else otherwise}


def _evidence(row: Row) -> str:
    counts = {"picture": row["pictures"], "name": row["names"]}
    details = [f"{number:,} {source}{'s' * (number > 1)}" for source, number in counts.items() if number]
    if row["confidence"] is not None:
        details.append(f"sources agree at r = {row['confidence']:.2f}")
    return ", ".join([row["evidence"], *details, *([f"its shade is {row['shade']}"] if row["shade"] else [])])
