"""Harvesting: from words, through a source's pictures, to a lexicon."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import filelock
import numpy as np

from versehue.color.catalog import open_palette
from versehue.errors import VersehueError
from versehue.ingest.images.folder import FolderSource
from versehue.ingest.images.method import Method, MethodChoice, first_method, method_of, require_same
from versehue.ingest.images.source import PICTURES_PER_WORD
from versehue.ingest.images.sources import SourceChoice, open_source
from versehue.ingest.images.store import open_store
from versehue.ingest.images.survey import WILDTYPE_WORDS, Finding, Survey
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.catalog import open_lexicon, own_path
from versehue.lexicon.table import Entry, Lexicon, write_lexicon
from versehue.progress import note, track


@dataclass(frozen=True)
class Harvest:
    """The lexicon as it now is. `colored` and `left_out` (with reasons) are the words asked for."""

    lexicon: Lexicon
    colored: list[str]
    left_out: dict[str, str]


def harvest_lemmas(
    lemmas: Sequence[str] | None, lexicon: str, source: SourceChoice, choice: MethodChoice, refresh: bool = False
) -> Harvest:
    path = own_path(lexicon)
    with _only_harvest_of(path), open_store() as store:
        before = Lexicon(path) if path.exists() else None
        method = method_of(before) if before else None
        if before and method and not before.size and choice.min_pictures not in (None, method.min_pictures):
            # No word passed the gate, so there are no numbers that another gate could disturb.
            before = method = None
        if method:
            require_same(method, choice)
            source = replace(source, name=source.name or method.baseline.source.partition(":")[0])
        chosen = method.palette if method and not choice.palette else open_palette(choice.palette or "perceptual")
        least = method.min_pictures if method else choice.min_pictures or PICTURES_PER_WORD
        with closing(open_source(source, store)) as opened:
            survey = Survey(opened, store, chosen, least)
            if lemmas is None and isinstance(opened, FolderSource):
                lemmas = opened.words
            if not lemmas:
                raise VersehueError("No words are given. Name some, or use --file, --study or --words-of.")
            wanted = _unanswered(lemmas, before) if opened.pace and not refresh else lemmas
            if method:
                method.baseline.require(opened.id, chosen)
            draws = opened.pace and not method and not choice.reference_wildtype
            wildtype = survey.random_words(choice.seed or 0)[: choice.wildtype_size or WILDTYPE_WORDS] if draws else ()
            survey.announce(wanted, refresh, wildtype)
            method = method or first_method(survey, choice)
            findings: list[Finding] = []
            try:
                for finding in track(survey.findings(wanted, refresh), "Harvesting", len(wanted)):
                    findings.append(finding)
            finally:
                if findings:
                    _save(path, before, method, survey, findings)
    after = Lexicon(path)
    reasons = after.left_out()
    return Harvest(after, [w for w in lemmas if w not in reasons], {w: reasons[w] for w in lemmas if w in reasons})


def lemmas_of(words: Iterable[str]) -> list[str]:
    lemma_of = Lemmatizer().lemma
    lemmas = {word: lemma_of(word) for word in words if word.strip()}
    for word in [word for word, lemma in lemmas.items() if not lemma]:
        note(f"Skipped: {word!r} is not a word.")
    return list(dict.fromkeys(filter(None, lemmas.values())))


@contextmanager
def _only_harvest_of(path: Path) -> Iterator[None]:
    """Of two harvests at once, the one to finish last would drop the other's words."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path.with_name(f".{path.stem}.harvest"))
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        note(f"Waiting for another harvest into {path.stem!r} to end.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _unanswered(lemmas: Sequence[str], lexicon: Lexicon | None) -> Sequence[str]:
    answered = lexicon.lookup(lemmas).keys() | lexicon.left_out().keys() if lexicon else set()
    return [lemma for lemma in lemmas if lemma not in answered]


def _save(path: Path, before: Lexicon | None, method: Method, survey: Survey, findings: list[Finding]) -> None:
    searches = {finding.word: finding.search for finding in findings}
    entries = [entry for entry in before or () if entry.lemma not in searches]
    entries += _entries([finding for finding in findings if not finding.reason], method, survey.source.id)
    left_out = {word: why for word, why in (before.left_out() if before else {}).items() if word not in searches}
    left_out |= {finding.word: finding.reason for finding in findings if finding.reason}
    # The searches go first: a lexicon must never hold a word without the pictures behind it.
    survey.store.save_searches(survey.source.id, searches, path.stem)
    manifest = before.manifest if before else method.manifest()
    write_lexicon(path, path.stem, method.palette.colors, entries, manifest, left_out)


def _entries(findings: list[Finding], method: Method, source: str) -> Iterator[Entry]:
    if not findings:
        return
    ratios, z = method.baseline.score(source, method.palette, np.array([f.tally for f in findings]))
    # Whether a word names a color is a fact about the word, which the default lexicon knows.
    known = open_lexicon("default").lookup(f.word for f in findings)
    for finding, word_z, word_ratios in zip(findings, z.tolist(), ratios.tolist(), strict=True):
        word, pictures = finding.word, len(finding.search.measured)
        explicit = word in method.palette.colors or (word in known and known[word].explicit)
        yield Entry(word, tuple(word_z), tuple(word_ratios), "observed", pictures=pictures, explicit=explicit)
