"""Words' colors, from a lexicon and the scholar's overrides. Nothing here needs a server."""

from collections.abc import Iterable

from versehue.files import read_text
from versehue.ingest.lexicons.lookup import WORD_FIELDS, WordColors, look_up
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.in_use import lexicon_in_use, overrides_path
from versehue.lexicon.overrides import Overrides, parse_overrides

__all__ = ["WORD_FIELDS", "Vocabulary", "WordColors", "open_vocabulary", "word_colors"]


def open_vocabulary(lexicon: str | None = None) -> Vocabulary:
    """The lexicon of that name or else the study's, with the scholar's current file if there is one."""
    path = overrides_path()
    overrides = parse_overrides(read_text(path), str(path)) if path.is_file() else Overrides()
    return Vocabulary(open_lexicon(lexicon) if lexicon else lexicon_in_use(), overrides)


def word_colors(words: Iterable[str], vocabulary: Vocabulary | None = None, every_sense: bool = False) -> WordColors:
    """The colors of words as people type them. For example, `word_colors(["lilacs"]).rows()`."""
    return look_up(words, vocabulary or open_vocabulary(), every_sense)
