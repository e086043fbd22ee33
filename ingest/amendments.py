"""Adding one rule to a study's overrides, and taking one out. The rest of that text stays as she wrote it."""

import re

import pandas as pd

from versehue.errors import NotFoundError, VersehueError
from versehue.graph import readings, works
from versehue.graph.connection import Transaction
from versehue.graph.selection import by_id, find_poem
from versehue.ingest import refresh, word_colors
from versehue.ingest.reader.corrections import find, place_of
from versehue.lexicon.overrides import USUAL, Sense, add_correction, parse_overrides
from versehue.scope import EVERYTHING

_NAME = "The overrides"


def correct_place(tx: Transaction, poem: str, start: int, rule: str) -> None:
    work = find_poem(tx, poem, EVERYTHING)["id"]
    if not (found := readings.occurrences(tx, [work])):
        raise VersehueError("The study has this poem's word counts, not its lines. Correct the word everywhere.")
    place = place_of(work, *found[work], start)
    refresh.use_overrides(tx, add_correction(tx.state.overrides, place, _ending(rule)), _NAME)


def correct_word(tx: Transaction, word: str, rule: str) -> None:
    line = " ".join(f"{word}{_ending(rule)}".split())
    if len(new := parse_overrides(line, _NAME).settings) != 1:
        raise VersehueError(f"{line[:80]!r} is no rule for one word. Give it a color, a kind or 'none'.")
    lemma = word_colors.vocabulary(tx.state).lemmatizer.lemma

    def is_replaced(key: Sense) -> bool:
        return (lemma(key[0]), key[1]) in [(lemma(name), sense) for name, sense in new]

    lines = []
    for old in tx.state.overrides.splitlines():
        keys = parse_overrides(old, _NAME).settings
        if not any(map(is_replaced, keys)):
            lines.append(old)
        elif others := [key for key in keys if not is_replaced(key)]:
            names = (name if sense is None else f"{name} ({sense or USUAL})" for name, sense in others)
            lines.append(", ".join(names) + old[old.index(":") :])
    refresh.use_overrides(tx, "\n".join([*lines, line, ""]), _NAME)


def withdraw(tx: Transaction, rule: str) -> None:
    lines = tx.state.overrides.splitlines(keepends=True)
    if len(kept := [line for line in lines if line.strip() != rule.strip()]) == len(lines):
        raise NotFoundError(f"The overrides have no rule {rule[:80]!r}.")
    refresh.use_overrides(tx, "".join(kept), _NAME)


def rules(tx: Transaction) -> pd.DataFrame:
    known = word_colors.vocabulary(tx.state)
    places = {correction.number: correction.place for correction in known.overrides.corrections}
    ids = works.sizes(tx, {place.work for place in places.values()})
    names, texts, rows = by_id(tx, ids), readings.occurrences(tx, ids), list[tuple[object, ...]]()
    for number, line in enumerate(tx.state.overrides.splitlines(), 1):
        if place := places.get(number):
            applies = place.work in texts and find(known.lemmatizer, *texts[place.work], place) is not None
            title = names[place.work]["title"] if place.work in names else None
            rows.append((line.strip(), place.word, place.work, title, place.line, applies))
        elif line.partition("#")[0].strip():
            rows.append((line.strip(), re.split("[:=]", line)[0].strip(), None, None, None, True))
    return pd.DataFrame(rows, columns=["rule", "word", "id", "title", "line", "applies"]).astype({"line": "Int64"})


def _ending(rule: str) -> str:
    return rule.strip() if rule.lstrip().startswith((":", "=")) else f": {rule.strip()}"
