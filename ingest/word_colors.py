"""What a study's lexicon and overrides say of its words, in the shapes that the graph and the questions take."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from versehue.errors import VersehueError
from versehue.graph.connection import Row
from versehue.graph.word_nodes import Describe, Links
from versehue.lexicon import catalog, in_use
from versehue.lexicon.senses import split_term
from versehue.lexicon.table import Lexicon
from versehue.scope import Reading
from versehue.settings import DEFAULT_LEXICON
from versehue.state import State

if TYPE_CHECKING:
    from versehue.ingest.lexicons.vocabulary import Vocabulary


def vocabulary(state: State, reading: str | None = None, lexicon: str | None = None) -> Vocabulary:
    """The very lexicon and overrides that the study was made with, unless another `lexicon` or `reading` is named."""
    found = catalog.open_lexicon(lexicon or DEFAULT_LEXICON) if lexicon or not state.lexicon else _lexicon_of(state)
    return _vocabulary(found.path, found.version, state.overrides, (reading or state.lens.reading) == Reading.PAPER)


def look_up(state: State, terms: Sequence[str], reading: str | None = None, lexicon: str | None = None) -> Links:
    return links_of(vocabulary(state, reading, lexicon), terms)


def links_of(known: Vocabulary, terms: Sequence[str]) -> Links:
    """Making an entry for each word of a large study would take a second, so only those that need one get one."""
    colors, places = list(known.lexicon.colors), {term: place for place, term in enumerate(terms)}
    z, (kinds, evidence) = np.zeros((len(terms), len(colors))), np.full((2, len(terms)), "", object)
    particular = {term for term in places if "#" in term} | (places.keys() & known.particular)
    lemmas, scores, scale, given, explicit = known.lexicon.columns(term for term in places if term not in particular)
    plain = [places[lemma] for lemma in lemmas]
    evidence[plain], kinds[plain] = given, "faint" if known.reads_senses else np.where(explicit, "explicit", "seen")
    z[plain] = 0 if known.reads_senses else np.reshape(scores, (-1, len(colors))) / scale
    for term, entry in known.entries(filter(None, particular)).items():
        z[places[term]], kinds[places[term]], evidence[places[term]] = entry.counted, str(entry.kind), entry.evidence
    return Links(colors, z.clip(0), kinds.astype(np.str_), evidence.astype(np.str_))[
        np.array([places[t] for t in terms], np.intp)
    ]


def describer(state: State) -> Describe:
    return partial(_describe, vocabulary(state))


def _lexicon_of(state: State) -> Lexicon:
    name, version = state.lexicon, state.lexicon_version
    for path in (in_use.kept_copy(version), catalog.lexicon_paths().get(name)):
        if path and path.exists() and (lexicon := Lexicon(path)).version == version:
            return lexicon
    raise VersehueError(
        f"The study uses the lexicon {name!r} at version {version}, which is not on this computer. "
        "Import it, or choose another with `versehue lexicon use NAME`."
    )


@lru_cache(maxsize=4)
def _vocabulary(path: Path, version: str, overrides: str, is_plain: bool) -> Vocabulary:
    from versehue.ingest.lexicons.vocabulary import Vocabulary
    from versehue.lexicon.overrides import parse_overrides

    return Vocabulary(Lexicon(path), parse_overrides(overrides, "the study's overrides"), is_plain)


def _describe(known: Vocabulary, terms: Sequence[str]) -> list[Row]:
    """`entry` is a mark of all the rest, by which a later lexicon tells whether the word must be written again."""
    entries, rows, palette = known.entries(terms), [], zlib.crc32(repr(list(known.lexicon.colors)).encode())
    for term in terms:
        lemma, sense = split_term(term)
        about: Row = {"lemma": lemma, "sense": sense or "usual"}
        about |= dict.fromkeys(("kind", "shade", "evidence", "confidence", "explicit", "peak"))
        links = []
        if entry := entries.get(term):
            links = [(at, z, entry.ratio and entry.ratio[at]) for at, z in enumerate(entry.counted) if z > 0]
            about |= {"kind": str(entry.kind), "shade": entry.shade, "explicit": entry.explicit}
            about |= {"evidence": entry.evidence, "confidence": entry.confidence, "peak": max(entry.counted)}
        about["entry"] = zlib.crc32(repr((about, links)).encode(), palette)
        rows.append({"term": term, "about": about, "colors": links})
    return rows
