"""The questions that set a study against a reference. The reference's words are read by the study's own rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from versehue import settings
from versehue.analysis import amounts, designs, projection, ranks, signature
from versehue.analysis.groups import grouped
from versehue.analysis.projection import Network
from versehue.analysis.reference import NO_YEAR, STUDY, Reference, open_reference
from versehue.analysis.yardstick import Yardstick
from versehue.errors import VersehueError
from versehue.graph import kept, works
from versehue.graph.connection import Transaction
from versehue.graph.readings import Usage
from versehue.graph.selection import counted, one_of, values
from versehue.graph.word_nodes import Links
from versehue.ingest import word_colors
from versehue.ingest.lemmas.homographs import amended
from versehue.records import GENRES, VERSE, Book, Poem
from versehue.scope import DEFAULT_REFERENCE, EVERYTHING, Lens, Normalizer, Selection
from versehue.state import State
from versehue.titles import plain

Period = tuple[int, int] | None


def signature_of(tx: Transaction, selection: Selection, lens: Lens, by: str, name: str, period: Period) -> pd.DataFrame:
    by, groups = grouped(tx, selection, by)
    against, ids = yardstick(tx, name, lens, period), [work["id"] for work in amounts.pooled(groups)[0]]
    openings = {} if against.name == STUDY else works.openings(tx, ids)
    found = signature.signature(by, groups, projection.colored_network(tx, ids, lens), against, openings)
    return found.assign(**tx.state.provenance)


def rank(tx: Transaction, /, selection: Selection, lens: Lens, **choices: Any) -> pd.DataFrame:
    """With the `typical` share beside each color's: the mean of the shipped reference's other poets."""
    frame = ranks.rank(tx, selection, lens, **choices).assign(share_of="birank")
    if "color" not in frame:
        return frame
    by, normalizer, typical = frame.columns[0], choices.get("normalizer", Normalizer.BIRANK), dict[object, float]()
    is_plain = by == "author" and tx.cached("genres", lambda: values(tx, "genre")) <= {VERSE}
    groups = (
        {poet: [{"author": poet, "genre": VERSE}] for poet in frame[by]}
        if is_plain
        else grouped(tx, selection, choices.get("by", by))[1]
    )
    try:
        for threshold in frame["threshold"].unique():
            against = yardstick(tx, DEFAULT_REFERENCE, replace(lens, threshold=float(threshold)), None)
            shares = tx.cached(
                ("typical", against.network.lens, normalizer), partial(against.birank_shares, normalizer)
            )
            for name, own in groups.items():
                means = shares[against.others({work["author"] for work in own})].mean(axis=0).round(projection.DECIMALS)
                typical |= {
                    (name, threshold, color): mean for color, mean in zip(against.network.colors, means, strict=True)
                }
        notes = against.genre_notes([work for own in groups.values() for work in own])
    except VersehueError as error:
        notes = [f"What is typical cannot be shown. {error}"]
    keys = zip(frame[by], frame["threshold"], frame["color"], strict=True)
    frame.insert(list(frame).index("share") + 1, "typical", [typical.get(key, np.nan) for key in keys])
    frame.attrs["notes"] = notes
    return frame


def yardstick(tx: Transaction, name: str, lens: Lens, period: Period) -> Yardstick:
    lens = lens.over(tx.state.lens)
    if name.lower() == STUDY:
        poems = counted(tx, EVERYTHING)
        (codes, poets), genres = designs.poets_of(poems), {work["genre"] or VERSE for work in poems}
        network = projection.colored_network(tx, [work["id"] for work in poems], lens)
        years = np.array([NO_YEAR if work["year"] is None else work["year"] for work in poems])
        return Yardstick(
            STUDY, "", [[poet] for poet in poets], network, codes, years, -np.ones_like(years), genres, period
        )
    found = open_reference(name)
    whole = tx.cached(
        ("reference", found.path, found.version, lens.reading), lambda: of_reference(found, tx.state, lens)
    )
    return replace(whole, network=whole.network.through(lens), period=period)


def of_reference(found: Reference, state: State, lens: Lens) -> Yardstick:
    names = [
        [poet["name"], *filter(None, map(str.strip, poet.get("other_names", "").split(";")))] for poet in found.poets
    ]
    (poets, years, openings, genres), network = (
        map(found.column, ("poet", "year", "opening", "genre")),
        _colored(found, state, lens),
    )
    return Yardstick(
        found.name, found.version, names, network, poets, years, openings, {GENRES[at] for at in set(genres.tolist())}
    )


def write_books(name: str, folder: Path, poets: Sequence[str], period: Period) -> list[Path]:
    """A file of word counts for each of these poets of a reference, which `ingest` takes as it takes books."""
    from versehue.ingest.books.counts import write_counts

    found, books = open_reference(name), defaultdict[str, dict[str, list[Poem]]](lambda: defaultdict(list))
    names, (first, last), used = [poet["name"] for poet in found.poets], period or (NO_YEAR, -NO_YEAR), found.usage
    chosen = {one_of("poet of this reference", poet, names) for poet in poets} or set(names)
    about = zip(
        used.ids, found.titles, *(found.column(name).tolist() for name in ("poet", "year", "genre")), strict=True
    )
    for poem, (book, title), poet, year, genre in about:
        if names[poet] in chosen and first <= year <= last:
            own = used.of_works([poem])
            counts = dict(zip(map(used.terms.__getitem__, own.words), own.frequencies.tolist(), strict=True))
            dated = None if year == NO_YEAR else year
            books[names[poet]][book].append(Poem(names[poet], title, year=dated, counts=counts, genre=GENRES[genre]))
    if not books:
        raise VersehueError(
            f"The reference {found.name!r} has no such poems. `versehue reference show` lists its poets."
        )
    paths = {poet: folder / f"{plain(poet).replace(' ', '-')}.jsonl" for poet in books}
    for poet, path in paths.items():
        write_counts([Book(title, poet, "", tuple(poems)) for title, poems in books[poet].items()], path)
    return list(paths.values())


def _colored(found: Reference, state: State, lens: Lens) -> Network:
    """Unpacking a reference and looking up its words takes half a second, so what is found is kept on disk."""
    known = word_colors.vocabulary(state, lens.reading)

    def load() -> kept.Arrays:
        used = found.usage
        if known.overrides.spellings or known.overrides.stopwords:
            used = _amended(used, [amended(known.lemmatizer, term) for term in used.terms])
        links = word_colors.links_of(known, used.terms)
        used, links = used.of_words(links.is_colored), links[links.is_colored]
        return {**used.arrays(), "z": links.z, "kinds": links.kinds, "evidence": links.evidence}

    path = settings.home() / "derived" / f"reference-{found.name}-{lens.reading}.npz"
    arrays = kept.on_disk(path, repr((found.version, known.lexicon.version, state.overrides)), load)
    links = Links(list(known.lexicon.colors), arrays["z"], arrays["kinds"], arrays["evidence"])
    return Network(Usage.of_arrays(arrays), links, lens)


def _amended(used: Usage, terms: Sequence[str | None]) -> Usage:
    """With each word as the scholar spells it, and without her stopwords."""
    used = replace(used, terms=[term or "" for term in terms]).of_words(np.array([bool(term) for term in terms]))
    return replace(used, tokens=np.bincount(used.works, used.frequencies, len(used.ids)).astype(np.int64))
