"""`ingest poems` and `ingest gutenberg`."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from versehue.app.cli.output import Format, FormatOption, Row, emit, emit_frame
from versehue.app.cli.root import ingest_app
from versehue.errors import VersehueError
from versehue.progress import note

if TYPE_CHECKING:
    from versehue.ingest.books.reading import Failure, Reading
    from versehue.records import Book

_FIELDS = ["author", "collection", "title", "first_line", "lines", "year", "doubt", "genre"]
_BOOKS_LISTED = 40
_DOUBTS_LISTED = 5
_WIDEST = 70
_WORKS = {"verse": "poem(s)", "prose": "chapter(s) of prose", "drama": "play(s)"}

AuthorOption = Annotated[str | None, typer.Option(help="The poet. A file that names several poets keeps them.")]
CollectionOption = Annotated[str | None, typer.Option(help="The book's title, instead of what the file says.")]
YearOption = Annotated[int | None, typer.Option(min=-3000, max=3000, help="The year of the poems that have none.")]
GenreOption = Annotated[
    str | None, typer.Option(metavar="verse|prose|drama", help="Read the books as this, whatever they look like.")
]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Show the poems found and the text left out. Loads nothing.")
]
PlanOption = Annotated[
    bool, typer.Option("--plan", help="Show which poems would be added, changed, moved and removed. Loads nothing.")
]
SaveOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.txt", help="Save a dry run as a draft, to correct and then ingest."),
]
LanguageOption = Annotated[bool, typer.Option("--any-language", help="Do not check that books are in English.")]


@ingest_app.command()
def poems(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False, help="Files, folders or archives.")],
    author: AuthorOption = None,
    collection: CollectionOption = None,
    year: YearOption = None,
    genre: GenreOption = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=HEADING", help="A table's column for text, title, author, collection or year."),
    ] = None,
    dry_run: DryRunOption = False,
    plan: PlanOption = False,
    save: SaveOption = None,
    save_counts: Annotated[
        Path | None,
        typer.Option(metavar="FILE.jsonl", help="Save word counts without the text, and load nothing."),
    ] = None,
    any_language: LanguageOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Read books and load their poems.

    Takes plain text, Markdown, HTML, EPUB, DOCX, PDF, scans, TEI, CSV, TSV, XLSX, JSON and JSON Lines,
    and folders, zip and gzip files of these.

    \b
    Example: versehue ingest poems my-books/ --dry-run
             versehue ingest poems poems.csv --column text=Verse --author "Amy Lowell"
    """
    from versehue.ingest.books.options import Options
    from versehue.ingest.books.shelf import read_books

    if save and save_counts:
        raise VersehueError("--save and --save-counts write different files. Use one at a time.")
    options = Options(author, collection, year, dict(map(_role_and_heading, column or [])), not any_language, genre)
    _ingest(read_books(paths, options), form, dry_run, plan, save, save_counts)


@ingest_app.command()
def gutenberg(
    numbers: Annotated[list[int], typer.Argument(metavar="NUMBER...", min=1, help="As in the books' addresses.")],
    author: AuthorOption = None,
    collection: CollectionOption = None,
    year: YearOption = None,
    genre: GenreOption = None,
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Another mirror. Also: VERSEHUE_GUTENBERG_MIRROR.")
    ] = None,
    dry_run: DryRunOption = False,
    plan: PlanOption = False,
    save: SaveOption = None,
    any_language: LanguageOption = False,
    form: FormatOption = Format.TABLE,
) -> None:
    """Download books from a Project Gutenberg mirror and load their poems.

    Example: versehue ingest gutenberg 261 1020
    """
    from versehue.ingest.books.gutenberg import read_gutenberg
    from versehue.ingest.books.options import Options

    options = Options(author, collection, year, check_language=not any_language, genre=genre)
    _ingest(read_gutenberg(numbers, options, mirror), form, dry_run, plan, save)


def _role_and_heading(pair: str) -> tuple[str, str]:
    role, _, heading = pair.partition("=")
    if not heading.strip():
        raise VersehueError(f"--column takes ROLE=HEADING, not {pair!r}. For example: --column text=Verse")
    return role.strip().casefold(), heading.strip()


def _ingest(
    outcomes: Iterable[Reading | Failure],
    form: Format,
    dry_run: bool,
    plan: bool,
    save: Path | None,
    counts: Path | None = None,
) -> None:
    from versehue.ingest.books.reading import Failure

    failures = []

    def readable() -> Iterator[Reading]:
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                failures.append(outcome)
                note(f"Error: {outcome.message}")
            else:
                yield outcome

    # Nothing is started or written until there is a book to show for it.
    readings = readable()
    if first := next(readings, None):
        if counts:
            _save_counts(chain([first], readings), form, counts)
        elif dry_run or save:
            _preview(chain([first], readings), form, save)
        else:
            (_plan if plan else _load)([first, *readings], failures, form)
    if failures:
        raise typer.Exit(1)


def _preview(readings: Iterable[Reading], form: Format, draft: Path | None) -> None:
    from versehue.ingest.books.draft import write_draft

    def rows() -> Iterator[Row]:
        for reading in readings:
            _describe(reading, in_full=form is not Format.TABLE)
            yield from _table_rows(reading) if form is Format.TABLE else _rows(reading)

    if draft:
        write_draft(readings := list(readings), draft)
    emit(rows(), _FIELDS, form, ["author", "collection", "title", "lines", "first_line"])
    if draft:
        note(f"Nothing was loaded. Correct {draft} in any editor, then run: versehue ingest poems {draft}")
    else:
        note("Nothing was loaded. To correct a split, add --save draft.txt, edit that file and ingest it.")


def _save_counts(readings: Iterable[Reading], form: Format, path: Path) -> None:
    from versehue.ingest.books.counts import write_counts

    rows: list[Row] = []

    def books() -> Iterator[Book]:
        for reading in readings:
            _describe(reading, in_full=False)
            rows.extend(() if form is Format.TABLE else _rows(reading))
            yield reading.book

    written = write_counts(books(), path)
    emit(rows, _FIELDS, form)
    note(f"Nothing was loaded. The word counts of {written:,} poem(s) are in {path}.")


def _rows(reading: Reading) -> list[Row]:
    from versehue.ingest.books.reading import count_lines, first_line

    doubts: dict[int, list[str]] = {}
    for doubt in reading.doubts:
        doubts.setdefault(doubt.poem, []).append(doubt.reason)
    return [
        {
            "author": poem.author,
            "collection": reading.book.title,
            "title": poem.title,
            "first_line": first_line(poem.text),
            "lines": count_lines(poem.text),
            "year": poem.year,
            "doubt": "; ".join(doubts.get(index, [])),
            "genre": poem.genre,
        }
        for index, poem in enumerate(reading.book.poems)
    ]


def _table_rows(reading: Reading) -> Iterator[Row]:
    """The poems with the stretches left out between them, cut to a readable width."""
    from versehue.ingest.books.reading import first_line

    placed: list[tuple[int, Row]] = [
        (s.before, {"title": f"[left out: {s.reason}]", "first_line": first_line(s.text)[:_WIDEST], "lines": s.lines})
        for s in reading.left_out
    ]
    for index, row in enumerate(_rows(reading)):
        title = ("[?] " if row["doubt"] else "") + row["title"][:_WIDEST]
        placed.append((index, {**row, "title": title, "first_line": row["first_line"][:_WIDEST]}))
    return (row for _, row in sorted(placed, key=lambda pair: pair[0]))


def _describe(reading: Reading, in_full: bool) -> None:
    from versehue.ingest.books.reading import first_line

    book = reading.book
    reasons: Counter[str] = Counter()
    for stretch in reading.left_out:
        reasons[stretch.reason] += stretch.lines
    why = ", ".join(f"{reason} {lines:,}" for reason, lines in reasons.most_common())
    left_out = f"; {reasons.total():,} line(s) left out ({why})" if reasons else ""
    note(f"{book.title} ({book.author or 'several poets'}): {_works(book)}{left_out}")
    for stretch in reading.left_out if in_full else ():
        note(f"  Left out, {stretch.reason}, {stretch.lines} line(s): {first_line(stretch.text)[:_WIDEST]}")
    _note_doubts(reading, len(reading.doubts))


def _works(book: Book) -> str:
    genres = Counter(poem.genre for poem in book.poems)
    return " and ".join(f"{count:,} {_WORKS[genre]}" for genre, count in genres.items())


def _note_doubts(reading: Reading, most: int) -> None:
    for doubt in reading.doubts[:most]:
        note(f"  Check {reading.book.poems[doubt.poem].title[:_WIDEST]!r}: {doubt.reason}")
    if len(reading.doubts) > most:
        note(f"  ... and {len(reading.doubts) - most:,} more")


def _note_guesses(reading: Reading) -> None:
    """What the scholar should check in a book that was loaded, and the commands that let her mend it."""
    book, given = reading.book, reading.book.given
    is_guess = given and not given.genre and all(poem.genre != "verse" for poem in book.poems)
    if not reading.doubts and not is_guess:
        return
    # A book in an archive is read through the archive.
    path = next((path for path in (Path(book.source), *Path(book.source).parents) if path.exists()), Path())
    said = [f"--{name}={value}" for name, value in asdict(given).items() if value is not None] if given else []
    command = ["versehue", "ingest", "poems", str(path), *said]
    note(f"{book.title}: {_works(book)}" + (f", with {len(reading.doubts):,} doubt(s)" if reading.doubts else ""))
    _note_doubts(reading, _DOUBTS_LISTED)
    if reading.doubts:
        draft = str((path / path.name if path.is_dir() else path).with_suffix(".draft.txt"))
        note(f"  To mend it, run: {shlex.join([*command, '--save', draft])}")
        note(f"  Edit that draft, then run: {shlex.join([*command[:3], draft])}")
    if is_guess:
        note(f"  If it is a book of poems, run: {shlex.join([*command, '--genre=verse'])}")


def _plan(readings: list[Reading], failures: list[Failure], form: Format) -> None:
    import versehue

    with versehue.open() as study:
        plan = study.plan(*readings, *failures)
    emit_frame(plan.works.query("change != 'unchanged'") if form is Format.TABLE else plan.works, form)
    for line in [*plan.notes(), "Nothing was loaded."]:
        note(line)


def _load(readings: list[Reading], failures: list[Failure], form: Format) -> None:
    import versehue

    with versehue.open() as study:
        summary = study.add_books([*readings, *failures])
    listed: list[Row] = []
    tally: Counter[str] = Counter()
    for reading in readings:
        left_out, book = sum(stretch.lines for stretch in reading.left_out), reading.book
        numbers = {"poems": len(book.poems), "lines_left_out": left_out, "doubts": len(reading.doubts)}
        listed.append({"author": book.author or "several poets", "collection": book.title, **numbers})
        tally.update(numbers)
    if form is Format.TABLE:
        emit(listed[:_BOOKS_LISTED], list(listed[0]), form)
        if len(listed) > _BOOKS_LISTED:
            note(f"... and {len(listed) - _BOOKS_LISTED:,} more books. List their poems with: versehue works")
    else:
        emit_frame(summary.works, form)
    for line in summary.notes():
        note(line)
    for reading in sorted(readings, key=lambda reading: not reading.doubts)[:_BOOKS_LISTED]:
        _note_guesses(reading)
    if tally["lines_left_out"] or tally["doubts"]:
        note(
            f"{tally['lines_left_out']:,} line(s) were left out of the works, and there are "
            f"{tally['doubts']:,} doubt(s). See them all with --dry-run."
        )
