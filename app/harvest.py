"""Harvesting: from words, through a source's pictures, to a lexicon."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import filelock
import numpy as np

from versehue.app.palettes import open_palette
from versehue.color.palette import Baseline, Palette, palette_from_dict, palette_to_dict
from versehue.color.reference import reference_baseline
from versehue.errors import VersehueError
from versehue.ingest.images.folder import FolderSource
from versehue.ingest.images.source import PICTURES_PER_WORD
from versehue.ingest.images.sources import SourceChoice, open_source
from versehue.ingest.images.store import open_store
from versehue.ingest.images.survey import WILDTYPE_WORDS, Finding, Survey
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.catalog import open_lexicon, own_path
from versehue.lexicon.table import Entry, Lexicon, write_lexicon
from versehue.progress import note, track


@dataclass(frozen=True)
class Method:
    """How a harvested lexicon gets its numbers. It is fixed at the first harvest, so that they never drift."""

    palette: Palette
    baseline: Baseline
    min_pictures: int
    seed: int
    wildtype_size: int
    wildtype_from: str

    def manifest(self) -> dict[str, Any]:
        parts = {"palette": palette_to_dict(self.palette), "baseline": self.baseline.to_dict()}
        description = f"Pictures from {self.baseline.source}, under the palette {self.palette.name}."
        return {"description": description, "harvest": vars(self) | parts}


@dataclass(frozen=True)
class Harvest:
    """The lexicon as it now is. `colored` and `left_out` (with reasons) are the words asked for."""

    lexicon: Lexicon
    colored: list[str]
    left_out: dict[str, str]


def method_of(lexicon: Lexicon) -> Method:
    if not (values := lexicon.manifest.get("harvest")):
        raise VersehueError(
            f"The lexicon {lexicon.name!r} was not made by `versehue ingest images`. Give another --lexicon name."
        )
    parts = {"palette": palette_from_dict(values["palette"]), "baseline": Baseline.from_dict(values["baseline"])}
    return Method(**values | parts)


def harvest(
    words: Iterable[str] | None,
    lexicon: str,
    source: SourceChoice = SourceChoice(),  # noqa: B008 (it is frozen)
    palette: str | None = None,
    *,
    lemmatize: bool = True,
    min_pictures: int | None = None,
    seed: int | None = None,
    wildtype_size: int | None = None,
    reference_wildtype: bool = False,
    refresh: bool = False,
) -> Harvest:
    """Add words to a lexicon of the user's, which is made if need be. `None` is all words of a folder.

    Options that are left out are the lexicon's own. An online source is asked only for words that it has never
    answered, unless `refresh`. If the harvest is stopped, the words that were finished are kept.
    """
    path = own_path(lexicon)
    lemmas = None if words is None else lemmas_of(words) if lemmatize else list(dict.fromkeys(words))
    with _only_harvest_of(path), open_store() as store:
        before = Lexicon(path) if path.exists() else None
        method = method_of(before) if before else None
        if before and method and not before.size and min_pictures not in (None, method.min_pictures):
            # No word passed the gate, so there are no numbers that another gate could disturb.
            before = method = None
        if method:
            _require_same(method, min_pictures=min_pictures, seed=seed, wildtype_size=wildtype_size)
            source = replace(source, name=source.name or method.baseline.source.partition(":")[0])
        chosen = method.palette if method and not palette else open_palette(palette or "perceptual")
        least = method.min_pictures if method else min_pictures or PICTURES_PER_WORD
        with closing(open_source(source, store)) as opened:
            survey = Survey(opened, store, chosen, least)
            if lemmas is None and isinstance(opened, FolderSource):
                lemmas = opened.words
            if not lemmas:
                raise VersehueError("No words are given. Name some, or use --file, --study or --words-of.")
            method = method or _first_method(survey, seed or 0, wildtype_size or WILDTYPE_WORDS, reference_wildtype)
            method.baseline.require(opened.id, chosen)
            wanted = _unanswered(lemmas, before) if opened.online and not refresh else lemmas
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


def _require_same(method: Method, **options: int | None) -> None:
    for option, value in options.items():
        if value not in (None, own := getattr(method, option)):
            raise VersehueError(
                f"This lexicon was made with --{option.replace('_', '-')} {own}. "
                "Leave that option out, or give another --lexicon name."
            )


def _first_method(survey: Survey, seed: int, size: int, reference_wildtype: bool) -> Method:
    if not reference_wildtype:
        if survey.source.online:
            note(f"A new lexicon starts with its source's wildtype: {size} random words, fetched once.")
        baseline = survey.baseline(seed, size)
        return Method(survey.palette, baseline, survey.min_pictures, seed, size, baseline.source)
    if (reference := reference_baseline(survey.palette)) is None:
        raise VersehueError("Only the palettes paper and perceptual have a reference wildtype. Leave it out.")
    baseline = replace(reference, source=survey.source.id)
    return Method(survey.palette, baseline, survey.min_pictures, seed, size, reference.source)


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
