"""`poems` and `show`: from a color to the lines of a poem."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

import versehue
from versehue.app.cli import options
from versehue.app.cli.output import Format, FormatOption, emit_frame, shows_color, tint
from versehue.app.cli.root import app
from versehue.progress import note, printable
from versehue.scope import EVERYTHING, KINDS, STUDY_LENS, Lens, Selection

if TYPE_CHECKING:
    from versehue.analysis.tints import TintedPoem

POEM_COLUMNS = ["id", "author", "title", "score", "words"]


@app.command()
@options.shared("weighting")
def poems(
    color: Annotated[
        list[str],
        typer.Option(
            "--color", "--colour", help="A color, a word, a hex value or a phrase. Repeat it to want several."
        ),
    ],
    without: Annotated[
        list[str] | None,
        typer.Option("--without", "--exclude", help="A color that counts against. Repeatable."),
    ] = None,
    limit: Annotated[int, typer.Option(help="How many poems.")] = 10,
    kinds: Annotated[bool, typer.Option("--kinds", help="Show how much comes from each kind of word.")] = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the poems with most of a color for their length, and the words that give it.

    Example: versehue poems --color red --color white --without green
    """
    with versehue.open() as study:
        found = study.poems(color, selection, lens, without=without or (), limit=limit)
    if found.empty:
        note("No poem has these colors. Try fewer colors, or a lower --threshold.")
    emit_frame(found, form, [*POEM_COLUMNS, *(KINDS if kinds else ())])


@app.command()
@options.shared("weighting")
def show(
    poem: Annotated[str | None, typer.Argument(help="An id, a title or part of one.")] = None,
    own_words: Annotated[bool, typer.Option("--own-words", help="Name the shades in the poet's own words.")] = False,
    selection: Selection = EVERYTHING,
    lens: Lens = STUDY_LENS,
    form: FormatOption = Format.TABLE,
) -> None:
    """Print a poem with its words tinted and its named palette, or the palette of a poet or a book.

    A poem as JSON or CSV is what each word adds to each color.

    Example: versehue show Patterns
    """
    if poem is None and not selection:
        raise versehue.VersehueError("Say what to show: a poem's title or id, an --author or a --collection.")
    with versehue.open() as study:
        if poem is None:
            emit_frame(study.palette(selection, lens, own_words=own_words), form)
            return
        found = study.poem(poem, selection, lens)
        if form is not Format.TABLE:
            emit_frame(found.words.assign(author=found.author, title=found.title), form)
            return
        colors, palette = study.colors(), study.palette(Selection(ids=[found.id]), lens, own_words=own_words)
    year = f" ({found.year})" if found.year else ""
    print(printable(f"{found.title}\n{found.author}, {found.collection}{year}\n"))
    print(_tinted(found, colors), end="\n\n")
    by_kind = found.words.assign(**{kind: found.words["weight"] * (found.words["kind"] == kind) for kind in KINDS})
    by_color = by_kind.groupby("color")[["weight", *KINDS]].sum()
    by_color["words"] = found.words.groupby("color")["lemma"].agg(lambda words: ", ".join(words.unique()[:8]))
    emit_frame(by_color.sort_values("weight", ascending=False).reset_index(), form)
    print()
    emit_frame(palette, form, ["hex", "name", "share", "words"])


def _tinted(poem: "TintedPoem", colors: Mapping[str, str]) -> str:
    if poem.text is None:
        return "(The study has this poem's word counts, not its text. Ingest the book to read it here.)"
    text, pieces, place = printable(poem.text), [], 0
    for mark in poem.tints:
        word = text[mark.start : mark.end]
        # Without a terminal's colors, the color is named.
        pieces += [
            text[place : mark.start],
            tint(word, colors[mark.color]) if shows_color() else f"{word}[{mark.color}]",
        ]
        place = mark.end
    return "".join([*pieces, text[place:]])
