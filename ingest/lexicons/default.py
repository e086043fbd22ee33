"""Building the `default` lexicon that ships with versehue."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from versehue import settings
from versehue.errors import VersehueError
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books
from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION, Lemmatizer
from versehue.lexicon.build.default import build_lexicon
from versehue.lexicon.build.library import gather_library
from versehue.lexicon.table import Lexicon
from versehue.lexicon.wordnet import DEBIAN_FOLDER


def build_default_lexicon(
    out: Path,
    poems: Sequence[Path],
    names: Path,
    photographs: Path,
    wordnet: Path | None = None,
    model_labels: bool = True,
) -> Lexicon:
    """`poems` only add to the vocabulary: no color is learned from them."""
    if out.suffix != ".lexicon":
        raise VersehueError(f"{out} does not end in .lexicon. Name the new file so, as in default.lexicon.")
    lemmatizer = Lemmatizer()
    uses: Counter[str] = Counter()
    for outcome in read_books(poems, Options(author="Anyone", check_language=False)):
        if isinstance(outcome, Failure):
            raise VersehueError(outcome.message)
        uses.update(lemmatizer.count("\n\n".join(poem.text for poem in outcome.book.poems)))
        for poem in outcome.book.poems:
            uses.update(lemmatizer.recount(poem.counts or {}))
    library = settings.cache() / "library"
    gather_library(library, photographs)
    about = {"cleaning": CLEANING_VERSION, "words_in_poems": uses.total()}
    return build_lexicon(
        out,
        uses,
        lambda text: lemmatizer.recount({text: 1}),
        names,
        library,
        wordnet or DEBIAN_FOLDER,
        model_labels,
        about,
    )
