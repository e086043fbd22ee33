"""Commands that turn pictures into colors."""

import re
from pathlib import Path
from typing import Annotated

import typer

from versehue.app.cli.output import Format, FormatOption, emit
from versehue.app.cli.root import app, ingest_app, lexicon_app
from versehue.progress import note

SourceOption = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="S",
        help="commons (the default), openverse, folder, library, or google (whose terms forbid automated use).",
    ),
]
FolderOption = Annotated[
    Path | None, typer.Option("--folder", metavar="DIR", help="The pictures, for the sources folder and library.")
]
ContactOption = Annotated[
    str | None,
    typer.Option(
        "--contact", metavar="ADDRESS", help="Your email or web address, for Commons. Default: $VERSEHUE_CONTACT."
    ),
]
_LEFT_OUT_NAMED = 20


@ingest_app.command()
def images(
    lexicon: Annotated[str, typer.Option(metavar="NAME", help="Your lexicon, to make or add to.")],
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", show_default=False)] = None,
    source: SourceOption = None,
    folder: FolderOption = None,
    file: Annotated[Path | None, typer.Option(help="More words, one a line or between commas.")] = None,
    study: Annotated[bool, typer.Option("--study", help="All words of the study that the lexicon lacks.")] = False,
    words_of: Annotated[str | None, typer.Option(metavar="LEXICON", help="All words of a lexicon.")] = None,
    palette: Annotated[
        str | None, typer.Option(metavar="NAME", help="perceptual (the default), paper, or your own.")
    ] = None,
    min_pictures: Annotated[
        int | None, typer.Option(min=1, max=30, help="Leave out words with fewer pictures. Default: 30.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Draws the wildtype's random words. Default: 0.")] = None,
    wildtype_size: Annotated[
        int | None, typer.Option(min=10, max=1000, help="How many random words. Default: 100.")
    ] = None,
    reference_wildtype: Annotated[
        bool,
        typer.Option(
            "--reference-wildtype",
            help="Score a new lexicon against the pictures that `measure` uses, not against its own source.",
        ),
    ] = False,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask an online source for these words again.")] = False,
    contact: ContactOption = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="For google: work in a visible window, where you can answer a consent page.")
    ] = False,
) -> None:
    """Derive words' colors from pictures, into a lexicon of your own.

    If it stops, run it again: it goes on where it was. With the source folder and no words, it takes
    every word in the folder.

    Example: versehue ingest images lilac ember --source commons --contact you@example.org --lexicon mine
    """
    import versehue
    from versehue.app.harvest import harvest
    from versehue.files import read_text
    from versehue.ingest.images.harvest import lemmas_of
    from versehue.ingest.images.sources import SourceChoice
    from versehue.lexicon.catalog import lexicon_paths, open_lexicon

    listed = re.split(r"[\n\t,;]", read_text(file)) if file else []
    lemmas = lemmas_of([*(words or ()), *listed])
    if words_of:
        other = open_lexicon(words_of)
        lemmas += [*(entry.lemma for entry in other), *other.left_out()]
    if study:
        with versehue.open() as opened:
            vocabulary = opened.vocabulary().sort_values("frequency", ascending=False)["lemma"].tolist()
        has = open_lexicon(lexicon).lookup(vocabulary) if lexicon.lower() in lexicon_paths() else {}
        lemmas += [lemma for lemma in vocabulary if lemma not in has]
        if vocabulary and not lemmas:
            note(f"The lexicon {lexicon!r} has every word of the study.")
            return
    done = harvest(
        lemmas if words or file or words_of or study else None,
        lexicon,
        SourceChoice(source, folder, contact, watch),
        palette,
        lemmatize=False,
        min_pictures=min_pictures,
        seed=seed,
        wildtype_size=wildtype_size,
        reference_wildtype=reference_wildtype,
        refresh=refresh,
    )
    for word, reason in list(done.left_out.items())[:_LEFT_OUT_NAMED]:
        note(f"Left out {word!r}: {reason}.")
    if not done.lexicon.size:
        note("No word passed the gate. Add pictures, or ask for fewer with --min-pictures.")
        return
    note(
        f"Colored {len(done.colored):,} and left out {len(done.left_out):,} of the words. "
        f"See one with: versehue word WORD --lexicon {done.lexicon.name}"
    )


@app.command()
def measure(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", show_default=False)],
    palette: Annotated[str, typer.Option(metavar="NAME", help="perceptual, paper, or your own.")] = "perceptual",
    form: FormatOption = Format.TABLE,
) -> None:
    """Show a picture's color ratios and z-scores.

    Example: versehue measure lilac.png --palette paper
    """
    from versehue.ingest.images.decoding import read_picture
    from versehue.ingest.images.measure import FIELDS, measure_picture

    measured = measure_picture(read_picture(image), str(image), palette)
    emit(measured.rows, FIELDS, form, ["color", "ratio", "z"])
    note(f"What stands out: {', '.join(str(row['color']) for row in measured.rows if row['stands_out'])}.")
    if measured.reference:
        note(f"z compares this picture with {measured.reference}.")
    else:
        note("Your own palette has no reference pictures. For z-scores, use: versehue ingest images")


@app.command()
def pictures(
    word: Annotated[str, typer.Argument(metavar="WORD", show_default=False)],
    lexicon: Annotated[str, typer.Option(metavar="NAME", help="A lexicon that you harvested.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a page that shows them.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List or show the pictures behind a word's numbers, with credits.

    Example: versehue pictures lilac --lexicon mine --out lilac.html
    """
    from versehue.app.gallery import gallery_page, word_pictures
    from versehue.errors import VersehueError
    from versehue.files import replacing
    from versehue.ingest.images.openverse import NOTICE

    if out and out.suffix.lower() not in (".html", ".htm"):
        raise VersehueError(f"The pictures are written as a web page. Name it {out.stem}.html.")
    gallery = word_pictures(word, lexicon)
    if gallery.reason:
        note(f"Left out {gallery.lemma!r}: {gallery.reason}.")
    if out:
        with replacing(out) as scratch:
            scratch.write_text(gallery_page(gallery), encoding="utf-8")
        note(f"Wrote {out}. Open it in a browser.")
        return
    rows = [
        {f"ratio_{color}": ratio for color, ratio in shown.ratios.items()}
        | {"rank": rank, **shown.credit._asdict(), "text": shown.has_text, "file": str(shown.path)}
        | {"color": max(shown.ratios, key=shown.ratios.__getitem__)}
        for rank, shown in enumerate(gallery.pictures, 1)
    ]
    brief = ["rank", "color", "text", "title", "creator", "license"]
    emit(rows, [*brief, "origin", "digest", "file", *(f"ratio_{color}" for color in gallery.colors)], form, brief)
    if gallery.source == "openverse":
        note(NOTICE)


@lexicon_app.command()
def build_paper(
    folder: Annotated[Path, typer.Option(metavar="DIR", help="The picture library.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The lexicon file to write.")],
    words_of: Annotated[str, typer.Option(metavar="LEXICON", help="Whose words to take.")] = "default",
) -> None:
    """Build the shipped lexicon `paper` again (needs the extra `models`).

    Example: versehue lexicon build-paper --folder library --out paper.lexicon
    """
    from versehue.ingest.images.paper_lexicon import build_paper_lexicon
    from versehue.lexicon.catalog import open_lexicon

    built = build_paper_lexicon((entry.lemma for entry in open_lexicon(words_of)), folder, out)
    note(f"Wrote {built.size:,} words to {out}; {len(built.left_out()):,} failed the gate.")
