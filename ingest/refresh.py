"""Working the study over after a change of lexicon, lens or overrides, or after a user's own write.

The steps are noted on the study's node before any is taken, and each can be taken twice. So a command that is
stopped leaves them to the next. Each writes only what differs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from versehue import settings
from versehue.graph import analyses, clusters, migration, own_cypher, word_nodes, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.works import Record
from versehue.ingest import upgrade, word_colors
from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.ingest.loader import Loader
from versehue.ingest.works import mark
from versehue.lexicon import catalog, in_use
from versehue.lexicon.overrides import Overrides, Place, parse_overrides
from versehue.lexicon.table import Lexicon
from versehue.scope import Lens
from versehue.state import State
from versehue.titles import title_key

RELINK, RECOUNT, PROJECT, EDGES, TEXTS, NAMES = "relink", "recount", "project", "edges", "texts", "names"
_WORK = "work "  # before the id of one work to recount


def prepare_for_books(tx: Transaction) -> None:
    if not tx.state.lexicon:
        use_lexicon(tx, settings.DEFAULT_LEXICON, catalog.open_lexicon(settings.DEFAULT_LEXICON))


def with_new_rules(cleaning: str) -> str:
    """The versions of the rules that a study's works were read by, once today's have read some."""
    return ", ".join(dict.fromkeys([*filter(None, cleaning.split(", ")), CLEANING_VERSION]))


def use_lexicon(tx: Transaction, name: str, lexicon: Lexicon) -> None:
    """This is also when a study from an older versehue is read by today's rules."""
    state = replace(tx.state, lexicon=name, lexicon_version=lexicon.version, cleaning=CLEANING_VERSION)
    in_use.keep_copy(lexicon)
    if state != tx.state:
        rework(tx, state, RELINK, *[RECOUNT] * (state.cleaning != tx.state.cleaning))
    in_use.remember(name, lexicon.version, state.overrides)


def use_lens(tx: Transaction, lens: Lens) -> None:
    if (lens := lens.over(tx.state.lens)) != tx.state.lens:
        rework(tx, replace(tx.state, lens=lens), PROJECT, *[RELINK] * (lens.reading != tx.state.lens.reading))


def use_overrides(tx: Transaction, text: str, name: str) -> None:
    known = word_colors.vocabulary(tx.state)
    # Checked under the file's own name, and before anything changes.
    old, new = known.overrides, Vocabulary(known.lexicon, parse_overrides(text, name)).overrides
    prepare_for_books(tx)
    if text == tx.state.overrides:
        return
    state, steps = replace(tx.state, overrides=text), [RELINK] * (old.settings != new.settings)
    if _cleaning_rules(old) != _cleaning_rules(new):
        rework(tx, replace(state, cleaning=CLEANING_VERSION), RECOUNT, *steps)
        return
    ids = {place.work for place, _ in _corrections(old) ^ _corrections(new)}
    if ids:
        state = replace(state, cleaning=with_new_rules(state.cleaning))
    if tx.state.cleaning == CLEANING_VERSION and (words := _colored(old) ^ _colored(new)):
        # Whether a word is someone's name matters only once it has a color.
        ids |= set(word_nodes.uses(tx, word_nodes.terms_of(tx, map(known.lemmatizer.lemma, words))))
    rework(tx, state, *steps, *(_WORK + work for work in sorted(ids)))


def run_own_write(tx: Transaction, text: str, parameters: Mapping[str, Any], plan: Row) -> pd.DataFrame:
    answer, touched = own_cypher.write(tx, text, parameters, plan)
    state, tx.state = tx.state, tx.stored_state()
    if touched and tx.state.lexicon:
        steps = [TEXTS] * bool(touched & {"text", "word_counts"}) + [NAMES] * bool(touched & {"title", "year", "name"})
        if touched - {"text", "word_counts", "title", "year", "name", "genre"}:
            steps = [EDGES, TEXTS, NAMES, PROJECT, *[RELINK] * (state.settings() != tx.state.settings())]
        if steps:
            rework(tx, tx.state, *steps)
    return answer


def rework(tx: Transaction, state: State, *steps: str) -> None:
    if state.lexicon:
        word_colors.vocabulary(state)  # refuses overrides that do not fit the lexicon, before anything changes
    tx.update(state, pending=list(steps))
    tx.commit()
    take_steps(tx, is_resumed=False)


def take_steps(tx: Transaction, is_resumed: bool) -> None:
    steps, loader = set(tx.state.pending), Loader(tx)
    is_thorough = is_resumed or bool(steps & {EDGES, NAMES})
    if tx.state.lexicon:
        in_use.remember(tx.state.lexicon, tx.state.lexicon_version, tx.state.overrides)
        if steps & {RELINK, PROJECT}:
            clusters.clear(tx)
            analyses.clear(tx)
        if RELINK in steps:
            word_nodes.set_colors(tx, word_colors.vocabulary(tx.state).lexicon.colors)
            if word_nodes.relink(tx, word_colors.describer(tx.state)):
                steps.add(PROJECT)
        if EDGES in steps:
            migration.mend_words(tx)
            upgrade.follow_edges(tx, is_thorough=True)
        ids = {step.removeprefix(_WORK) for step in steps if step.startswith(_WORK)}
        if TEXTS in steps:
            ids |= {row["id"] for row in works.texts(tx) if mark(row["text"] or "") != row["mark"]}
        _recount(loader, works.all_ids(tx) if RECOUNT in steps else sorted(ids))
        if NAMES in steps:
            _index_titles(tx)
    loader.finish(is_thorough, is_recolored=PROJECT in steps)
    tx.update(pending=(), unindexed=False)


def _recount(loader: Loader, ids: Sequence[str]) -> None:
    def source(record: Record) -> Record:
        texts: Row = {name: record.properties[name] for name in ("text", "word_counts") if name in record.properties}
        return Record(record.id, record.author, record.book, texts)

    def differs(record: Record, old: Record | None) -> bool:
        return old is not None and any(old.reading.get(name) != value for name, value in record.reading.items())

    loader.write(map(source, works.read(loader.tx, ids, is_packed=False)), len(ids), admits=differs)


def _index_titles(tx: Transaction) -> None:
    keys = ((r, title_key(str(r.properties.get("title", "")))) for r in works.read(tx, works.all_ids(tx), False))
    changed = [(record.id, {"title": key}) for record, key in keys if key != record.reading.get("title")]
    tx.in_batches(changed, lambda some: works.save_readings(tx, dict(some)), lambda _: 3)


def _cleaning_rules(overrides: Overrides) -> object:
    """A compound that she names is one word from then on."""
    return overrides.spellings, overrides.stopwords, {word for word, _ in overrides.settings if "-" in word}


def _colored(overrides: Overrides) -> set[str]:
    return {word for (word, _), setting in overrides.settings.items() if setting.colors}


def _corrections(overrides: Overrides) -> set[tuple[Place, str]]:
    return {(correction.place, correction.rule) for correction in overrides.corrections}
