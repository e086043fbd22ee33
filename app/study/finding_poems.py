"""From colors to poems, and from a poem to the words that color it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from versehue.app.study import upkeep
from versehue.app.study.base import StudyBase
from versehue.app.study.ranking import no_edges, provenance
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import projection
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, distinct, select
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection, several
from versehue.terms import BASIC_COLORS, color_name

_WORDS_SHOWN = 8
_LEAST_SHARE = 0.2  # of a shade's names, for a basic color to count as part of it


@dataclass(frozen=True)
class Tint:
    """The word at text[start:end], and the color that it calls up most."""

    start: int
    end: int
    lemma: str
    color: str
    z: float


@dataclass(frozen=True)
class TintedPoem:
    """`text` is None for a work given as word counts. `words` is as `Study.contributions` gives it."""

    id: str
    author: str
    collection: str
    title: str
    year: int | None
    text: str | None
    tints: tuple[Tint, ...]
    words: pd.DataFrame


class FindingPoems(StudyBase):
    def poems(
        self,
        color: str | Sequence[str],
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        without: str | Sequence[str] = (),
        limit: int = 10,
    ) -> pd.DataFrame:
        """The poems with most of a color for their length, with the `words` that earn each `score`.

        A color is one of the lexicon's, a hex value or a phrase such as "dusty rose". With several, a
        poem needs them all. The scores of the colors `without` are taken off.
        """
        if limit < 1 or not several(color):
            raise VersehueError("Ask for at least one color and one poem, such as: --color red --limit 10")
        with self.transaction() as tx:
            authors(tx)
            wanted, unwanted = (color_mixture(projection.colors(tx), several(asked)) for asked in (color, without))
            if both := wanted.keys() & unwanted.keys():
                raise VersehueError(f"{min(both).capitalize()} is both wanted and excluded. Drop one of the two.")
            ids = [row["id"] for row in distinct(select(tx, selection))] if selection else None
            found = projection.best(tx, wanted, list(unwanted), ids, lens, min(limit, 2**31 - 1))
            if not found and not projection.matrix(tx, ids or _all_ids(tx), lens, ids is None).any():
                raise no_edges(projection.study_lens(tx, lens))
            chosen = [row["id"] for row in found]
            works = {row["id"]: row for row in select(tx, Selection(ids=chosen))} if found else {}
            earned = _earning_words(projection.contributions(tx, chosen, list(wanted), lens), wanted)
            rows = [works[row["id"]] | row | {"words": earned[row["id"]]} | provenance(tx) for row in found]
        columns = ["id", "author", "title", "score", "words", "collection", "year", "tokens", "lexicon"]
        return pd.DataFrame(rows, columns=columns).astype({"year": "Int64"})

    def poem(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS) -> TintedPoem:
        """A poem by its id or title, with each colored word located in its original text."""
        with self.transaction() as tx:
            work = find_poem(tx, name, selection)
            text = tx.column("works/stored", ids=[work["id"]])[0]["text"]
            earned = self.contributions(Selection(ids=[work["id"]]), lens=lens)
            spans = upkeep.vocabulary(tx).lemmatizer.spans(text) if text else ()
        ordered = earned.sort_values("z", kind="stable")
        strongest = dict(zip(ordered["lemma"], zip(ordered["color"], ordered["z"], strict=True), strict=True))
        tints = tuple(Tint(*span, *strongest[span[2]]) for span in spans if span[2] in strongest)
        names = (work[name] for name in ("id", "author", "collection", "title", "year"))
        return TintedPoem(*names, text=text, tints=tints, words=earned)  # type: ignore[misc]

    def palette(
        self,
        selection: Selection,
        lens: Lens = STUDY_LENS,
        *,
        size: int = 5,
        own_words: bool = False,
        seed: int = 0,
    ) -> pd.DataFrame:
        """The heaviest shades of a poem or a poet, each with an invented name, from the poet's `own_words` if asked."""
        from versehue.app.naming import PALETTE_COLUMNS, named_palette

        with self.transaction() as tx:
            authors(tx)
            works = distinct(select(tx, selection))
            counts = projection.counted_words(tx, [work["id"] for work in works], lens)
            entries, colors = upkeep.vocabulary(tx).entries(counts), projection.colors(tx)
            poets = Selection(author=list({work["author"] for work in works}))
            lemmas = list(self.vocabulary(poets)["lemma"]) if own_words else None
            threshold = projection.study_lens(tx, lens).threshold or 0
        rows = named_palette(counts, entries, colors, threshold, size=size, vocabulary=lemmas, seed=seed)
        return pd.DataFrame(rows, columns=list(PALETTE_COLUMNS))


def _all_ids(tx: Transaction) -> list[str]:
    return [row["id"] for row in select(tx, EVERYTHING)]


def color_mixture(colors: Mapping[str, str], asked: Sequence[str]) -> dict[str, float]:
    """The lexicon's colors in what was asked for, with shares that sum to 1."""
    mixture: dict[str, float] = defaultdict(float)
    for typed in asked:
        name = color_name(typed)
        parts = {name: 1.0} if name in colors else _shade(typed, colors)
        for part, share in parts.items():
            mixture[part] += share / sum(parts.values()) / len(asked)
    return dict(mixture)


def _shade(typed: str, colors: Mapping[str, str]) -> dict[str, float]:
    """The basic colors that people would call a hex value or a phrase."""
    from versehue.app.naming import color_of
    from versehue.color.naming import term_shares
    from versehue.color.spaces import parse_hex

    try:
        shade = color_of(typed)
    except NotFoundError:
        raise unknown("color", typed, colors) from None
    shares = dict(zip(BASIC_COLORS, term_shares(parse_hex(shade)).tolist(), strict=True))
    if (leading := max(shares, key=shares.__getitem__)) not in colors:
        raise NotFoundError(f"The study's lexicon has no {leading}. Choose from: {', '.join(colors)}.")
    return {n: share for n, share in shares.items() if n == leading or (n in colors and share >= _LEAST_SHARE)}


def _earning_words(contributions: list[Row], wanted: Mapping[str, float]) -> dict[str, str]:
    earned: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for row in contributions:
        earned[row["id"]][row["lemma"]] += row["weight"] * wanted[row["color"]]
    return {
        work: ", ".join(sorted(weights, key=lambda lemma: -weights[lemma])[:_WORDS_SHOWN])
        for work, weights in earned.items()
    }


def find_poem(tx: Transaction, name: str, selection: Selection) -> Row:
    if tx.column("works/stored", ids=[name.strip().lower()]):
        return select(tx, Selection(ids=[name]))[0]
    from versehue.ingest.works import plain

    authors(tx)
    works = distinct(select(tx, selection))
    matches = [work for work in works if plain(work["title"]) == plain(name)]
    matches = matches or [work for work in works if f" {plain(name)} " in f" {plain(work['title'])} "]
    if not matches:
        raise unknown("poem", name, (work["title"] for work in works), "`versehue works` lists titles and ids.")
    if len(matches) > 1:
        choices = "; ".join(f"{work['id']} ({work['author']}, {work['title']})" for work in matches[:5])
        raise VersehueError(f"{len(matches)} poems are called {name!r}. Give an id: {choices}.")
    return matches[0]
