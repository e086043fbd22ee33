"""Importing and evaluating lexicons, with words taken to their lemmas."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from versehue import settings
from versehue.color.wildtype import Transform
from versehue.errors import VersehueError, unknown
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.ingest.lexicons.lookup import as_typed, look_up
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.lexicon.catalog import open_lexicon, own_path
from versehue.lexicon.evaluate import DEFAULT_AGREEMENT, Score, evaluate, read_judgments
from versehue.lexicon.exchange import Draft, install, read_draft
from versehue.lexicon.table import Entry, Lexicon
from versehue.progress import note

_NAMED_AT_MOST = 20


def import_lexicon(
    path: Path, name: str, values: str | None = None, transform: Transform = "arcsine", overwrite: bool = False
) -> Lexicon:
    """Keep a .lexicon file or a table as the lexicon `name`. `values` is "z" or "ratios", if the table is unclear."""
    own_path(name)
    draft = read_draft(path, values, transform)
    if not draft.lemmas:
        _lemmatize(draft, path)
    lexicon = install(draft, name, overwrite)
    for remark in draft.notes:
        note(remark)
    return lexicon


def evaluate_lexicon(
    path: Path,
    lexicon: str = settings.DEFAULT_LEXICON,
    swatches: Path | None = None,
    where: Mapping[str, str] = {},
    agreement: float = DEFAULT_AGREEMENT,
    seed: int = 0,
) -> list[Score]:
    """Score a lexicon, without the scholar's overrides, against the human judgments in `path`."""
    judgments = read_judgments(path, swatches, where)
    found = look_up(judgments.words, Vocabulary(open_lexicon(lexicon)))
    lacking = [color for color in judgments.colors if color not in found.colors]
    if lacking == judgments.colors:
        raise unknown("color", lacking[0], found.colors)
    z = {
        word: dict(zip(found.colors, map(fmean, zip(*(entry.z for entry in entries), strict=True)), strict=True))
        for word, entries in found.entries.items()
    }
    scores = evaluate(judgments, z, agreement, seed)
    if lacking:
        note(f"Colors that the lexicon lacks count as z = 0: {_some(lacking)}.")
    if absent := [word for word in judgments.words if word not in z]:
        note(f"Words that the lexicon lacks count as z = 0: {_some(absent)}.")
    if aside := len(judgments.words) - scores[0].words:
        note(f"{aside:,} word(s) were set aside: phrases, color terms, or under {agreement:.0%} agreement.")
    return scores


def _lemmatize(draft: Draft, path: Path) -> None:
    """A form gives its numbers to its lemma, unless the lemma or an earlier form has some."""
    lemmatizer = Lemmatizer()
    entries: dict[str, Entry] = {}
    for entry in draft.entries:
        word = as_typed(entry.lemma)
        if entries.setdefault(word, entry).z != entry.z:
            raise VersehueError(f"{path} has two rows for {word!r}, with different numbers. Keep one of them.")
    unreached = []
    for word in sorted(entries):
        lemma = lemmatizer.lemma(word)
        if lemma and " " not in lemma and lemma not in entries:
            entries[lemma] = entries.pop(word)
        elif lemma != word:
            unreached.append(word)
    draft.entries = [replace(entry, lemma=word) for word, entry in entries.items()]
    draft.left_out = {as_typed(word): reason for word, reason in draft.left_out.items()}
    if unreached:
        draft.notes.append(
            f"Kept as typed, for `versehue word` only, since poems are counted by single lemmas: {_some(unreached)}."
        )


def _some(names: list[str]) -> str:
    more = len(names) - _NAMED_AT_MOST
    return ", ".join(names[:_NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
